// A uniform grid over one pool's bodies, built by counting sort.
//
// A cell's index is (row × stride + column) modulo the table's size, so the world needs no bounds and a far body
// only shares a cell with some near ones. Bodies too large for a level's cells go to the next level.
import { ENTRY_BYTES, MIN_CELLS, PoolWord, SIZE_LEVELS } from '../layout';
import { addressIn, floatIn, get, put, scramble } from './access';

/** @unmanaged */
export class Entry {
  x: f32 = 0;
  y: f32 = 0;
  extent: f32 = 0;
  row: i32 = 0;
}

/** @unmanaged */
export class Level {
  /** Address of each cell's first entry, and of one past the last cell's. */
  cells: usize = 0;
  mask: i32 = 0;
  stride: i32 = 0;
  first: i32 = 0;
  end: i32 = 0;
  /** The largest extent in this level. */
  reach: f32 = 0;
  cellsPerPixel: f64 = 0;
}

/** @unmanaged */
export class Grid {
  entries: usize = 0;
  cells: usize = 0;
  levels: i32 = 0;
  /** Entries that are in cells. */
  sorted: i32 = 0;
  /** All entries. Those past `sorted` were spawned since the build, and every query looks at them. */
  count: i32 = 0;
  swept: bool = false;
  fingerprint: u64 = 0;
}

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
export function cellAlong(place: f64, cellsPerPixel: f64): i32 {
  return <i32>floor(place * cellsPerPixel);
}

export function initGrid(grid: Grid, entries: usize, cells: usize): void {
  grid.entries = entries;
  grid.cells = cells;
  grid.count = -1;
}

/** Writes the bounding square of each row's body, or of its whole path when `swept`. */
function writeEntries(pool: usize, first: i32, end: i32, swept: bool, entries: usize): void {
  const xs = addressIn(pool, PoolWord.x);
  const ys = addressIn(pool, PoolWord.y);
  const previousX = addressIn(pool, PoolWord.previousX);
  const previousY = addressIn(pool, PoolWord.previousY);
  const measures = addressIn(pool, PoolWord.measure);
  const offsetX = floatIn(pool, PoolWord.bodyX);
  const offsetY = floatIn(pool, PoolWord.bodyY);
  const half = max(floatIn(pool, PoolWord.bodyHalfWidth), floatIn(pool, PoolWord.bodyHalfHeight));
  const extentScale = half + floatIn(pool, PoolWord.bodyRadius);
  for (let row = first; row < end; row++) {
    const measure = get<f32>(measures, row);
    let x = get<f32>(xs, row);
    let y = get<f32>(ys, row);
    let extent = abs(measure) * extentScale;
    if (swept) {
      const halfX = (x - get<f32>(previousX, row)) / 2;
      const halfY = (y - get<f32>(previousY, row)) / 2;
      x -= halfX;
      y -= halfY;
      extent += max(abs(halfX), abs(halfY));
    }
    const entry = entryAt(entries, row);
    entry.x = x + measure * offsetX;
    entry.y = y + measure * offsetY;
    entry.extent = extent;
    entry.row = row;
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
  const cell = max(max(<f64>largest * 2.001, sqrt(area / size)), 0.001);
  const quarter = samples >> 2;
  const width = <f64>(get<f32>(sampleX, samples - 1 - quarter) - get<f32>(sampleX, quarter)) + cell;
  const height = <f64>(get<f32>(sampleY, samples - 1 - quarter) - get<f32>(sampleY, quarter)) + cell;
  const aspect = min(max(width / height, 1.0 / 16), 16);
  level.mask = size - 1;
  level.stride = min(max((<i32>sqrt(size * aspect)) | 1, 3), size >> 2);
  level.cellsPerPixel = 1 / cell;
}

/** Sorts the staged entries that fit the level into its cells. The rest stay staged; returns how many. */
function fillLevel(level: Level, entries: usize, staged: usize, count: i32, keys: usize): i32 {
  const cells = level.cells;
  const mask = level.mask;
  const stride = level.stride;
  const cellsPerPixel = level.cellsPerPixel;
  const limit = <f32>(0.49999 / cellsPerPixel);
  memory.fill(cells, 0, (mask + 2) << 2);
  let reach: f32 = 0;
  for (let index = 0; index < count; index++) {
    const entry = entryAt(staged, index);
    const extent = entry.extent;
    let key = -1;
    if (!(extent > limit)) {
      key = (cellAlong(entry.y, cellsPerPixel) * stride + cellAlong(entry.x, cellsPerPixel)) & mask;
      put<i32>(cells + 4, key, get<i32>(cells + 4, key) + 1);
      if (extent > reach) reach = extent;
    }
    put<i32>(keys, index, key);
  }
  // Each cell's start goes one word on. Filling then moves it to the cell's end, which is the next cell's start.
  let end = level.first;
  put<i32>(cells, 0, end);
  for (let cell = 1; cell <= mask + 1; cell++) {
    const bodies = get<i32>(cells, cell);
    put<i32>(cells, cell, end);
    end += bodies;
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
  level.end = end;
  level.reach = reach;
  return left;
}

function mixColumn(hash: u64, column: usize, count: i32): u64 {
  const odd: u64 = 0x9e3779b97f4a7c15;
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
 * a build, says whether anything moved. Scratch: 20 bytes a row.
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
  const keys = scratch + count * ENTRY_BYTES;
  let cells = grid.cells;
  for (let staged = count; staged > 0 && grid.levels < SIZE_LEVELS;) {
    const level = levelOf(grid, grid.levels++);
    level.cells = cells;
    level.first = count - staged;
    const mostCells = (1 << (31 - clz(count * 8))) >> grid.levels;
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
