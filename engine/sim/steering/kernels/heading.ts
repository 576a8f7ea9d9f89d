// Which way each row of a block heads, straight or along a flow field, and how fast it would go if it were alone.
import { radiiOf } from '../../broadphase/kernels/body';
import { PoolWord } from '../../entities/layout';
import { addressIn, firstLanes, floatIn, gatherFour, get, squaredLengths } from '../../memory/kernels/access';
import { castAtSolids } from '../../solids/kernels/rays';
import { MapWord } from '../../solids/map-layout';
import { DriveWord, GoalWord, Heading, WAYS_TO_SIDE } from '../layout';
import { goalOf, nearestPlace, rangesOf } from './aims';
import { areResting, columnAt, FRINGE, fringesOf, List, read, wordAt, write } from './block';
import { lookUp } from './crowding';

/** A chase ends at this share of its range, because it only comes ever nearer to its end. */
const IN_RANGE: f32 = 0.97;
/** A flow field's distance counts for this share of itself, less this many cells, because it is coarse. */
export const WALK_SHARE: f32 = 0.8;
export const WALK_SLACK: f32 = 1;
/** A vector is divided by at least this length, so that one of no length has no direction. */
const LEAST_LENGTH: f32 = 0.001;

/**
 * The line of a map's cells at four places, counted from its border, which stands for all beyond.
 * @inline
 */
function linesAt(places: v128, perPixel: v128, lines: v128): v128 {
  const line = f32x4.add(f32x4.floor(f32x4.mul(places, perPixel)), f32x4.splat(1));
  return i32x4.min_u(i32x4.trunc_sat_f32x4_s(line), i32x4.add(lines, i32x4.splat(1)));
}

/** @inline */
export function tileOf(map: usize): v128 {
  return f32x4.splat(min(floatIn(map, MapWord.cellWidth), floatIn(map, MapWord.cellHeight)));
}

/** The way from the open part of a closed cell: to the nearest open cell around it that no solid hides. Elsewhere it is 0. */
function wayOutOfCell(local: usize, map: usize, field: usize, x: f32, y: f32): u32 {
  const width = floatIn(map, MapWord.cellWidth);
  const height = floatIn(map, MapWord.cellHeight);
  const column = floor(x / width);
  const row = floor(y / height);
  const columns = <i32>addressIn(map, MapWord.columns);
  if (!(min(column, row) >= 0 && column < <f32>columns && row < <f32>addressIn(map, MapWord.rows))) return 0;
  if (get<u8>(addressIn(map, MapWord.closed), <i32>row * columns + <i32>column) == 0) return 0;
  let way: u32 = 0;
  let least: f32 = Infinity;
  // Ways go round a diamond, clockwise from the right, so each neighbour is half a side further on.
  for (let turn = 0; turn < 8; turn++) {
    const across = turn < 2 || turn == 7 ? 1 : turn == 2 || turn == 6 ? 0 : -1;
    const down = (turn & 3) == 0 ? 0 : turn < 4 ? 1 : -1;
    const beyond = <u32>get<u16>(field, (<i32>row + 1 + down) * (columns + 2) + <i32>column + 1 + across);
    const dx = (column + <f32>across + 0.5) * width - x;
    const dy = (row + <f32>down + 0.5) * height - y;
    if ((beyond & 0xff) == 0 || dx * dx + dy * dy >= least) continue;
    if (castAtSolids(local, addressIn(map, MapWord.lattices), x, y, dx, dy) <= 1) continue;
    least = dx * dx + dy * dy;
    way = (beyond & 0xff00) | (Heading.right + (turn * WAYS_TO_SIDE) / 2);
  }
  return way;
}

/** Reads each row's flow field, and its straight way. Returns whether any goal has several places, whose way is still to be found. */
export function findWays(local: usize, block: usize, drive: usize, first: i32, rows: i32): bool {
  const pool = addressIn(drive, DriveWord.pool);
  const map = addressIn(drive, DriveWord.map);
  const xs = columnAt(pool, PoolWord.x, first);
  const ys = columnAt(pool, PoolWord.y, first);
  const measures = columnAt(pool, PoolWord.measure, first);
  const perWidth = f32x4.splat(1 / floatIn(map, MapWord.cellWidth));
  const perHeight = f32x4.splat(1 / floatIn(map, MapWord.cellHeight));
  const columns = i32x4.splat(<i32>addressIn(map, MapWord.columns));
  const lines = i32x4.splat(<i32>addressIn(map, MapWord.rows));
  const tile = tileOf(map);
  const zero = i32x4.splat(0);
  let hasSeveral = zero;
  for (let at: usize = 0; at < <usize>(rows << 2); at += 16) {
    const place = block + at;
    const x = v128.load(xs + at);
    const y = v128.load(ys + at);
    const fields = read(place, List.field);
    let ways = zero;
    if (v128.any_true(fields)) {
      const line = i32x4.mul(linesAt(y, perHeight, lines), i32x4.add(columns, i32x4.splat(2)));
      const cells = i32x4.shl(i32x4.add(line, linesAt(x, perWidth, columns)), 1);
      const hasNone = i32x4.eq(fields, zero);
      ways = v128.andnot(lookUp(v128.andnot(i32x4.add(fields, cells), hasNone)), hasNone);
      let lost = i32x4.bitmask(v128.andnot(i32x4.eq(ways, zero), hasNone));
      if (lost) {
        write(place, List.code, ways);
        for (; lost; lost &= lost - 1) {
          const own = at + (ctz(lost) << 2);
          const field = load<u32>(wordAt(block + own, List.field));
          store<u32>(
            wordAt(block + own, List.code),
            wayOutOfCell(local, map, field, load<f32>(xs + own), load<f32>(ys + own)),
          );
        }
        ways = read(place, List.code);
      }
    }
    const cellsLeft = f32x4.mul(f32x4.convert_i32x4_s(i32x4.shr_u(ways, 8)), f32x4.splat(WALK_SHARE));
    const aimX = read(place, List.aimX);
    write(place, List.code, v128.and(ways, i32x4.splat(0xff)));
    write(place, List.walk, f32x4.mul(f32x4.sub(cellsLeft, f32x4.splat(WALK_SLACK)), tile));
    write(place, List.toX, f32x4.sub(aimX, x));
    write(place, List.toY, f32x4.sub(read(place, List.aimY), y));
    write(place, List.radius, radiiOf(pool, v128.load(measures + at)));
    hasSeveral = v128.or(hasSeveral, f32x4.ne(aimX, aimX));
  }
  return v128.any_true(hasSeveral);
}

/** Far from all the places of its goal, a row only needs its flow field, and a distance that is long enough. The rest search. */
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
    const turn = f32x4.mul(
      f32x4.convert_i32x4_s(i32x4.sub(code, i32x4.splat(WAYS_TO_SIDE * 2 + 1))),
      f32x4.splat(1 / <f32>WAYS_TO_SIDE),
    );
    const across = f32x4.sub(f32x4.abs(turn), one);
    const down = f32x4.sub(one, f32x4.abs(across));
    let wayX = v128.bitselect(toX, across, isStraight);
    let wayY = v128.bitselect(toY, v128.bitselect(down, f32x4.neg(down), f32x4.lt(turn, zero)), isStraight);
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
