// Crowd separation, by one Jacobi step of position-based dynamics: pushes are summed from the positions at the start and
// applied at the end.
//
// A pass takes one pair of levels. Its bodies are cut into bands, each at least three rows of cells high, and a body pushes
// nothing beyond the next band. So all the even bands can run at once, and then all the odd ones. The bands follow from the
// grid alone, so each sum has one order on any number of threads.
import { hasFlag } from '../../broadphase/kernels/body';
import { readValue } from '../../entities/kernels/values';
import { BodyFlag, PoolWord, RowFlag } from '../../entities/layout';
import { addressIn, get, put } from '../../memory/kernels/access';
import { ENTRY_BYTES, MAX_OVERLAPS, MOST_SEPARATION_BANDS, SEPARATION_BYTES } from '../../broadphase/layout';
import { beginSearch, hasCandidate, takeCandidate } from '../../broadphase/kernels/gather';
import { cellOf, Entry, entryAt, Grid, Level, levelOf } from '../../broadphase/kernels/grid';
import { PARTING_STEP, partingBits, Pass, SAME_POINT, separateWithin, spreadEntries } from './separate-level';

/** A band has at least this many bodies, or this many where each searches another level. */
const BAND_WITHIN = 1024;
const BAND_ACROSS = 64;
const LEAST_MASS: f64 = 1e-12;
const MOST_MASS: f64 = 1e18;
/** A separation is followed by its `Pass`, and then by its bands. */
const PASS_OFFSET = 96;
const BANDS_OFFSET = 128;

/** @unmanaged */
export class Separation {
  poolA: usize = 0;
  gridA: usize = 0;
  pushesA: usize = 0;
  poolB: usize = 0;
  gridB: usize = 0;
  pushesB: usize = 0;
  /** The first pool's density over the second's, or 0 if mass does not count. */
  ratio: f32 = 0;
  /** The columns that hold the two pools' masses, or 0, and their types. */
  massesA: usize = 0;
  massesB: usize = 0;
  typeA: i32 = 0;
  typeB: i32 = 0;
  anyDestroyed: bool = false;
  /** The present pass: the levels of the two, and whether it is the second's bodies that search. */
  a: i32 = 0;
  b: i32 = 0;
  isSwapped: bool = false;
}

/** @inline */
function passOf(work: Separation): Pass {
  return changetype<Pass>(changetype<usize>(work) + PASS_OFFSET);
}

/**
 * The address of each band's first entry.
 * @inline
 */
function bandsOf(work: Separation): usize {
  return changetype<usize>(work) + BANDS_OFFSET;
}

/** The root of an entry's mass. One from a field is kept within limits, so that a ratio of two is finite. */
function weightOf(work: Separation, isSecond: bool, entry: Entry): f32 {
  const masses = isSecond ? work.massesB : work.massesA;
  if (!masses) return entry.extent;
  const mass = readValue(masses, isSecond ? work.typeB : work.typeA, entry.row);
  return <f32>sqrt(mass > LEAST_MASS ? min(mass, MOST_MASS) : LEAST_MASS);
}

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
  work: Separation,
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
      const weight = weightOf(work, !work.isSwapped, other);
      const ownWeight = weightOf(work, work.isSwapped, own);
      const share: f32 = ratio > 0 ? (2 * (weight * weight)) / (ownWeight * ownWeight * ratio + weight * weight) : 1;
      addPush(pushes + (index << 3), dx * scale * share, dy * scale * share);
      addPush(otherPushes + (otherIndex << 3), dx * scale * (share - 2), dy * scale * (share - 2));
    }
  }
  return piled;
}

/** Scratch: 28 bytes a row of each pool, after `SEPARATION_BYTES`. */
export function beginSeparation(
  work: Separation,
  poolA: usize,
  gridA: Grid,
  poolB: usize,
  gridB: Grid,
  ratio: f32,
  anyDestroyed: bool,
  massesA: usize,
  typeA: i32,
  massesB: usize,
  typeB: i32,
): void {
  work.poolA = poolA;
  work.gridA = changetype<usize>(gridA);
  work.poolB = poolB;
  work.gridB = changetype<usize>(gridB);
  work.pushesA = changetype<usize>(work) + SEPARATION_BYTES / 2;
  // Four pushes are written at a time.
  work.pushesB = poolA == poolB ? work.pushesA : work.pushesA + ((gridA.count + 4) << 3);
  work.ratio = ratio;
  work.massesA = massesA;
  work.massesB = massesB;
  work.typeA = typeA;
  work.typeB = typeB;
  work.anyDestroyed = anyDestroyed;
  work.a = 0;
  work.b = -1;
  const pass = passOf(work);
  const bytes = ((gridA.count + 11) & ~3) << 2;
  pass.pushes = work.pushesA;
  pass.x = (work.pushesB + ((gridB.count + 6) << 3)) & ~15;
  pass.y = pass.x + bytes;
  pass.radius = pass.y + bytes;
  pass.cell = pass.radius + bytes;
  pass.weight = massesA ? pass.cell + bytes : ratio > 0 ? pass.radius : 0;
}

