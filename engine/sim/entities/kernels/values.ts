// Reading and writing a field whose type only the caller knows.
import { get, put } from '../../memory/kernels/access';
import { ValueType } from '../layout';

export function readValue(column: usize, type: ValueType, row: i32): f64 {
  if (type == ValueType.f32) return get<f32>(column, row);
  if (type == ValueType.u8) return get<u8>(column, row);
  if (type == ValueType.f64) return get<f64>(column, row);
  if (type == ValueType.i32) return get<i32>(column, row);
  if (type == ValueType.u32) return get<u32>(column, row);
  if (type == ValueType.i16) return get<i16>(column, row);
  return type == ValueType.u16 ? <f64>get<u16>(column, row) : <f64>get<i8>(column, row);
}

/** A field of whole numbers gets the nearest that it can hold, so that nothing wraps around. */
export function writeValue(column: usize, type: ValueType, row: i32, value: f64): void {
  if (type == ValueType.f32) return put<f32>(column, row, <f32>value);
  if (type == ValueType.f64) return put<f64>(column, row, value);
  // The whole types come in pairs, from the widest, and the one with a sign is first.
  const bits = 32 >> ((type - ValueType.i32) >> 1);
  const least: i64 = type & 1 ? 0 : -((<i64>1) << (bits - 1));
  const whole = <i32>min(max(<i64>nearest(value), least), least + ((<i64>1) << bits) - 1);
  if (bits == 32) put<i32>(column, row, whole);
  else if (bits == 16) put<u16>(column, row, <u16>whole);
  else put<u8>(column, row, <u8>whole);
}
