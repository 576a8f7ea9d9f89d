// Neighbour queries whose targets are still. Each seeker searches their kept grid, so the targets that are far from all cost nothing.
// A search writes only its seeker's row. Each kernel returns 1 if it gave up because a point tree of all the targets would be cheaper.
import { squareOf } from '../../broadphase/kernels/body';
import { beginSearch, hasCandidate, takeCandidate, targetIn } from '../../broadphase/kernels/gather';
import { Entry, Grid } from '../../broadphase/kernels/grid';
import { nearestRow } from '../../broadphase/kernels/nearest-row';
import { isDestroyed, isWanted, poolOf, secondOf, teamOf } from '../../broadphase/kernels/side';
import { FOUND_OFFSET } from '../../broadphase/layout';
import { handleAt } from '../../entities/kernels/handles';
import { readValue, writeValue } from '../../entities/kernels/values';
import { PoolWord, ValueType } from '../../entities/layout';
import { addressIn, get, put } from '../../memory/kernels/access';
import { sortRows } from '../../memory/kernels/shell-sort';
import { Local } from '../../memory/layout';
import { isInSight } from '../../solids/kernels/rays';

/**
 * The solids of the map at this address. At 0 there are none.
 * @unmanaged
 */
class MapWalls {
  /** @inline */
  hide(local: usize, x: f32, y: f32, entry: Entry): bool {
    const map = changetype<usize>(this);
    return map != 0 && !isInSight(local, map, x, y, entry.x, entry.y);
  }
}

/** @inline */
function isDue(pool: usize, row: i32, turn: i32, turns: i32): bool {
  return get<i32>(addressIn(pool, PoolWord.slot), row) % turns == turn && !isDestroyed(pool, row);
}

/** Writes the handle of each seeker's nearest target that `walls` do not hide. It gives up once it has looked at more than `looks` entries for each row. */
export function findNearestStill(
  first: i32,
  end: i32,
  local: usize,
  sides: usize,
  grid: Grid,
  reach: f64,
  allies: bool,
  turn: i32,
  turns: i32,
  into: usize,
  walls: MapWalls,
  looks: f64,
): i32 {
  const seekers = poolOf(sides);
  const targets = secondOf(sides);
  let left = looks * (end - first);
  for (let row = first; row < end; row++) {
    if (!isDue(seekers, row, turn, turns)) continue;
    const centre = squareOf(targetIn(local), seekers, row, false);
    const x = f32x4.extract_lane(centre, 0);
    const y = f32x4.extract_lane(centre, 1);
    const found = nearestRow(local, targets, grid, x, y, reach, -1, teamOf(sides, row), allies, walls);
    put<f64>(into, row, found < 0 ? 0 : handleAt(poolOf(targets), found));
    if ((left -= load<f64>(local + Local.result)) < 0) return 1;
  }
  return 0;
}

/** Lists the rows whose centres are within reach of a seeker's, in the thread's block. Returns how many, or −1 if they are over `most`. */
function listInReach(local: usize, grid: Grid, centre: v128, reach: f64, most: i32): i32 {
  const x = <f64>f32x4.extract_lane(centre, 0);
  const y = <f64>f32x4.extract_lane(centre, 1);
  const half = min(reach, <f64>f32.MAX_VALUE);
  let count = 0;
  for (const search = beginSearch(local, grid, x, y, half, half); hasCandidate(search);) {
    if (count > most) return -1;
    const entry = takeCandidate(search);
    const dx = <f64>entry.x - x;
    const dy = <f64>entry.y - y;
    put<i32>(local + FOUND_OFFSET, count, entry.row);
    count += i32(dx * dx + dy * dy <= reach * reach);
  }
  return count > most ? -1 : count;
}

/**
 * Writes how many targets are within each seeker's reach, or with `values` their sum or mean. It gives up at a seeker with more than
 * `most`. A sum of floats depends on its order, so neither that order nor giving up may follow from the order of the grid's entries.
 */
export function countNearStill(
  first: i32,
  end: i32,
  local: usize,
  sides: usize,
  grid: Grid,
  reach: f64,
  allies: bool,
  turn: i32,
  turns: i32,
  into: usize,
  type: ValueType,
  values: usize,
  valueType: ValueType,
  isMean: bool,
  most: i32,
): i32 {
  const seekers = poolOf(sides);
  const rows = local + FOUND_OFFSET;
  for (let row = first; row < end; row++) {
    if (!isDue(seekers, row, turn, turns)) continue;
    const listed = listInReach(local, grid, squareOf(targetIn(local), seekers, row, false), reach, most);
    if (listed < 0) return 1;
    if (values) sortRows(rows, 0, listed);
    const team = teamOf(sides, row);
    let count = 0;
    let sum: f64 = 0;
    for (let at = 0; at < listed; at++) {
      const target = get<i32>(rows, at);
      if (!isWanted(secondOf(sides), target, team, allies)) continue;
      count++;
      if (values) sum += readValue(values, valueType, target);
    }
    writeValue(into, type, row, !values ? count : isMean ? sum / max(count, 1) : sum);
  }
  return 0;
}
