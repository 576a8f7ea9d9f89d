// What steering keeps in memory, for TypeScript and for the kernels. This file is compiled as both.

/** Crowding is measured on a square of cells whose side is 2 to this power. The square repeats across the world. */
export const CROWDING_BITS = 9;
/** Each of those cells has 16 bits for the share that bodies cover, and 16 for how much of that heads across, plus 256 times how much heads down. */
export const CROWDING_BYTES = 4 << (CROWDING_BITS * 2);

/** Rows are steered in blocks of this many. */
export const BLOCK_ROWS = 128;

export const MAX_ORDERS = 256;
/** The most places in one goal. */
export const MAX_PLACES = 256;

/** The 32-bit words of a goal. The table has one for each order, and one more for any other number. */
export const enum GoalWord {
  /** These are floats. A goal of several places has NaN as its x. */
  x,
  y,
  /** A body that lies wholly within this distance has arrived. It is below 0 where bodies never rest. */
  rest,
  /** Its flow's bits of a tile's key, or 0 if it has none. */
  flow,
  /** These are floats too: the share of their speed at which those who have arrived make room for the rest. */
  driftX,
  driftY,
  /** What counts as `rest` for those who have no way there. */
  restCutOff,
  /** The address of its places, as x and y by turns, and their number. */
  places,
  placeCount,
  /** A float: how far the ground of another group reaches, which may keep this one from its goal. */
  taken,
  length,
}

/** The 32-bit words that a thread counts for each order. They are whole numbers, so no sum depends on its order. */
export const enum TallyWord {
  /** These have 64 bits. Of those who are at the goal: their squared radii, in `AREA_PARTS` of a square pixel, and those times their way to it. */
  area,
  x = 2,
  y = 4,
  /** Of those who are there, or behind a group that has taken it: their distances, in `AREA_PARTS` of a pixel. */
  walk = 6,
  /** These have 32. How many those are, and how many of them try to get on. */
  around = 8,
  waiting,
  /** How many are about to arrive, and how many of those can't get on. */
  arriving,
  blocked,
  length,
}
export const AREA_PARTS = 256;

/** The 32-bit words that tell `steer` what to do. An address is 0 where there is no such column, and a type is a `ValueType`. */
export const enum DriveWord {
  /** This is a 64-bit float: the value of the column `only` that rows must have, or with `isNot` must not. */
  wanted,
  only = 2,
  onlyType,
  isNot,
  pool,
  map,
  crowding,
  goals,
  /** For each kind's id, its pool and its count. */
  pools,
  speeds,
  targets,
  orders,
  orderType,
  ranges,
  rangeType,
  arrived,
  arrivedType,
  status,
  teams,
  teamType,
  /** The column that says who never gives way. With none, its type is 1 if that holds for all. */
  firm,
  firmType,
  postX,
  postY,
  /** The columns of each row's own place to go to. */
  toX,
  toY,
  /** A byte for each row that has a record in `legs`, or 0 if no row can have one. */
  marks,
  legs,
  /** 1 gives a leg to every row that has somewhere to go, and not only to those with a wall near their line. */
  travels,
  /** The table of flow tiles, the mask of an entry's number, and the power of 2 that is a sector's side. */
  tiles,
  tileMask,
  sectorBits,
  /** A byte for each block that waits for tiles, and the keys of all its rows. With `isRetry`, only those blocks are steered. */
  waiting,
  keys,
  isRetry,
  /** Whether rows step aside for crowds and traffic, and the address of what each has added to the crowding. */
  passes,
  deposits,
  /** Only the blocks of rows whose number leaves `turn` when divided by `turns` are steered. */
  turn,
  turns,
  /** How often all blocks have had their turn. */
  round,
  /** Bits that are others every second. */
  spell,
  /** Whether any goal is `taken`. */
  isAnyTaken,
  // These are floats.
  /** Pixels a second, times the column at `speeds`. Below 0 it flees. */
  speed,
  /** The share of the way to the wanted velocity that one tick goes. */
  blend,
  /** The most speed for each pixel of distance. */
  arrival,
  /** Entities further than this from their goal are left alone. */
  reach,
  range,
  /** The side of the cells in which crowding was measured, or 0. */
  cell,
  /** Those who head this way go first where there is no room to pass. */
  firstX,
  firstY,
  length = 64,
}

/** The floats of a row's record of its leg. The kernel fills in where it wants to go, and `Legs` turns that into its next corner. */
export const enum LegValue {
  x,
  y,
  /** It stops within this many pixels of its end. */
  range,
  radius,
  /** Its team as doors know it, or −1. */
  team,
  /** The pixels left to walk. The kernel puts the row's generation there first, as far as `GENERATION_BITS` go. */
  walk,
  length,
}
/** A float holds these bits exactly. */
export const GENERATION_BITS = 0xffffff;

/** What the byte of `marks` says of a row. */
export const enum Mark {
  none,
  hasLeg,
  /** Its leg ends only as near as it can get. */
  isCutOff,
}

/** What a row has come to. These are the codes of `wayStatus`. */
export const enum Status {
  moving,
  arrived,
  noWay,
}
