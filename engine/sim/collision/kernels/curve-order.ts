// Sorts some of a side's rows by team, and then along a Hilbert curve through their bodies' centres, by a radix sort of two
// passes. Rows that are near on that curve are near in the world: unlike a Z-order curve, it never jumps. One far outlier would
// put all the others in one cell of it, so a cell that holds many is sorted again within its own bounds.
import { addressIn, gatherFour, get, leastOf, mostOf, put } from '../../memory/kernels/access';
import { SideWord } from '../layout';
import { teamsOf } from './side';

/** An item is a key and then a row, of 32 bits each. */
export const ITEM_BYTES = 8;
/** A key has this many bits for each axis, and above them two for the team. Each pass of the sort takes half. */
const AXIS_BITS = 10;
const DIGIT_BITS = AXIS_BITS + 1;
const DIGITS = 1 << DIGIT_BITS;
export const COUNTER_BYTES = DIGITS * 2 * 4;
/** Up to this many items are left as they come: looking at all of them costs less than the counters of a sort. */
const FEW = 64;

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

/** One pass of the sort, by the digit that begins at bit `shift`. It keeps the order of equals. */
function distribute(from: usize, to: usize, count: i32, counters: usize, shift: i32): void {
  for (let digit = 0, sum = 0; digit < DIGITS; digit++) {
    const own = get<i32>(counters, digit);
    put<i32>(counters, digit, sum);
    sum += own;
  }
  for (let index = 0; index < count; index++) {
    const item = get<u64>(from, index);
    const digit = ((<u32>item) >> shift) & (DIGITS - 1);
    const at = get<i32>(counters, digit);
    put<i32>(counters, digit, at + 1);
    put<u64>(to, at, item);
  }
}

/** Gives each item its key, and counts their digits. Returns false if all lie on one point, or too far apart to be told. */
function writeKeys(side: usize, items: usize, count: i32, spare: usize, counters: usize): bool {
  const ys = spare + ((count + 3) << 2);
  let lowX = f32x4.splat(Infinity);
  let lowY = lowX;
  let highX = f32x4.neg(lowX);
  let highY = highX;
  for (let index = 0; index < count; index += 4) {
    storeCentres(side, rowsAt(items, index, count), spare + (index << 2), ys + (index << 2));
    const x = v128.load(spare + (index << 2));
    const y = v128.load(ys + (index << 2));
    lowX = f32x4.pmin(lowX, x);
    lowY = f32x4.pmin(lowY, y);
    highX = f32x4.pmax(highX, x);
    highY = f32x4.pmax(highY, y);
  }
  const left = leastOf(lowX);
  const top = leastOf(lowY);
  const length = max(mostOf(highX) - left, mostOf(highY) - top);
  // The two ends of the longer side fall in different cells, so a cell always holds fewer than all.
  const scale = (<f32>(1 << AXIS_BITS) - 0.5) / length;
  if (!(scale > 0 && scale < Infinity)) return false;

  for (let index = 0; index < count; index += 4) {
    const x = f32x4.mul(f32x4.sub(v128.load(spare + (index << 2)), f32x4.splat(left)), f32x4.splat(scale));
    const y = f32x4.mul(f32x4.sub(v128.load(ys + (index << 2)), f32x4.splat(top)), f32x4.splat(scale));
    // Whole numbers differ in their low bits, and small whole floats in those around the lowest of the exponent.
    const teams = teamsOf(side, rowsAt(items, index, count));
    const group = v128.and(v128.xor(teams, i32x4.shr_u(teams, 22)), i32x4.splat(3));
    const place = alongCurve(i32x4.trunc_sat_f32x4_s(x), i32x4.trunc_sat_f32x4_s(y));
    v128.store(spare + (index << 2), v128.or(i32x4.shl(group, AXIS_BITS * 2), place));
  }
  memory.fill(counters, 0, COUNTER_BYTES);
  for (let index = 0; index < count; index++) {
    const key = get<u32>(spare, index);
    const high = DIGITS + (key >> DIGIT_BITS);
    store<u32>(items + index * ITEM_BYTES, key);
    put<i32>(counters, key & (DIGITS - 1), get<i32>(counters, key & (DIGITS - 1)) + 1);
    put<i32>(counters, high, get<i32>(counters, high) + 1);
  }
  return true;
}

/** Items on one point stay in the order that they have. `spare` takes an item for each, and four more. */
export function sortItems(side: usize, items: usize, count: i32, spare: usize, counters: usize): void {
  if (count <= FEW || !writeKeys(side, items, count, spare, counters)) return;
  distribute(items, spare, count, counters, 0);
  distribute(spare, items, count, counters + DIGITS * 4, DIGIT_BITS);
  // A run of more than a few equal keys holds two that are half as many apart, at some multiple of that.
  for (let at = 0; at + FEW / 2 < count; at += FEW / 2) {
    const key = keyAt(items, at);
    if (keyAt(items, at + FEW / 2) != key) continue;
    let first = at;
    while (first > 0 && keyAt(items, first - 1) == key) first--;
    while (at < count && keyAt(items, at) == key) at++;
    sortItems(side, items + first * ITEM_BYTES, at - first, spare, counters);
    // The keys of that run are now its own, and must not be taken for the next one's.
    store<u32>(items + (at - 1) * ITEM_BYTES, key);
    at -= FEW / 2;
  }
}
