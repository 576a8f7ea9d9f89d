import { float, uintBitsToFloat, unpackHalf2x16, unpackUnorm4x8, vec2 } from 'three/tsl';
import type { Node } from 'three/webgpu';
import { ANGLE_STEPS, SpriteField } from '../layouts/record-layout.ts';
import { bitsOf, maskOf, shiftOf, wordOf, type RecordField } from '../layouts/records.ts';

export function asFloat(word: Node<'uint'>): Node<'float'> {
  return uintBitsToFloat(word) as unknown as Node<'float'>;
}

export function asHalves(word: Node<'uint'>): Node<'vec2'> {
  return unpackHalf2x16(word) as unknown as Node<'vec2'>;
}

/** One record in a shader, read by field. */
export class RecordNodes {
  constructor(private readonly texels: readonly Node<'uvec4'>[]) {}

  bits(field: RecordField): Node<'uint'> {
    const word = this.word(field);
    const lowered = shiftOf(field) > 0 ? word.shiftRight(shiftOf(field)) : word;
    return shiftOf(field) + bitsOf(field) < 32 ? lowered.bitAnd(maskOf(field)) : lowered;
  }

  /** A whole number in two's complement. */
  signed(field: RecordField): Node<'float'> {
    const sign = 1 << (bitsOf(field) - 1);
    return float(this.bits(field).bitXor(sign)).sub(sign);
  }

  /** A whole number as a share of the greatest that the field holds. */
  share(field: RecordField): Node<'float'> {
    return float(this.bits(field)).div(maskOf(field));
  }

  /** An angle, in radians. */
  angle(field: RecordField): Node<'float'> {
    return float(this.bits(field)).mul((2 * Math.PI) / ANGLE_STEPS);
  }

  float(field: RecordField): Node<'float'> {
    return asFloat(this.word(field));
  }

  halves(field: RecordField): Node<'vec2'> {
    return asHalves(this.word(field));
  }

  half(field: RecordField): Node<'float'> {
    return shiftOf(field) > 0 ? this.halves(field).y : this.halves(field).x;
  }

  get centre(): Node<'vec2'> {
    return vec2(this.float(SpriteField.x), this.float(SpriteField.y));
  }

  /** The tint and the alpha, as red, green, blue and alpha. */
  get color(): Node<'vec4'> {
    return (unpackUnorm4x8(this.word(SpriteField.tint)) as unknown as Node<'vec4'>).zyxw;
  }

  private word(field: RecordField): Node<'uint'> {
    const { x, y, z, w } = this.texels[wordOf(field) >> 2];
    return [x, y, z, w][wordOf(field) & 3];
  }
}
