// What steering has worked out so far for a block of rows. Each step is a short loop over the block, which a processor overlaps
// better than one long one. It lies in the thread's own memory, after the tallies.
import { PoolWord } from '../../entities/layout';
import { addressIn } from '../../memory/kernels/access';
import { Local } from '../../memory/layout';
import { TRACE_OFFSET } from '../../solids/layout';
import { BLOCK_ROWS, MAX_ORDERS, TallyWord } from '../layout';

export const TALLY_BYTES = TallyWord.length * 4;
export const TALLIES_BYTES = (MAX_ORDERS + 1) * TALLY_BYTES;
/** A vector is divided by at least this length, so that one of no length has no direction. */
export const LEAST_LENGTH: f32 = 0.001;

/** The block's lists, each with a word for each row. */
export enum List {
  order,
  /** The first four words of its goal. */
  aimX,
  aimY,
  rest,
  flow,
  /** All bits if the call is for this row, and if it has no way to its goal. */
  isChosen,
  isCutOff,
  /** The key of its flow tile, as `TileWord` says, and its node's offset in that. */
  sector,
  walker,
  offset,
  /** Its direction as a flow tile stores it, and the pixels that are at least left to walk. */
  code,
  walk,
  /** The straight way to its goal, and the longer of that and the walk. */
  toX,
  toY,
  distance,
  /** Where it heads, with a length of 1, and how fast it would go with nobody in the way. */
  wayX,
  wayY,
  speed,
  radius,
  /** The cell ahead of it, and all bits if it never gives way. */
  ahead,
  isFirm,
  /** Of the others in its own cell or that one: the most share that they cover, that is in its way, and that comes towards it. */
  around,
  inWay,
  oncoming,
  /** All bits if it has others to heed. The next is no list of rows: it has the offset of each four with such a row. */
  isStirred,
  stirred,
  /** The crowding on either side of it. */
  left,
  right,
  /** The share of its speed that the crowd ahead leaves it, before any passing. */
  room,
  /** The crowding ahead of it, and the shares of its speed at which it goes on and to its right. */
  crowding,
  forward,
  aside,
  length,
}

/**
 * The address of the first list. A row's place in the block is that plus four times its number there.
 * @inline
 */
export function blockIn(local: usize): usize {
  if (Local.own + TALLIES_BYTES + List.length * BLOCK_ROWS * 4 > TRACE_OFFSET) ERROR("Steering's lists do not fit.");
  return local + Local.own + TALLIES_BYTES;
}

/** @inline */
export function wordAt(place: usize, list: List): usize {
  return place + list * BLOCK_ROWS * 4;
}

/** @inline */
export function read(place: usize, list: List): v128 {
  return v128.load(wordAt(place, list));
}

/** @inline */
export function write(place: usize, list: List, values: v128): void {
  v128.store(wordAt(place, list), values);
}

/**
 * The address of a column's value in a row.
 * @inline
 */
export function columnAt(pool: usize, column: PoolWord, row: i32): usize {
  return addressIn(pool, column) + (row << 2);
}

/**
 * Which of four rows lie wholly within their group's ground.
 * @inline
 */
export function areResting(place: usize): v128 {
  return f32x4.le(f32x4.add(read(place, List.distance), read(place, List.radius)), read(place, List.rest));
}

/**
 * The pixels a second at which four rows move the way that they head.
 * @inline
 */
export function paceOf(place: usize, pool: usize, row: i32): v128 {
  return f32x4.add(
    f32x4.mul(v128.load(columnAt(pool, PoolWord.vx, row)), read(place, List.wayX)),
    f32x4.mul(v128.load(columnAt(pool, PoolWord.vy, row)), read(place, List.wayY)),
  );
}

/** Those up to this many radii beyond a group's ground count as part of the group. */
export const FRINGE: f32 = 5;

/** @inline */
export function fringesOf(place: usize): v128 {
  return f32x4.add(read(place, List.rest), f32x4.mul(read(place, List.radius), f32x4.splat(FRINGE)));
}
