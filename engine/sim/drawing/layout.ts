// What packing reads beside the pools, for TypeScript and for the kernels. This file is compiled as both.

export enum PackOrder {
  any,
  spawn,
  y,
}

/** The 32-bit words of an entry in the table of sprites. A still frame is an animation of one tick. */
export const enum SpriteWord {
  /** The address of the frame for each tick, as 16-bit numbers. */
  frames,
  ticks,
  /** The ticks that a cycle takes. It differs from `ticks` when the animation is stretched. */
  duration,
  loops,
  /** The greatest height over width of its frames, as a float. */
  aspect,
  length,
}

/** The 32-bit words that say what is packed: a rectangle and the greatest aspect of any sprite as floats, the address of the table of sprites, and the world's age. */
export const enum ViewWord {
  x,
  y,
  halfWidth,
  halfHeight,
  tallest,
  sprites,
  worldTicks,
}

export const PACK_BLOCK_ROWS = 1024;

/** The first 32-bit words of a mask's descriptor. A mask covers the world, with 16 bits for each cell. */
export const enum MaskWord {
  columns,
  rows,
  // These are floats.
  cellWidth,
  cellHeight,
  length,
}

/** The 32-bit words that say how a pool is styled. An address is 0 where that part is not wanted, and a type is a `ValueType`. */
export const enum StyleWord {
  /** A mask's descriptor, its cells, and the least that the low byte of a row's cell must be for the row to be shown. */
  mask,
  cells,
  known,
  teams,
  teamType,
  /** The address of a tint for each of 256 teams. */
  tints,
  /** Rows whose value here is not 0 are turned towards `highlight`. */
  marked,
  markedType,
  highlight,
  /** The bits of that value which count. */
  markedBits,
  /** The frame that all rows show, or −1. */
  frame,
  /** The last word of the record of a row with an outline, or 0 if the kind has none. With `outlined`, only rows for which that is not 0 have it. */
  outline,
  outlined,
  outlinedType,
  length,
}

/** The 32-bit words that say where a pool's pictures are drawn. */
export const enum PlaceWord {
  /** The addresses of each row's height, now and a tick before, or 0. */
  heights,
  previousHeights,
  // These are floats: the way that one pixel along x goes, the same along y and upwards, and the height for each unit of a row's measure.
  xX,
  xY,
  yX,
  yY,
  upX,
  upY,
  foot,
  length,
}

/** The 32-bit words that describe a shadow, a ring or a bar for each row. */
export const enum OrnamentWord {
  /** A `ShapeType`. A bar is filled by `values` over `fulls`. Any other is left out where it has `values`, and that has none of `bits`. */
  type,
  values,
  valueType,
  fulls,
  fullType,
  tint,
  /** 1 if a bar is shown also when it is full. */
  isAlwaysShown,
  bits,
  // These are floats. The first stands in for `fulls`, and the four after it are shares of a row's size.
  full,
  x,
  y,
  width,
  height,
  /** In world pixels: the least height, and a ring's line. */
  leastHeight,
  line,
  alpha,
  length,
}

/** Rows are thinned out on a grid of this many cells a side, with a bit for each. */
export const THINNING_SIDE = 1024;
