import type { FieldRange } from '../../formats/scene.ts';

/** The typed arrays that hold columns. */
export type Column =
  Float32Array | Float64Array | Int32Array | Uint32Array | Int16Array | Uint16Array | Int8Array | Uint8Array;

/** The type of a kind's field: the array that holds it, and what fits in it. */
export interface FieldType<Values extends Column = Column> extends FieldRange {
  name: string;
  array: { new (buffer: ArrayBufferLike, byteOffset: number, length: number): Values; BYTES_PER_ELEMENT: number };
}

function field<Values extends Column>(
  name: string,
  array: FieldType<Values>['array'],
  min: number,
  max: number,
): FieldType<Values> {
  return { name, array, min, max, whole: !name.startsWith('f') };
}

/** A 32-bit float: seven digits. The usual choice. */
export const f32 = field<Float32Array>('f32', Float32Array, -3.4e38, 3.4e38);
/** A 64-bit float, like a JavaScript number. */
export const f64 = field<Float64Array>('f64', Float64Array, -Number.MAX_VALUE, Number.MAX_VALUE);
/** A whole number of 32 bits with a sign. */
export const i32 = field<Int32Array>('i32', Int32Array, -0x80000000, 0x7fffffff);
/** A whole number from 0 to 4,294,967,295. */
export const u32 = field<Uint32Array>('u32', Uint32Array, 0, 0xffffffff);
/** A whole number from −32,768 to 32,767. */
export const i16 = field<Int16Array>('i16', Int16Array, -0x8000, 0x7fff);
/** A whole number from 0 to 65,535. */
export const u16 = field<Uint16Array>('u16', Uint16Array, 0, 0xffff);
/** A whole number from −128 to 127. */
export const i8 = field<Int8Array>('i8', Int8Array, -0x80, 0x7f);
/** A whole number from 0 to 255. Also for a flag. */
export const u8 = field<Uint8Array>('u8', Uint8Array, 0, 0xff);
/** Another entity's handle. 0 names none. */
export const handle = field<Float64Array>('handle', Float64Array, 0, Number.MAX_SAFE_INTEGER);

export type Fields = Record<string, FieldType>;

export type ColumnsOf<Types> = {
  readonly [Name in keyof Types]: Types[Name] extends FieldType<infer Values> ? Values : never;
};

/** The fields of every kind. */
export const COMMON_FIELDS = {
  /** The centre, in world pixels. */
  x: f32,
  y: f32,
  /** Pixels a second, applied by the `move` system. */
  vx: f32,
  vy: f32,
  /** Radians, clockwise. It turns the picture, not the body. */
  angle: f32,
  /** Multiplies the picture's height. */
  stretch: f32,
  /** 0xRRGGBB, multiplied with the picture. */
  tint: u32,
  /** Opacity, 0 to 1. At 0 the entity is not drawn. */
  alpha: f32,
  /** 1 mirrors the picture. */
  flipX: u8,
  flipY: u8,
};

/** The columns that only the engine touches. */
export const ENGINE_FIELDS = {
  previousX: f32,
  previousY: f32,
  previousAngle: f32,
  sprite: u16,
  flags: u8,
  /** Ticks left of a flash and of blinking, and the ticks between two blinks. */
  flashLeft: u8,
  blinkLeft: u16,
  blinkPeriod: u8,
  /** The place in its layer's spawn order. */
  ticket: u32,
  /** The number of the spawner that made it, from 1. */
  spawner: u16,
};

/** A game with animations also keeps the world tick at which each entity's animation began. */
export const ANIMATION_FIELDS = { shownSince: i32 };

export const TRAIL_FIELDS = { trailX: f32, trailY: f32 };
