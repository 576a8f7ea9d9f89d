import { atan, cos, float, max, mix, select, sin, step, varyingProperty, vec2, vec3, vec4 } from 'three/tsl';
import { SHAPES } from '../protocol/records.ts';
import { asColor, asFloat } from './picture-shader.ts';
import type { QuadShader, QuadUniforms } from './quad-mesh.ts';
import type { RecordTexture } from './record-texture.ts';
import { asHalves } from './sprite-shader.ts';

/** The opacity of the dark ground behind a bar. */
const GROUND = 0.65;

/** Lines, rings and bars, worked out for each pixel from its distance to the edge. */
export function shapeShader(uniforms: QuadUniforms, records: RecordTexture): QuadShader {
  /** In screen pixels: the place along the shape's own axes, half its length and half its thickness. */
  const shape = varyingProperty('vec4', 'vShape');
  /** Its sort and its fill. */
  const manner = varyingProperty('vec2', 'vManner');
  const color = varyingProperty('vec4', 'vColor');
  return {
    vertex(quad, corner) {
      const { pixel } = uniforms;
      const [a, b] = records.read(uniforms.first.add(quad).toVar());
      const sort = b.x.shiftRight(16).toVar();
      const halfLength = asFloat(a.w).mul(0.5).toVar();
      // What is thinner than a pixel is drawn a pixel thick, and fainter.
      const halfThickness = max(asFloat(b.z), pixel).mul(0.5).toVar();
      const ends = select(sort.equal(SHAPES.line), halfThickness, float(0));
      const reach = vec2(halfLength.add(ends), select(sort.equal(SHAPES.ring), halfLength, halfThickness));
      const offset = corner.mul(reach.add(pixel)).toVar();
      const tint = asColor(b.y).toVar();
      shape.assign(vec4(offset, halfLength, halfThickness).div(pixel));
      manner.assign(vec2(float(sort), asFloat(b.w)));
      color.assign(vec4(tint.rgb, tint.a.mul(asFloat(b.z).div(pixel).saturate())));
      const angle = float(b.x.bitAnd(0xffff))
        .mul(Math.PI / 0x8000)
        .toVar();
      const centre = vec2(asFloat(a.x), asFloat(a.y)).sub(asHalves(a.z).mul(uniforms.behind));
      return centre
        .add(vec2(cos(angle), sin(angle)).mul(offset.x))
        .add(vec2(sin(angle).negate(), cos(angle)).mul(offset.y));
    },
    fragment() {
      const [place, halfLength, halfThickness, sort, fill] = [shape.xy, shape.z, shape.w, manner.x, manner.y];
      const past = place.x.abs().sub(halfLength);
      const line = vec2(max(past, 0), place.y).length().sub(halfThickness);
      const ring = place.length().sub(halfLength).add(halfThickness).abs().sub(halfThickness);
      const bar = max(past, place.y.abs().sub(halfThickness));
      const turn = atan(place.x.negate(), place.y.add(1e-6))
        .div(2 * Math.PI)
        .add(0.5);
      const isBar = step(SHAPES.bar - 0.5, sort).toVar();
      const isRing = step(SHAPES.ring - 0.5, sort)
        .sub(isBar)
        .toVar();
      const cover = float(0.5)
        .sub(mix(mix(line, ring, isRing), bar, isBar))
        .saturate()
        .mul(mix(1, step(turn, fill.mul(1.0001)), isRing));
      const filled = mix(
        1,
        fill.mul(2).sub(1).mul(halfLength.add(0.5)).sub(place.x).add(0.5).saturate(),
        isBar,
      ).toVar();
      const alpha = color.a.mul(cover).toVar();
      return vec4(vec3(color.rgb).mul(alpha.mul(filled)), alpha.mul(mix(GROUND, 1, filled)).mul(uniforms.covers));
    },
  };
}
