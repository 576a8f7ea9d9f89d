// How fog of war lies in memory, for TypeScript and for the kernels. This file is compiled as both.

/** What a team knows of a cell. A cell has 16 bits: this now, and above that what it was before the team last looked. The page blends the two. */
export const enum Known {
  unseen = 0,
  seen = 128,
  inSight = 255,
}

/** The 32-bit words of the fog's descriptor, after the four of `MaskWord`. */
export const enum FogWord {
  /** The address of two bytes for each cell: 1 more than the furthest sight from it in cells, and the same for a sight over walls. */
  eyes = 4,
  /** The address of a byte for each cell, which is 1 for a wall. */
  walls,
  /** The address of a summed-area table of the walls, with a row and a column of zeros first. */
  sums,
  length,
}

export const MOST_SIGHT_CELLS = 254;
