import type { FieldDescription } from '../../formats/field-values.ts';

/** The typed arrays that hold columns. */
export type Column =
  Float32Array | Float64Array | Int32Array | Uint32Array | Int16Array | Uint16Array | Int8Array | Uint8Array;

/** The type of a kind's field: the array that holds it, and what fits in it. */
export interface FieldType<Values extends Column = Column> extends FieldDescription {
  array: { new (buffer: ArrayBufferLike, byteOffset: number, length: number): Values; BYTES_PER_ELEMENT: number };
}

export function typeOf<Values extends Column>(
  name: string,
  array: FieldType<Values>['array'],
  min: number,
  max: number,
): FieldType<Values> {
  return { name, array, min, max, whole: !name.startsWith('f') };
}

/** A 32-bit float: seven digits. The usual choice. */
export const f32 = typeOf<Float32Array>('f32', Float32Array, -3.4e38, 3.4e38);
/** A 64-bit float, like a JavaScript number. */
export const f64 = typeOf<Float64Array>('f64', Float64Array, -Number.MAX_VALUE, Number.MAX_VALUE);
/** A whole number of 32 bits with a sign. */
export const i32 = typeOf<Int32Array>('i32', Int32Array, -0x80000000, 0x7fffffff);
/** A whole number from 0 to 4,294,967,295. */
export const u32 = typeOf<Uint32Array>('u32', Uint32Array, 0, 0xffffffff);
/** A whole number from −32,768 to 32,767. */
export const i16 = typeOf<Int16Array>('i16', Int16Array, -0x8000, 0x7fff);
/** A whole number from 0 to 65,535. */
export const u16 = typeOf<Uint16Array>('u16', Uint16Array, 0, 0xffff);
/** A whole number from −128 to 127. */
export const i8 = typeOf<Int8Array>('i8', Int8Array, -0x80, 0x7f);
/** A whole number from 0 to 255. Also for a flag. */
export const u8 = typeOf<Uint8Array>('u8', Uint8Array, 0, 0xff);
