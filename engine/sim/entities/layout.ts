// How a pool lies in memory, for TypeScript and for the kernels. This file is compiled as both.
import { KIND_BITS } from '../../formats/handles.both.ts';

/** The 32-bit words of a pool's descriptor. */
export enum PoolWord {
  // These are the addresses of columns. Those of trails and animation are 0 in a pool that has none.
  x,
  y,
  vx,
  vy,
  angle,
  measure,
  stretch,
  tint,
  alpha,
  flipX,
  flipY,
  previousX,
  previousY,
  previousAngle,
  sprite,
  shownSince,
  flashLeft,
  blinkLeft,
  blinkPeriod,
  flags,
  slot,
  ticket,
  trailX,
  trailY,
  /** The field that the layer's material reads, or 0. */
  value,
  // These are 0 in a kind that can't be attached.
  parent,
  offsetX,
  offsetY,
  orbit,
  // These are read only for a region.
  width,
  height,
  /** Address of the row of each slot. */
  rowOfSlot,
  /** Address of each slot's generation. */
  generation,
  /** Address of a table with a COLUMN_BYTES entry for each column. */
  columnTable,
  columnCount,
  /** The kind's number in its handles. */
  id,
  /** The length of each column. */
  rows,
  /** Address of a `PictureValue` table, for a body that is its picture's box. */
  pictures,
  /** 1 if the body is swept along its movement. */
  fast,
  /** The bits of `BodyFlag`. */
  bodyFlags,
  // These are floats. Each is multiplied by a row's measure, which is its size or its radius.
  sizeScale,
  bodyRadius,
  bodyHalfWidth,
  bodyHalfHeight,
  bodyX,
  bodyY,
  sortOffset,
  length,
}

/** A column table entry: the column's address, the bytes of one value, and 8 bytes that hold a new row's value. */
export const COLUMN_BYTES = 16;
export const TEMPLATE_OFFSET = 8;

export const enum RowFlag {
  destroyed = 1,
  /** The entity was spawned in this tick, so it is drawn with no movement. */
  fresh = 2,
  /** The engine has moved a fresh entity, whose movement starts where it stood before that. */
  launched = 4,
}

export const enum BodyFlag {
  /** Flips mirror its offset, and `stretch` multiplies its offset down and a box's height. */
  followsPose = 1,
  /** It is as high as its picture. With the next two, it is also centred on that. */
  takesHeight = 2,
  takesX = 4,
  takesY = 8,
  turns = 16,
  isRegion = 32,
  hasOffset = 64,
  /** With none of these, a body lies on its entity's place, and its lengths follow from the measure alone. */
  varies = 127,
  isOneWay = 128,
}

/** The floats for each sprite, in widths: its height, and its centre from its pivot. */
export const enum PictureValue {
  height,
  x,
  y,
  length,
}

export const enum EdgeRule {
  clamp,
  bounce,
  wrap,
}

export { KIND_BITS, SLOT_BITS } from '../../formats/handles.both.ts';

/** Generations run from 1 to this, and then from 1 again. */
export const MAX_GENERATION = 0x1ffffff;

/** How a column's values are stored, for the kernel that digests it. */
export enum ValueType {
  f32,
  f64,
  i32,
  u32,
  i16,
  u16,
  i8,
  u8,
}

/** The column table begins with this many that every spawn writes, which need no default. */
export const SPAWN_COLUMNS = 5;

/** The longest chain of attached entities that is put in place within one tick. It also ends a circle of parents. */
export const MAX_CHAIN = 16;

/** The table of pools has a descriptor's address and a count for each kind id. */
export const POOL_TABLE_BYTES = 8 << KIND_BITS;
