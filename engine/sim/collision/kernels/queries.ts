// Contacts, push-out and point queries: each gathers candidates from a grid, and tests those exactly. Each takes 4 bytes of
// scratch for each row of the pool that it searches.
//
// A point query takes each body to be where the grid has it. Rules may have written to the columns since the grid was built,
// and a body that was gathered at its old place and tested at its new one would be found at neither.
import { PoolWord, RowFlag } from '../../entities/layout';
import { addressIn, get, put } from '../../memory/kernels/access';
import { readNotedShape, readShape, Shape } from './body';
import { gather } from './gather';
import { entryAt, Grid, levelOf } from './grid';
import { firstOverlap } from './overlap';

const probe = changetype<Shape>(memory.data(offsetof<Shape>()));
const target = changetype<Shape>(memory.data(offsetof<Shape>()));

let second: f64 = 0;

/** A second result of the last call: the rows that `findContacts` did not finish, or how far along `castRay` hit. */
export function secondResult(): f64 {
  return second;
}

/** @inline */
function isDestroyed(pool: usize, row: i32): bool {
  return (get<u8>(addressIn(pool, PoolWord.flags), row) & RowFlag.destroyed) != 0;
}

/** @inline */
function gatherAlongProbe(grid: Grid, from: f64, to: f64, scratch: usize): i32 {
  const middle = (from + to) / 2;
  const halfWidth = probe.halfWidth + probe.radius + abs(probe.moveX) * (to - middle);
  const halfHeight = probe.halfHeight + probe.radius + abs(probe.moveY) * (to - middle);
  return gather(grid, probe.x + probe.moveX * middle, probe.y + probe.moveY * middle, halfWidth, halfHeight, scratch);
}

/**
 * Makes one of the gathered entries the target, and returns its row.
 * @inline
 */
function aimAtCandidate(pool: usize, grid: Grid, candidates: usize, index: i32): i32 {
  const entry = entryAt(grid.entries, get<i32>(candidates, index));
  readNotedShape(target, pool, entry.row, entry.x, entry.y, entry.extent);
  return entry.row;
}

function setProbe(x: f64, y: f64, moveX: f64, moveY: f64, radius: f64): void {
  probe.x = x;
  probe.y = y;
  probe.moveX = moveX;
  probe.moveY = moveY;
  probe.halfWidth = probe.halfHeight = 0;
  probe.radius = radius;
}

/** Lists the pairs that overlap, by row of `pool` and for each row earliest first. Returns how many. */
export function findContacts(
  pool: usize,
  count: i32,
  others: usize,
  grid: Grid,
  outA: usize,
  outB: usize,
  outTime: usize,
  cap: i32,
  scratch: usize,
): i32 {
  const swept = addressIn(pool, PoolWord.fast) != 0;
  let contacts = 0;
  second = 0;
  for (let row = 0; row < count; row++) {
    if (isDestroyed(pool, row)) continue;
    readShape(probe, pool, row, swept);
    const firstOfRow = contacts;
    const candidates = gatherAlongProbe(grid, 0, 1, scratch);
    for (let index = 0; index < candidates; index++) {
      const other = entryAt(grid.entries, get<i32>(scratch, index)).row;
      if ((pool == others && other <= row) || isDestroyed(others, other)) continue;
      readShape(target, others, other, grid.swept);
      const exactTime = firstOverlap(probe, target);
      if (!(exactTime < 1)) continue;
      if (contacts == cap) {
        second = count - row;
        return contacts;
      }
      const time = <f32>exactTime;
      let at = contacts++;
      put<i32>(outA, at, row);
      for (; at > firstOfRow && get<f32>(outTime, at - 1) > time; at--) {
        put<i32>(outB, at, get<i32>(outB, at - 1));
        put<f32>(outTime, at, get<f32>(outTime, at - 1));
      }
      put<i32>(outB, at, other);
      put<f32>(outTime, at, time);
    }
  }
  return contacts;
}

/** Moves the probe out of the target by the shortest way. */
function leaveTarget(): void {
  const x = probe.x - target.x;
  const y = probe.y - target.y;
  const radius = probe.radius + target.radius;
  const gapX = abs(x) - probe.halfWidth - target.halfWidth;
  const gapY = abs(y) - probe.halfHeight - target.halfHeight;
  if (gapX > 0 && gapY > 0) {
    const push = radius / sqrt(gapX * gapX + gapY * gapY) - 1;
    probe.x += copysign(gapX * push, x);
    probe.y += copysign(gapY * push, y);
  } else if (gapX > gapY) probe.x += copysign(radius - gapX, x);
  else probe.y += copysign(radius - gapY, y);
}

/** The most stretches into which a ray or a fast body's movement is cut. */
const MAX_STRETCHES: f64 = 256;

/**
 * Pushes each row out of the solids that it overlaps, one after another. Deep inside a solid the shortest way out is its
 * far side, so a fast body goes over its movement again, in stretches of half its own smaller half.
 */
