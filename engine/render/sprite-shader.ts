import { float, unpackHalf2x16, vec2 } from 'three/tsl';
import type { Node } from 'three/webgpu';
import type { Atlas } from './atlas.ts';
import { asColor, asFloat, PictureShader, type Picture } from './picture-shader.ts';
import type { QuadShader, QuadUniforms } from './quad-mesh.ts';
import type { RecordTexture } from './record-texture.ts';

const TAU = 2 * Math.PI;

function asHalves(word: Node<'uint'>): Node<'vec2'> {
  return unpackHalf2x16(word) as unknown as Node<'vec2'>;
}

/** Reads a sprite record, and moves it back to where it was at this frame's moment between two ticks. */
export function readSprite(
  records: RecordTexture,
  uniforms: QuadUniforms,
  quad: Node<'uint'>,
): Picture & { trail: Node<'vec2'> } {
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
  };
}

export function spriteShader(uniforms: QuadUniforms, records: RecordTexture, atlas?: Atlas): QuadShader {
  const picture = new PictureShader(uniforms, atlas);
  return {
    vertex: (quad, corner) => picture.vertex(readSprite(records, uniforms, quad), corner),
    fragment: () => picture.fragment(),
  };
}
