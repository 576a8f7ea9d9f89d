// A density grid: the share of each cell that bodies cover, and the way that they head. It lets a crowd stop pressing where it is
// already full, and see oncoming traffic.
import { radiiOf } from '../../broadphase/kernels/body';
import { PoolWord } from '../../entities/layout';
import { addressIn, gatherFour, get, laneOf, squaredLengths } from '../../memory/kernels/access';
import { Local } from '../../memory/layout';
import { CROWDING_BITS, CROWDING_BYTES } from '../layout';

/** A cell's crowding is the share of it that bodies cover, in this many parts. */
const PARTS: f32 = 1024;
/** A cell's heading is counted in this many parts, so that a cell which is covered twice fits a byte. */
const HEADING_PARTS: f32 = 63;
/** A body heads its way in full from this share of its speed on. */
const UNDER_WAY: f32 = 0.15;
/** A body on the march is less in the way by this share, so that a close column keeps its pace. */
const MARCHING: f32 = 0.45;

/** @inline */
function wrappedCells(x: v128, y: v128, perPixel: v128): v128 {
  const mask = i32x4.splat((1 << CROWDING_BITS) - 1);
  const column = v128.and(i32x4.trunc_sat_f32x4_s(f32x4.floor(f32x4.mul(x, perPixel))), mask);
  const row = v128.and(i32x4.trunc_sat_f32x4_s(f32x4.floor(f32x4.mul(y, perPixel))), mask);
  return v128.or(i32x4.shl(row, CROWDING_BITS), column);
}

/**
 * The cells at four points.
 * @inline
 */
export function cellsAt(table: usize, x: v128, y: v128, perPixel: v128): v128 {
  return gatherFour(table, i32x4.shl(wrappedCells(x, y, perPixel), 2));
}

/**
 * The covered shares of four cells.
 * @inline
 */
export function crowdingOf(cells: v128): v128 {
  return f32x4.mul(f32x4.convert_i32x4_s(v128.and(cells, i32x4.splat(0xffff))), f32x4.splat(1 / PARTS));
}

/**
 * The shares of four cells that head in a direction, less those that head against it.
 * @inline
 */
export function headingOf(cells: v128, x: v128, y: v128): v128 {
  const across = f32x4.convert_i32x4_s(i32x4.shr_s(i32x4.shl(cells, 8), 24));
  const down = f32x4.convert_i32x4_s(i32x4.shr_s(i32x4.add(cells, i32x4.splat(0x800000)), 24));
  return f32x4.mul(f32x4.add(f32x4.mul(across, x), f32x4.mul(down, y)), f32x4.splat(1 / HEADING_PARTS));
}

/**
 * The sums of four pairs of cells. Headings wrap around, so that no sum depends on its order.
 * @inline
 */
function sumsOf(a: v128, b: v128): v128 {
  return v128.bitselect(i16x8.add_sat_u(a, b), i16x8.add(a, b), i32x4.splat(0xffff));
}

/**
 * Four cells, each less what one row has added to it.
 * @inline
 */
export function withoutOwn(cells: v128, deposits: v128): v128 {
  return i16x8.sub(cells, deposits);
}

/**
 * What four rows add to their cells. With a `speed` above 0, a body that moves so fast covers less, and has a heading.
 * @inline
 */
