import { float, varyingProperty, vec2, vec3 } from 'three/tsl';
import type { Node } from 'three/webgpu';
import { SpriteField, TURNING_STEPS } from '../layouts/record-layout.ts';
import type { Atlas } from './atlas.ts';
import type { MaterialInputs } from './material.ts';
import { PictureShader, type Picture } from './picture-shader.ts';
import type { QuadShader, QuadUniforms } from './quad-mesh.ts';
import type { RecordTexture } from './record-texture.ts';

/** Reads a sprite record, and moves it back to where it was at this frame's moment between two ticks. */
export function readSprite(
  records: RecordTexture,
  uniforms: QuadUniforms,
  quad: Node<'uint'>,
): Picture & { trail: Node<'vec2'>; value: Node<'float'> } {
  const record = records.read(uniforms.first.add(quad).toVar());
  const turning = record.signed(SpriteField.turning).mul((2 * Math.PI) / TURNING_STEPS);
  const flips = vec2(float(record.bits(SpriteField.flipX)), float(record.bits(SpriteField.flipY)));
  return {
    centre: record.centre.sub(record.halves(SpriteField.movement).mul(uniforms.behind)),
    width: record.float(SpriteField.width).toVar(),
    angle: record.angle(SpriteField.angle).sub(turning.mul(uniforms.behind)).toVar(),
    stretch: record.half(SpriteField.stretch),
    color: record.color.toVar(),
    flash: record.share(SpriteField.flash).mul(uniforms.flashes).toVar(),
    frame: record.bits(SpriteField.frame).toVar(),
    mirror: flips.mul(2).oneMinus(),
    trail: record.halves(SpriteField.trailOrValue),
    value: record.float(SpriteField.trailOrValue),
  };
}

export interface SpriteStyle {
  atlas?: Atlas;
  isLight: boolean;
  hasOnlyDots?: boolean;
  tints?: 'magenta';
  material?(own: Pick<MaterialInputs, 'color' | 'uv' | 'value' | 'pixel'>): Node<'vec4'>;
}

export function spriteShader(
  uniforms: QuadUniforms,
  records: RecordTexture,
  { atlas, isLight, hasOnlyDots, tints, material }: SpriteStyle,
): QuadShader {
  const picture = new PictureShader(uniforms, atlas, isLight, hasOnlyDots, tints === 'magenta');
  /** For a material: the place in the sprite, and its value. */
  const own = varyingProperty('vec3', 'vOwn');
  return {
    isRound: hasOnlyDots,
    vertex(quad, corner) {
      const sprite = readSprite(records, uniforms, quad);
      if (material) own.assign(vec3(corner.mul(sprite.mirror).mul(0.5).add(0.5), sprite.value));
      return picture.vertex(sprite, corner);
    },
    fragment: () =>
      material
        ? material({ color: picture.fragment().toVar(), uv: own.xy, value: own.z, pixel: uniforms.pixel })
        : picture.fragment(),
  };
}
