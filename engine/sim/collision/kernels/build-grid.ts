// Building a grid by counting sort: three passes and no allocation. It is a pure function of the columns and of its purpose.
import { PoolWord } from '../../entities/layout';
import { addressIn, get, leastOf, mostOf, put, storeTransposed, sumOf } from '../../memory/kernels/access';
import { Cells, ENTRY_BYTES, MIN_CELLS, SIZE_LEVELS } from '../layout';
import { centresAcross, centresDown, extentsOf } from './body';
import { cellsOf, Grid, Level, levelOf } from './grid';
import { coarse, evenCell, leastCell, shapeLevel, takeSample } from './level-shape';

const LARGEST_EXTENT_IN_CELLS: f32 = 0.49999;
/** Cells are made smaller while the average body has more than this many in its own. In an even crowd it has 1.5. */
const CROWDED: f32 = 5;
/** A cell is as small as the bodies allow unless it should be this many times as wide. One grid then serves queries and separation. */
const NEARLY_LEAST: f64 = 1.5;

export function initGrid(grid: Grid, entries: usize, cells: usize): void {
  grid.entries = entries;
  grid.cells = cells;
  grid.count = -1;
}

/** Writes the bounding square of each row's body, or of its whole path when `swept`. Up to three more entries are overwritten. Returns at most the least extent. */
function writeEntries(pool: usize, first: i32, end: i32, swept: bool, entries: usize): f32 {
  const xs = addressIn(pool, PoolWord.x);
  const ys = addressIn(pool, PoolWord.y);
  const previousX = addressIn(pool, PoolWord.previousX);
  const previousY = addressIn(pool, PoolWord.previousY);
  const measures = addressIn(pool, PoolWord.measure);
  let smallest = f32x4.splat(Infinity);
  for (let row = first; row < end; row += 4) {
    const at = <usize>(row << 2);
    const measure = v128.load(measures + at);
    let x = v128.load(xs + at);
    let y = v128.load(ys + at);
    let extent = extentsOf(pool, measure);
    if (swept) {
      const halfX = f32x4.mul(f32x4.sub(x, v128.load(previousX + at)), f32x4.splat(0.5));
      const halfY = f32x4.mul(f32x4.sub(y, v128.load(previousY + at)), f32x4.splat(0.5));
      x = f32x4.sub(x, halfX);
      y = f32x4.sub(y, halfY);
      extent = f32x4.add(extent, f32x4.pmax(f32x4.abs(halfX), f32x4.abs(halfY)));
    }
    smallest = f32x4.pmin(smallest, extent);
    x = centresAcross(pool, x, measure);
    y = centresDown(pool, y, measure);
    storeTransposed(
      entries + row * ENTRY_BYTES,
      ENTRY_BYTES,
      x,
      y,
      extent,
      i32x4.add(i32x4.splat(row), i32x4(0, 1, 2, 3)),
    );
  }
  return leastOf(smallest);
}

/**
 * Notes the cell of each staged entry whose extent is at most `largest`, and where each cell's entries will begin. Returns how
 * many the average body has in its own cell.
 */