function depositsOf(pool: usize, first: i32, cell: f32, speed: f32, speeds: usize): v128 {
  const at = <usize>(first << 2);
  const radii = radiiOf(pool, v128.load(addressIn(pool, PoolWord.measure) + at));
  const share = f32x4.pmin(
    f32x4.splat(1),
    f32x4.mul(f32x4.mul(radii, radii), f32x4.splat(<f32>Math.PI / (cell * cell))),
  );
  if (!(speed > 0)) return i32x4.trunc_sat_f32x4_s(f32x4.mul(share, f32x4.splat(PARTS)));
  const full = speeds ? f32x4.mul(v128.load(speeds + at), f32x4.splat(speed)) : f32x4.splat(speed);
  const vx = v128.load(addressIn(pool, PoolWord.vx) + at);
  const vy = v128.load(addressIn(pool, PoolWord.vy) + at);
  const squared = squaredLengths(vx, vy);
  const pace = f32x4.pmin(f32x4.splat(1), f32x4.div(squared, f32x4.mul(full, full)));
  const parts = f32x4.mul(share, f32x4.sub(f32x4.splat(PARTS), f32x4.mul(pace, f32x4.splat(MARCHING * PARTS))));
  const length = f32x4.pmax(f32x4.sqrt(squared), f32x4.mul(full, f32x4.splat(UNDER_WAY)));
  const scale = f32x4.div(f32x4.pmax(f32x4.mul(share, f32x4.splat(HEADING_PARTS)), f32x4.splat(1)), length);
  const across = i32x4.shl(i32x4.trunc_sat_f32x4_s(f32x4.nearest(f32x4.mul(vx, scale))), 16);
  const down = i32x4.shl(i32x4.trunc_sat_f32x4_s(f32x4.nearest(f32x4.mul(vy, scale))), 24);
  return v128.or(i32x4.trunc_sat_f32x4_s(parts), i32x4.add(across, down));
}

/**
 * A share that is 1 up to the crowding `roomy`, and falls to 0 at `full`.
 * @inline
 */
export function roomAt(crowding: v128, roomy: f32, full: f32): v128 {
  const room = f32x4.mul(f32x4.sub(f32x4.splat(full), crowding), f32x4.splat(1 / (full - roomy)));
  return f32x4.pmin(f32x4.pmax(room, f32x4.splat(0)), f32x4.splat(1));
}

/** Each thread has a table of its own, which it clears and adds to. */
export function clearCrowding(first: i32, end: i32, local: usize, tables: usize): void {
  for (let at = tables + first * CROWDING_BYTES; at < tables + end * CROWDING_BYTES; at += 16)
    v128.store(at, i32x4.splat(0));
}

/** Adds some bytes of the further tables to the first. */
export function mergeCrowding(first: i32, end: i32, local: usize, tables: usize, count: i32): void {
  for (let table = 1; table < count; table++)
    for (let at = tables + first; at < tables + end; at += 16)
      v128.store(at, sumsOf(v128.load(at), v128.load(at + table * CROWDING_BYTES)));
}

/** What each row adds is kept at `kept`, unless that is 0. The sums are whole numbers, so they do not depend on the order of the rows. */
export function measureCrowding(
  start: i32,
  end: i32,
  local: usize,
  pool: usize,
  cell: f32,
  speed: f32,
  speeds: usize,
  tables: usize,
  kept: usize,
): void {
  const table = tables + laneOf(local) * CROWDING_BYTES;
  const perPixel = f32x4.splat(1 / cell);
  // For four rows: the cell of each, and what it adds to that.
  const deposits = local + Local.own;
  for (let first = start; first < end; first += 4) {
    const at = <usize>(first << 2);
    v128.store(
      deposits,
      wrappedCells(v128.load(addressIn(pool, PoolWord.x) + at), v128.load(addressIn(pool, PoolWord.y) + at), perPixel),
    );
    v128.store(deposits, depositsOf(pool, first, cell, speed, speeds), 16);
    if (kept) v128.store(kept + at, v128.load(deposits, 16));
    for (let lane = 0, lanes = min(4, end - first); lane < lanes; lane++) {
      const place = table + (get<i32>(deposits, lane) << 2);
      const deposit = get<u32>(deposits + 16, lane);
      const sum = load<u32>(place) + deposit;
      // A share that has overflowed stays at its most, and gives its carry back.
      store<u32>(place, <u16>sum < <u16>deposit ? (sum - 0x10000) | 0xffff : sum);
    }
  }
}
