// Steering after Reynolds: seek with arrival, and flee, straight or along a flow field. It changes velocities, and leaves
// moving to `move`. It writes only its own rows, and its thread's own memory.
import { PoolWord } from '../../entities/layout';
import { addressIn, floatIn } from '../../memory/kernels/access';
import { DriveWord } from '../layout';
import { readAims, shareAim } from './aims';
import { tally, writeArrivals } from './arrivals';
import { BLOCK_ROWS, blockIn, columnAt, List, read, write } from './block';
import { choosePlaces, findWays, head } from './heading';
import { takePosts } from './posts';
import { lookAhead, stepAside } from './yielding';

/** A speed below this many pixels a second is none, because arithmetic on the tiniest floats is very slow on some processors. */
const STILL: f32 = 1e-4;

/** @inline */
function approach(velocities: usize, wanted: v128, share: v128): void {
  const value = v128.load(velocities);
  const next = f32x4.add(value, f32x4.mul(f32x4.sub(wanted, value), share));
  v128.store(velocities, v128.andnot(next, f32x4.lt(f32x4.abs(next), f32x4.splat(STILL))));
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
    const share = v128.and(blend, f32x4.le(read(block + at, List.distance), reach));
    approach(vx + at, f32x4.sub(f32x4.mul(wayX, forward), f32x4.mul(wayY, aside)), share);
    approach(vy + at, f32x4.add(f32x4.mul(wayY, forward), f32x4.mul(wayX, aside)), share);
  }
}

/** Turns the velocities of some rows, from a multiple of a block on, as the words at `drive` say. */
export function steer(first: i32, end: i32, local: usize, drive: usize): void {
  const block = blockIn(local);
  const hasOwnAims = addressIn(drive, DriveWord.orders) != 0 || addressIn(drive, DriveWord.targets) != 0;
  const yields = floatIn(drive, DriveWord.cell) > 0;
  shareAim(block, drive);
  for (let place = block; place < block + BLOCK_ROWS * 4; place += 16) {
    write(place, List.forward, f32x4.splat(1));
    write(place, List.aside, f32x4.splat(0));
  }
  for (let row = first; row < end; row += BLOCK_ROWS) {
    if (<usize>(row / BLOCK_ROWS) % addressIn(drive, DriveWord.turns) != addressIn(drive, DriveWord.turn)) continue;
    const rows = min(end - row, BLOCK_ROWS);
    if (hasOwnAims) readAims(local, drive, row, rows);
    if (findWays(local, block, drive, row, rows)) choosePlaces(block, drive, row, rows);
    if (addressIn(drive, DriveWord.postX)) takePosts(local, block, drive, row, rows);
    head(block, drive, row, rows);
    if (yields) lookAhead(block, drive, row, rows);
    if (yields && hasOwnAims) stepAside(block, drive, row, rows);
    if (hasOwnAims) tally(local, drive, row, rows);
    if (addressIn(drive, DriveWord.arrived)) writeArrivals(block, drive, row, rows);
    turnVelocities(block, drive, row, rows);
  }
}
