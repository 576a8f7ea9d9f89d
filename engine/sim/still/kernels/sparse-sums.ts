// A splash's sums for only the rows that it hits. `marks` has a bit for each row, which is set once the row's sum has begun.
import { readValue, writeValue } from '../../entities/kernels/values';
import { ValueType } from '../../entities/layout';
import { get, put } from '../../memory/kernels/access';

/** Begins at 0 the sums of those of some rows that have none yet. */
export function beginSums(marks: usize, sums: usize, rows: usize, count: i32): void {
  for (let at = 0; at < count; at++) {
    const row = get<i32>(rows, at);
    const word = get<u32>(marks, row >> 5);
    if (!(word & (1 << row))) put<f64>(sums, row, 0);
    put<u32>(marks, row >> 5, word | (1 << row));
  }
}

export function addMarkedSums(marks: usize, words: i32, sums: usize, column: usize, type: ValueType): void {
  for (let word = 0; word < words; word++)
    for (let set = get<u32>(marks, word); set; set &= set - 1) {
      const row = (word << 5) + <i32>ctz(set);
      const sum = get<f64>(sums, row);
      if (sum != 0) writeValue(column, type, row, readValue(column, type, row) + sum);
    }
}
