// How a grid lies in memory, for TypeScript and for the kernels. This file is compiled as both.

/** A grid keeps bodies of like size together in a level, and has at most this many levels. */
export const SIZE_LEVELS = 4;
/** Room for a grid's header and its levels. */
export const GRID_BYTES = 256;
/** A grid entry is x, y and half the side of the body's bounding square as floats, and then its row. */
export const ENTRY_BYTES = 16;
/** The fewest cells in a level. */
export const MIN_CELLS = 16;

/** In one pass, a body looks at no more than this many others in each run of cells. That bounds the cost of a pile. */
export const MAX_NEIGHBOURS = 16;

/** The 64-bit floats of a body's shape, as `shapeOfRow` leaves them. */
export enum ShapeValue {
  x,
  y,
  halfWidth,
  halfHeight,
  radius,
  length,
}

/** The 32-bit words that tell `findNearestEach` of one side. Its scratch begins with the seekers' and then the targets'. */
export enum SideWord {
  pool,
  count,
  /** A row's team is the word at `teams + (row << teamShift)`, cut by the mask. Less `teamSign` after an exclusive or with it, that has its sign. */
  teams,
  teamShift,
  teamMask,
  teamSign,
  length,
}

/** What `nearestEach` takes of the scratch, for each row of the larger pool and beside that. */
export const TREE_ROW_BYTES = 32;
export const TREE_FIXED_BYTES = 20_480;
