// Sorts some of a side's rows by team, and then along a Hilbert curve through their bodies' centres, by a radix sort of two
// passes. Rows that are near on that curve are near in the world: unlike a Z-order curve, it never jumps. One far outlier would
// put all the others in one cell of it, so a cell that holds many is sorted again within its own bounds.
import { addressIn, gatherFour, leastOf, mostOf } from '../../memory/kernels/access';
import { countDigits, placePairs, sumDigits } from '../../memory/kernels/radix-sort';
import { DIGIT_BITS } from '../../memory/layout';
import { ITEM_BYTES, SideWord, UNSORTED_ITEMS } from '../../broadphase/layout';
import { teamsOf } from '../../broadphase/kernels/side';

/** A key has this many bits for each axis, and above them two for the team. Each pass of the sort takes half. */
const AXIS_BITS = DIGIT_BITS - 1;

/** @inline */
function keyAt(items: usize, index: i32): u32 {
  return load<u32>(items + index * ITEM_BYTES);
}

/** @inline */
export function rowAt(items: usize, index: i32): i32 {
  return load<i32>(items + index * ITEM_BYTES, 4);
}

/**
 * The rows of four items. Past the end of the list, the last stands in.
 * @inline
 */
export function rowsAt(items: usize, index: i32, count: i32): v128 {
  if (index + 4 <= count)
    return v128.shuffle<u32>(
      v128.load(items + index * ITEM_BYTES),
      v128.load(items + index * ITEM_BYTES, 16),
      1,
      3,
      5,
      7,
    );
  const last = count - 1;
  return i32x4(
    rowAt(items, min(index, last)),
    rowAt(items, min(index + 1, last)),
    rowAt(items, min(index + 2, last)),
    rowAt(items, last),
  );
}

/**
 * Stores the centres of four rows' bodies.
 * @inline
 */
export function storeCentres(side: usize, rows: v128, outX: usize, outY: usize): void {
  const x = gatherFour(addressIn(side, SideWord.x), i32x4.shl(rows, 2));
  v128.store(outY, gatherFour(addressIn(side, SideWord.y), i32x4.shl(rows, 2)));
  v128.store(outX, x);
}

/**
 * How far along the curve four cells lie. From the top bit down, it notes the quadrant, and turns the rest into that
 * quadrant's own frame: the lower two are mirrored in a diagonal.
 * @inline
 */
function alongCurve(x: v128, y: v128): v128 {
  let keys = i32x4.splat(0);
  for (let shift = 32 - AXIS_BITS; shift < 32; shift++) {
    const isRight = i32x4.shr_s(i32x4.shl(x, shift), 31);
    const isUpper = i32x4.shr_s(i32x4.shl(y, shift), 31);
    // A mask is −1, so subtracting one adds a bit.
    keys = i32x4.sub(i32x4.shl(i32x4.sub(i32x4.shl(keys, 1), isRight), 1), v128.xor(isRight, isUpper));
    const turn = v128.andnot(v128.xor(v128.xor(x, y), isRight), isUpper);
    x = v128.xor(x, turn);
    y = v128.xor(y, turn);
  }
  return keys;
}

/** The bounds of some items' centres: the least x and y, and minus the most. So those of two lists merge as their least. */
export function boundItems(side: usize, items: usize, count: i32): v128 {
  let lowX = f32x4.splat(Infinity);
  let lowY = lowX;
  let highX = f32x4.neg(lowX);
  let highY = highX;
  for (let index = 0; index < count; index += 4) {
    const offsets = i32x4.shl(rowsAt(items, index, count), 2);
    const x = gatherFour(addressIn(side, SideWord.x), offsets);
    const y = gatherFour(addressIn(side, SideWord.y), offsets);
    lowX = f32x4.pmin(lowX, x);
    lowY = f32x4.pmin(lowY, y);
    highX = f32x4.pmax(highX, x);
    highY = f32x4.pmax(highY, y);
  }
  return f32x4(leastOf(lowX), leastOf(lowY), -mostOf(highX), -mostOf(highY));
}

