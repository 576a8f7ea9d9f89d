// How a tile map lies in memory, for TypeScript and for the kernels. This file is compiled as both.

/** The 32-bit words of a tile map's descriptor. */
export enum MapWord {
  /** The address of a byte for each cell: 0 if it is free, or else the number of its solid box. */
  solids,
  /** The address of the boxes: four floats each, as shares of a cell. */
  boxes,
  columns,
  rows,
  // These are floats.
  cellWidth,
  cellHeight,
  length,
}
