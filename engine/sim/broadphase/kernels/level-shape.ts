// Choosing which bodies a level of a grid takes, the size of its cells and the shape of its table, from a sample. Medians are
// not moved by a giant, by outliers or by the distance between two crowds.
import { PoolWord } from '../../entities/layout';
import { addressIn, get, put, scramble } from '../../memory/kernels/access';
import { Local } from '../../memory/layout';
import { entryAt, Level } from './grid';

/** A cell is a little over two extents wide, so that bodies which touch are in neighbouring cells after any rounding. */
const CELL_IN_EXTENTS: f64 = 2.001;
/** The least width of a cell, in pixels, for bodies of no size on one point. */
const SMALLEST_CELL: f64 = 0.001;
/** The table is at most this many times as wide as high, or as high as wide. */
const MOST_ASPECT: f64 = 256;

/** This undoes the rounding down of a stride, and keeps it far from the powers of two, which would share lines of the cache. */
const STRIDE_STRETCH: f64 = 1.19;

/** A body is a speck if the usual one is this many times its size. More than a few get a level of their own, or one cell could hold thousands. */
const SPECK: f32 = 8;
const FEW_SPECKS = 64;

/** The bodies that are sampled. Their gaps cost the square of this. */
const SAMPLES = 48;
/** The sample's values, each sorted by itself. These are their offsets. */
enum Sample {
  x = Local.own,
  y = x + SAMPLES * 4,
  extent = y + SAMPLES * 4,
  gap = extent + SAMPLES * 4,
}

export function sortSample(values: usize, count: i32): void {
  for (let next = 1; next < count; next++) {
    const value = get<f32>(values, next);
    let at = next;
    for (; at > 0 && get<f32>(values, at - 1) > value; at--) put<f32>(values, at, get<f32>(values, at - 1));
    put<f32>(values, at, value);
  }
}

/** The row of the entity in a slot, if it has one, and else the row of that number. */
function rowOfSlot(pool: usize, slot: i32, count: i32): i32 {
  const row = get<u32>(addressIn(pool, PoolWord.rowOfSlot), slot);
  return row < <u32>count && get<i32>(addressIn(pool, PoolWord.slot), row) == slot ? <i32>row : slot;
}

/** Rounds a positive number down to 1 or 1.5 times a power of two. */
export function coarse(value: f64): f64 {
  return reinterpret<f64>(reinterpret<u64>(value) & (u64.MAX_VALUE << 51));
}

/**
 * The functions below read this sample of `count` entries. Re-sorting goes by the order of the cells, a stretch in each tick,
 * so that order must last. So entries that are all the rows of a `pool` are sampled by slot, and what follows from them is rounded.
 */
export function takeSample(local: usize, staged: usize, count: i32, pool: usize): void {
  const samples = min(count, SAMPLES);
  const span = count / samples;
  for (let index = 0; index < samples; index++) {
    const pick = <i32>((<i64>index * count) / samples) + <i32>(scramble(index + 1) % <u32>span);
    const entry = entryAt(staged, pool ? rowOfSlot(pool, pick, count) : pick);
    put<f32>(local + Sample.x, index, entry.x);
    put<f32>(local + Sample.y, index, entry.y);
    put<f32>(local + Sample.extent, index, entry.extent);
  }
  for (let index = 0; index < samples; index++) {
    let least = f32.MAX_VALUE;
    for (let other = 0; other < samples; other++) {
      const dx = get<f32>(local + Sample.x, other) - get<f32>(local + Sample.x, index);
      const dy = get<f32>(local + Sample.y, other) - get<f32>(local + Sample.y, index);
      if (other != index && dx * dx + dy * dy < least) least = dx * dx + dy * dy;
    }
    put<f32>(local + Sample.gap, index, samples > 1 ? least : 0);
  }
  for (let values = local + Sample.x; values <= local + Sample.gap; values += SAMPLES * 4) sortSample(values, samples);
}

/** The largest extent up to `limit`, or −1 if no more than `few` entries have such a one. */
function largestUpTo(staged: usize, count: i32, limit: f32, few: i32): f32 {
  let largest: f32 = 0;
  for (let index = 0; index < count; index++) {
    const extent = entryAt(staged, index).extent;
    if (!(extent <= limit)) continue;
    largest = max(largest, extent);
    few--;
  }
  return few < 0 ? largest : -1;
}

/** The least cell that holds the bodies which the level should take. No entry's extent is below `smallest`. */
export function leastCell(local: usize, staged: usize, count: i32, smallest: f32, takesAll: bool): f64 {
  const samples = min(count, SAMPLES);
  const usual = get<f32>(local + Sample.extent, samples >> 1);
  let largest: f32 = -1;
  if (takesAll) largest = largestUpTo(staged, count, Infinity, 0);
  else if (smallest < usual / SPECK) largest = largestUpTo(staged, count, usual / SPECK, FEW_SPECKS);
  for (let index = samples - 1; largest < 0; index--) {
    const extent = get<f32>(local + Sample.extent, index);
    if (index == 0 || extent <= usual * 2) largest = extent;
  }
  return max(<f64>largest * CELL_IN_EXTENTS, SMALLEST_CELL);
}

/** The cell at which a table of this size would just cover the bodies, if they lay evenly. */
export function evenCell(local: usize, count: i32, size: i32): f64 {
  const samples = min(count, SAMPLES);
  // Among n random points in an area A, the median squared gap is about A / (4.5 n).
  return coarse(sqrt((<f64>get<f32>(local + Sample.gap, samples >> 1) * samples * 5.5) / size));
}

/** Gives a level, whose table has its size already, cells of this many pixels. */
export function shapeLevel(local: usize, level: Level, count: i32, cell: f64): void {
  const last = min(count, SAMPLES) - 1;
  const quarter = (last + 1) >> 2;
  const width = <f64>(get<f32>(local + Sample.x, last - quarter) - get<f32>(local + Sample.x, quarter)) + cell;
  const height = <f64>(get<f32>(local + Sample.y, last - quarter) - get<f32>(local + Sample.y, quarter)) + cell;
  const aspect = min(max(width / height, 1 / MOST_ASPECT), MOST_ASPECT);
  const size = level.mask + 1;
  // An odd stride has no common factor with the table's size, so rows of cells do not wrap onto each other.
  level.stride = min(max((<i32>(coarse(sqrt(size * aspect)) * STRIDE_STRETCH)) | 1, 3), (size >> 2) + 1);
  level.cellsPerPixel = <f32>(1 / cell);
}
