import { exp2, max, mix, select, sqrt, varyingProperty, vec2, vec4 } from 'three/tsl';
import type { QuadShader, QuadUniforms } from './quad-mesh.ts';
import type { RecordTexture } from './record-texture.ts';
import { readSprite } from './sprite-shader.ts';

/** A trail halves in strength this many times along its length. The simulation sizes it to end at 1/64. */
const HALVINGS = 6;

/**
 * The track of a disc as wide as the sprite, in its tint. Each pixel is as faint as the time since the disc left it,
 * which is what fading the last frame would show, at any frame rate and under a moving camera.
 */
export function trailShader(uniforms: QuadUniforms, records: RecordTexture): QuadShader {
  /** In screen pixels: behind the sprite's centre, and beside its track; then its radius and the trail's length. */
  const shape = varyingProperty('vec4', 'vShape');
  const color = varyingProperty('vec4', 'vColor');
  return {
    vertex(quad, corner) {
      const { pixel } = uniforms;
      const sprite = readSprite(records, uniforms, quad);
      const trail = sprite.trail.toVar();
      const length = trail.length().toVar();
      const back = trail.div(max(length, 1e-6)).negate().toVar();
      const radius = max(sprite.width.abs().mul(0.5), pixel.mul(0.5)).toVar();
      const along = mix(0, length.add(radius), corner.x.mul(0.5).add(0.5)).toVar();
      const across = corner.y.mul(radius.add(pixel.mul(0.5))).toVar();
      const alpha = sprite.color.a.mul(sprite.width.abs().mul(0.5).div(radius)).toVar();
      shape.assign(vec4(along, across, radius, length).div(pixel));
      color.assign(vec4(sprite.color.rgb.mul(alpha), alpha.mul(uniforms.covers)));
      const offset = back.mul(along).add(vec2(back.y.negate(), back.x).mul(across));
      return sprite.centre.add(select(length.greaterThan(pixel.mul(0.5)), offset, vec2(0)));
    },
    fragment() {
      const [along, across, radius, length] = [shape.x, shape.y, shape.z, shape.w];
      const halfChord = sqrt(max(radius.mul(radius).sub(across.mul(across)), 0));
      const age = along.sub(halfChord).div(length).saturate();
      const end = 1 / (1 << HALVINGS);
      const strength = exp2(age.mul(-HALVINGS))
        .sub(end)
        .div(1 - end);
      return color.mul(strength.mul(radius.sub(across.abs()).add(0.5).saturate()));
    },
  };
}
