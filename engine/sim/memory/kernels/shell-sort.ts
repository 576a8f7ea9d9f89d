// Shell's sort, for the short lists of rows that one search gives. It needs no spare memory.
import { get, put } from './access';

/** Sorts rows by their `keys`, which move with them, and equals by the rows themselves. With an address of 0 for `keys`, all are equal. */
export function sortRows(rows: usize, keys: usize, count: i32): void {
  for (let gap = count; gap > 1;) {
    gap = (gap + 1) / 3;
    for (let next = gap; next < count; next++) {
      const row = get<i32>(rows, next);
      const key = keys ? get<f32>(keys, next) : 0;
      let at = next;
      for (; at >= gap; at -= gap) {
        const earlier = keys ? get<f32>(keys, at - gap) : 0;
        if (earlier < key || (earlier == key && get<i32>(rows, at - gap) < row)) break;
        put<i32>(rows, at, get<i32>(rows, at - gap));
        if (keys) put<f32>(keys, at, earlier);
      }
      put<i32>(rows, at, row);
      if (keys) put<f32>(keys, at, key);
    }
  }
}
