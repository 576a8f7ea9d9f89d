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
  beginSearch,
  hasCandidate,
  probeIn,
  searchAlongProbe,
  searchIn,
  takeCandidate,
  targetIn,
} from '../../broadphase/kernels/gather';
import { Entry, Grid, levelOf } from '../../broadphase/kernels/grid';
import { firstOverlap } from './overlap';
import { isWanted, poolOf } from '../../broadphase/kernels/side';

/** The cell size of a grid that has no cells, in pixels. Any would do. */
const PLAIN_CELL: f64 = 64;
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

/** The cell size of the level that holds the smallest bodies. */
export function cellSize(grid: Grid): f64 {
  const size = grid.levels > 0 ? 1 / <f64>levelOf(grid, 0).cellsPerPixel : PLAIN_CELL;
  return size > 0 ? size : PLAIN_CELL;
}

/**
 * The row whose body's centre is nearest, or -1. The search square starts with the cells around the point, and doubles until it
 * holds the answer. Its second result is about how many entries in cells that took.
 */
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
  let nearest = -1;
  let least = most * most;
  let work = 0;
  for (let reach = min(cellSize(grid) * 1.5, most); ; reach = work > grid.count ? most : min(reach * 2, most)) {
    const half = min(reach, <f64>f32.MAX_VALUE);
    const search = beginSearch(local, grid, x, y, half, half);
    while (hasCandidate(search)) {
      const entry = takeCandidate(search);
      const row = entry.row;
      const dx = <f64>entry.x - x;
      const dy = <f64>entry.y - y;
      const squared = dx * dx + dy * dy;
      const isNearer = squared < least || (squared == least && <u32>row < <u32>nearest);
      if (!isNearer || row == except || !isWanted(local + Local.request, row, team, allies)) continue;
      least = squared;
      nearest = row;
    }
    work += search.work - (grid.count - grid.inCells) + 1;
    if (!(least > reach * reach)) break;
  }
  store<f64>(local + Local.result, work);
  return nearest;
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