function countCells(level: Level, staged: usize, count: i32, largest: f32, keys: usize): f32 {
  const cells = level.cells;
  const mask = level.mask;
  const stride = i32x4.splat(level.stride);
  const masks = i32x4.splat(mask);
  const cellsPerPixel = f32x4.splat(level.cellsPerPixel);
  const limit = f32x4.splat(largest);
  let reach = f32x4.splat(0);
  for (let index = 0; index < count; index += 4) {
    // Past the end, the last entry stands in, so that nothing left in memory counts towards the reach.
    const a = v128.load(staged + index * ENTRY_BYTES);
    const b = v128.load(staged + min(index + 1, count - 1) * ENTRY_BYTES);
    const c = v128.load(staged + min(index + 2, count - 1) * ENTRY_BYTES);
    const d = v128.load(staged + min(index + 3, count - 1) * ENTRY_BYTES);
    const lowAB = v128.shuffle<u32>(a, b, 0, 4, 1, 5);
    const lowCD = v128.shuffle<u32>(c, d, 0, 4, 1, 5);
    const extent = v128.shuffle<u64>(v128.shuffle<u32>(a, b, 2, 6, 3, 7), v128.shuffle<u32>(c, d, 2, 6, 3, 7), 0, 2);
    const isLarge = f32x4.gt(extent, limit);
    const cell = cellsOf(
      v128.shuffle<u64>(lowAB, lowCD, 0, 2),
      v128.shuffle<u64>(lowAB, lowCD, 1, 3),
      cellsPerPixel,
      stride,
      masks,
    );
    v128.store(keys + (index << 2), v128.or(cell, isLarge));
    reach = f32x4.pmax(reach, v128.andnot(extent, isLarge));
  }
  // Those that are too large have the key -1, and are counted in the first word, which is then overwritten.
  memory.fill(cells, 0, (mask + 2) << 2);
  for (let index = 0; index < count; index++) {
    const counter = cells + ((get<i32>(keys, index) + 1) << 2);
    store<i32>(counter, load<i32>(counter) + 1);
  }
  // Each cell's start goes one word on. Filling then moves it to the cell's end, which is the next cell's start.
  const zero = i32x4.splat(0);
  let before = i32x4.splat(level.first);
  let squares = zero;
  put<i32>(cells, 0, level.first);
  for (let at = cells + 4, last = at + (mask << 2); at < last; at += 16) {
    const bodies = v128.load(at);
    const pairs = i32x4.add(bodies, v128.shuffle<u32>(zero, bodies, 3, 4, 5, 6));
    const sums = i32x4.add(pairs, v128.shuffle<u32>(zero, pairs, 2, 3, 4, 5));
    v128.store(at, i32x4.add(before, i32x4.sub(sums, bodies)));
    before = i32x4.add(before, v128.shuffle<u32>(sums, sums, 3, 3, 3, 3));
    squares = f32x4.add(squares, f32x4.mul(f32x4.convert_i32x4_s(bodies), f32x4.convert_i32x4_s(bodies)));
  }
  level.end = i32x4.extract_lane(before, 0);
  level.reach = mostOf(reach);
  return sumOf(squares) / <f32>count;
}

/** Moves the staged entries that were counted into their cells. The rest stay staged; returns how many. */
function fillCells(level: Level, entries: usize, staged: usize, count: i32, keys: usize): i32 {
  const starts = level.cells + 4;
  let left = 0;
  for (let index = 0; index < count; index++) {
    const key = get<i32>(keys, index);
    const entry = v128.load(staged + index * ENTRY_BYTES);
    if (key < 0) v128.store(staged + left++ * ENTRY_BYTES, entry);
    else {
      const at = get<i32>(starts, key);
      put<i32>(starts, key, at + 1);
      v128.store(entries + at * ENTRY_BYTES, entry);
    }
  }
  return left;
}

/** The sample knows nothing of squads with empty land between them, so cells for queries shrink while that thins them out. */
function sortLevel(
  local: usize,
  pool: usize,
  grid: Grid,
  level: Level,
  staged: usize,
  count: i32,
  smallest: f32,
  keys: usize,
): i32 {
  takeSample(local, staged, count, grid.levels == 1 ? pool : 0);
  const hasOwnSize = grid.purpose > 0;
  const least = hasOwnSize ? grid.purpose : leastCell(local, staged, count, smallest, grid.levels == SIZE_LEVELS);
  let cell = grid.purpose == <f32>Cells.forQueries && !grid.isTight ? evenCell(local, count, level.mask + 1) : 0;
  if (!(cell > least * NEARLY_LEAST)) cell = least;
  for (let before: f32 = Infinity; ;) {
    shapeLevel(local, level, count, cell);
    const largest = hasOwnSize ? Infinity : LARGEST_EXTENT_IN_CELLS / level.cellsPerPixel;
    const crowding = countCells(level, staged, count, <f32>largest, keys);
    if (!(crowding > CROWDED && crowding < before / 2 && cell > least)) break;
    cell = coarse(cell / sqrt(crowding));
    if (cell < least * NEARLY_LEAST) cell = least;
    before = crowding;
  }
  if (grid.levels == 1) grid.isTight = !hasOwnSize && cell == least;
  return fillCells(level, grid.entries, staged, count, keys);
}