export function longerSideOf(bounds: v128): f32 {
  const sides = f32x4.add(bounds, v128.shuffle<u32>(bounds, bounds, 2, 3, 0, 1));
  return -min(f32x4.extract_lane(sides, 0), f32x4.extract_lane(sides, 1));
}

/** The curve's cells for each pixel. It is 0 if all lie on one point, or too far apart to be told. */
function scaleOf(bounds: v128): f32 {
  // The two ends of the longer side fall in different cells, so a cell always holds fewer than all.
  const scale = (<f32>(1 << AXIS_BITS) - 0.5) / longerSideOf(bounds);
  return scale > 0 && scale < Infinity ? scale : 0;
}

/** Copies items, or leaves them where they are, and gives each its key. */
export function keyItems(side: usize, from: usize, to: usize, count: i32, bounds: v128): void {
  const scale = f32x4.splat(scaleOf(bounds));
  const left = v128.shuffle<u32>(bounds, bounds, 0, 0, 0, 0);
  const top = v128.shuffle<u32>(bounds, bounds, 1, 1, 1, 1);
  for (let index = 0; index < count; index += 4) {
    const rows = rowsAt(from, index, count);
    const x = f32x4.mul(f32x4.sub(gatherFour(addressIn(side, SideWord.x), i32x4.shl(rows, 2)), left), scale);
    const y = f32x4.mul(f32x4.sub(gatherFour(addressIn(side, SideWord.y), i32x4.shl(rows, 2)), top), scale);
    // Whole numbers differ in their low bits, and small whole floats in those around the lowest of the exponent.
    const teams = teamsOf(side, rows);
    const group = v128.and(v128.xor(teams, i32x4.shr_u(teams, 22)), i32x4.splat(3));
    const place = alongCurve(i32x4.trunc_sat_f32x4_s(x), i32x4.trunc_sat_f32x4_s(y));
    const keys = v128.or(i32x4.shl(group, AXIS_BITS * 2), place);
    const low = v128.shuffle<u32>(keys, rows, 0, 4, 1, 5);
    const high = v128.shuffle<u32>(keys, rows, 2, 6, 3, 7);
    // What follows the last item may be another thread's.
    const at = to + index * ITEM_BYTES;
    v128.store64_lane(at, low, 0);
    if (index + 1 < count) v128.store64_lane(at, low, 1, 8);
    if (index + 2 < count) v128.store64_lane(at, high, 0, 16);
    if (index + 3 < count) v128.store64_lane(at, high, 1, 24);
  }
}

/** Sorts on one thread. Items on one point stay in the order that they have. `spare` takes an item for each. */
export function sortItems(side: usize, items: usize, count: i32, spare: usize, counters: usize): void {
  if (count <= UNSORTED_ITEMS) return;
  const bounds = boundItems(side, items, count);
  if (scaleOf(bounds) == 0) return;
  keyItems(side, items, items, count, bounds);
  for (let pass = 0; pass < 2; pass++) {
    countDigits(0, 1, 0, 1, count, pass, 0, pass ? spare : items, counters);
    sumDigits(1, counters);
    placePairs(0, 1, 0, 1, count, pass, 0, pass ? spare : items, pass ? items : spare, counters);
  }
  sortCrowdedCells(side, items, count, spare, counters);
}

/** A run of more than a few equal keys holds two that are half as many apart, at some multiple of that. */
export function sortCrowdedCells(side: usize, items: usize, count: i32, spare: usize, counters: usize): void {
  for (let at = 0; at + UNSORTED_ITEMS / 2 < count; at += UNSORTED_ITEMS / 2) {
    const key = keyAt(items, at);
    if (keyAt(items, at + UNSORTED_ITEMS / 2) != key) continue;
    let first = at;
    while (first > 0 && keyAt(items, first - 1) == key) first--;
    while (at < count && keyAt(items, at) == key) at++;
    sortItems(side, items + first * ITEM_BYTES, at - first, spare, counters);
    // The keys of that run are now its own, and must not be taken for the next one's.
    store<u32>(items + (at - 1) * ITEM_BYTES, key);
    at -= UNSORTED_ITEMS / 2;
  }
}
