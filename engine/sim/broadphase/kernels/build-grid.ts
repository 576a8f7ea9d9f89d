// Building a grid by counting sort, level by level, with no allocation. It is a pure function of the columns and of its purpose.
//
// Entries are staged and given their cells in blocks of rows. Then each band of cells counts and places its own entries, in the
// order of their rows. So no two threads write one word, and the grid is the same for any number of bands. Rows lie roughly in
// the order of their cells, so a band can pass over most blocks.
import { BodyFlag, PoolWord } from '../../entities/layout';
import { addressIn, firstLanes, get, leastOf, mostOf, put, storeTransposed } from '../../memory/kernels/access';
import { Local } from '../../memory/layout';
import { BLOCK_ROWS, BUILD_BYTES, Cells, ENTRY_BYTES, MIN_CELLS, MOST_BANDS, NOTE_BYTES, SIZE_LEVELS } from '../layout';
import { extentsOf, hasFlag, squareOf } from './body';
import { targetIn } from './gather';
import { cellsOf, Grid, Level, levelOf } from './grid';
import { coarse, evenCell, leastCell, shapeLevel, sortSample, takeSample } from './level-shape';

const LARGEST_EXTENT_IN_CELLS: f32 = 0.49999;
/** Cells are made smaller while the average body has more than this many in its own. In an even crowd it has 1.5. */
const CROWDED: f64 = 5;
/** A cell is as small as the bodies allow unless it should be this many times as wide. One grid then serves queries and separation. */
const NEARLY_LEAST: f64 = 1.5;
/** Bands are cut by this many keys, taken at even steps. */
const SAMPLED_KEYS = 128;

/**
 * It lies at the start of the scratch, followed by its bands.
 * @unmanaged
 */
export class Build {
  grid: usize = 0;
  pool: usize = 0;
  /** The entries that no level has taken yet, a key for each, and a note for each block of them. */
  staged: usize = 0;
  keys: usize = 0;
  notes: usize = 0;
  count: i32 = 0;
  bands: i32 = 0;
  smallest: f32 = 0;
  /** The largest extent that the present level takes. */
  largest: f32 = 0;
  cell: f64 = 0;
  least: f64 = 0;
  crowding: f64 = 0;
}

/** @unmanaged */
class Band {
  cell: i32 = 0;
  first: i32 = 0;
  count: i32 = 0;
  squares: f64 = 0;
}

/** @unmanaged */
class Note {
  /** At first its least extent, and then the largest that the level takes. */
  extent: f32 = 0;
  lowKey: u32 = 0;
  highKey: i32 = 0;
  hasLarger: bool = false;
}

/** @inline */
function bandOf(build: Build, band: i32): Band {
  return changetype<Band>(changetype<usize>(build) + offsetof<Build>() + band * offsetof<Band>());
}

/** @inline */
function noteOf(build: Build, block: i32): Note {
  return changetype<Note>(build.notes + block * NOTE_BYTES);
}

/** @inline */
function blocksOf(build: Build): i32 {
  return (build.count + BLOCK_ROWS - 1) / BLOCK_ROWS;
}

/** @inline */
function presentLevel(build: Build): Level {
  const grid = changetype<Grid>(build.grid);
  return levelOf(grid, grid.levels - 1);
}

function writeVaryingEntries(local: usize, pool: usize, first: i32, end: i32, swept: bool, entries: usize): f32 {
  let smallest: f32 = Infinity;
  for (let row = first; row < end; row++) {
    const square = squareOf(targetIn(local), pool, row, swept);
    v128.store(entries + row * ENTRY_BYTES, i32x4.replace_lane(square, 3, row));
    if (f32x4.extract_lane(square, 2) < smallest) smallest = f32x4.extract_lane(square, 2);
  }
  return smallest;
}

