// Which way each row of a block heads, straight or along a flow, and how fast it would go if it were alone.
import { PoolWord } from '../../entities/layout';
import { addressIn, firstLanes, floatIn, gatherFour, squaredLengths } from '../../memory/kernels/access';
import { DriveWord, GoalWord } from '../layout';
import { goalOf, nearestPlace, rangesOf } from './aims';
import { areResting, columnAt, FRINGE, fringesOf, LEAST_LENGTH, List, read, wordAt, write } from './block';
import { acrossOf, downOf, tileOf } from './flows';

/** A chase ends at this share of its range, because it only comes ever nearer to its end. */
const IN_RANGE: f32 = 0.97;

/** Finds each row's straight way. Returns whether any goal has several places, whose way is still to be found. */
export function findWays(block: usize, drive: usize, first: i32, rows: i32): bool {
  const xs = columnAt(addressIn(drive, DriveWord.pool), PoolWord.x, first);
  const ys = columnAt(addressIn(drive, DriveWord.pool), PoolWord.y, first);
  let hasSeveral = i32x4.splat(0);
  for (let at: usize = 0; at < <usize>(rows << 2); at += 16) {
    const aimX = read(block + at, List.aimX);
    write(block + at, List.toX, f32x4.sub(aimX, v128.load(xs + at)));
    write(block + at, List.toY, f32x4.sub(read(block + at, List.aimY), v128.load(ys + at)));
    hasSeveral = v128.or(hasSeveral, f32x4.ne(aimX, aimX));
  }
  return v128.any_true(hasSeveral);
}

/** Far from all the places of its goal, a row only needs its flow, and a distance that is long enough. The rest search. */
export function choosePlaces(block: usize, drive: usize, first: i32, rows: i32): void {
  const pool = addressIn(drive, DriveWord.pool);
  const tile = tileOf(addressIn(drive, DriveWord.map));
  for (let row = 0; row < rows; row += 4) {
    const place = block + (row << 2);
    const walk = read(place, List.walk);
    const hasSeveral = f32x4.ne(read(place, List.aimX), read(place, List.aimX));
    write(place, List.toX, v128.bitselect(f32x4.add(walk, tile), read(place, List.toX), hasSeveral));
    write(place, List.toY, v128.andnot(read(place, List.toY), hasSeveral));
    const isStraight = i32x4.eq(read(place, List.code), i32x4.splat(0));
    const isClose = v128.or(isStraight, f32x4.le(walk, f32x4.pmax(fringesOf(place), tile)));
    let left = i32x4.bitmask(v128.and(v128.and(hasSeveral, isClose), firstLanes(rows - row)));
    for (; left; left &= left - 1) {
      const own = place + (ctz(left) << 2);
      const x = load<f32>(columnAt(pool, PoolWord.x, first + row + ctz(left)));
      const y = load<f32>(columnAt(pool, PoolWord.y, first + row + ctz(left)));
      const goal = goalOf(drive, load<i32>(wordAt(own, List.order)));
      const nearest = nearestPlace(goal, x, y, addressIn(drive, DriveWord.map));
      store<f32>(wordAt(own, List.toX), load<f32>(nearest) - x);
      store<f32>(wordAt(own, List.toY), load<f32>(nearest, 4) - y);
    }
  }
}

/** One that has arrived stops, and does not swing to and fro across the point. */
export function head(block: usize, drive: usize, first: i32, rows: i32): void {
  const speeds = addressIn(drive, DriveWord.speeds);
  const fullSpeed = f32x4.splat(floatIn(drive, DriveWord.speed));
  const arrival = f32x4.splat(floatIn(drive, DriveWord.arrival));
  const zero = f32x4.splat(0);
  const one = f32x4.splat(1);
  for (let row = 0; row < rows; row += 4) {
    const place = block + (row << 2);
    const toX = read(place, List.toX);
    const toY = read(place, List.toY);
    const code = read(place, List.code);
    const isStraight = i32x4.eq(code, zero);
    const distance = f32x4.pmax(f32x4.sqrt(squaredLengths(toX, toY)), read(place, List.walk));
    write(place, List.distance, distance);
    const across = acrossOf(code);
    let wayX = v128.bitselect(toX, across, isStraight);
    let wayY = v128.bitselect(toY, downOf(code, across), isStraight);
    const speed = speeds ? f32x4.mul(fullSpeed, v128.load(speeds + ((first + row) << 2))) : fullSpeed;
    const gap = f32x4.pmax(f32x4.sub(distance, f32x4.mul(rangesOf(place), f32x4.splat(IN_RANGE))), zero);
    let pace = f32x4.pmin(speed, f32x4.mul(gap, arrival));

    const rests = areResting(place);
    if (v128.any_true(rests)) {
      // Those who have arrived drift with their group, but never outwards at the rim of its ground.
      const orders = v128.and(read(place, List.order), firstLanes(rows - row));
      const goals = i32x4.mul(orders, i32x4.splat(GoalWord.length * 4));
      wayX = v128.bitselect(gatherFour(goalOf(drive, 0) + GoalWord.driftX * 4, goals), wayX, rests);
      wayY = v128.bitselect(gatherFour(goalOf(drive, 0) + GoalWord.driftY * 4, goals), wayY, rests);
      const depth = f32x4.add(distance, f32x4.mul(read(place, List.radius), f32x4.splat(FRINGE)));
      const inwards = f32x4.add(f32x4.mul(wayX, toX), f32x4.mul(wayY, toY));
      const hasRoom = v128.or(f32x4.lt(depth, read(place, List.rest)), f32x4.gt(inwards, zero));
      pace = v128.bitselect(v128.and(f32x4.mul(speed, f32x4.sqrt(squaredLengths(wayX, wayY))), hasRoom), pace, rests);
    }
    const perLength = f32x4.div(one, f32x4.pmax(f32x4.sqrt(squaredLengths(wayX, wayY)), f32x4.splat(LEAST_LENGTH)));
    write(place, List.wayX, f32x4.mul(wayX, perLength));
    write(place, List.wayY, f32x4.mul(wayY, perLength));
    write(place, List.speed, pace);
  }
}
