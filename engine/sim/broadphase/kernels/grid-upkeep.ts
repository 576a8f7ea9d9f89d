// Whether a grid still matches its pool, and the entries that lie in no cell. Systems write columns directly, so a fingerprint of
// them, at a tenth of the cost of a build, says whether anything moved.
import { BodyFlag, PoolWord } from '../../entities/layout';
import { addressIn, get, put, takeSums } from '../../memory/kernels/access';
import { Local } from '../../memory/layout';
import { BLOCK_ROWS, Cells, ENTRY_BYTES } from '../layout';
import { hasFlag, squareOf } from './body';
import { writeEntries } from './build-grid';
import { targetIn } from './gather';
import { cellAlong, Entry, entryAt, Grid, levelOf } from './grid';

/** 2⁶⁴ over the golden ratio. */
const ODD: u64 = 0x9e3779b97f4a7c15;

export function initGrid(grid: Grid, entries: usize, cells: usize, places: usize, isKept: bool): void {
  grid.isKept = isKept;
  grid.places = places;
  grid.entries = entries;
  grid.cells = cells;
  grid.count = -1;
}

/** Folds some words into a hash, in two independent chains of multiplication, which a processor overlaps. */
function mixWords(hash: u64, words: usize, count: i32): u64 {
  let other = ~hash;
  let row = 0;
  for (; row + 4 <= count; row += 4) {
    hash = rotl<u64>((hash ^ load<u64>(words + (row << 2))) * ODD, 29);
    other = rotl<u64>((other ^ load<u64>(words + (row << 2), 8)) * ODD, 31);
  }
  for (; row < count; row++) hash = rotl<u64>((hash ^ (<u64>get<u32>(words, row))) * ODD, 29);
  return hash * ODD + other;
}

/** A narrow column is read in whole words, and so perhaps past the last row. That can only cost a needless build. */
function mixPoses(hash: u64, pool: usize, row: i32, rows: i32): u64 {
  if (hasFlag(pool, BodyFlag.turns)) hash = mixWords(hash, addressIn(pool, PoolWord.angle) + (row << 2), rows);
  if (hasFlag(pool, BodyFlag.isRegion)) {
    hash = mixWords(hash, addressIn(pool, PoolWord.width) + (row << 2), rows);
    return mixWords(hash, addressIn(pool, PoolWord.height) + (row << 2), rows);
  }
  hash = mixWords(hash, addressIn(pool, PoolWord.stretch) + (row << 2), rows);
  hash = mixWords(hash, addressIn(pool, PoolWord.sprite) + (row << 1), (rows + 1) >> 1);
  hash = mixWords(hash, addressIn(pool, PoolWord.flipX) + row, (rows + 3) >> 2);
  return mixWords(hash, addressIn(pool, PoolWord.flipY) + row, (rows + 3) >> 2);
}

/** Adds some blocks of rows to this thread's sum. */
export function fingerprintBlocks(first: i32, end: i32, local: usize, pool: usize, count: i32, swept: bool): void {
  for (let row = first * BLOCK_ROWS; row < min(end * BLOCK_ROWS, count); row += BLOCK_ROWS) {
    const rows = min(count - row, BLOCK_ROWS);
    let hash = mixWords(row + 1, addressIn(pool, PoolWord.x) + (row << 2), rows);
    hash = mixWords(hash, addressIn(pool, PoolWord.y) + (row << 2), rows);
    hash = mixWords(hash, addressIn(pool, PoolWord.measure) + (row << 2), rows);
    if (hasFlag(pool, BodyFlag.varies)) hash = mixPoses(hash, pool, row, rows);
    if (swept) hash = mixWords(hash, addressIn(pool, PoolWord.previousX) + (row << 2), rows);
    if (swept) hash = mixWords(hash, addressIn(pool, PoolWord.previousY) + (row << 2), rows);
    store<u64>(local + Local.sum, load<u64>(local + Local.sum) + hash);
  }
}

/** Takes the threads' sums as the grid's fingerprint, and returns whether that is the one which it had. */
export function takeFingerprint(grid: Grid, pool: usize, lanes: i32): bool {
  const shape = mixWords(1, pool + PoolWord.sizeScale * 4, PoolWord.length - PoolWord.sizeScale);
  const fingerprint = shape + takeSums(lanes);
  const isSame = fingerprint == grid.fingerprint;
  grid.fingerprint = fingerprint;
  return isSame;
}

/** Whether the grid is what a build would make, if no body has changed. */
export function wouldServe(grid: Grid, count: i32, swept: bool, purpose: f32): bool {
  const hasCells = grid.purpose == purpose || (grid.isTight && purpose == <f32>Cells.forSeparation);
  return grid.count == count && grid.sorted == count && grid.swept == swept && hasCells;
}

/** Empties the grid for entries with no cells, which is quicker for a few queries. */
export function clearGrid(grid: Grid, swept: bool): void {
  grid.levels = grid.sorted = grid.inCells = grid.count = grid.placed = 0;
  grid.swept = swept;
}

/** Writes the entries of some of the rows from `firstRow` on, after the grid's last. */
export function appendEntries(first: i32, end: i32, local: usize, grid: Grid, pool: usize, firstRow: i32): void {
  writeEntries(
    local,
    pool,
    firstRow + first,
    firstRow + end,
    grid.swept,
    grid.entries + (grid.count - firstRow) * ENTRY_BYTES,
  );
}

export function setEntryCount(grid: Grid, count: i32): void {
  grid.count = count;
}

/** The entry that a row has now. */
export function entryOfRow(grid: Grid, row: i32): Entry {
  for (; grid.placed < grid.count; grid.placed++)
    put<i32>(grid.places, entryAt(grid.entries, grid.placed).row, grid.placed);
  return entryAt(grid.entries, get<i32>(grid.places, row));
}

function staysInCell(grid: Grid, index: i32, entry: Entry, x: f32, y: f32, extent: f32): bool {
  let number = 0;
  while (levelOf(grid, number).end <= index) number++;
  const level = levelOf(grid, number);
  const scale = level.cellsPerPixel;
  return (
    extent <= level.reach &&
    cellAlong(x, scale) == cellAlong(entry.x, scale) &&
    cellAlong(y, scale) == cellAlong(entry.y, scale)
  );
}

/** Follows one row's body. One that leaves its cell gets a new entry after the last. Returns the number of entries. */
export function moveEntry(local: usize, grid: Grid, pool: usize, row: i32): i32 {
  let entry = entryOfRow(grid, row);
  const index = get<i32>(grid.places, row);
  const square = squareOf(targetIn(local), pool, row, false);
  const x = f32x4.extract_lane(square, 0);
  const y = f32x4.extract_lane(square, 1);
  if (index < grid.inCells && !staysInCell(grid, index, entry, x, y, f32x4.extract_lane(square, 2))) {
    entry.extent = -Infinity;
    entry = entryAt(grid.entries, grid.count++);
  }
  v128.store(changetype<usize>(entry), i32x4.replace_lane(square, 3, row));
  grid.fingerprint = 0; // a build would order the entries otherwise
  return grid.count;
}
