// The broad phase: a range search that lists the entries of a grid which may touch a rectangle. Cells that lie side by side
// hold their entries side by side, so each row of cells is scanned as one run, with no branch on an entry.
import { get, put } from '../../memory/kernels/access';
import { cellAlong, entryAt, Grid, Level, levelOf } from './grid';

// Entries hold 32-bit floats, so a search is widened by more than those are rounded: a share of its numbers, and some pixels.
const RELATIVE_MARGIN: f64 = 1e-6;
const LEAST_MARGIN: f64 = 0.001;
const REACH_MARGIN: f32 = 1.00001;

/** @unmanaged */
class Search {
  x: f32 = 0;
  y: f32 = 0;
  halfWidth: f32 = 0;
  halfHeight: f32 = 0;
  entries: usize = 0;
  out: usize = 0;
  found: i32 = 0;
  /** The most entries to look at in one run of cells. */
  mostInRun: i32 = 0;
}

const search = changetype<Search>(memory.data(offsetof<Search>()));

/** @inline */
function scan(first: i32, end: i32): void {
  const entries = search.entries;
  const out = search.out;
  const x = search.x;
  const y = search.y;
  const halfWidth = search.halfWidth;
  const halfHeight = search.halfHeight;
  let found = search.found;
  end = first + min(end - first, search.mostInRun);
  for (let index = first; index < end; index++) {
    const entry = entryAt(entries, index);
    put<i32>(out, found, index);
    found += i32(abs(entry.x - x) <= halfWidth + entry.extent) & i32(abs(entry.y - y) <= halfHeight + entry.extent);
  }
  search.found = found;
}

/** @inline */
function scanCells(level: Level, cell: i32, length: i32): void {
  const size = level.mask + 1;
  cell &= level.mask;
  scan(get<i32>(level.cells, cell), get<i32>(level.cells, min(cell + length, size)));
  if (cell + length > size) scan(level.first, get<i32>(level.cells, cell + length - size));
}

function scanLevel(level: Level): void {
  const scale = level.cellsPerPixel;
  const reachX = search.halfWidth + level.reach * REACH_MARGIN;
  const reachY = search.halfHeight + level.reach * REACH_MARGIN;
  const left = cellAlong(search.x - reachX, scale);
  const top = cellAlong(search.y - reachY, scale);
  const columns = <i64>cellAlong(search.x + reachX, scale) - left + 1;
  const rows = <i64>cellAlong(search.y + reachY, scale) - top + 1;
  if (columns <= 0 || rows <= 0) return;
  const stride = level.stride;
  const span = (rows - 1) * stride + columns;
  // The first two cases keep a search that wraps onto itself from finding an entry twice.
  if (span > level.mask) scan(level.first, level.end);
  else if (columns >= stride) scanCells(level, top * stride + left, <i32>span);
  else for (let row = 0; row < <i32>rows; row++) scanCells(level, (top + row) * stride + left, <i32>columns);
}

/** @inline */
function begin(grid: Grid, x: f64, y: f64, halfWidth: f64, halfHeight: f64, mostInRun: i32, out: usize): void {
  const rounding = (abs(x) + abs(y) + halfWidth + halfHeight) * RELATIVE_MARGIN + LEAST_MARGIN;
  search.x = <f32>x;
  search.y = <f32>y;
  search.halfWidth = <f32>(halfWidth + rounding);
  search.halfHeight = <f32>(halfHeight + rounding);
  search.entries = grid.entries;
  search.out = out;
  search.found = 0;
  search.mostInRun = mostInRun;
}

/** Writes the index of every entry that may touch the rectangle, and returns how many. */
export function gather(grid: Grid, x: f64, y: f64, halfWidth: f64, halfHeight: f64, out: usize): i32 {
  begin(grid, x, y, halfWidth, halfHeight, i32.MAX_VALUE, out);
  for (let index = 0; index < grid.levels; index++) scanLevel(levelOf(grid, index));
  scan(grid.sorted, grid.count);
  return search.found;
}

/** Gathers for a square in one level, looking at no more than `mostInRun` entries in each run of cells. */
export function gatherInLevel(grid: Grid, level: Level, x: f64, y: f64, half: f64, mostInRun: i32, out: usize): i32 {
  begin(grid, x, y, half, half, mostInRun, out);
  scanLevel(level);
  return search.found;
}
