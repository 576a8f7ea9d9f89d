// Putting rows that are near in the world near in memory, a stretch at a time, by the order of a grid's entries.
import { get, put } from '../../memory/kernels/access';
import { entryAt, Grid } from './grid';

/** Two rows this near share a cache line in each column, or the next line. */
const NEAR_ROWS = 32;

/** How many of some entries, counted from `start`, have a row that lies far from the one before. */
export function countJumps(first: i32, end: i32, local: usize, grid: Grid, start: i32): i32 {
  let jumps = 0;
  for (let index = start + max(first, 1); index < start + end; index++)
    jumps += i32(abs(entryAt(grid.entries, index).row - entryAt(grid.entries, index - 1).row) > NEAR_ROWS);
  return jumps;
}

/**
 * Plans to bring the rows that some entries name into the rows from `first` on. Those that were there take the rows that this
 * leaves free. Returns the number of moves, whose two lists of `count` rows lie in the scratch. The grid may be behind: an entry
 * then names another entity, or is passed over.
 */
export function planResort(grid: Grid, count: i32, first: i32, end: i32, scratch: usize): i32 {
  const from = scratch;
  const to = from + (count << 2);
  const isTaken = to + (count << 2);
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
  return moves;
}
