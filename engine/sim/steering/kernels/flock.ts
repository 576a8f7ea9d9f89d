// Flocking after Reynolds: alignment and cohesion, over a grid whose cells are as wide as a body sees. It reads a copy of the
// places and velocities in the grid's order, four neighbours at a time, and writes only its own entries' rows.
import { cellAlong, entryAt, Grid, levelOf } from '../../broadphase/kernels/grid';
import { isDestroyed } from '../../broadphase/kernels/side';
import { PoolWord } from '../../entities/layout';
import { addressIn, get, put, squaredLengths, sumOf } from '../../memory/kernels/access';
import { LEAST_LENGTH } from './block';
import { isChosen } from './choosing';

/** With more than this many in the nine cells around it, a body goes by an even sample of them. About a third are in its sight. */
const MOST_LOOKED_AT = 96;

/** @inline */
function listBytes(grid: Grid): usize {
  return (grid.count + 4) << 2;
}

/** Copies x, y, vx and vy into a list each. A destroyed body is nowhere. Scratch: 16 bytes a row, and 64. */
export function spreadFlock(first: i32, end: i32, local: usize, pool: usize, grid: Grid, lists: usize): void {
  const bytes = listBytes(grid);
  for (let index = first; index < end; index++) {
    const entry = entryAt(grid.entries, index);
    put<f32>(lists, index, isDestroyed(pool, entry.row) ? NaN : entry.x);
    put<f32>(lists + bytes, index, entry.y);
    put<f32>(lists + bytes * 2, index, get<f32>(addressIn(pool, PoolWord.vx), entry.row));
    put<f32>(lists + bytes * 3, index, get<f32>(addressIn(pool, PoolWord.vy), entry.row));
  }
}

/** Turns the rows of some entries towards their neighbours' heading and centre, at `speed` times the column at `speeds`. */
export function flock(
  first: i32,
  end: i32,
  local: usize,
  pool: usize,
  grid: Grid,
  radius: f32,
  align: f32,
  cohere: f32,
  speed: f32,
  speeds: usize,
  blend: f32,
  lists: usize,
  drive: usize,
): void {
  const level = levelOf(grid, 0);
  const cells = level.cells;
  const mask = level.mask;
  const stride = level.stride;
  const bytes = listBytes(grid);
  const aligns = f32x4.splat(align);
  for (let index = first; index < end; index++) {
    const own = entryAt(grid.entries, index);
    if (!isChosen(drive, own.row)) continue;
    const ownSpeed = speeds ? speed * get<f32>(speeds, own.row) : speed;
    const pulls = f32x4.splat((ownSpeed * cohere) / radius);
    const corner = (cellAlong(own.y, level.cellsPerPixel) - 1) * stride + cellAlong(own.x, level.cellsPerPixel) - 1;
    let around = 0;
    for (let line = 0; line < 3; line++) {
      const cell = (corner + line * stride) & mask;
      around +=
        get<i32>(cells, min(cell + 3, mask + 1)) - get<i32>(cells, cell) + get<i32>(cells, max(cell + 2 - mask, 0));
    }
    const step = around > MOST_LOOKED_AT ? (around / (MOST_LOOKED_AT - 32) + 1) << 2 : 4;
    let skip = step > 4 ? (index << 2) % step : 0;
    let sumX = f32x4.splat(0);
    let sumY = sumX;
    let seen = sumX;
    for (let line = 0, cell = corner & mask; line < 3;) {
      // Three cells that wrap around the table's end are two runs, and the second has a cell below 0.
      const start = get<i32>(cells, max(cell, 0));
      const stop = get<i32>(cells, min(cell + 3, mask + 1));
      let other = start + skip;
      for (; other < stop; other += step) {
        const at = lists + (other << 2);
        const others = i32x4.add(i32x4.splat(other), i32x4(0, 1, 2, 3));
        const dx = f32x4.sub(v128.load(at), f32x4.splat(own.x));
        const dy = f32x4.sub(v128.load(at + bytes), f32x4.splat(own.y));
        const isOther = v128.andnot(i32x4.lt_s(others, i32x4.splat(stop)), i32x4.eq(others, i32x4.splat(index)));
        const sees = v128.and(f32x4.le(squaredLengths(dx, dy), f32x4.splat(radius * radius)), isOther);
        const x = f32x4.add(f32x4.mul(v128.load(at + bytes * 2), aligns), f32x4.mul(dx, pulls));
        const y = f32x4.add(f32x4.mul(v128.load(at + bytes * 3), aligns), f32x4.mul(dy, pulls));
        sumX = f32x4.add(sumX, v128.and(x, sees));
        sumY = f32x4.add(sumY, v128.and(y, sees));
        seen = i32x4.sub(seen, sees);
      }
      skip = (other - stop) & ~3;
      cell = cell + 2 > mask ? cell - mask - 1 : (corner + ++line * stride) & mask;
    }
    const neighbours = max<f32>(sumOf(f32x4.convert_i32x4_s(seen)), 1);
    const vx = get<f32>(lists + bytes * 2, index);
    const vy = get<f32>(lists + bytes * 3, index);
    const wayX = vx + sumOf(sumX) / neighbours;
    const wayY = vy + sumOf(sumY) / neighbours;
    const scale = ownSpeed / max<f32>(sqrt(wayX * wayX + wayY * wayY), LEAST_LENGTH);
    put<f32>(addressIn(pool, PoolWord.vx), own.row, vx + (wayX * scale - vx) * blend);
    put<f32>(addressIn(pool, PoolWord.vy), own.row, vy + (wayY * scale - vy) * blend);
  }
}
