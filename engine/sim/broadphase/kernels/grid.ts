// A hierarchical spatial hash over one pool's bodies. A cell's index is (row × stride + column) modulo the table's size, so the
// world needs no bounds and a far body only shares a cell with some near ones. Bodies too large for a level's cells go to the next level.
import { ENTRY_BYTES } from '../layout';

/** @unmanaged */
export class Entry {
  x: f32 = 0;
  y: f32 = 0;
  /** It is −∞ in an entry that its row has left, which no search then finds. */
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
  /** The address of each row's entry number. It is filled in only when that is needed, for the first `placed` entries. */
  places: usize = 0;
  placed: i32 = 0;
  levels: i32 = 0;
  /** The number of entries that the build put in cells. */
  sorted: i32 = 0;
  /** The same with those that a kept grid has since put into a level of their own. */
  inCells: i32 = 0;
  /** The number of all entries. Those past `inCells` were spawned or moved lately, and every query looks at them. */
  count: i32 = 0;
  /** What it was built for: see `Cells`. */
  purpose: f32 = 0;
  swept: bool = false;
  /** Whether its cells are as small as the bodies allow, as they are for separation. */
  isTight: bool = false;
  /** Whether it is kept from tick to tick. The order of its entries then follows from its past, and no result may depend on that. */
  isKept: bool = false;
  fingerprint: u64 = 0;
}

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

/** @inline */
export function cellOf(level: Level, entry: Entry): i32 {
  const row = cellAlong(entry.y, level.cellsPerPixel);
  return (row * level.stride + cellAlong(entry.x, level.cellsPerPixel)) & level.mask;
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
