// Reading the atlas in a shader.
import { float, fwidth, int, ivec2, log2, max, vec2 } from 'three/tsl';
import type { Node } from 'three/webgpu';
import { MAX_MIP_LEVEL } from '../assets/atlas-cells.ts';
import { FRAME_TABLE_WIDTH, PIVOT_STEPS, type Atlas } from './atlas.ts';
import { UprightTextureNode } from './texture-node.ts';

/** A texel of a table as wide as the frame table. */
export function tableEntry(table: UprightTextureNode, index: Node<'uint'>): Node<'uvec4'> {
  const texel = ivec2(int(index.bitAnd(FRAME_TABLE_WIDTH - 1)), int(index.shiftRight(Math.log2(FRAME_TABLE_WIDTH))));
  return table.load(texel).toVar() as unknown as Node<'uvec4'>;
}

export function frameEntry(atlas: Atlas, frame: Node<'uint'>): Node<'uvec4'> {
  return tableEntry(new UprightTextureNode(atlas.frames), frame);
}

export function dotEntry(atlas: Atlas, frame: Node<'uint'>): Node<'uvec4'> {
  return tableEntry(new UprightTextureNode(atlas.dots), frame);
}

export function pageOf(entry: Node<'uvec4'>): Node<'float'> {
  return float(entry.z.bitAnd(0xff));
}

/** From a frame's pivot to its centre, as shares of its sides. */
export function shiftOf({ z }: Node<'uvec4'>): Node<'vec2'> {
  const signed = (bits: Node<'uint'>) => float(bits.bitAnd(0xfff).bitXor(2048)).sub(2048);
  return vec2(signed(z.shiftRight(8)), signed(z.shiftRight(20))).div(PIVOT_STEPS);
}

/** The two 16-bit halves of a word. */
export function pairOf(word: Node<'uint'>): Node<'vec2'> {
  return vec2(float(word.bitAnd(0xffff)), float(word.shiftRight(16)));
}

/** The nearest mipmap level, leaning to the sharper one. */
export function mipLevel(texelsInPixel: Node<'float'>): Node<'float'> {
  return log2(texelsInPixel).add(0.35).floor().clamp(0, MAX_MIP_LEVEL);
}

/**
 * The premultiplied colour at a place on a page. Pixel art is flat inside each of its pixels, and blends across one
 * screen pixel at their borders. Unlike taking the nearest texel, that does not shimmer when it moves or is scaled unevenly.
 * `smoothPlace` is the place without any wrapping, where that differs.
 */
export function sampleAtlas(
  atlas: Atlas,
  place: Node<'vec2'>,
  page: Node<'int'>,
  level: Node<'float'>,
  smoothPlace = place,
): Node<'vec4'> {
  let sampled = place;
  if (atlas.pixelArt) {
    const texel = place.mul(atlas.size).toVar();
    const border = texel.round().toVar();
    const texelsInPixel = max(fwidth(smoothPlace).mul(atlas.size), 1e-5).min(1);
    sampled = border.add(texel.sub(border).div(texelsInPixel).clamp(-0.5, 0.5)).div(atlas.size);
  }
  return new UprightTextureNode(atlas.pages).sample(sampled).depth(page).level(level).toVar();
}
