// A density grid: the share of each cell that bodies cover. It lets a crowd stop pressing where it is already full.
import { radiiOf } from '../../broadphase/kernels/body';
import { PoolWord } from '../../entities/layout';
import { addressIn, get, laneOf, put, squaredLengths } from '../../memory/kernels/access';
import { Local } from '../../memory/layout';
import { CROWDING_BITS, CROWDING_BYTES } from '../layout';

/** A cell's crowding is the share of it that bodies cover, in this many parts. */
const PARTS: f32 = 1024;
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
 * The 16-bit values at four addresses.
 * @inline
 */
export function lookUp(addresses: v128): v128 {
  return i32x4(
    load<u16>(i32x4.extract_lane(addresses, 0)),
    load<u16>(i32x4.extract_lane(addresses, 1)),
    load<u16>(i32x4.extract_lane(addresses, 2)),
    load<u16>(i32x4.extract_lane(addresses, 3)),
  );
}

/**
 * The covered shares of the cells at four points.
 * @inline
 */
export function crowdingAt(table: usize, x: v128, y: v128, perPixel: v128): v128 {
  const parts = lookUp(i32x4.add(i32x4.shl(wrappedCells(x, y, perPixel), 1), i32x4.splat(<i32>table)));
  return f32x4.mul(f32x4.convert_i32x4_s(parts), f32x4.splat(1 / PARTS));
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
      v128.store(at, i16x8.add_sat_u(v128.load(at), v128.load(at + table * CROWDING_BYTES)));
}

/** With a `speed` above 0, a body that moves so fast counts for less. The sums are whole numbers, so they do not depend on the order of the rows. */
export function measureCrowding(
  start: i32,
  end: i32,
  local: usize,
  pool: usize,
  cell: f32,
  speed: f32,
  speeds: usize,
  tables: usize,
): void {
  const table = tables + laneOf(local) * CROWDING_BYTES;
  const perPixel = f32x4.splat(1 / cell);
  const perSquare = f32x4.splat((<f32>Math.PI * PARTS) / (cell * cell));
  // For four rows: the cell of each, and the parts of it that its body covers.
  const deposits = local + Local.own;
  for (let first = start; first < end; first += 4) {
    const at = <usize>(first << 2);
    const radii = radiiOf(pool, v128.load(addressIn(pool, PoolWord.measure) + at));
    let parts = f32x4.mul(f32x4.mul(radii, radii), perSquare);
    if (speed > 0) {
      const full = speeds ? f32x4.mul(v128.load(speeds + at), f32x4.splat(speed)) : f32x4.splat(speed);
      const squared = squaredLengths(
        v128.load(addressIn(pool, PoolWord.vx) + at),
        v128.load(addressIn(pool, PoolWord.vy) + at),
      );
      const pace = f32x4.pmin(f32x4.splat(1), f32x4.div(squared, f32x4.mul(full, full)));
      parts = f32x4.mul(parts, f32x4.sub(f32x4.splat(1), f32x4.mul(pace, f32x4.splat(MARCHING))));
    }
    v128.store(
      deposits,
      wrappedCells(v128.load(addressIn(pool, PoolWord.x) + at), v128.load(addressIn(pool, PoolWord.y) + at), perPixel),
    );
    v128.store(deposits, i32x4.trunc_sat_f32x4_s(f32x4.pmin(parts, f32x4.splat(PARTS))), 16);
    for (let lane = 0, lanes = min(4, end - first); lane < lanes; lane++) {
      const place = get<i32>(deposits, lane);
      put<u16>(table, place, <u16>min<u32>(<u32>get<u16>(table, place) + get<u32>(deposits + 16, lane), 0xffff));
    }
  }
}
