// A hierarchical spatial hash over one pool's bodies, built by counting sort: three passes and no allocation.
//
// A cell's index is (row × stride + column) modulo the table's size, so the world needs no bounds and a far body
// only shares a cell with some near ones. Bodies too large for a level's cells go to the next level.
import { PoolWord } from '../../entities/layout';
import { addressIn, get, put, scramble, storeTransposed } from '../../memory/kernels/access';
import { ENTRY_BYTES, MIN_CELLS, SIZE_LEVELS } from '../layout';
import { centresAcross, centresDown, extentsOf } from './body';

/** @unmanaged */
export class Entry {
  x: f32 = 0;
  y: f32 = 0;
  extent: f32 = 0;
  row: i32 = 0;
}

/** @unmanaged */
export class Level {
  /** The address of each cell's first entry, and of one past the last cell's. */
  cells: usize = 0;
  mask: i32 = 0;
  stride: i32 = 0;
  first: i32 = 0;
  end: i32 = 0;
  /** The largest extent in this level. */
  reach: f32 = 0;
  cellsPerPixel: f32 = 0;
}

/** @unmanaged */
export class Grid {
  entries: usize = 0;
  cells: usize = 0;
  levels: i32 = 0;
  /** The number of entries that are in cells. */
  sorted: i32 = 0;
  /** The number of all entries. Those past `sorted` were spawned since the build, and every query looks at them. */
  count: i32 = 0;
  swept: bool = false;
  fingerprint: u64 = 0;
}

/** A cell is a little over two extents wide, so that bodies which touch are in neighbouring cells after any rounding. */
const CELL_IN_EXTENTS: f64 = 2.001;
const LARGEST_EXTENT_IN_CELLS: f32 = 0.49999;
/** The least width of a cell, in pixels, for bodies of no size on one point. */
const SMALLEST_CELL: f64 = 0.001;
/** The table is at most this many times as wide as high, or as high as wide. */
const MOST_ASPECT: f64 = 16;

/** The bodies that are sampled to choose a cell size. Their gaps cost the square of this. */
const SAMPLES = 48;
const sampleX = memory.data(SAMPLES * 4);
const sampleY = memory.data(SAMPLES * 4);
const sampleExtent = memory.data(SAMPLES * 4);
const sampleGap = memory.data(SAMPLES * 4);

/** @inline */
export function levelOf(grid: Grid, index: i32): Level {
  return changetype<Level>(changetype<usize>(grid) + offsetof<Grid>() + index * offsetof<Level>());
}

/** @inline */
export function entryAt(entries: usize, index: i32): Entry {
  return changetype<Entry>(entries + index * ENTRY_BYTES);
}

/** @inline */
export function cellAlong(place: f32, cellsPerPixel: f32): i32 {
  return <i32>floor(place * cellsPerPixel);
}

/**
 * The cells of four places, by the same arithmetic.
 * @inline
 */
export function cellsOf(x: v128, y: v128, cellsPerPixel: v128, stride: v128, mask: v128): v128 {
  const column = i32x4.trunc_sat_f32x4_s(f32x4.floor(f32x4.mul(x, cellsPerPixel)));
  const row = i32x4.trunc_sat_f32x4_s(f32x4.floor(f32x4.mul(y, cellsPerPixel)));
  return v128.and(i32x4.add(i32x4.mul(row, stride), column), mask);
}

export function initGrid(grid: Grid, entries: usize, cells: usize): void {
  grid.entries = entries;
  grid.cells = cells;
  grid.count = -1;
}

/** Writes the bounding square of each row's body, or of its whole path when `swept`. Up to three more entries are overwritten. */
function writeEntries(pool: usize, first: i32, end: i32, swept: bool, entries: usize): void {
  const xs = addressIn(pool, PoolWord.x);
  const ys = addressIn(pool, PoolWord.y);
  const previousX = addressIn(pool, PoolWord.previousX);
  const previousY = addressIn(pool, PoolWord.previousY);
  const measures = addressIn(pool, PoolWord.measure);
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
}

function sortSample(values: usize, count: i32): void {
  for (let next = 1; next < count; next++) {
    const value = get<f32>(values, next);
    let at = next;
    for (; at > 0 && get<f32>(values, at - 1) > value; at--) put<f32>(values, at, get<f32>(values, at - 1));
    put<f32>(values, at, value);
  }
}

/**
 * Chooses a level's cell size and stride from a sample. Medians of sizes and of gaps between neighbours are not
 * moved by a giant, by outliers or by the distance between two crowds.
 */
