// Sorts a pool's living rows along a Z-order (Morton) curve through their bodies' centres, by a radix sort of two passes. Rows
// that are near on the curve are near in the world. One far outlier would put all the others in one cell of the curve, so a
// cell that holds many is sorted again within its own bounds. It has no static state.
import { PoolWord, RowFlag } from '../../entities/layout';
import { addressIn, get, put } from '../../memory/kernels/access';
import { centreX, centreY } from './body';

/** An item is a key and then a row, of 32 bits each. */
export const ITEM_BYTES = 8;
/** The curve has this many bits on each axis, and each pass of the sort takes as many. */
const AXIS_BITS = 11;
const DIGITS = 1 << AXIS_BITS;
export const COUNTER_BYTES = DIGITS * 2 * 4;
/** Up to this many items are left as they come: looking at all of them costs less than the counters of a sort. */
const FEW = 64;
/** The key of the items of a pile, which are more than a few on one point. */
export const PILE_KEY: u32 = 0xffffffff;

/** @inline */
export function keyAt(items: usize, index: i32): u32 {
  return load<u32>(items + index * ITEM_BYTES);
}

/** @inline */
export function rowAt(items: usize, index: i32): i32 {
  return load<i32>(items + index * ITEM_BYTES, 4);
}

/**
 * Puts a 0 between each two bits of a 16-bit number.
 * @inline
 */
function spreadBits(value: u32): u32 {
  value = (value | (value << 8)) & 0x00ff00ff;
  value = (value | (value << 4)) & 0x0f0f0f0f;
  value = (value | (value << 2)) & 0x33333333;
  return (value | (value << 1)) & 0x55555555;
}

/** One pass of the sort, by the digit that begins at bit `shift`. It keeps the order of equals. */
function distribute(from: usize, to: usize, count: i32, counters: usize, shift: i32): void {
  for (let digit = 0, sum = 0; digit < DIGITS; digit++) {
    const own = get<i32>(counters, digit);
    put<i32>(counters, digit, sum);
    sum += own;
  }
  for (let index = 0; index < count; index++) {
    const digit = (keyAt(from, index) >> shift) & (DIGITS - 1);
    const at = get<i32>(counters, digit);
    put<i32>(counters, digit, at + 1);
    put<u64>(to, at, get<u64>(from, index));
  }
}

function sortItems(pool: usize, items: usize, count: i32, spare: usize, counters: usize): void {
  let left = f32.MAX_VALUE;
  let top = left;
  let right = -left;
  let bottom = right;
  for (let index = 0; index < count; index++) {
    const x = centreX(pool, rowAt(items, index));
    const y = centreY(pool, rowAt(items, index));
    if (x < left) left = x;
    if (x > right) right = x;
    if (y < top) top = y;
    if (y > bottom) bottom = y;
  }
  const side = max(<f64>right - left, <f64>bottom - top);
  if (!(side > 0 && side < Infinity)) {
    for (let index = 0; side == 0 && index < count; index++) store<u32>(items + index * ITEM_BYTES, PILE_KEY);
    return;
  }

  // The two ends of the longer side fall in different cells, so a cell always holds fewer than all.
  const scale = (<f64>DIGITS - 0.5) / side;
  const highCounters = counters + DIGITS * 4;
  memory.fill(counters, 0, COUNTER_BYTES);
  for (let index = 0; index < count; index++) {
    const row = rowAt(items, index);
    const column = <u32>((<f64>centreX(pool, row) - left) * scale);
    const line = <u32>((<f64>centreY(pool, row) - top) * scale);
    const key = spreadBits(column) | (spreadBits(line) << 1);
    store<u32>(items + index * ITEM_BYTES, key);
    put<i32>(counters, key & (DIGITS - 1), get<i32>(counters, key & (DIGITS - 1)) + 1);
    put<i32>(highCounters, key >> AXIS_BITS, get<i32>(highCounters, key >> AXIS_BITS) + 1);
  }
  distribute(items, spare, count, counters, 0);
  distribute(spare, items, count, highCounters, AXIS_BITS);

  for (let first = 0; first + FEW < count; first++) {
    const key = keyAt(items, first);
    if (keyAt(items, first + FEW) != key) continue;
    let end = first + FEW;
    while (end < count && keyAt(items, end) == key) end++;
    sortItems(pool, items + first * ITEM_BYTES, end - first, spare, counters);
    first = end - 1;
  }
}

/**
 * Lists the living rows whose slot leaves `turn` when divided by `turns`, in the curve's order, and returns how many. Within a
 * pile they stay in the order of their rows. `items` and `spare` each take an item a row.
 */
export function listAlongCurve(
  pool: usize,
  count: i32,
  turn: i32,
  turns: i32,
  items: usize,
  spare: usize,
  counters: usize,
): i32 {
  const flags = addressIn(pool, PoolWord.flags);
  const slots = addressIn(pool, PoolWord.slot);
  let listed = 0;
  for (let row = 0; row < count; row++) {
    put<u64>(items, listed, (<u64>row) << 32);
    listed += i32(!(get<u8>(flags, row) & RowFlag.destroyed) && (turns == 1 || get<i32>(slots, row) % turns == turn));
  }
  if (listed > FEW) sortItems(pool, items, listed, spare, counters);
  return listed;
}
