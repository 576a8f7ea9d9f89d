import { ANGLE_STEPS, BIT, WORD, RECORD_WORDS } from './record-layout.ts';
import type { BurstField, ShapeField, SpriteField } from './record-layout.ts';

export type RecordField = SpriteField | ShapeField | BurstField;

export const wordOf = (field: RecordField) => (field / WORD) | 0;
export const shiftOf = (field: RecordField) => ((field % WORD) / BIT) | 0;
export const bitsOf = (field: RecordField) => field % BIT;
/** The greatest number that a field holds. */
export const maskOf = (field: RecordField) => 0xffffffff >>> (32 - bitsOf(field));

/** Radians in the steps of a record's angle. */
export const toAngleSteps = (angle: number) => Math.round((angle / (2 * Math.PI)) * ANGLE_STEPS) & (ANGLE_STEPS - 1);

const float = new Float32Array(1);
const floatBits = new Uint32Array(float.buffer);

/** A number as a half float, as the packing kernel makes them. What is too small becomes 0, and what is too large the most. */
export function toHalf(value: number): number {
  float[0] = Math.min(Math.abs(value), 65_504);
  return (value < 0 ? 0x8000 : 0) | (float[0] >= 6.2e-5 ? (floatBits[0] - 0x37fff000) >>> 13 : 0);
}

/** A buffer of records, read and written by field. */
export class Records {
  readonly words: Uint32Array;
  private readonly floats: Float32Array;

  constructor(source: ArrayBuffer | Uint32Array) {
    const words = (this.words = source instanceof Uint32Array ? source : new Uint32Array(source));
    this.floats = new Float32Array(words.buffer, words.byteOffset, words.length);
  }

  bits(record: number, field: RecordField): number {
    return ((this.words[record * RECORD_WORDS + wordOf(field)] >>> shiftOf(field)) & maskOf(field)) >>> 0;
  }

  float(record: number, field: RecordField): number {
    return this.floats[record * RECORD_WORDS + wordOf(field)];
  }

  setBits(record: number, field: RecordField, value: number): void {
    const at = record * RECORD_WORDS + wordOf(field);
    const mask = maskOf(field) << shiftOf(field);
    this.words[at] = (this.words[at] & ~mask) | ((value << shiftOf(field)) & mask);
  }

  setFloat(record: number, field: RecordField, value: number): void {
    this.floats[record * RECORD_WORDS + wordOf(field)] = value;
  }

  /** Puts the first `count` records of other words here, from `record` on. */
  copyFrom(words: Uint32Array, count: number, record: number): void {
    this.words.set(words.subarray(0, count * RECORD_WORDS), record * RECORD_WORDS);
  }
}