/** Readies some of one pool's entries. A destroyed body gets a size that is no number, so it overlaps nothing. */
export function prepareEntries(first: i32, end: i32, local: usize, work: Separation, isSecond: bool): void {
  const grid = changetype<Grid>(isSecond ? work.gridB : work.gridA);
  const pushes = isSecond ? work.pushesB : work.pushesA;
  for (let index = first; index < end; index += 2) v128.store(pushes + (index << 3), i32x4.splat(0));
  const flags = addressIn(isSecond ? work.poolB : work.poolA, PoolWord.flags);
  const entries = grid.entries;
  for (let index = first, last = work.anyDestroyed ? end : first; index < last; index++)
    if (get<u8>(flags, entryAt(entries, index).row) & RowFlag.destroyed) entryAt(entries, index).extent = NaN;
  if (work.poolA != work.poolB) return;
  spreadEntries(first, end, passOf(work), grid);
  for (let index = first, last = work.massesA ? end : first; index < last; index++)
    put<f32>(passOf(work).weight, index, weightOf(work, false, entryAt(entries, index)));
}

/** The first entry that no body before `index` can push, or be pushed with, also by a vector's spare lanes. */
function beyondReach(grid: Grid, level: Level, index: i32): i32 {
  const beyond = cellOf(level, entryAt(grid.entries, index)) + level.stride * 3 + 4;
  return beyond > level.mask ? i32.MAX_VALUE : get<i32>(level.cells, beyond) + 4;
}

/** Returns the number of bands: 1, or an even one, since the last touches the first where the table wraps. */
function cutIntoBands(bands: usize, grid: Grid, level: Level, least: i32): i32 {
  const length = max(least, (level.end - level.first) / MOST_SEPARATION_BANDS + 1);
  let count = 0;
  for (let start = level.first; start < level.end;) {
    const beyond = beyondReach(grid, level, start);
    if (count > 0 && beyond > level.end) break;
    put<i32>(bands, count++, start);
    start = max(beyond, start + length);
  }
  if (count > 1) count &= ~1;
  put<i32>(bands, count, level.end);
  return count;
}

/** Goes on to the next pair of levels. Returns the number of its bands, or −1 if it was the last. */
export function nextPass(work: Separation): i32 {
  const gridA = changetype<Grid>(work.gridA);
  const gridB = changetype<Grid>(work.gridB);
  const isOnePool = work.poolA == work.poolB;
  if (++work.b >= (isOnePool ? work.a + 1 : gridB.levels)) {
    work.a++;
    work.b = 0;
  }
  if (work.a >= gridA.levels || gridB.levels == 0) {
    // The entries have lost their destroyed bodies, and the bodies are about to move.
    gridA.count = gridB.count = -1;
    return -1;
  }
  const levelA = levelOf(gridA, work.a);
  const levelB = levelOf(gridB, work.b);
  if (isOnePool && work.a == work.b)
    return levelA.reach > 0 ? cutIntoBands(bandsOf(work), gridA, levelA, BAND_WITHIN) : 0;
  work.isSwapped = levelA.cellsPerPixel > levelB.cellsPerPixel;
  return cutIntoBands(bandsOf(work), work.isSwapped ? gridB : gridA, work.isSwapped ? levelB : levelA, BAND_ACROSS);
}

/** Runs some of the even bands or, with `odd`, of the odd ones. Returns how many bodies are in a pile. */
export function separateBands(first: i32, end: i32, local: usize, work: Separation, odd: i32): i32 {
  const gridA = changetype<Grid>(work.gridA);
  const gridB = changetype<Grid>(work.gridB);
  const ratio = work.ratio;
  let piled = 0;
  for (let band = first * 2 + odd; band < end * 2; band += 2) {
    const from = get<i32>(bandsOf(work), band);
    const to = get<i32>(bandsOf(work), band + 1);
    if (work.poolA == work.poolB && work.a == work.b)
      piled += separateWithin(from, to, local, passOf(work), levelOf(gridA, work.a));
    else if (!work.isSwapped)
      piled += separateAcross(from, to, local, gridA, work.pushesA, gridB, work.pushesB, work.b, ratio, work);
    else
      piled += separateAcross(
        from,
        to,
        local,
        gridB,
        work.pushesB,
        gridA,
        work.pushesA,
        work.a,
        ratio ? 1 / ratio : 0,
        work,
      );
  }
  return piled;
}

/** Moves each body by `share` of its overlaps. */
export function applyPushes(first: i32, end: i32, local: usize, work: Separation, isSecond: bool, share: f32): void {
  const pool = isSecond ? work.poolB : work.poolA;
  const x = addressIn(pool, PoolWord.x);
  const y = addressIn(pool, PoolWord.y);
  const entries = changetype<Grid>(isSecond ? work.gridB : work.gridA).entries;
  const pushes = isSecond ? work.pushesB : work.pushesA;
  // A body with no offset has its place in its entry, which saves reading its row.
  const hasOffset = hasFlag(pool, BodyFlag.hasOffset);
  const shares = f32x4.splat(share);
  for (let index = first; index < end; index++) {
    let place = v128.load(entries + index * ENTRY_BYTES);
    const row = i32x4.extract_lane(place, 3) << 2;
    if (hasOffset) place = v128.load32_lane(y + row, v128.load32_zero(x + row), 1);
    place = f32x4.add(
      v128.shuffle<u64>(place, place, 0, 0),
      f32x4.mul(v128.load64_zero(pushes + (index << 3)), shares),
    );
    v128.store32_lane(x + row, place, 0);
    v128.store32_lane(y + row, place, 1);
  }
}
