// Queries about one place: each goes through candidates from a grid, and tests those exactly. Each takes the side that it
// searches as its request, and finds the rows that are in `team` if `allies` is set, or else those that are not.
//
// A point query takes each body to be where the grid has it. Rules may have written to the columns since the grid was built,
// and a body that was gathered at its old place and tested at its new one would be found at neither.
import { put } from '../../memory/kernels/access';
import { Local } from '../../memory/layout';
import { FOUND_OFFSET, FOUND_ROWS } from '../../broadphase/layout';
import { readNotedShape, Shape } from '../../broadphase/kernels/body';
import {
  hasCandidate,
  probeIn,
  searchAlongProbe,
  searchIn,
  takeCandidate,
  targetIn,
} from '../../broadphase/kernels/gather';
import { Entry, Grid } from '../../broadphase/kernels/grid';
import { cellSize, nearestRow } from '../../broadphase/kernels/nearest-row';
import { firstOverlap } from './overlap';
import { isWanted, poolOf } from '../../broadphase/kernels/side';

/** A ray is searched in stretches of this many cells, and in no more than this many. */
const STRETCH_CELLS: f64 = 4;
const MAX_STRETCHES: f64 = 256;

function setProbe(probe: Shape, x: f64, y: f64, halfWidth: f64, halfHeight: f64, radius: f64): void {
  probe.x = x;
  probe.y = y;
  probe.moveX = probe.moveY = probe.axisY = 0;
  probe.axisX = 1;
  probe.halfWidth = halfWidth;
  probe.halfHeight = halfHeight;
  probe.radius = radius;
}

/** The share of the probe's movement after which it first overlaps an entry's body. */
function overlapWith(local: usize, entry: Entry): f64 {
  readNotedShape(targetIn(local), poolOf(local + Local.request), entry.row, entry.x, entry.y, entry.extent);
  return firstOverlap(probeIn(local), targetIn(local));
}

/** Begins to list the rows whose bodies overlap a circle or a box, as `findMore` does. */
export function findWithin(
  local: usize,
  grid: Grid,
  x: f64,
  y: f64,
  halfWidth: f64,
  halfHeight: f64,
  radius: f64,
  team: i32,
  allies: bool,
): i32 {
  setProbe(probeIn(local), x, y, halfWidth, halfHeight, radius);
  searchAlongProbe(local, grid, 0, 1);
  return findMore(local, team, allies);
}

/** Lists the search's next rows, and returns how many. It is over unless they are `FOUND_ROWS`. */
export function findMore(local: usize, team: i32, allies: bool): i32 {
  let found = 0;
  for (const search = searchIn(local); found < FOUND_ROWS && hasCandidate(search);) {
    const entry = takeCandidate(search);
    if (isWanted(local + Local.request, entry.row, team, allies) && overlapWith(local, entry) == 0)
      put<i32>(local + FOUND_OFFSET, found++, entry.row);
  }
  return found;
}

/** `nearestRow`, among the side that is this thread's request. */
export function findNearest(
  local: usize,
  grid: Grid,
  x: f32,
  y: f32,
  most: f64,
  except: i32,
  team: i32,
  allies: bool,
): i32 {
  return nearestRow(local, local + Local.request, grid, x, y, most, except, team, allies, 0);
}

/** The first row on the way from a point along (dx, dy), or -1. Its second result is the share of the way. It searches stretch by stretch. */
export function castRay(
  local: usize,
  grid: Grid,
  x: f64,
  y: f64,
  dx: f64,
  dy: f64,
  except: i32,
  team: i32,
  allies: bool,
): i32 {
  const probe = probeIn(local);
  setProbe(probe, x, y, 0, 0, 0);
  probe.moveX = dx;
  probe.moveY = dy;
  const stretches = <i32>min(max(abs(dx), abs(dy)) / (cellSize(grid) * STRETCH_CELLS), MAX_STRETCHES - 1) + 1;
  let hit = -1;
  let share: f64 = 1;
  for (let stretch = 0; stretch < stretches && share >= <f64>stretch / stretches; stretch++) {
    const search = searchAlongProbe(local, grid, <f64>stretch / stretches, <f64>(stretch + 1) / stretches);
    while (hasCandidate(search)) {
      const entry = takeCandidate(search);
      if (entry.row == except || !isWanted(local + Local.request, entry.row, team, allies)) continue;
      const time = overlapWith(local, entry);
      if (time < share || (time == share && entry.row < hit)) {
        share = time;
        hit = entry.row;
      }
    }
  }
  store<f64>(local + Local.result, share);
  return hit;
}

/** Begins to search a part of the way of a circle, for `takeFound`. With no way, it is a search of that circle. */
export function beginSweep(
  local: usize,
  grid: Grid,
  x: f64,
  y: f64,
  dx: f64,
  dy: f64,
  radius: f64,
  from: f64,
  to: f64,
): void {
  const probe = probeIn(local);
  setProbe(probe, x, y, 0, 0, radius);
  probe.moveX = dx;
  probe.moveY = dy;
  searchAlongProbe(local, grid, from, to);
}

/** The search's next candidate, or -1. Its second result is the share of the way at which it is met, or with `isByCentre` its squared distance. */
export function takeFound(local: usize, team: i32, allies: bool, isByCentre: bool): i32 {
  for (const search = searchIn(local); hasCandidate(search);) {
    const entry = takeCandidate(search);
    if (!isWanted(local + Local.request, entry.row, team, allies)) continue;
    const dx = <f64>entry.x - probeIn(local).x;
    const dy = <f64>entry.y - probeIn(local).y;
    store<f64>(local + Local.result, isByCentre ? dx * dx + dy * dy : overlapWith(local, entry));
    return entry.row;
  }
  return -1;
}