/** Folds a column into a hash, in two independent chains of multiplication, which a processor overlaps. */
function mixColumn(hash: u64, column: usize, count: i32): u64 {
  const odd: u64 = 0x9e3779b97f4a7c15; // 2⁶⁴ over the golden ratio
  let other = ~hash;
  let row = 0;
  for (; row + 4 <= count; row += 4) {
    hash = rotl<u64>((hash ^ load<u64>(column + (row << 2))) * odd, 29);
    other = rotl<u64>((other ^ load<u64>(column + (row << 2), 8)) * odd, 31);
  }
  for (; row < count; row++) hash = rotl<u64>((hash ^ (<u64>get<u32>(column, row))) * odd, 29);
  return hash * odd + other;
}

function fingerprintOf(pool: usize, count: i32, swept: bool): u64 {
  let fingerprint = mixColumn(1, pool + PoolWord.sizeScale * 4, PoolWord.length - PoolWord.sizeScale); // the body's shape
  fingerprint = mixColumn(fingerprint, addressIn(pool, PoolWord.x), count);
  fingerprint = mixColumn(fingerprint, addressIn(pool, PoolWord.y), count);
  fingerprint = mixColumn(fingerprint, addressIn(pool, PoolWord.measure), count);
  if (swept) {
    fingerprint = mixColumn(fingerprint, addressIn(pool, PoolWord.previousX), count);
    fingerprint = mixColumn(fingerprint, addressIn(pool, PoolWord.previousY), count);
  }
  return fingerprint;
}

/**
 * Brings the grid up to date, and returns whether that changed it. Systems write columns directly, so a fingerprint of them, at
 * a tenth of the cost of a build, says whether anything moved. Scratch: 20 bytes a row, and 80.
 */
export function updateGrid(
  local: usize,
  grid: Grid,
  pool: usize,
  count: i32,
  swept: bool,
  purpose: f32,
  scratch: usize,
): bool {
  const isWhole = grid.count == count && grid.sorted == count;
  const serves = grid.purpose == purpose || (grid.isTight && purpose == <f32>Cells.forSeparation);
  const mayStand = isWhole && grid.swept == swept && serves;
  // Separation moves the bodies, so nothing is ever compared with a grid that was made for it.
  const fingerprint = mayStand || purpose != <f32>Cells.forSeparation ? fingerprintOf(pool, count, swept) : 0;
  if (mayStand && grid.fingerprint == fingerprint) return false;
  grid.count = grid.sorted = count;
  grid.swept = swept;
  grid.purpose = purpose;
  grid.fingerprint = fingerprint;
  grid.isTight = false;
  grid.levels = 0;

  const smallest = writeEntries(pool, 0, count, swept, scratch);
  const keys = scratch + (count + 4) * ENTRY_BYTES;
  let cells = grid.cells;
  for (let staged = count; staged > 0 && grid.levels < SIZE_LEVELS;) {
    const level = levelOf(grid, grid.levels++);
    const mostCells = (1 << (31 - clz(count * 3))) >> (grid.levels == 1 ? 0 : grid.levels);
    level.cells = cells;
    level.first = count - staged;
    level.mask = max(MIN_CELLS, min(1 << (32 - clz(staged * 2 - 1)), mostCells)) - 1;
    staged = sortLevel(local, pool, grid, level, scratch, staged, smallest, keys);
    cells += (level.mask + 2) << 2;
  }
  return true;
}

/** Lists the bodies with no cells, which is quicker for a few queries. */
export function listUnsorted(grid: Grid, pool: usize, count: i32, swept: bool): void {
  grid.levels = grid.sorted = grid.count = 0;
  grid.swept = swept;
  extendGrid(grid, pool, count);
}

/** Adds the rows spawned since the last build, unsorted. */
export function extendGrid(grid: Grid, pool: usize, count: i32): void {
  writeEntries(pool, grid.count, count, grid.swept, grid.entries);
  grid.count = count;
}
