// Steering after Reynolds: seek with arrival, and flee, straight or along a way. It changes velocities, and leaves moving to
// `move`. It writes only its own rows, and its thread's own memory.
import { PoolWord } from '../../entities/layout';
import { addressIn, floatIn, get, put } from '../../memory/kernels/access';
import { BLOCK_ROWS, DriveWord } from '../layout';
import { readAims, shareAim } from './aims';
import { tally, writeArrivals } from './arrivals';
import { blockIn, columnAt, List, read, write } from './block';
import { choose, hasTurn } from './choosing';
import { findKeys, keepKeys, readNodes, readTiles } from './flows';
import { choosePlaces, findWays, head } from './heading';
import { takeLegs } from './legs';
import { pass } from './passing';
import { takePosts } from './posts';
import { freeWedged } from './wedges';
import { lookAhead } from './yielding';

/** A speed below this many pixels a second is none, because arithmetic on the tiniest floats is very slow on some processors. */
const STILL: f32 = 1e-4;

/** @inline */
function approach(velocities: usize, wanted: v128, share: v128, isSteered: v128): void {
  const value = v128.load(velocities);
  const next = f32x4.add(value, f32x4.mul(f32x4.sub(wanted, value), share));
  v128.store(
    velocities,
    v128.bitselect(v128.andnot(next, f32x4.lt(f32x4.abs(next), f32x4.splat(STILL))), value, isSteered),
  );
}

function turnVelocities(block: usize, drive: usize, first: i32, rows: i32): void {
  const vx = columnAt(addressIn(drive, DriveWord.pool), PoolWord.vx, first);
  const vy = columnAt(addressIn(drive, DriveWord.pool), PoolWord.vy, first);
  const reach = f32x4.splat(floatIn(drive, DriveWord.reach));
  const blend = f32x4.splat(floatIn(drive, DriveWord.blend));
  for (let at: usize = 0; at < <usize>(rows << 2); at += 16) {
    const wayX = read(block + at, List.wayX);
    const wayY = read(block + at, List.wayY);
    const forward = f32x4.mul(read(block + at, List.forward), read(block + at, List.speed));
    const aside = f32x4.mul(read(block + at, List.aside), read(block + at, List.speed));
    const isSteered = v128.and(read(block + at, List.isChosen), f32x4.le(read(block + at, List.distance), reach));
    approach(vx + at, f32x4.sub(f32x4.mul(wayX, forward), f32x4.mul(wayY, aside)), blend, isSteered);
    approach(vy + at, f32x4.add(f32x4.mul(wayY, forward), f32x4.mul(wayX, aside)), blend, isSteered);
  }
}

/** Finds where each row of a block wants to go. Returns false if it has to wait for a flow tile. */
function aim(local: usize, block: usize, drive: usize, first: i32, rows: i32): bool {
  for (let place = block; place < block + (rows << 2); place += 16) {
    write(place, List.code, i32x4.splat(0));
    write(place, List.walk, f32x4.splat(0));
    write(place, List.isCutOff, i32x4.splat(0));
    write(place, List.forward, f32x4.splat(1));
    write(place, List.aside, f32x4.splat(0));
  }
  if (addressIn(drive, DriveWord.orders) || addressIn(drive, DriveWord.targets)) readAims(local, drive, first, rows);
  else shareAim(block, drive);
  if (addressIn(drive, DriveWord.marks)) takeLegs(block, drive, first, rows);
  if (findKeys(block, drive, first, rows)) {
    if (!readTiles(block, drive, rows)) return false;
    readNodes(local, block, drive, first, rows);
  }
  if (findWays(block, drive, first, rows)) choosePlaces(block, drive, first, rows);
  if (addressIn(drive, DriveWord.postX)) takePosts(block, drive, first, rows);
  return true;
}

/** Turns the velocities of some rows, from a multiple of a block on, as the words at `drive` say. Returns how many blocks wait. */
export function steer(first: i32, end: i32, local: usize, drive: usize): i32 {
  const block = blockIn(local);
  const waiting = addressIn(drive, DriveWord.waiting);
  const yields = floatIn(drive, DriveWord.cell) > 0;
  let waits = 0;
  shareAim(block, drive);
  for (let row = first; row < end; row += BLOCK_ROWS) {
    const rows = min(end - row, BLOCK_ROWS);
    if (addressIn(drive, DriveWord.isRetry) && get<u8>(waiting, row / BLOCK_ROWS) != 2) {
      waits += get<u8>(waiting, row / BLOCK_ROWS);
      continue;
    }
    put<u8>(waiting, row / BLOCK_ROWS, 0);
    if (!hasTurn(drive, row) || !choose(block, drive, row, rows)) continue;
    if (!aim(local, block, drive, row, rows)) {
      keepKeys(block, drive, row);
      put<u8>(waiting, row / BLOCK_ROWS, 1);
      waits++;
      continue;
    }
    head(block, drive, row, rows);
    if (yields) lookAhead(block, drive, row, rows);
    if (yields && addressIn(drive, DriveWord.passes)) pass(block, drive, row, rows);
    if (yields && addressIn(drive, DriveWord.tiles)) freeWedged(block, drive, row, rows);
    if (addressIn(drive, DriveWord.orders)) tally(local, drive, row, rows);
    if (addressIn(drive, DriveWord.arrived) || addressIn(drive, DriveWord.status))
      writeArrivals(block, drive, row, rows);
    turnVelocities(block, drive, row, rows);
  }
  return waits;
}