function shapeLevel(level: Level, staged: usize, count: i32, mostCells: i32, takesAll: bool): void {
  const samples = min(count, SAMPLES);
  const span = count / samples;
  for (let index = 0; index < samples; index++) {
    const entry = entryAt(staged, <i32>((<i64>index * count) / samples) + <i32>(scramble(index + 1) % <u32>span));
    put<f32>(sampleX, index, entry.x);
    put<f32>(sampleY, index, entry.y);
    put<f32>(sampleExtent, index, entry.extent);
  }
  for (let index = 0; index < samples; index++) {
    let least = f32.MAX_VALUE;
    for (let other = 0; other < samples; other++) {
      const dx = get<f32>(sampleX, other) - get<f32>(sampleX, index);
      const dy = get<f32>(sampleY, other) - get<f32>(sampleY, index);
      if (other != index && dx * dx + dy * dy < least) least = dx * dx + dy * dy;
    }
    put<f32>(sampleGap, index, samples > 1 ? least : 0);
  }
  sortSample(sampleX, samples);
  sortSample(sampleY, samples);
  sortSample(sampleExtent, samples);
  sortSample(sampleGap, samples);

  let largest = get<f32>(sampleExtent, samples >> 1);
  const tooLarge = largest * 2;
  for (let index = samples >> 1; index < samples; index++) {
    if (get<f32>(sampleExtent, index) <= tooLarge) largest = get<f32>(sampleExtent, index);
  }
  for (let index = 0; takesAll && index < count; index++) {
    if (entryAt(staged, index).extent > largest) largest = entryAt(staged, index).extent;
  }

  const size = max(MIN_CELLS, min(1 << (32 - clz(count * 2 - 1)), mostCells));
  // Among n random points in an area A, the median squared gap is about A / (4.5 n).
  const area = <f64>get<f32>(sampleGap, samples >> 1) * samples * 4;
  const cell = max(max(<f64>largest * CELL_IN_EXTENTS, sqrt(area / size)), SMALLEST_CELL);
  const quarter = samples >> 2;
  const width = <f64>(get<f32>(sampleX, samples - 1 - quarter) - get<f32>(sampleX, quarter)) + cell;
  const height = <f64>(get<f32>(sampleY, samples - 1 - quarter) - get<f32>(sampleY, quarter)) + cell;
  const aspect = min(max(width / height, 1 / MOST_ASPECT), MOST_ASPECT);
  level.mask = size - 1;
  // An odd stride has no common factor with the table's size, so rows of cells do not wrap onto each other.
  level.stride = min(max((<i32>sqrt(size * aspect)) | 1, 3), size >> 2);
  level.cellsPerPixel = <f32>(1 / cell);
}

/** Sorts the staged entries that fit the level into its cells. The rest stay staged; returns how many. */
function fillLevel(level: Level, entries: usize, staged: usize, count: i32, keys: usize): i32 {
  const cells = level.cells;
  const mask = level.mask;
  const stride = i32x4.splat(level.stride);
  const masks = i32x4.splat(mask);
  const cellsPerPixel = f32x4.splat(level.cellsPerPixel);
  const limit = f32x4.splat(LARGEST_EXTENT_IN_CELLS / level.cellsPerPixel);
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
  put<i32>(cells, 0, level.first);
  for (let at = cells + 4, last = at + (mask << 2); at < last; at += 16) {
    const bodies = v128.load(at);
    const pairs = i32x4.add(bodies, v128.shuffle<u32>(zero, bodies, 3, 4, 5, 6));
    const sums = i32x4.add(pairs, v128.shuffle<u32>(zero, pairs, 2, 3, 4, 5));
    v128.store(at, i32x4.add(before, i32x4.sub(sums, bodies)));
    before = i32x4.add(before, v128.shuffle<u32>(sums, sums, 3, 3, 3, 3));
  }
  let left = 0;
  for (let index = 0; index < count; index++) {
    const key = get<i32>(keys, index);
    const entry = v128.load(staged + index * ENTRY_BYTES);
    if (key < 0) v128.store(staged + left++ * ENTRY_BYTES, entry);
    else {
      const at = get<i32>(cells + 4, key);
      put<i32>(cells + 4, key, at + 1);
      v128.store(entries + at * ENTRY_BYTES, entry);
    }
  }
  reach = f32x4.pmax(reach, v128.shuffle<u32>(reach, reach, 2, 3, 0, 1));
  level.end = i32x4.extract_lane(before, 0);
  level.reach = max(f32x4.extract_lane(reach, 0), f32x4.extract_lane(reach, 1));
  return left;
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

/**
 * Brings the grid up to date. Systems write columns directly, so a fingerprint of them, at a tenth of the cost of
 * a build, says whether anything moved. Scratch: 20 bytes a row, and 80.
 */
export function updateGrid(grid: Grid, pool: usize, count: i32, swept: bool, scratch: usize): void {
  let fingerprint = mixColumn(1, pool + PoolWord.sizeScale * 4, PoolWord.length - PoolWord.sizeScale); // the body's shape
  fingerprint = mixColumn(fingerprint, addressIn(pool, PoolWord.x), count);
  fingerprint = mixColumn(fingerprint, addressIn(pool, PoolWord.y), count);
  fingerprint = mixColumn(fingerprint, addressIn(pool, PoolWord.measure), count);
  if (swept) {
    fingerprint = mixColumn(fingerprint, addressIn(pool, PoolWord.previousX), count);
    fingerprint = mixColumn(fingerprint, addressIn(pool, PoolWord.previousY), count);
  }
  if (grid.count == count && grid.sorted == count && grid.swept == swept && grid.fingerprint == fingerprint) return;
  grid.count = grid.sorted = count;
  grid.swept = swept;
  grid.fingerprint = fingerprint;
  grid.levels = 0;

  writeEntries(pool, 0, count, swept, scratch);
  const keys = scratch + (count + 4) * ENTRY_BYTES;
  let cells = grid.cells;
  for (let staged = count; staged > 0 && grid.levels < SIZE_LEVELS;) {
    const level = levelOf(grid, grid.levels++);
    level.cells = cells;
    level.first = count - staged;
    const mostCells = (1 << (31 - clz(count * 4))) >> (grid.levels == 1 ? 0 : grid.levels);
    shapeLevel(level, scratch, staged, mostCells, grid.levels == SIZE_LEVELS);
    staged = fillLevel(level, grid.entries, scratch, staged, keys);
    cells += (level.mask + 2) << 2;
  }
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

/** Lists the rows in the order of their cells. */
export function listRowsByCell(grid: Grid, order: usize): void {
  for (let index = 0; index < grid.count; index++) put<i32>(order, index, entryAt(grid.entries, index).row);
}
