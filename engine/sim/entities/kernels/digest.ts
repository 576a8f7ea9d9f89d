// A column's digest, by multilinear hashing: each value is mixed and multiplied by a key that comes from its entity's slot,
// and the products are summed. A sum does not depend on the order of the rows, and every value is taken as a 64-bit float,
// so neither re-sorting a pool nor widening a field changes the digest. A column of zeros has the digest 0.
import { addressIn, get, put } from '../../memory/kernels/access';
import { PoolWord, ValueType } from '../layout';

/** 2⁶⁴ over the golden ratio. It is odd, so multiplying by it loses no bits. */
const GOLDEN: u64 = 0x9e3779b97f4a7c15;
/** Processors differ in the bits of a NaN, so every NaN counts as this one. */
const QUIET_NAN: u64 = 0x7ff8000000000000;

/** @inline */
function mix(bits: u64): u64 {
  bits = (bits ^ (bits >> 32)) * GOLDEN;
  return bits ^ (bits >> 29);
}

/** Writes an odd 64-bit key for each row. */
export function writeSlotKeys(pool: usize, count: i32, keys: usize): void {
  const slots = addressIn(pool, PoolWord.slot);
  for (let row = 0; row < count; row++) put<u64>(keys, row, mix(mix(<u64>get<u32>(slots, row) + 1)) | 1);
}

function sumColumn<T>(column: usize, count: i32, keys: usize): u64 {
  let sum: u64 = 0;
  for (let row = 0; row < count; row++) {
    const value = <f64>get<T>(column, row);
    const bits = isFloat<T>() && isNaN(value) ? QUIET_NAN : reinterpret<u64>(value);
    sum += mix(bits) * get<u64>(keys, row);
  }
  return sum;
}

export function digestColumn(column: usize, type: i32, count: i32, keys: usize): i32 {
  let sum: u64;
  if (type == ValueType.f32) sum = sumColumn<f32>(column, count, keys);
  else if (type == ValueType.f64) sum = sumColumn<f64>(column, count, keys);
  else if (type == ValueType.i32) sum = sumColumn<i32>(column, count, keys);
  else if (type == ValueType.u32) sum = sumColumn<u32>(column, count, keys);
  else if (type == ValueType.i16) sum = sumColumn<i16>(column, count, keys);
  else if (type == ValueType.u16) sum = sumColumn<u16>(column, count, keys);
  else if (type == ValueType.i8) sum = sumColumn<i8>(column, count, keys);
  else sum = sumColumn<u8>(column, count, keys);
  return <i32>(mix(sum) >> 32);
}
