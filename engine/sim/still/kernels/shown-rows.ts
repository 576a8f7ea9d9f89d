// Finding the rows of a still kind that may be in view, and copying them. A bit set puts them in order, so that their order on a
// layer does not change when the grid is built anew.
import { beginSearch, hasCandidate, takeCandidate } from '../../broadphase/kernels/gather';
import { Grid } from '../../broadphase/kernels/grid';
import { get, put } from '../../memory/kernels/access';

/** Lists them at `list`, and returns how many, or −1 if they are over `most`. After room for those, it takes a bit for each row. */
export function listRowsIn(
  local: usize,
  grid: Grid,
  count: i32,
  x: f64,
  y: f64,
  halfWidth: f64,
  halfHeight: f64,
  most: i32,
  list: usize,
): i32 {
  const bits = list + (most << 2);
  const words = (count + 63) >> 6;
  for (let word = 0; word < words; word++) put<u64>(bits, word, 0);
  let found = 0;
  for (const search = beginSearch(local, grid, x, y, halfWidth, halfHeight); hasCandidate(search);) {
    const row = takeCandidate(search).row;
    if (++found > most) return -1;
    put<u64>(bits, row >> 6, get<u64>(bits, row >> 6) | ((<u64>1) << row));
  }
  for (let word = 0, listed = 0; word < words; word++)
    for (let set = get<u64>(bits, word); set; set &= set - 1) put<i32>(list, listed++, (word << 6) + <i32>ctz(set));
  return found;
}

function copyValues<T>(from: usize, to: usize, list: usize, count: i32): void {
  for (let at = 0; at < count; at++) put<T>(to, at, get<T>(from, get<i32>(list, at)));
}

export function copyRows(from: usize, to: usize, bytes: i32, list: usize, count: i32): void {
  if (bytes == 4) copyValues<u32>(from, to, list, count);
  else if (bytes == 1) copyValues<u8>(from, to, list, count);
  else if (bytes == 2) copyValues<u16>(from, to, list, count);
  else copyValues<u64>(from, to, list, count);
}
