// What steering keeps in memory, for TypeScript and for the kernels. This file is compiled as both.

/** Crowding is measured on a square of cells whose side is 2 to this power. The square repeats across the world. */
export const CROWDING_BITS = 9;
/** Each of those cells has 16 bits. */
export const CROWDING_BYTES = 2 << (CROWDING_BITS * 2);

/**
 * A cell of a flow field has 16 bits. The low byte is 0 where the way is straight, or else 1 more than its direction: a place
 * on the diamond |x| + |y| = 1, clockwise from the right, with this many to a side. The high byte is the cells left to walk.
 */
export const WAYS_TO_SIDE = 63;
/** The low bytes of the diamond's corners. */
export enum Heading {
  right = 1,
  down = 64,
  left = 127,
  up = 190,
}

export const MAX_ORDERS = 256;
/** The most places in one goal. */
export const MAX_PLACES = 256;

/** The 32-bit words of a goal. The table has one for each order, and one more for any other number. */
export enum GoalWord {
  /** These are floats. A goal of several places has NaN as its x. */
  x,
  y,
  /** A body that lies wholly within this distance has arrived. It is below 0 where bodies never rest. */
  rest,
  /** The address of its flow field, or 0. */
  ways,
  /** These are floats too: the share of their speed at which those who have arrived make room for the rest. */
  driftX,
  driftY,
  /** The address of its places, as x and y by turns, and their number. */
  places,
  placeCount,
  length,
}

/** The 64-bit words that a thread counts for each order. They are whole numbers, so no sum depends on its order. */
export enum TallyWord {
  /** Of those who are at the goal: their squared radii, in `AREA_PARTS` of a square pixel, and those times their way to it. */
  area,
  x,
  y,
  /** How many are about to arrive, and how many of those can't get on. */
  arriving,
  blocked,
  /** 1 if any has the order. */
  given,
  length,
}
export const AREA_PARTS = 256;

/** The 32-bit words that tell `steer` what to do. An address is 0 where there is no such column, and a type is a `ValueType`. */
export enum DriveWord {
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
  postX,
  postY,
  /** Only the blocks of rows whose number leaves `turn` when divided by `turns` are steered. */
  turn,
  turns,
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
  length,
}
