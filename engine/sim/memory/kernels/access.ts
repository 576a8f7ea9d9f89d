// Reading and writing descriptors and columns. `@inline` in a doc comment becomes the decorator: see ../build-kernels.js.
import { FIRST_LOCAL, Local } from '../layout';

/**
 * The number of the thread that has this block.
 * @inline
 */
export function laneOf(local: usize): i32 {
  return <i32>((local - FIRST_LOCAL) / Local.stride);
}

/** @inline */
export function localOf(lane: i32): usize {
  return FIRST_LOCAL + lane * Local.stride;
}

/** The total of the threads' sums, which it clears. */
export function takeSums(lanes: i32): u64 {
  let total: u64 = 0;
  for (let lane = 0; lane < lanes; lane++) {
    total += load<u64>(localOf(lane) + Local.sum);
    store<u64>(localOf(lane) + Local.sum, 0);
  }
  return total;
}

/** @inline */
export function addressIn(descriptor: usize, word: i32): usize {
  return <usize>load<u32>(descriptor + ((<usize>word) << 2));
}

/** @inline */
export function floatIn(descriptor: usize, word: i32): f32 {
  return load<f32>(descriptor + ((<usize>word) << 2));
}

/** @inline */
export function get<T>(column: usize, row: i32): T {
  return load<T>(column + ((<usize>row) << alignof<T>()));
}

/** @inline */
export function put<T>(column: usize, row: i32, value: T): void {
  store<T>(column + ((<usize>row) << alignof<T>()), value);
}

/**
 * Spreads the bits of a number evenly, by two rounds of xorshift and multiplication with odd constants.
 * @inline
 */
export function scramble(value: u32): u32 {
  value = (value ^ (value >> 16)) * 0x7feb352d;
  value = (value ^ (value >> 15)) * 0x846ca68b;
  return value ^ (value >> 16);
}

/**
 * Stores four vectors as four records of four words, `step` bytes apart: the first holds each vector's first lane.
 * @inline
 */
export function storeTransposed(at: usize, step: usize, a: v128, b: v128, c: v128, d: v128): void {
  const lowAB = v128.shuffle<u32>(a, b, 0, 4, 1, 5);
  const lowCD = v128.shuffle<u32>(c, d, 0, 4, 1, 5);
  const highAB = v128.shuffle<u32>(a, b, 2, 6, 3, 7);
  const highCD = v128.shuffle<u32>(c, d, 2, 6, 3, 7);
  v128.store(at, v128.shuffle<u64>(lowAB, lowCD, 0, 2));
  v128.store(at + step, v128.shuffle<u64>(lowAB, lowCD, 1, 3));
  v128.store(at + step * 2, v128.shuffle<u64>(highAB, highCD, 0, 2));
  v128.store(at + step * 3, v128.shuffle<u64>(highAB, highCD, 1, 3));
}

/**
 * The words at four byte offsets in a column.
 * @inline
 */
export function gatherFour(column: usize, offsets: v128): v128 {
  let words = v128.load32_zero(column + i32x4.extract_lane(offsets, 0));
  words = v128.load32_lane(column + i32x4.extract_lane(offsets, 1), words, 1);
  words = v128.load32_lane(column + i32x4.extract_lane(offsets, 2), words, 2);
  return v128.load32_lane(column + i32x4.extract_lane(offsets, 3), words, 3);
}

/**
 * The least lane of a vector of floats.
 * @inline
 */
export function leastOf(lanes: v128): f32 {
  const halves = f32x4.pmin(lanes, v128.shuffle<u32>(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(f32x4.pmin(halves, v128.shuffle<u32>(halves, halves, 1, 0, 3, 2)), 0);
}

/** @inline */
export function mostOf(lanes: v128): f32 {
  return -leastOf(f32x4.neg(lanes));
}

/** @inline */
export function sumOf(lanes: v128): f32 {
  const halves = f32x4.add(lanes, v128.shuffle<u32>(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1);
}

/** @inline */
export function squaredLengths(dx: v128, dy: v128): v128 {
  return f32x4.add(f32x4.mul(dx, dx), f32x4.mul(dy, dy));
}

/**
 * All bits in as many lanes as are `left` of a list, and none in the rest.
 * @inline
 */
export function firstLanes(left: i32): v128 {
  return i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(left));
}
