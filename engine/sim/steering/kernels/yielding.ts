// How much of its speed the crowd leaves each row of a block, and when it steps aside.
import { PoolWord } from '../../entities/layout';
import { addressIn, floatIn, gatherFour } from '../../memory/kernels/access';
import { MapWord } from '../../solids/map-layout';
import { DriveWord } from '../layout';
import { areResting, columnAt, List, read, write } from './block';
import { cellsAt, crowdingOf, roomAt } from './crowding';

/** The drive begins to fall at the first share of the cell ahead, and is gone at the second. Circles at rest can cover about 0.84. */
const ROOMY: f32 = 0.34;
const FULL: f32 = 0.58;
/** One that has an order or a target keeps this share of its drive, so that it gets through a group that rests, until the cell ahead is jammed. */
const SHOVE: f32 = 0.2;
const JAMMED: f32 = 0.85;
/** A body goes on round a crowd the way that it began, unless the other side is emptier by this share. */
const HABIT: f32 = 0.25;
/** A body whose radius is this share of a cell fills the cell by itself, so it takes no notice of crowding. */
export const GIANT: f32 = 0.4;

/** @inline */
function noteCrowding(place: usize, crowding: v128, cell: f32): void {
  const felt = v128.andnot(crowding, f32x4.ge(read(place, List.radius), f32x4.splat(cell * GIANT)));
  write(place, List.crowding, felt);
  write(place, List.forward, roomAt(felt, ROOMY, FULL));
}

export function lookAhead(block: usize, drive: usize, first: i32, rows: i32): void {
  const xs = columnAt(addressIn(drive, DriveWord.pool), PoolWord.x, first);
  const ys = columnAt(addressIn(drive, DriveWord.pool), PoolWord.y, first);
  const table = addressIn(drive, DriveWord.crowding);
  const cell = floatIn(drive, DriveWord.cell);
  const ahead = f32x4.splat(copysign(cell, floatIn(drive, DriveWord.speed)));
  const perPixel = f32x4.splat(1 / cell);
  for (let at: usize = 0; at < <usize>(rows << 2); at += 16) {
    const x = f32x4.add(v128.load(xs + at), f32x4.mul(read(block + at, List.wayX), ahead));
    const y = f32x4.add(v128.load(ys + at), f32x4.mul(read(block + at, List.wayY), ahead));
    const cells = cellsAt(table, x, y, perPixel);
    write(block + at, List.ahead, cells);
    noteCrowding(block + at, crowdingOf(cells), cell);
  }
}

/**
 * The map's cells to a pixel, across and down.
 * @inline
 */
export function scalesOf(map: usize): v128 {
  return f32x4(1 / floatIn(map, MapWord.cellWidth), 1 / floatIn(map, MapWord.cellHeight), 0, 0);
}

/**
 * Which of four points lie in a closed cell.
 * @inline
 */
export function closedAt(map: usize, scales: v128, x: v128, y: v128): v128 {
  if (addressIn(map, MapWord.columns) == 0) return i32x4.splat(0);
  const columns = v128.load32_splat(map, MapWord.columns * 4);
  const column = i32x4.trunc_sat_f32x4_s(f32x4.floor(f32x4.mul(x, v128.shuffle<u32>(scales, scales, 0, 0, 0, 0))));
  const row = i32x4.trunc_sat_f32x4_s(f32x4.floor(f32x4.mul(y, v128.shuffle<u32>(scales, scales, 1, 1, 1, 1))));
  const isOnMap = v128.and(i32x4.lt_u(column, columns), i32x4.lt_u(row, v128.load32_splat(map, MapWord.rows * 4)));
  const cells = v128.and(i32x4.add(i32x4.mul(row, columns), column), isOnMap);
  const solids = gatherFour(addressIn(map, MapWord.closed), cells);
  return v128.and(i32x4.gt_s(v128.and(solids, i32x4.splat(0xff)), i32x4.splat(0)), isOnMap);
}

/**
 * Of four rows, one that is held up steps to the side that has more room, and shoves a little. `left` and `right` are the crowding there.
 * @inline
 */
export function stepAside(place: usize, drive: usize, row: i32, left: v128, right: v128): void {
  const pool = addressIn(drive, DriveWord.pool);
  const cell = floatIn(drive, DriveWord.cell);
  const rests = areResting(place);
  const wayX = read(place, List.wayX);
  const wayY = read(place, List.wayY);
  // No flow keeps those who drift from walls.
  if (v128.any_true(rests)) {
    const map = addressIn(drive, DriveWord.map);
    const x = f32x4.add(v128.load(columnAt(pool, PoolWord.x, row)), f32x4.mul(wayX, f32x4.splat(cell)));
    const y = f32x4.add(v128.load(columnAt(pool, PoolWord.y, row)), f32x4.mul(wayY, f32x4.splat(cell)));
    const isWalled = v128.and(closedAt(map, scalesOf(map), x, y), rests);
    noteCrowding(place, v128.bitselect(f32x4.splat(1), read(place, List.crowding), isWalled), cell);
  }
  const vx = v128.load(columnAt(pool, PoolWord.vx, row));
  const vy = v128.load(columnAt(pool, PoolWord.vy, row));
  const wentLeft = f32x4.lt(f32x4.mul(vy, wayX), f32x4.mul(vx, wayY));
  const goesLeft = f32x4.lt(f32x4.add(left, v128.bitselect(f32x4.splat(-HABIT), f32x4.splat(HABIT), wentLeft)), right);
  const room = roomAt(v128.bitselect(left, right, goesLeft), ROOMY, FULL);

  const crowding = read(place, List.crowding);
  const forward = read(place, List.forward);
  const staysPut = v128.and(rests, f32x4.gt(crowding, f32x4.splat(FULL)));
  const urge = f32x4.pmax(f32x4.sub(f32x4.splat(1), f32x4.add(forward, forward)), f32x4.splat(0));
  const shove = f32x4.mul(roomAt(crowding, FULL, JAMMED), f32x4.splat(SHOVE));
  write(place, List.aside, f32x4.mul(v128.bitselect(f32x4.neg(room), room, goesLeft), v128.andnot(urge, staysPut)));
  write(place, List.forward, f32x4.pmax(forward, v128.andnot(shove, rests)));
}