/** Writes the bounding square of each row's body, or of its whole path when `swept`. Up to three more entries are overwritten. Returns the least extent. */
export function writeEntries(local: usize, pool: usize, first: i32, end: i32, swept: bool, entries: usize): f32 {
  if (hasFlag(pool, BodyFlag.varies)) return writeVaryingEntries(local, pool, first, end, swept, entries);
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
    smallest = f32x4.pmin(smallest, row + 4 > end ? v128.bitselect(extent, smallest, firstLanes(end - row)) : extent);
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

/** Scratch: see ../layout.ts. */
export function beginBuild(build: Build, grid: Grid, pool: usize, count: i32, swept: bool, purpose: f32): void {
  grid.count = grid.sorted = grid.inCells = build.count = count;
  grid.swept = swept;
  grid.purpose = purpose;
  grid.isTight = false;
  grid.levels = grid.placed = 0;
  build.grid = changetype<usize>(grid);
  build.pool = pool;
  build.staged = changetype<usize>(build) + BUILD_BYTES;
  build.keys = build.staged + (count + 4) * ENTRY_BYTES;
  build.notes = build.keys + (((count + 4) & ~3) << 2);
}

export function stageBlocks(first: i32, end: i32, local: usize, build: Build): void {
  const swept = changetype<Grid>(build.grid).swept;
  for (let block = first; block < end; block++) {
    const last = min((block + 1) * BLOCK_ROWS, build.count);
    noteOf(build, block).extent = writeEntries(local, build.pool, block * BLOCK_ROWS, last, swept, build.staged);
  }
}

function setCell(local: usize, build: Build, cell: f64): void {
  const level = presentLevel(build);
  build.cell = cell > build.least * NEARLY_LEAST ? cell : build.least;
  shapeLevel(local, level, build.count, build.cell);
  build.largest = changetype<Grid>(build.grid).purpose > 0 ? Infinity : LARGEST_EXTENT_IN_CELLS / level.cellsPerPixel;
}

/** Adds a level for the staged entries, and chooses its cells from a sample. Returns how many blocks they are, or 0 if there are none. */
export function beginLevel(local: usize, build: Build): i32 {
  const grid = changetype<Grid>(build.grid);
  const count = build.count;
  if (count == 0 || grid.levels == SIZE_LEVELS) return 0;
  const cells = grid.levels > 0 ? presentLevel(build).cells + ((presentLevel(build).mask + 2) << 2) : grid.cells;
  const isFirst = ++grid.levels == 1;
  if (isFirst) build.smallest = Infinity;
  for (let block = 0; isFirst && block < blocksOf(build); block++)
    build.smallest = min(build.smallest, noteOf(build, block).extent);
  const level = presentLevel(build);
  const mostCells = (1 << (31 - clz(grid.count * 3))) >> (isFirst ? 0 : grid.levels);
  level.cells = cells;
  level.first = grid.count - count;
  level.mask = max(MIN_CELLS, min(1 << (32 - clz(count * 2 - 1)), mostCells)) - 1;
  takeSample(local, build.staged, count, isFirst ? build.pool : 0);
  build.least =
    grid.purpose > 0 ? grid.purpose : leastCell(local, build.staged, count, build.smallest, grid.levels == SIZE_LEVELS);
  build.crowding = Infinity;
  const isLoose = grid.purpose == <f32>Cells.forQueries && !grid.isTight;
  setCell(local, build, isLoose ? evenCell(local, count, level.mask + 1) : 0);
  return blocksOf(build);
}

/** An entry's key is its cell, or −1 if it is too large for the level. So is that of the three past the last. */
export function writeKeys(first: i32, end: i32, local: usize, build: Build): void {
  const level = presentLevel(build);
  const staged = build.staged;
  const keys = build.keys;
  const count = build.count;
  const stride = i32x4.splat(level.stride);
  const mask = i32x4.splat(level.mask);
  const cellsPerPixel = f32x4.splat(level.cellsPerPixel);
  const limit = f32x4.splat(build.largest);
  for (let block = first; block < end; block++) {
    let reach = f32x4.splat(0);
    let low = i32x4.splat(-1);
    let high = low;
    let left = reach;
    for (let index = block * BLOCK_ROWS, last = min(index + BLOCK_ROWS, count); index < last; index += 4) {
      const at = staged + index * ENTRY_BYTES;
      const lowAB = v128.shuffle<u32>(v128.load(at), v128.load(at, 16), 0, 4, 1, 5);
      const lowCD = v128.shuffle<u32>(v128.load(at, 32), v128.load(at, 48), 0, 4, 1, 5);
      const highAB = v128.shuffle<u32>(v128.load(at), v128.load(at, 16), 2, 6, 3, 7);
      const extent = v128.shuffle<u64>(
        highAB,
        v128.shuffle<u32>(v128.load(at, 32), v128.load(at, 48), 2, 6, 3, 7),
        0,
        2,
      );
      let isLeft = f32x4.gt(extent, limit);
      if (index + 4 > count) isLeft = v128.or(isLeft, v128.not(firstLanes(count - index)));
      const x = v128.shuffle<u64>(lowAB, lowCD, 0, 2);
      const key = v128.or(cellsOf(x, v128.shuffle<u64>(lowAB, lowCD, 1, 3), cellsPerPixel, stride, mask), isLeft);
      v128.store(keys + (index << 2), key);
      reach = f32x4.pmax(reach, v128.andnot(extent, isLeft));
      low = i32x4.min_u(low, key);
      high = i32x4.max_s(high, key);
      left = v128.or(left, isLeft);
    }
    low = i32x4.min_u(low, v128.shuffle<u32>(low, low, 2, 3, 0, 1));
    high = i32x4.max_s(high, v128.shuffle<u32>(high, high, 2, 3, 0, 1));
    const note = noteOf(build, block);
    note.extent = mostOf(reach);
    note.lowKey = min<u32>(i32x4.extract_lane(low, 0), i32x4.extract_lane(low, 1));
    note.highKey = max<i32>(i32x4.extract_lane(high, 0), i32x4.extract_lane(high, 1));
    note.hasLarger = v128.any_true(left);
  }
}

/** Cuts the level's cells into bands with about as many entries each, at multiples of four. */
export function cutBands(local: usize, build: Build, wanted: i32): i32 {
  const bands = (build.bands = min(wanted, MOST_BANDS));
  const sample = local + Local.bytes - SAMPLED_KEYS * 4;
  let sampled = 0;
  for (let index = 0; bands > 1 && index < SAMPLED_KEYS; index++) {
    const key = get<i32>(build.keys, <i32>((<i64>index * build.count) / SAMPLED_KEYS));
    if (key >= 0) put<f32>(sample, sampled++, <f32>key);
  }
  sortSample(sample, sampled);
  for (let band = 0; band < bands; band++)
    bandOf(build, band).cell = band > 0 && sampled > 0 ? (<i32>get<f32>(sample, (band * sampled) / bands)) & ~3 : 0;
  bandOf(build, bands).cell = presentLevel(build).mask + 1;
  return bands;
}

/** @inline */
function place(isFilling: bool, counter: usize, entries: usize, entry: usize): void {
  const before = load<i32>(counter);
  store<i32>(counter, before + 1);
  if (isFilling) v128.store(entries + before * ENTRY_BYTES, v128.load(entry));
}

/**
 * Raises the counter of each of a band's entries, which lies one word after its cell's. While filling, that is the entry's place.
 * @inline
 */
function visitBand(build: Build, band: i32, isFilling: bool): void {
  const counters = presentLevel(build).cells + 4;
  const entries = changetype<Grid>(build.grid).entries;
  const staged = build.staged;
  const keys = build.keys;
  const low = bandOf(build, band).cell;
  const high = bandOf(build, band + 1).cell;
  for (let block = 0, blocks = blocksOf(build); block < blocks; block++) {
    const note = noteOf(build, block);
    if (note.highKey < low || note.lowKey >= <u32>high) continue;
    let index = block * BLOCK_ROWS;
    const last = min(index + BLOCK_ROWS, build.count);
    if (note.lowKey >= <u32>low && note.highKey < high && !note.hasLarger) {
      for (; index < last; index++)
        place(isFilling, counters + (get<i32>(keys, index) << 2), entries, staged + index * ENTRY_BYTES);
      continue;
    }
    // Which of 32 are the band's is worked out first, because a branch on each would often be guessed wrong.
    for (; index < last; index += 32) {
      let own = 0;
      for (let four = 0; four < 32 && index + four < last; four += 4) {
        const offsets = i32x4.sub(v128.load(keys + ((index + four) << 2)), i32x4.splat(low));
        own |= i32x4.bitmask(i32x4.lt_u(offsets, i32x4.splat(high - low))) << four;
      }
      for (; own; own &= own - 1) {
        const at = index + ctz(own);
        place(isFilling, counters + (get<i32>(keys, at) << 2), entries, staged + at * ENTRY_BYTES);
      }
    }
  }
}

export function countBands(first: i32, end: i32, local: usize, build: Build): void {
  for (let index = first; index < end; index++) {
    const band = bandOf(build, index);
    const start = presentLevel(build).cells + 4 + (band.cell << 2);
    const stop = presentLevel(build).cells + 4 + (bandOf(build, index + 1).cell << 2);
    const zero = i32x4.splat(0);
    for (let at = start; at < stop; at += 16) v128.store(at, zero);
    visitBand(build, index, false);
    band.count = 0;
    band.squares = 0;
    // A lone band begins at the level's start, so it needs no sum unless its cells may shrink.
    if (build.bands == 1 && build.cell == build.least) continue;
    let sums = zero;
    let squares = zero;
    for (let at = start; at < stop; at += 16) {
      const bodies = v128.load(at);
      sums = i32x4.add(sums, bodies);
      if (build.cell == build.least) continue;
      squares = i64x2.add(squares, i64x2.extmul_low_i32x4_s(bodies, bodies));
      squares = i64x2.add(squares, i64x2.extmul_high_i32x4_s(bodies, bodies));
    }
    sums = i32x4.add(sums, v128.shuffle<u32>(sums, sums, 2, 3, 0, 1));
    band.count = i32x4.extract_lane(sums, 0) + i32x4.extract_lane(sums, 1);
    band.squares = <f64>(i64x2.extract_lane(squares, 0) + i64x2.extract_lane(squares, 1));
  }
}

/** The sample knows nothing of squads with empty land between them, so cells for queries shrink while that thins them out. Returns whether they did. */
export function shrinkCells(local: usize, build: Build): bool {
  let squares: f64 = 0;
  for (let index = 0, first = presentLevel(build).first; index < build.bands; index++) {
    bandOf(build, index).first = first;
    first += bandOf(build, index).count;
    squares += bandOf(build, index).squares;
  }
  const crowding = squares / build.count;
  if (!(crowding > CROWDED && crowding < build.crowding / 2)) return false;
  build.crowding = crowding;
  setCell(local, build, coarse(build.cell / sqrt(crowding)));
  return true;
}

/** Each counter becomes its cell's start. Filling then moves it to the cell's end, which is the next cell's start. */
export function fillBands(first: i32, end: i32, local: usize, build: Build): void {
  const counters = presentLevel(build).cells + 4;
  const zero = i32x4.splat(0);
  for (let index = first; index < end; index++) {
    let before = i32x4.splat(bandOf(build, index).first);
    const stop = counters + (bandOf(build, index + 1).cell << 2);
    for (let at = counters + (bandOf(build, index).cell << 2); at < stop; at += 16) {
      const bodies = v128.load(at);
      const pairs = i32x4.add(bodies, v128.shuffle<u32>(zero, bodies, 3, 4, 5, 6));
      const sums = i32x4.add(pairs, v128.shuffle<u32>(zero, pairs, 2, 3, 4, 5));
      v128.store(at, i32x4.add(before, i32x4.sub(sums, bodies)));
      before = i32x4.add(before, v128.shuffle<u32>(sums, sums, 3, 3, 3, 3));
    }
    visitBand(build, index, true);
  }
}

/** The entries that were too large stay staged, for the next level. */
export function endLevel(build: Build): void {
  const grid = changetype<Grid>(build.grid);
  const level = presentLevel(build);
  put<i32>(level.cells, 0, level.first);
  level.end = get<i32>(level.cells, level.mask + 1);
  level.reach = 0;
  if (grid.levels == 1) grid.isTight = grid.purpose <= 0 && build.cell == build.least;
  let left = 0;
  for (let block = 0, blocks = blocksOf(build); block < blocks; block++) {
    level.reach = max(level.reach, noteOf(build, block).extent);
    const last = noteOf(build, block).hasLarger ? min((block + 1) * BLOCK_ROWS, build.count) : 0;
    for (let index = block * BLOCK_ROWS; index < last; index += 4)
      for (
        let own = i32x4.bitmask(v128.and(v128.load(build.keys + (index << 2)), firstLanes(last - index)));
        own;
        own &= own - 1
      )
        v128.store(build.staged + left++ * ENTRY_BYTES, v128.load(build.staged + (index + ctz(own)) * ENTRY_BYTES));
  }
  build.count = left;
}
