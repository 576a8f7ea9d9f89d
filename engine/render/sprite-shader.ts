import { cos, float, mix, select, sin, varyingProperty, vec2, vec3 } from 'three/tsl';
import type { Node } from 'three/webgpu';
import { IS_STRIP, SpriteField, TURNING_STEPS } from '../layouts/record-layout.ts';
import type { Atlas } from './atlas.ts';
import type { MaterialInputs } from './material.ts';
import type { Relief } from './meshes.ts';
import { PictureShader, type Picture } from './picture-shader.ts';
import type { QuadShader, QuadUniforms } from './quad-mesh.ts';
import type { RecordNodes } from './record-nodes.ts';
import type { RecordTexture } from './record-texture.ts';

/** Reads a sprite record, and moves it back to where it was at this frame's moment between two ticks. */
export function readSprite(
  records: RecordTexture,
  uniforms: QuadUniforms,
  quad: Node<'uint'>,
): Picture & { trail: Node<'vec2'>; value: Node<'float'>; record: RecordNodes } {
  const record = records.read(uniforms.first.add(quad).toVar());
  const turning = record.signed(SpriteField.turning).mul((2 * Math.PI) / TURNING_STEPS);
  const flips = vec2(float(record.bits(SpriteField.flipX)), float(record.bits(SpriteField.flipY)));
  return {
    record,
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

/** The part of a shader that draws a line around each picture. */
export interface Outline {
  /** Returns the corner, moved out to make room. */
  vertex(sprite: Picture & { record: RecordNodes }, corner: Node<'vec2'>, picture: PictureShader): Node<'vec2'>;
  fragment(color: Node<'vec4'>, picture: PictureShader): Node<'vec4'>;
}

export interface SpriteStyle {
  /** Some of its records may be strips of their pictures. */
  hasStrips?: boolean;
  outline?: Outline;
  relief?: Relief;
  atlas?: Atlas;
  isLight: boolean;
  hasOnlyDots?: boolean;
  tints?: 'magenta';
  material?(own: Pick<MaterialInputs, 'color' | 'uv' | 'value' | 'pixel'>): Node<'vec4'>;
}

export function spriteShader(
  uniforms: QuadUniforms,
  records: RecordTexture,
  { atlas, isLight, hasOnlyDots, tints, material, hasStrips, outline, relief }: SpriteStyle,
): QuadShader {
  const picture = new PictureShader(uniforms, atlas, isLight, hasOnlyDots, tints === 'magenta');
  /** For a material: the place in the sprite, and its value. */
  const own = varyingProperty('vec3', 'vOwn');
  return {
    isRound: hasOnlyDots,
    vertex(quad, whole) {
      const sprite = readSprite(records, uniforms, quad);
      let corner = whole;
      if (hasStrips) {
        const { record } = sprite;
        const isStrip = record.bits(SpriteField.turning).equal(IS_STRIP).toVar();
        const share = mix(
          record.share(SpriteField.stripFrom),
          record.share(SpriteField.stripTo),
          whole.x.mul(0.5).add(0.5),
        );
        corner = vec2(select(isStrip, share.mul(2).sub(1), whole.x), whole.y).toVar();
        sprite.angle = select(isStrip, float(0), sprite.angle).toVar();
      }
      corner = outline?.vertex(sprite, corner, picture) ?? corner;
      const share = corner.mul(sprite.mirror).mul(0.5).add(0.5);
      if (material) own.assign(vec3(share, sprite.value));
      const turn = vec2(cos(sprite.angle), sin(sprite.angle));
      relief?.vertex(
        sprite.frame,
        share,
        turn.mul(sprite.mirror.x),
        vec2(turn.y.negate(), turn.x).mul(sprite.mirror.y),
        sprite.width,
      );
      return picture.vertex(sprite, corner);
    },
    fragment() {
      const plain = relief ? picture.fragment().mul(relief.fragment()) : picture.fragment();
      const color = material?.({ color: plain.toVar(), uv: own.xy, value: own.z, pixel: uniforms.pixel }) ?? plain;
      return outline?.fragment(color, picture) ?? color;
    },
  };
}
