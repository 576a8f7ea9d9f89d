// Crowd separation, by one Jacobi step of position-based dynamics: pushes are summed from the positions at the start and
// applied at the end, so the result does not depend on which pair comes first.
import { PoolWord } from '../../entities/layout';
import { addressIn, get, put } from '../../memory/kernels/access';
import { ENTRY_BYTES, MAX_OVERLAPS } from '../layout';
import { beginSearch, hasCandidate, takeCandidate } from './gather';
import { entryAt, Grid, levelOf } from './grid';
import { PARTING_STEP, partingBits, SAME_POINT, separateLevel } from './separate-level';
import { isDestroyed } from './side';

/** @inline */
function addPush(push: usize, x: f32, y: f32): void {
  store<f32>(push, load<f32>(push) + x);
  store<f32>(push, load<f32>(push, 4) + y, 4);
}

/**
 * Some bodies of a level with large cells look for those of a level with smaller ones, which may be another pool's. `ratio` is
 * their density over the others', or 0 if mass does not count. Returns how many stopped looking because they are in a pile.
 */
function separateAcross(
  first: i32,
  end: i32,
  local: usize,
  grid: Grid,
  pushes: usize,
  others: Grid,
  otherPushes: usize,
  level: i32,
  ratio: f32,
): i32 {
  let piled = 0;
  for (let index = first; index < end; index++) {
    const own = entryAt(grid.entries, index);
    // A giant may overlap that many in each cell under it.
    const cellsWide = <f64>own.extent * 2 * levelOf(others, level).cellsPerPixel + 1;
    let left = <i32>min(cellsWide * cellsWide * MAX_OVERLAPS, <f64>i32.MAX_VALUE);
    const search = beginSearch(local, others, own.x, own.y, own.extent, own.extent);
    search.level = search.lastLevel = level;
    while (own.extent >= 0 && hasCandidate(search)) {
      const other = takeCandidate(search);
      const otherIndex = <i32>((changetype<usize>(other) - others.entries) / ENTRY_BYTES);
      const reach = own.extent + other.extent;
      let dx = own.x - other.x;
      let dy = own.y - other.y;
      if (!(dx * dx + dy * dy < reach * reach)) continue;
      if (left-- == 0) {
        piled++;
        break;
      }
      if (dx * dx + dy * dy <= SAME_POINT) {
        const bits = i32x4.extract_lane(partingBits(index, i32x4.splat(otherIndex)), 0);
        dx = <f32>((bits << 16) >> 16) * PARTING_STEP;
        dy = <f32>(bits >> 16) * PARTING_STEP;
      }
      const scale = reach / sqrt(dx * dx + dy * dy) - 1;
      const mass = other.extent * other.extent;
      const share: f32 = ratio > 0 ? (2 * mass) / (own.extent * own.extent * ratio + mass) : 1;
      addPush(pushes + (index << 3), dx * scale * share, dy * scale * share);
      addPush(otherPushes + (otherIndex << 3), dx * scale * (share - 2), dy * scale * (share - 2));
    }
  }
  return piled;
}

/** Takes destroyed rows out of the pass: a body whose size is no number overlaps nothing. The grid must be built again afterwards. */
function excludeDestroyed(first: i32, end: i32, pool: usize, grid: Grid): void {
  for (let index = first; index < end; index++) {
    const entry = entryAt(grid.entries, index);
    if (isDestroyed(pool, entry.row)) entry.extent = NaN;
  }
}

function applyPushes(first: i32, end: i32, pool: usize, grid: Grid, pushes: usize, share: f32): void {
  const x = addressIn(pool, PoolWord.x);
  const y = addressIn(pool, PoolWord.y);
  const entries = grid.entries;
  for (let index = first; index < end; index++) {
    const row = entryAt(entries, index).row;
    put<f32>(x, row, get<f32>(x, row) + load<f32>(pushes + (index << 3)) * share);
    put<f32>(y, row, get<f32>(y, row) + load<f32>(pushes + (index << 3), 4) * share);
  }
}

/**
 * Moves each of two overlapping circles by `share` of the overlap, and returns how many bodies are in a pile. `ratio` is the
 * first pool's density over the second's, or 0 if mass does not count. Scratch: 24 bytes a row of each pool, and 192.
 */
export function separate(
  local: usize,
  poolA: usize,
  gridA: Grid,
  poolB: usize,
  gridB: Grid,
  share: f32,
  ratio: f32,
  anyDestroyed: bool,
  scratch: usize,
): i32 {
  const same = poolA == poolB;
  const pushesB = same ? scratch : scratch + (gridA.count << 3);
  const rest = pushesB + (gridB.count << 3) + 32; // four pushes are written at a time
  memory.fill(scratch, 0, rest - scratch);
  if (anyDestroyed) excludeDestroyed(0, gridA.count, poolA, gridA);
  if (anyDestroyed && !same) excludeDestroyed(0, gridB.count, poolB, gridB);
  let piled = 0;
  for (let a = 0; a < gridA.levels; a++) {
    const levelA = levelOf(gridA, a);
    if (same && levelA.reach > 0) piled += separateLevel(local, levelA, gridA.entries, scratch, ratio > 0, rest);
    for (let b = 0, others = same ? a : gridB.levels; b < others; b++) {
      const levelB = levelOf(gridB, b);
      piled +=
        levelA.cellsPerPixel <= levelB.cellsPerPixel
          ? separateAcross(levelA.first, levelA.end, local, gridA, scratch, gridB, pushesB, b, ratio)
          : separateAcross(levelB.first, levelB.end, local, gridB, pushesB, gridA, scratch, a, ratio ? 1 / ratio : 0);
    }
  }
  applyPushes(0, gridA.count, poolA, gridA, scratch, share);
  if (!same) applyPushes(0, gridB.count, poolB, gridB, pushesB, share);
  gridA.count = gridB.count = -1;
  return piled;
}
