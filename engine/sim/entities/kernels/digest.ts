// A column's digest, by multilinear hashing: each value is mixed and multiplied by a key that comes from its entity's slot,
// and the products are summed. A sum does not depend on the order of the rows, and every value is taken as a 64-bit float,
// so neither re-sorting a pool, nor sharing out its rows, nor widening a field changes the digest. A column of zeros has the digest 0.
import { addressIn, get, put, takeSums } from '../../memory/kernels/access';
import { Local } from '../../memory/layout';
import { PoolWord, ValueType } from '../layout';
import { handleAt } from './handles';

/** 2⁶⁴ over the golden ratio. It is odd, so multiplying by it loses no bits. */
const GOLDEN: u64 = 0x9e3779b97f4a7c15;
/** Processors differ in the bits of a NaN, so every NaN counts as this one. */
const QUIET_NAN: u64 = 0x7ff8000000000000;

/** @inline */
function mix(bits: u64): u64 {
  bits = (bits ^ (bits >> 32)) * GOLDEN;
  return bits ^ (bits >> 29);
}

/** Writes an odd 64-bit key for each row, and its handle. */
export function writeKeysAndHandles(
  first: i32,
  end: i32,
  local: usize,
  pool: usize,
  keys: usize,
  handles: usize,
): void {
  const slots = addressIn(pool, PoolWord.slot);
  for (let row = first; row < end; row++) {
    const slot = get<u32>(slots, row);
    put<u64>(keys, row, mix(mix(<u64>slot + 1)) | 1);
    put<f64>(handles, row, handleAt(pool, row));
  }
}

/** A sprite's number changes when the game gains another, so it counts by its name, and an animation also by its start. `names` has a digest and a duration for each. */
export function writeShowings(first: i32, end: i32, local: usize, pool: usize, names: usize, out: usize): void {
  for (let row = first; row < end; row++) {
    const sprite = names + ((<usize>get<u16>(addressIn(pool, PoolWord.sprite), row)) << 3);
    const since = load<i32>(sprite, 4) > 0 ? <f64>get<i32>(addressIn(pool, PoolWord.shownSince), row) : 0;
    put<f64>(out, row, <f64>load<u32>(sprite) + since);
  }
}

function sumColumn<T>(column: usize, first: i32, end: i32, keys: usize): u64 {
  let sum: u64 = 0;
  for (let row = first; row < end; row++) {
    const value = <f64>get<T>(column, row);
    const bits = isFloat<T>() && isNaN(value) ? QUIET_NAN : reinterpret<u64>(value);
    sum += mix(bits) * get<u64>(keys, row);
  }
  return sum;
}

/** Adds some rows to this thread's sum. */
export function sumRows(first: i32, end: i32, local: usize, column: usize, type: i32, keys: usize): void {
  let sum: u64;
  if (type == ValueType.f32) sum = sumColumn<f32>(column, first, end, keys);
  else if (type == ValueType.f64) sum = sumColumn<f64>(column, first, end, keys);
  else if (type == ValueType.i32) sum = sumColumn<i32>(column, first, end, keys);
  else if (type == ValueType.u32) sum = sumColumn<u32>(column, first, end, keys);
  else if (type == ValueType.i16) sum = sumColumn<i16>(column, first, end, keys);
  else if (type == ValueType.u16) sum = sumColumn<u16>(column, first, end, keys);
  else if (type == ValueType.i8) sum = sumColumn<i8>(column, first, end, keys);
  else sum = sumColumn<u8>(column, first, end, keys);
  store<u64>(local + Local.sum, load<u64>(local + Local.sum) + sum);
}

/** The digest of the threads' sums. */
export function takeDigest(lanes: i32): i32 {
  return <i32>(mix(takeSums(lanes)) >> 32);
}
