// How much of its speed the crowd leaves each row of a block, and when it steps aside.
import { PoolWord } from '../../entities/layout';
import { addressIn, floatIn } from '../../memory/kernels/access';
import { MapWord } from '../../solids/map-layout';
import { DriveWord } from '../layout';
import { areResting, columnAt, List, read, write } from './block';
import { crowdingAt, lookUp, roomAt } from './crowding';

/** The drive begins to fall at the first share of the cell ahead, and is gone at the second. Circles at rest can cover about 0.84. */
const ROOMY: f32 = 0.34;
const FULL: f32 = 0.58;
/** One that has an order or a target keeps this share of its drive, so that it gets through a group that rests, until the cell ahead is jammed. */
const SHOVE: f32 = 0.2;
const JAMMED: f32 = 0.85;
/** It goes on round a crowd the way that it began, unless the other side is emptier by this share. */
const HABIT: f32 = 0.25;
/** A body whose radius is this share of a cell fills the cell by itself, so it takes no notice of crowding. */
const GIANT: f32 = 0.4;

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
    noteCrowding(block + at, crowdingAt(table, x, y, perPixel), cell);
  }
}

/**
 * Which of four points lie in a closed cell. `scales` are the cells to a pixel: the map's across and down, and the crowding's.
 * @inline
 */
export function closedAt(map: usize, scales: v128, x: v128, y: v128): v128 {
  const columns = v128.load32_splat(map, MapWord.columns * 4);
  const column = i32x4.trunc_sat_f32x4_s(f32x4.floor(f32x4.mul(x, v128.shuffle<u32>(scales, scales, 0, 0, 0, 0))));
  const row = i32x4.trunc_sat_f32x4_s(f32x4.floor(f32x4.mul(y, v128.shuffle<u32>(scales, scales, 1, 1, 1, 1))));
  const isOnMap = v128.and(i32x4.lt_u(column, columns), i32x4.lt_u(row, v128.load32_splat(map, MapWord.rows * 4)));
  const cells = v128.and(i32x4.add(i32x4.mul(row, columns), column), isOnMap);
  const solids = lookUp(i32x4.add(cells, v128.load32_splat(map, MapWord.closed * 4)));
  return v128.and(i32x4.gt_s(v128.and(solids, i32x4.splat(0xff)), i32x4.splat(0)), isOnMap);
}

/**
 * The crowding at four points, with a solid tile as a crowd that fills its cell.
 * @inline
 */
function obstructionAt(table: usize, map: usize, scales: v128, x: v128, y: v128): v128 {
  return v128.bitselect(
    f32x4.splat(1),
    crowdingAt(table, x, y, v128.shuffle<u32>(scales, scales, 2, 2, 2, 2)),
    closedAt(map, scales, x, y),
  );
}

/** A row that is held up steps to wherever there is more room, and shoves a little. */
export function stepAside(block: usize, drive: usize, first: i32, rows: i32): void {
  const pool = addressIn(drive, DriveWord.pool);
  const cell = floatIn(drive, DriveWord.cell);
  const table = addressIn(drive, DriveWord.crowding);
  const map = addressIn(drive, DriveWord.map);
  const scales = f32x4(1 / floatIn(map, MapWord.cellWidth), 1 / floatIn(map, MapWord.cellHeight), 1 / cell, 0);
  const zero = f32x4.splat(0);
  for (let row = 0; row < rows; row += 4) {
    const place = block + (row << 2);
    const rests = areResting(place);
    const isDriven = f32x4.gt(read(place, List.speed), zero);
    const drifts = v128.and(rests, isDriven);
    write(place, List.aside, zero);
    if (!v128.any_true(v128.or(drifts, v128.and(f32x4.lt(read(place, List.forward), f32x4.splat(0.5)), isDriven))))
      continue;
    const x = v128.load(columnAt(pool, PoolWord.x, first + row));
    const y = v128.load(columnAt(pool, PoolWord.y, first + row));
    const dx = f32x4.mul(read(place, List.wayX), f32x4.splat(cell));
    const dy = f32x4.mul(read(place, List.wayY), f32x4.splat(cell));
    // No flow field keeps those who drift from walls.
    if (v128.any_true(drifts)) {
      const ahead = obstructionAt(table, map, scales, f32x4.add(x, dx), f32x4.add(y, dy));
      noteCrowding(place, v128.bitselect(ahead, read(place, List.crowding), drifts), cell);
    }
    const right = obstructionAt(table, map, scales, f32x4.sub(x, dy), f32x4.add(y, dx));
    const left = obstructionAt(table, map, scales, f32x4.add(x, dy), f32x4.sub(y, dx));
    const vx = v128.load(columnAt(pool, PoolWord.vx, first + row));
    const vy = v128.load(columnAt(pool, PoolWord.vy, first + row));
    const habit = v128.bitselect(
      f32x4.splat(-HABIT),
      f32x4.splat(HABIT),
      f32x4.lt(f32x4.mul(vy, dx), f32x4.mul(vx, dy)),
    );
    const goesLeft = f32x4.lt(f32x4.add(left, habit), right);
    const room = roomAt(v128.bitselect(left, right, goesLeft), ROOMY, FULL);

    const crowding = read(place, List.crowding);
    const forward = read(place, List.forward);
    const staysPut = v128.and(rests, f32x4.gt(crowding, f32x4.splat(FULL)));
    const urge = v128.andnot(f32x4.pmax(f32x4.sub(f32x4.splat(1), f32x4.add(forward, forward)), zero), staysPut);
    const shove = f32x4.mul(roomAt(crowding, FULL, JAMMED), f32x4.splat(SHOVE));
    write(place, List.aside, f32x4.mul(v128.bitselect(f32x4.neg(room), room, goesLeft), v128.and(urge, isDriven)));
    write(place, List.forward, f32x4.pmax(forward, v128.andnot(v128.and(shove, isDriven), rests)));
  }
}