export function pushOut(pool: usize, count: i32, solids: usize, grid: Grid, scratch: usize): void {
  const x = addressIn(pool, PoolWord.x);
  const y = addressIn(pool, PoolWord.y);
  for (let row = 0; row < count; row++) {
    readShape(probe, pool, row, addressIn(pool, PoolWord.fast) != 0);
    if (gatherAlongProbe(grid, 0, 1, scratch) == 0) continue;
    const endX = probe.x + probe.moveX;
    const endY = probe.y + probe.moveY;
    const stride = (min(probe.halfWidth, probe.halfHeight) + probe.radius) / 2 + 0.001; // never 0, for a body of no size
    const stretches = <i32>min(max(abs(probe.moveX), abs(probe.moveY)) / stride, MAX_STRETCHES) + 1;
    const stepX = probe.moveX / stretches;
    const stepY = probe.moveY / stretches;
    probe.moveX = probe.moveY = 0;
    for (let stretch = 0; stretch < stretches; stretch++) {
      probe.x += stepX;
      probe.y += stepY;
      for (let index = 0, candidates = gatherAlongProbe(grid, 0, 1, scratch); index < candidates; index++) {
        const solid = entryAt(grid.entries, get<i32>(scratch, index)).row;
        readShape(target, solids, solid, false);
        if (!isDestroyed(solids, solid) && firstOverlap(probe, target) == 0) leaveTarget();
      }
    }
    put<f32>(x, row, <f32>(<f64>get<f32>(x, row) + probe.x - endX));
    put<f32>(y, row, <f32>(<f64>get<f32>(y, row) + probe.y - endY));
  }
}

/** Lists the rows whose bodies overlap a circle or a box, and returns how many. */
export function findWithin(
  pool: usize,
  grid: Grid,
  x: f64,
  y: f64,
  halfWidth: f64,
  halfHeight: f64,
  radius: f64,
  out: usize,
  scratch: usize,
): i32 {
  setProbe(x, y, 0, 0, radius);
  probe.halfWidth = halfWidth;
  probe.halfHeight = halfHeight;
  const candidates = gatherAlongProbe(grid, 0, 1, scratch);
  let found = 0;
  for (let index = 0; index < candidates; index++) {
    const row = aimAtCandidate(pool, grid, scratch, index);
    if (!isDestroyed(pool, row) && firstOverlap(probe, target) == 0) put<i32>(out, found++, row);
  }
  return found;
}

/** The cell size of a grid that has no cells, in pixels. Any would do. */
const PLAIN_CELL: f64 = 64;
/** A ray is searched in stretches of this many cells. */
const STRETCH_CELLS: f64 = 4;

/** The cell size of the level that holds the smallest bodies. */
export function cellSize(grid: Grid): f64 {
  const size = grid.levels > 0 ? 1 / <f64>levelOf(grid, 0).cellsPerPixel : PLAIN_CELL;
  return size > 0 ? size : PLAIN_CELL;
}

/** The row whose body's centre is nearest, or -1. The search square starts with the cells around the point, and doubles until it holds the answer. */
export function findNearest(pool: usize, grid: Grid, x: f64, y: f64, most: f64, except: i32, scratch: usize): i32 {
  let nearest = -1;
  let least = most * most;
  for (let reach = min(cellSize(grid) * 1.5, most); ; reach = min(reach * 2, most)) {
    const candidates = gather(grid, x, y, reach, reach, scratch);
    for (let index = 0; index < candidates; index++) {
      const row = aimAtCandidate(pool, grid, scratch, index);
      if (row == except || isDestroyed(pool, row)) continue;
      const squared = (target.x - x) * (target.x - x) + (target.y - y) * (target.y - y);
      if (squared < least || (squared == least && (nearest < 0 || row < nearest))) {
        least = squared;
        nearest = row;
      }
    }
    if (!(least > reach * reach) || candidates == grid.count) break;
  }
  return nearest;
}

/** The first row on the way from a point along (dx, dy), or -1. Searches stretch by stretch, nearest first. */
export function castRay(pool: usize, grid: Grid, x: f64, y: f64, dx: f64, dy: f64, except: i32, scratch: usize): i32 {
  setProbe(x, y, dx, dy, 0);
  const stretches = <i32>min(max(abs(dx), abs(dy)) / (cellSize(grid) * STRETCH_CELLS), MAX_STRETCHES - 1) + 1;
  let hit = -1;
  second = 1;
  for (let stretch = 0; stretch < stretches && second >= <f64>stretch / stretches; stretch++) {
    const candidates = gatherAlongProbe(grid, <f64>stretch / stretches, <f64>(stretch + 1) / stretches, scratch);
    for (let index = 0; index < candidates; index++) {
      const row = aimAtCandidate(pool, grid, scratch, index);
      if (row == except || isDestroyed(pool, row)) continue;
      const time = firstOverlap(probe, target);
      if (time < second || (time == second && row < hit)) {
        second = time;
        hit = row;
      }
    }
  }
  return hit;
}
