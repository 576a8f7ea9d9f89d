// Crowd separation. Pushes are summed from the positions at the start and applied at the end, so the result does not
// depend on which pair comes first.
import { MAX_NEIGHBOURS, PoolWord, RowFlag } from '../layout';
import { addressIn, get, put } from './access';
import { gatherInLevel } from './gather';
import { Entry, entryAt, Grid, Level, levelOf } from './grid';
import { SAME_POINT, separateLevel, twinBits } from './separate-level';

/** @inline */
function addPush(push: usize, x: f32, y: f32): void {
  store<f32>(push, load<f32>(push) + x);
  store<f32>(push, load<f32>(push, 4) + y, 4);
}

/** Parts two bodies on one point, in a direction taken from their slots. */
function partTwins(slotA: u32, slotB: u32, pushA: usize, pushB: usize, overlap: f32): void {
  const bits = i32x4.extract_lane(twinBits(slotA, i32x4.splat(slotB)), 0);
  const x = <f32>((bits << 16) >> 16);
  const y = <f32>(bits >> 16);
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
    if (squared > SAME_POINT) {
      const scale = reach / sqrt(squared) - 1;
      addPush(pushA, dx * scale, dy * scale);
      addPush(pushB, -dx * scale, -dy * scale);
    } else {
      const slotA = get<u32>(addressIn(poolA, PoolWord.slot), a.row);
      partTwins(slotA, get<u32>(addressIn(poolB, PoolWord.slot), b.row), pushA, pushB, reach);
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

/** Moves each of two overlapping circles by `share` of the overlap. Scratch: 32 bytes a row of each pool, and 224. */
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
  const found = pushesB + (gridB.count << 3) + 32; // four pushes are written at a time
  memory.fill(scratch, 0, found - scratch);
  if (anyDestroyed) retireDestroyed(poolA, gridA);
  if (anyDestroyed && !same) retireDestroyed(poolB, gridB);
  for (let a = 0; a < gridA.levels; a++) {
    const levelA = levelOf(gridA, a);
    if (same) separateLevel(levelA, gridA.entries, addressIn(poolA, PoolWord.slot), scratch, found);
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
