// The bodies of two pools that overlap: each of the first searches the grid of the second, and tests its candidates exactly.
import { readValue, writeValue } from '../../entities/kernels/values';
import { PoolWord, ValueType } from '../../entities/layout';
import { addressIn, get, put } from '../../memory/kernels/access';
import { PIECE_BYTES } from '../../broadphase/layout';
import { readShape } from '../../broadphase/kernels/body';
import { hasCandidate, probeIn, searchAlongProbe, takeCandidate, targetIn } from '../../broadphase/kernels/gather';
import { Grid } from '../../broadphase/kernels/grid';
import { firstOverlap } from './overlap';
import { countOf, isDestroyed, isWanted, poolOf, secondOf, teamOf } from '../../broadphase/kernels/side';
import { sortRows } from '../../memory/kernels/shell-sort';

/**
 * Lists the overlapping pairs of some rows of the first of two `sides`, by row and for each row earliest first. A `piece` is the
 * number of its pairs, the first row that did not fit, and three lists of `room` values: rows, rows and times.
 */
function fillPiece(
  first: i32,
  end: i32,
  local: usize,
  sides: usize,
  grid: Grid,
  allies: bool,
  isBothWays: bool,
  piece: usize,
  room: i32,
): void {
  const out = piece + PIECE_BYTES;
  const others = secondOf(sides);
  const pool = poolOf(sides);
  const probe = probeIn(local);
  const target = targetIn(local);
  const outRows = out + (room << 2);
  const outTimes = out + (room << 3);
  let contacts = 0;
  for (let row = first; row < end; row++) {
    if (isDestroyed(pool, row)) continue;
    readShape(probe, pool, row, addressIn(pool, PoolWord.fast) != 0);
    const team = teamOf(sides, row);
    const firstOfRow = contacts;
    let isTimed = false;
    for (const search = searchAlongProbe(local, grid, 0, 1); hasCandidate(search);) {
      const other = takeCandidate(search).row;
      if (
        (pool == poolOf(others) && (isBothWays ? other == row : other <= row)) ||
        !isWanted(others, other, team, allies)
      )
        continue;
      readShape(target, poolOf(others), other, grid.swept);
      const time = firstOverlap(probe, target);
      if (!(time < 1)) continue;
      if (contacts == room) {
        store<i32>(piece, firstOfRow);
        store<i32>(piece, row, 4);
        return;
      }
      put<i32>(out, contacts, row);
      put<i32>(outRows, contacts, other);
      put<f32>(outTimes, contacts++, <f32>time);
      if (time > 0) isTimed = true;
    }
    if (isTimed) sortRows(outRows + (firstOfRow << 2), outTimes + (firstOfRow << 2), contacts - firstOfRow);
  }
  store<i32>(piece, contacts);
  store<i32>(piece, end, 4);
}

/** Fills some pieces, which take `each` rows from `start` on, and lie `bytes` apart. */
export function findContacts(
  first: i32,
  end: i32,
  local: usize,
  sides: usize,
  grid: Grid,
  allies: bool,
  isBothWays: bool,
  start: i32,
  each: i32,
  out: usize,
  bytes: i32,
  room: i32,
): void {
  for (let piece = first; piece < end; piece++) {
    const row = start + piece * each;
    fillPiece(row, min(row + each, countOf(sides)), local, sides, grid, allies, isBothWays, out + piece * bytes, room);
  }
}

/**
 * Adds to `sums`, a 64-bit float for each row of the second of two `sides`, what the first of each pair gives: `times` its value
 * in `amounts`, or `times` alone. The share `falloff` of it is lost from its centre to its rim.
 */
export function sumSplash(
  local: usize,
  sides: usize,
  pairs: usize,
  count: i32,
  room: i32,
  amounts: usize,
  type: ValueType,
  times: f64,
  falloff: f64,
  sums: usize,
): void {
  const probe = probeIn(local);
  const target = targetIn(local);
  for (let pair = 0; pair < count; pair++) {
    const row = get<i32>(pairs, pair);
    const other = get<i32>(pairs, room + pair);
    let amount = amounts ? times * readValue(amounts, type, row) : times;
    if (falloff > 0) {
      readShape(probe, poolOf(sides), row, false);
      readShape(target, poolOf(secondOf(sides)), other, false);
      const rim = max(probe.halfWidth, probe.halfHeight) + probe.radius;
      const dx = probe.x - target.x;
      const dy = probe.y - target.y;
      if (rim > 0) amount *= 1 - falloff * min(sqrt(dx * dx + dy * dy) / rim, 1);
    }
    put<f64>(sums, other, get<f64>(sums, other) + amount);
  }
}

export function addSums(first: i32, end: i32, local: usize, sums: usize, column: usize, type: ValueType): void {
  for (let row = first; row < end; row++) {
    const sum = get<f64>(sums, row);
    if (sum != 0) writeValue(column, type, row, readValue(column, type, row) + sum);
  }
}
