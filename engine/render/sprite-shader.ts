import { float, unpackHalf2x16, varyingProperty, vec2, vec3 } from 'three/tsl';
import type { Node } from 'three/webgpu';
import type { Atlas } from './atlas.ts';
import type { MaterialInputs } from './material.ts';
import { asColor, asFloat, PictureShader, type Picture } from './picture-shader.ts';
import type { QuadShader, QuadUniforms } from './quad-mesh.ts';
import type { RecordTexture } from './record-texture.ts';

const TAU = 2 * Math.PI;

export function asHalves(word: Node<'uint'>): Node<'vec2'> {
  return unpackHalf2x16(word) as unknown as Node<'vec2'>;
}

/** Reads a sprite record, and moves it back to where it was at this frame's moment between two ticks. */
export function readSprite(
  records: RecordTexture,
  uniforms: QuadUniforms,
  quad: Node<'uint'>,
): Picture & { trail: Node<'vec2'>; value: Node<'float'> } {
  const [a, b] = records.read(uniforms.first.add(quad).toVar());
  const turned = float(b.z.shiftRight(24).bitXor(128)).sub(128).div(1024);
  const flips = vec2(float(b.z.bitAnd(1 << 14)).div(1 << 13), float(b.z.bitAnd(1 << 15)).div(1 << 14));
  return {
    centre: vec2(asFloat(a.x), asFloat(a.y)).sub(asHalves(a.z).mul(uniforms.behind)),
    width: asFloat(a.w).toVar(),
    angle: float(b.x.bitAnd(0xffff)).div(65536).sub(turned.mul(uniforms.behind)).mul(TAU).toVar(),
    stretch: asHalves(b.x).y,
    color: asColor(b.y).toVar(),
    flash: float(b.z.shiftRight(16).bitAnd(0xff)).div(255).mul(uniforms.flashes).toVar(),
    frame: b.z.bitAnd(0x3fff).toVar(),
    mirror: flips.oneMinus(),
    trail: asHalves(b.w),
    value: asFloat(b.w),
  };
}

export interface SpriteStyle {
  atlas?: Atlas;
  isLight: boolean;
  material?(own: Pick<MaterialInputs, 'color' | 'uv' | 'value'>): Node<'vec4'>;
}

export function spriteShader(
  uniforms: QuadUniforms,
  records: RecordTexture,
  { atlas, isLight, material }: SpriteStyle,
): QuadShader {
  const picture = new PictureShader(uniforms, atlas, isLight);
  /** For a material: the place in the sprite, and its value. */
  const own = varyingProperty('vec3', 'vOwn');
  return {
    vertex(quad, corner) {
      const sprite = readSprite(records, uniforms, quad);
      if (material) own.assign(vec3(corner.mul(sprite.mirror).mul(0.5).add(0.5), sprite.value));
      return picture.vertex(sprite, corner);
    },
    fragment: () =>
      material ? material({ color: picture.fragment().toVar(), uv: own.xy, value: own.z }) : picture.fragment(),
  };
}
