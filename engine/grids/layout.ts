// How a grid lies in memory, for TypeScript and for the kernels. This file is compiled as both.

/** Changes are followed, saved and drawn in square chunks, whose side is 2 to this power. */
export const CHUNK_BITS = 6;
export const CHUNK = 1 << CHUNK_BITS;
export const MOST_SIDE = 4096;
export const MOST_CHUNKS = (MOST_SIDE / CHUNK) * (MOST_SIDE / CHUNK);

/** A rule works on a copy of a chunk with this many more cells on each side, and may change those within its reach. */
export const MARGIN = 16;
export const REACH = 8;
export const STRIDE = CHUNK + MARGIN * 2;

/** The 32-bit words of a grid's descriptor. */
export enum GridWord {
  /** A vector filled with the value that lies beyond a closed edge. */
  outside,
  values = 4,
  /** A `ValueType`, and the power of 2 that is a cell's bytes. */
  type,
  shift,
  columns,
  rows,
  wraps,
  /** The chunks in a row, and their rows. */
  across,
  down,
  /** A byte for each chunk, which is 1 if it may have changed since its digest was taken. */
  touched,
  /** A byte for each chunk, with a bit for each rule that has yet to run there. */
  awake,
  /** 64 bits for each chunk, and a 32-bit count of how often those have changed. */
  digests,
  revisions,
  /** These are floats. */
  cellWidth,
  cellHeight,
  length = 20,
}

/** The 64-bit floats of a round shape, in pixels: all within a radius of a line. */
export enum ShapeValue {
  x,
  y,
  toX,
  toY,
  radius,
  length,
}

export enum Stroke {
  fill,
  add,
  sum,
}

/** What a rule did to a part. */
export enum Outcome {
  none,
  changed,
  beyondReach,
  beyondEdge,
}
