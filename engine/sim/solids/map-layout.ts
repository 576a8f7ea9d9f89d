// How a tile map lies in memory, for TypeScript and for the kernels. This file is compiled as both.

/** The 32-bit words of a tile map's descriptor. */
export const enum MapWord {
  /** The address of a byte for each cell, which is 0 if it is open. */
  closed,
  /** The address of the solids' lattices. */
  lattices,
  columns,
  rows,
  // These are floats.
  cellWidth,
  cellHeight,
  length,
}
