// The broad phase: a range search that goes through the entries of a grid which may touch a rectangle. Cells that lie side by
// side hold their entries side by side, so each row of cells is scanned as one run, with no branch on an entry. It works in
// batches, so all that it writes is the calling thread's own block.
import { get, put } from '../../memory/kernels/access';
import { Local } from '../../memory/layout';
import { reachAcross, reachDown, Shape } from './body';
import { cellAlong, Entry, entryAt, Grid, levelOf } from './grid';

// Entries hold 32-bit floats, so a search is widened by more than those are rounded: a share of its numbers, and some pixels.
const RELATIVE_MARGIN: f64 = 1e-6;
const LEAST_MARGIN: f64 = 0.001;
const REACH_MARGIN: f32 = 1.00001;

/** The most candidates that are listed at once. */
const BATCH = 128;
/** Beginning a run costs about as much as scanning this many entries. */
const RUN_COST = 4;

/** @unmanaged */
export class Search {
  x: f32 = 0;
  y: f32 = 0;
  halfWidth: f32 = 0;
  halfHeight: f32 = 0;
  grid: usize = 0;
  /** Where it goes on: a level, a run of that, and how many of the run's entries are done. After the levels come the unsorted entries. */
  level: i32 = 0;
  run: i32 = 0;
  done: i32 = 0;
  lastLevel: i32 = 0;
  /** The batch, whose indexes follow this object. */
  listed: i32 = 0;
  taken: i32 = 0;
  /** About how many entries it has looked at. */
  work: i32 = 0;
  /** For `nextRow`: how many candidates it has yet to give. */
  left: i32 = 0;
}

/**
 * The shape that is searched with.
 * @inline
 */
export function probeIn(local: usize): Shape {
  return changetype<Shape>(local + Local.own);
}

/**
 * The shape that the probe is tested against.
 * @inline
 */
export function targetIn(local: usize): Shape {
  return changetype<Shape>(local + Local.own + offsetof<Shape>());
}

/** @inline */
export function searchIn(local: usize): Search {
  return changetype<Search>(local + Local.own + offsetof<Shape>() * 2);
}

/** @inline */
export function beginSearch(local: usize, grid: Grid, x: f64, y: f64, halfWidth: f64, halfHeight: f64): Search {
  const search = searchIn(local);
  const rounding = (abs(x) + abs(y) + halfWidth + halfHeight) * RELATIVE_MARGIN + LEAST_MARGIN;
  search.x = <f32>x;
  search.y = <f32>y;
  search.halfWidth = <f32>(halfWidth + rounding);
  search.halfHeight = <f32>(halfHeight + rounding);
  search.grid = changetype<usize>(grid);
  search.level = search.run = search.done = search.listed = search.taken = search.work = 0;
  search.lastLevel = grid.levels - i32(grid.count == grid.inCells);
  return search;
}

/** Searches around the probe, over a part of its movement. */
export function searchAlongProbe(local: usize, grid: Grid, from: f64, to: f64): Search {
  const probe = probeIn(local);
  const middle = (from + to) / 2;
  const halfWidth = reachAcross(probe) + abs(probe.moveX) * (to - middle);
  const halfHeight = reachDown(probe) + abs(probe.moveY) * (to - middle);
  return beginSearch(
    local,
    grid,
    probe.x + probe.moveX * middle,
    probe.y + probe.moveY * middle,
    halfWidth,
    halfHeight,
  );
}

/** @inline */
function scan(search: Search, entries: usize, first: i32, end: i32, listed: i32): i32 {
  const x = search.x;
  const y = search.y;
  const halfWidth = search.halfWidth;
  const halfHeight = search.halfHeight;
  for (let index = first; index < end; index++) {
    const entry = entryAt(entries, index);
    put<u32>(changetype<usize>(search) + offsetof<Search>(), listed, changetype<u32>(entry));
    listed += i32(abs(entry.x - x) <= halfWidth + entry.extent) & i32(abs(entry.y - y) <= halfHeight + entry.extent);
  }
  return listed;
}

/** Lists more of the present level's candidates, and goes on to the next level once that has no more. */
function listBatch(search: Search): void {
  const grid = changetype<Grid>(search.grid);
  const level = levelOf(grid, search.level);
  // With no runs of cells, these entries are all that there is.
  let first = grid.inCells;
  let end = grid.count;
  let runs = 1;
  let length = 0;
  let start = 0;
  if (search.level < grid.levels) {
    const scale = level.cellsPerPixel;
    const reachX = search.halfWidth + level.reach * REACH_MARGIN;
    const reachY = search.halfHeight + level.reach * REACH_MARGIN;
    const left = cellAlong(search.x - reachX, scale);
    const top = cellAlong(search.y - reachY, scale);
    const columns = <i64>cellAlong(search.x + reachX, scale) - left + 1;
    const rows = <i64>cellAlong(search.y + reachY, scale) - top + 1;
    const span = (rows - 1) * level.stride + columns;
    start = top * level.stride + left;
    first = level.first;
    end = level.end;
    // A search that wraps onto itself is one run, so that it finds no entry twice.
    if (columns <= 0 || rows <= 0) runs = 0;
    else if (span <= level.mask) {
      runs = columns < level.stride ? <i32>rows : 1;
      length = <i32>(columns < level.stride ? columns : span);
    }
  }

  let listed = 0;
  let work = 0;
  search.taken = 0;
  for (let run = search.run, done = search.done; run < runs; run++, done = 0) {
    let wrapped = 0;
    if (length > 0) {
      const cell = (start + run * level.stride) & level.mask;
      const beyond = cell + length - level.mask - 1;
      first = get<i32>(level.cells, cell);
      end = get<i32>(level.cells, cell + length - max(beyond, 0));
      if (beyond > 0) wrapped = get<i32>(level.cells, beyond) - level.first;
    }
    const from = first + done;
    const to = min(end + wrapped, from + BATCH - listed);
    listed = scan(search, grid.entries, from, min(to, end), listed);
    if (to > end) listed = scan(search, grid.entries, level.first + max(from - end, 0), level.first + to - end, listed);
    work += to - from + RUN_COST;
    if (to < end + wrapped) {
      search.run = run;
      search.done = to - first;
      search.listed = listed;
      search.work += work;
      return;
    }
  }
  search.level++;
  search.run = search.done = 0;
  search.listed = listed;
  search.work += work;
}

/**
 * Whether there is another entry that may touch the rectangle.
 * @inline
 */
export function hasCandidate(search: Search): bool {
  while (search.taken == search.listed && search.level <= search.lastLevel) listBatch(search);
  return search.taken < search.listed;
}

/** @inline */
export function takeCandidate(search: Search): Entry {
  return changetype<Entry>(get<u32>(changetype<usize>(search) + offsetof<Search>(), search.taken++));
}

/** The next candidate's row, or −1. From a kept grid they come in the order of their rows, by a whole search for each. */
export function nextRow(search: Search, last: i32): i32 {
  if (!changetype<Grid>(search.grid).isKept) return hasCandidate(search) ? takeCandidate(search).row : -1;
  if (last >= 0 && --search.left == 0) return -1;
  let least = u32.MAX_VALUE;
  search.level = search.listed = search.taken = search.left = 0;
  while (hasCandidate(search)) {
    const row = takeCandidate(search).row;
    if (row <= last) continue;
    least = min<u32>(least, row);
    search.left++;
  }
  return least;
}
