// How a grid lies in memory, for TypeScript and for the kernels. This file is compiled as both.

/** A grid keeps bodies of like size together in a level, and has at most this many levels. */
export const SIZE_LEVELS = 8;
/** Room for a grid's header, its levels, and one more for a kept grid's late entries. */
export const GRID_BYTES = 320;
/** A grid entry is x, y and half the side of the body's bounding square as floats, and then its row. */
export const ENTRY_BYTES = 16;
/** The fewest cells in a level. */
export const MIN_CELLS = 16;

/** A build goes through the rows in blocks of this many, with a note for each, and through the cells in up to this many bands. */
export const BLOCK_ROWS = 256;
export const NOTE_BYTES = 16;
export const MOST_BANDS = 32;
/** What a build and a separation take of the scratch, beside their bytes for each row. */
export const BUILD_BYTES = 1024;
export const SEPARATION_BYTES = 2048;
export const MOST_SEPARATION_BANDS = 192;

/** What a grid's cells are made for. A number above 0 is their size instead, for bodies of all sizes. */
export const enum Cells {
  /** They are as small as the bodies allow. */
  forSeparation = 0,
  /** They are larger where all bodies lie far apart, so that a wide search crosses fewer. */
  forQueries = -1,
}

/** Separation stops looking once it has found that a body overlaps this many others. That bounds the cost of a pile. */
export const MAX_OVERLAPS = 16;

/** The 64-bit floats of a body's shape, as `shapeOfRow` leaves them. */
export const enum ShapeValue {
  x,
  y,
  halfWidth,
  halfHeight,
  radius,
  axisX,
  axisY,
  length,
}

/** The 32-bit words that tell a kernel of one side of a query: a pool, and the field that holds its teams. */
export const enum SideWord {
  pool,
  count,
  /** A row's team is the word at `teams + (row << teamShift)`, cut by the mask. Less `teamSign` after an exclusive or with it, that has its sign. */
  teams,
  teamShift,
  teamMask,
  teamSign,
  /** The addresses of its bodies' centres, which only a point tree needs. */
  x,
  y,
  length,
}

/** A contact in scratch is two rows and a time, each in a list of its own. */
export const CONTACT_BYTES = 12;
/** What lies before those lists. */
export const PIECE_BYTES = 16;
/** A search about one place gives up to this many rows at a time, from this offset in its thread's block. */
export const FOUND_ROWS = 4096;
export const FOUND_OFFSET = 8192;

/** What a point tree takes of the scratch, for each row of the larger pool and beside that. */
export const TREE_ROW_BYTES = 37;
export const TREE_FIXED_BYTES = 50_000;
/** What a grid keeps of its own point tree. */
export const KEPT_TREE_ROW_BYTES = 13;
export const KEPT_TREE_FIXED_BYTES = 2048;

/** An item of a list along the curve is a key and then a row, of 32 bits each. */
export const ITEM_BYTES = 8;
/** Up to this many items are left as they come: looking at all of them costs less than the counters of a sort. */
export const UNSORTED_ITEMS = 64;
/** What each stretch of a neighbour query takes of the scratch: a note, and then its marks or its counters. */
export const STRETCH_BYTES = 32_800;

/** The first 32-bit words of a neighbour query, which hold addresses. */
export const enum QueryWord {
  items,
  spare,
  tables,
  tree,
  length,
}
