// A least-significant-digit radix sort of pairs: a key and then an index, of 32 bits each. Equal keys keep their order, so there is
// one result. In each pass, each stretch of the list counts its own digits and then places its own pairs.
import { DIGIT_BITS } from '../layout';
import { get, put } from './access';

const DIGITS = 1 << DIGIT_BITS;

/**
 * Where one of some equal stretches of a list begins.
 * @inline
 */
export function startOf(stretch: i32, stretches: i32, count: i32): i32 {
  return <i32>((<i64>stretch * count) / stretches);
}

/** @inline */
function counterOf(counters: usize, pair: u64, pass: i32): usize {
  return counters + ((((<u32>pair) >> (pass * DIGIT_BITS)) & (DIGITS - 1)) << 2);
}

/** With float `keys`, the first pass also makes the pairs. */
export function countDigits(
  first: i32,
  end: i32,
  local: usize,
  stretches: i32,
  count: i32,
  pass: i32,
  keys: usize,
  pairs: usize,
  tables: usize,
): void {
  for (let stretch = first; stretch < end; stretch++) {
    const counters = tables + stretch * DIGITS * 4;
    for (let at = counters; at < counters + DIGITS * 4; at += 16) v128.store(at, i32x4.splat(0));
    for (
      let index = startOf(stretch, stretches, count), last = startOf(stretch + 1, stretches, count);
      index < last;
      index++
    ) {
      if (pass == 0 && keys) {
        // With its sign flipped, or all its bits if it is negative, a float sorts as a whole number.
        const bits = get<u32>(keys, index);
        put<u64>(pairs, index, ((<u64>index) << 32) | (bits ^ ((<u32>((<i32>bits) >> 31)) | 0x80000000)));
      }
      const counter = counterOf(counters, get<u64>(pairs, index), pass);
      store<i32>(counter, load<i32>(counter) + 1);
    }
  }
}

/** Makes each count the place of its first pair. */
export function sumDigits(stretches: i32, tables: usize): void {
  for (let digit = 0, total = 0; digit < DIGITS; digit++)
    for (let at = digit; at < stretches * DIGITS; at += DIGITS) {
      const own = get<i32>(tables, at);
      put<i32>(tables, at, total);
      total += own;
    }
}

/** A third pass writes each key's place over the key. */
export function placePairs(
  first: i32,
  end: i32,
  local: usize,
  stretches: i32,
  count: i32,
  pass: i32,
  keys: usize,
  from: usize,
  to: usize,
  tables: usize,
): void {
  for (let stretch = first; stretch < end; stretch++)
    for (
      let index = startOf(stretch, stretches, count), last = startOf(stretch + 1, stretches, count);
      index < last;
      index++
    ) {
      const pair = get<u64>(from, index);
      const counter = counterOf(tables + stretch * DIGITS * 4, pair, pass);
      const place = load<i32>(counter);
      store<i32>(counter, place + 1);
      if (pass < 2) put<u64>(to, place, pair);
      else put<i32>(keys, <i32>(pair >> 32), place);
    }
}
