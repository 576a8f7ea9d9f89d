// Crowd separation, by one Jacobi step of position-based dynamics: pushes are summed from the positions at the start and
// applied at the end, so the result does not depend on which pair comes first.
import { PoolWord, RowFlag } from '../../entities/layout';
import { addressIn, get, put } from '../../memory/kernels/access';
import { MAX_NEIGHBOURS } from '../layout';
import { gatherInLevel } from './gather';
import { Entry, entryAt, Grid, Level, levelOf } from './grid';
import { PARTING_STEP, partingBits, SAME_POINT, separateLevel } from './separate-level';

/** @inline */
function addPush(push: usize, x: f32, y: f32): void {
  store<f32>(push, load<f32>(push) + x);
  store<f32>(push, load<f32>(push, 4) + y, 4);
}

/** The density of the pool that `separate` takes first, over the second's. At 0, mass does not count. */
let densityRatio: f32 = 0;
let firstPool: usize = 0;

/** @inline */
function pushApart(poolA: usize, a: Entry, pushA: usize, poolB: usize, b: Entry, pushB: usize): void {
  let dx = a.x - b.x;
  let dy = a.y - b.y;
  const reach = a.extent + b.extent;
  if (dx * dx + dy * dy < reach * reach) {
    if (dx * dx + dy * dy <= SAME_POINT) {
      // Two bodies on one point part in a direction taken from their slots.
      const other = i32x4.splat(get<u32>(addressIn(poolB, PoolWord.slot), b.row));
      const bits = i32x4.extract_lane(partingBits(get<u32>(addressIn(poolA, PoolWord.slot), a.row), other), 0);
      dx = <f32>((bits << 16) >> 16) * PARTING_STEP;
      dy = <f32>(bits >> 16) * PARTING_STEP;
    }
    const scale = reach / sqrt(dx * dx + dy * dy) - 1;
    const massA = a.extent * a.extent * (poolA == firstPool ? densityRatio : 1);
    const massB = b.extent * b.extent * (poolB == firstPool ? densityRatio : 1);
    const share: f32 = densityRatio > 0 ? (2 * massB) / (massA + massB) : 1;
    addPush(pushA, dx * scale * share, dy * scale * share);
    addPush(pushB, dx * scale * (share - 2), dy * scale * (share - 2));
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
    const cellsWide = <f64>entry.extent * 2 * levelB.cellsPerPixel + 3; // with the cells at its edges
    const mostInRun = <i32>min(cellsWide * cellsWide * MAX_NEIGHBOURS, <f64>i32.MAX_VALUE);
    const candidates = gatherInLevel(gridB, levelB, entry.x, entry.y, entry.extent, mostInRun, found);
    for (let at = 0; at < candidates; at++) {
      const other = get<i32>(found, at);
      pushApart(poolA, entry, pushesA + (index << 3), poolB, entryAt(gridB.entries, other), pushesB + (other << 3));
    }
  }
}

/** Takes destroyed rows out of the pass: a body whose size is no number overlaps nothing. The grid must be built again afterwards. */
function excludeDestroyed(pool: usize, grid: Grid): void {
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
  ratio: f32,
  anyDestroyed: bool,
  scratch: usize,
): void {
  const same = poolA == poolB;
  densityRatio = ratio;
  firstPool = poolA;
  const pushesB = same ? scratch : scratch + (gridA.count << 3);
  const found = pushesB + (gridB.count << 3) + 32; // four pushes are written at a time
  memory.fill(scratch, 0, found - scratch);
  if (anyDestroyed) excludeDestroyed(poolA, gridA);
  if (anyDestroyed && !same) excludeDestroyed(poolB, gridB);
  for (let a = 0; a < gridA.levels; a++) {
    const levelA = levelOf(gridA, a);
    if (same) separateLevel(levelA, gridA.entries, addressIn(poolA, PoolWord.slot), scratch, ratio > 0, found);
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
