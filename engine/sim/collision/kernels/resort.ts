// Putting rows that are near in the world near in memory, a stretch at a time, by the order of a grid's entries.
import { moveRows } from '../../entities/kernels/rows';
import { get, put } from '../../memory/kernels/access';
import { entryAt, Grid } from './grid';

/** Two rows this near share a cache line in each column, or the next line. */
const NEAR_ROWS = 32;

/** Whether a quarter of some entries' rows lie far from the one before. A pool that stands still is soon left alone. */
function isScattered(grid: Grid, first: i32, end: i32): bool {
  let jumps = 0;
  for (let index = first + 1; index < end; index++)
    jumps += i32(abs(entryAt(grid.entries, index).row - entryAt(grid.entries, index - 1).row) > NEAR_ROWS);
  return jumps * 4 > end - first;
}

/**
 * Brings the rows that some entries name into the rows from `first` on. Those that were there take the rows that this leaves
 * free. Returns whether any moved. The grid may be behind: an entry then names another entity, or is passed over.
 * Scratch: 17 bytes a row.
 */
export function resortRows(grid: Grid, pool: usize, count: i32, first: i32, end: i32, scratch: usize): bool {
  if (!isScattered(grid, first, end)) return false;
  const from = scratch;
  const to = from + (count << 2);
  const spare = to + (count << 2);
  const isTaken = spare + (count << 3);
  let moves = 0;
  for (let index = first; index < end; index++) {
    const row = entryAt(grid.entries, index).row;
    put<i32>(from, moves, row);
    put<i32>(to, moves, first + moves);
    moves += i32(row < count);
  }
  const length = moves;
  memory.fill(isTaken, 0, length);
  for (let move = 0; move < length; move++) {
    const place = get<i32>(from, move) - first;
    if (<u32>place < <u32>length) put<u8>(isTaken, place, 1);
  }
  for (let move = 0, place = 0; move < length; move++) {
    const row = get<i32>(from, move);
    if (<u32>(row - first) < <u32>length) continue;
    while (get<u8>(isTaken, place)) place++;
    put<i32>(from, moves, first + place++);
    put<i32>(to, moves++, row);
  }
  moveRows(pool, moves, from, to, spare);
  return true;
}
