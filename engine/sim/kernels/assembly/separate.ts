// Crowd separation. Pushes are summed from the positions at the start and applied at the end, so the result does not
// depend on which pair comes first.
import { MAX_NEIGHBOURS, PoolWord, RowFlag } from '../layout';
import { addressIn, get, put, scramble } from './access';
import { gatherInLevel } from './gather';
import { cellAlong, Entry, entryAt, Grid, Level, levelOf } from './grid';

/** @inline */
function addPush(push: usize, x: f32, y: f32): void {
  store<f32>(push, load<f32>(push) + x);
  store<f32>(push, load<f32>(push, 4) + y, 4);
}

/** Parts two bodies on one point, in a direction taken from their slots. */
function partTwins(slotA: u32, slotB: u32, pushA: usize, pushB: usize, overlap: f32): void {
  const bits = scramble(slotA * 0x9e3779b1 + scramble(slotB));
  const x = <f32>(bits & 0xffff) - 32767.5;
  const y = <f32>(bits >> 16) - 32767.5;
  const scale = overlap / sqrt(x * x + y * y);
  addPush(pushA, x * scale, y * scale);
  addPush(pushB, -x * scale, -y * scale);
}

/** @inline */
function pushApart(poolA: usize, a: Entry, pushA: usize, poolB: usize, b: Entry, pushB: usize): void {
  const dx = a.x - b.x;
  const dy = a.y - b.y;
  const reach = a.extent + b.extent;
  const squared = dx * dx + dy * dy;
  if (squared < reach * reach) {
    if (squared > 1e-12) {
      const scale = reach / sqrt(squared) - 1;
      addPush(pushA, dx * scale, dy * scale);
      addPush(pushB, -dx * scale, -dy * scale);
    } else {
      const slotA = get<u32>(addressIn(poolA, PoolWord.slot), a.row);
      partTwins(slotA, get<u32>(addressIn(poolB, PoolWord.slot), b.row), pushA, pushB, reach);
    }
  }
}

/** @inline */
function pushRun(pool: usize, entries: usize, pushes: usize, index: i32, first: i32, end: i32): void {
  end = min(end, first + MAX_NEIGHBOURS);
  for (let other = first; other < end; other++) {
    pushApart(
      pool,
      entryAt(entries, index),
      pushes + (index << 3),
      pool,
      entryAt(entries, other),
      pushes + (other << 3),
    );
  }
}

/** The runs of a body so near the end of the table that its neighbours' cells wrap to the start. */
function pushWrappedRuns(pool: usize, entries: usize, pushes: usize, level: Level, index: i32, cell: i32): void {
  pushRun(pool, entries, pushes, index, index + 1, get<i32>(level.cells, cell + 1));
  for (let step = 0; step < 4; step++) {
    const other = (cell + (step == 0 ? 1 : level.stride + step - 2)) & level.mask;
    pushRun(pool, entries, pushes, index, get<i32>(level.cells, other), get<i32>(level.cells, other + 1));
  }
}

/** Meets each pair once: a body looks at the rest of its cell, the next cell, and the three cells below. */
function separateLevel(pool: usize, entries: usize, pushes: usize, level: Level): void {
  const cells = level.cells;
  const mask = level.mask;
  const stride = level.stride;
  const scale = level.cellsPerPixel;
  for (let index = level.first, end = level.end; index < end; index++) {
    const entry = entryAt(entries, index);
    const cell = (cellAlong(entry.y, scale) * stride + cellAlong(entry.x, scale)) & mask;
    if (cell + stride >= mask) pushWrappedRuns(pool, entries, pushes, level, index, cell);
    else {
      pushRun(pool, entries, pushes, index, index + 1, get<i32>(cells, cell + 2));
      pushRun(pool, entries, pushes, index, get<i32>(cells, cell + stride - 1), get<i32>(cells, cell + stride + 2));
    }
  }
}

/** Each body of a level with large cells looks for those of a level with smaller ones, which may be another pool's. */
function separateAcross(
  poolA: usize,
  gridA: Grid,
  pushesA: usize,
  levelA: Level,
  poolB: usize,
  gridB: Grid,
  pushesB: usize,
  levelB: Level,
  found: usize,
): void {
  for (let index = levelA.first; index < levelA.end; index++) {
    const entry = entryAt(gridA.entries, index);
    const cellsWide = <f64>entry.extent * 2 * levelB.cellsPerPixel + 3;
    const patience = <i32>min(cellsWide * cellsWide * MAX_NEIGHBOURS, <f64>i32.MAX_VALUE);
    const candidates = gatherInLevel(gridB, levelB, entry.x, entry.y, entry.extent, patience, found);
    for (let at = 0; at < candidates; at++) {
      const other = get<i32>(found, at);
      pushApart(poolA, entry, pushesA + (index << 3), poolB, entryAt(gridB.entries, other), pushesB + (other << 3));
    }
  }
}

/** Takes destroyed rows out of the pass: a body whose size is no number overlaps nothing. The grid is spent afterwards. */
function retireDestroyed(pool: usize, grid: Grid): void {
  const flags = addressIn(pool, PoolWord.flags);
  for (let index = 0; index < grid.count; index++) {
    const entry = entryAt(grid.entries, index);
    if (get<u8>(flags, entry.row) & RowFlag.destroyed) entry.extent = NaN;
  }
}

function applyPushes(pool: usize, grid: Grid, pushes: usize, share: f32): void {
  const x = addressIn(pool, PoolWord.x);
  const y = addressIn(pool, PoolWord.y);
  for (let index = 0; index < grid.count; index++) {
    const row = entryAt(grid.entries, index).row;
    put<f32>(x, row, get<f32>(x, row) + load<f32>(pushes + (index << 3)) * share);
    put<f32>(y, row, get<f32>(y, row) + load<f32>(pushes + (index << 3), 4) * share);
  }
  grid.count = -1;
}

/** Moves each of two overlapping circles by `share` of the overlap. Scratch: 12 bytes a row of each pool. */
export function separate(
  poolA: usize,
  gridA: Grid,
  poolB: usize,
  gridB: Grid,
  share: f32,
  anyDestroyed: bool,
  scratch: usize,
): void {
  const same = poolA == poolB;
  const pushesB = same ? scratch : scratch + (gridA.count << 3);
  const found = pushesB + (gridB.count << 3);
  memory.fill(scratch, 0, found - scratch);
  if (anyDestroyed) retireDestroyed(poolA, gridA);
  if (anyDestroyed && !same) retireDestroyed(poolB, gridB);
  for (let a = 0; a < gridA.levels; a++) {
    const levelA = levelOf(gridA, a);
    if (same) separateLevel(poolA, gridA.entries, scratch, levelA);
    const others = same ? a : gridB.levels;
    for (let b = 0; b < others; b++) {
      const levelB = levelOf(gridB, b);
      if (levelA.cellsPerPixel <= levelB.cellsPerPixel) {
        separateAcross(poolA, gridA, scratch, levelA, poolB, gridB, pushesB, levelB, found);
      } else separateAcross(poolB, gridB, pushesB, levelB, poolA, gridA, scratch, levelA, found);
    }
  }
  applyPushes(poolA, gridA, scratch, share);
  if (!same) applyPushes(poolB, gridB, pushesB, share);
}
