// The memory layouts that TypeScript and the kernels share. This file is compiled as both.

/** The 32-bit words of a pool's descriptor. */
export enum PoolWord {
  // Addresses of columns. Those of trails and animation are 0 in a pool that has none.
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
  /** Address of the row of each slot. */
  rowOfSlot,
  /** Address of each slot's generation. */
  generation,
  /** Address of a table with a COLUMN_BYTES entry for each column. */
  columnTable,
  columnCount,
  /** 1 if the body is swept along its movement. */
  fast,
  // Floats. Each is multiplied by a row's measure, which is its size or its radius.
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

export enum RowFlag {
  destroyed = 1,
  /** Spawned in this tick, so drawn with no movement. */
  fresh = 2,
}

export enum EdgeRule {
  clamp,
  bounce,
}

export enum PackOrder {
  any,
  spawn,
  y,
}

/** Generations run from 1 to this, and then from 1 again. */
export const MAX_GENERATION = 0x1ffffff;

/** A grid holds bodies of like size together in a level. */
export const SIZE_LEVELS = 4;
export const GRID_BYTES = 256;
/** A grid entry: x, y and half the side of the body's bounding square as floats, then its row. */
export const ENTRY_BYTES = 16;
/** The fewest cells in a level. */
export const MIN_CELLS = 16;

/** In one pass a body looks at no more than this many others in each run of cells. */
export const MAX_NEIGHBOURS = 16;

/** The words of a sprite table entry. A still frame is an animation of one tick. */
export enum SpriteWord {
  /** Address of the frame for each tick, as 16-bit numbers. */
  frames,
  ticks,
  /** The ticks that a cycle takes. It differs from `ticks` when the animation is stretched. */
  duration,
  loops,
  /** The greatest height over width of its frames, as a float. */
  aspect,
  length,
}

export const RECORD_BYTES = 32;
/** The y sort counts digits of this many bits. */
export const RADIX_BITS = 11;

/** The 32-bit words of a tile map's descriptor. */
export enum MapWord {
  /** Address of a byte for each cell: 0 if it is free, or else the number of its solid box. */
  solids,
  /** Address of the boxes: four floats each, as shares of a cell. */
  boxes,
  columns,
  rows,
  // Floats.
  cellWidth,
  cellHeight,
  length,
}

/** Crowding is measured on a square of cells with a side of 2 to this power, which repeats across the world. */
export const CROWDING_BITS = 9;
