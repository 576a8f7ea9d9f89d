// Steering after Reynolds: seek with arrival, and flee, straight or along a flow field. It changes velocities, four rows at a
// time, and leaves moving to `move`. It writes only its own rows, and the tallies in its thread's own block.
import { radiiOf } from '../../collision/kernels/body';
import { writeValue } from '../../entities/kernels/values';
import { PoolWord, ValueType } from '../../entities/layout';
import { addressIn, firstLanes, floatIn, gatherFour, get, put } from '../../memory/kernels/access';
import { squaredLengths, storeTransposed } from '../../memory/kernels/access';
import { Local } from '../../memory/layout';
import { MapWord } from '../../tiles/layout';
import { AREA_PARTS, DriveWord, GoalWord, MAX_ORDERS, TallyWord, WAYS_TO_SIDE } from '../layout';
import { AIM_BYTES, aimAtTarget, CHASING, goalOf, nearestPlace, orderOf } from './aims';
import { crowdingAt, lookUp, roomAt } from './crowding';

/** The drive begins to fall at the first share of the cell ahead, and is gone at the second. Circles at rest can cover about 0.84. */
const ROOMY: f32 = 0.34;
const FULL: f32 = 0.58;
/** One that has an order or a target keeps this share of its drive, so that it gets through a group that rests, until the cell ahead is jammed. */
const SHOVE: f32 = 0.2;
const JAMMED: f32 = 0.85;
/** One that makes less than this share of its speed can't get on. */
const STUCK: f32 = 0.22;
/** It goes on round a crowd the way that it began, unless the other side is emptier by this share. */
const HABIT: f32 = 0.25;
/** A body whose radius is this share of a cell fills the cell by itself, so it takes no notice of crowding. */
const GIANT: f32 = 0.4;
/** A chase ends at this share of its range, because it only comes ever nearer to its end. */
const IN_RANGE: f32 = 0.97;
/** Those up to this many radii beyond a group's ground count as part of the group. */
const FRINGE: f32 = 5;
/** A flow field's distance counts for this share of itself, less this many cells, because it is coarse and includes costs. */
const WALK_SHARE: f32 = 0.8;
const WALK_SLACK: f32 = 1;
/** A vector is divided by at least this length, so that one of no length has no direction. */
const LEAST_LENGTH: f32 = 0.001;
/** A speed below this many pixels a second is none. */
const STILL: f32 = 1e-4;

const TALLY_BYTES = TallyWord.length * 8;
/** What the kernel keeps after the tallies, for its four rows. These are offsets in a thread's own block. */
enum Four {
  orders = Local.own + (MAX_ORDERS + 1) * TALLY_BYTES,
  aims = orders + 16,
  /** The aims again, as a vector for each of their words. */
  x = aims + AIM_BYTES * 4,
  y = x + 16,
  rest = y + 16,
  ways = rest + 16,
  /** Room for three vectors whose lanes are needed one by one. */
  spare = ways + 16,
}

export function clearTallies(local: usize): void {
  memory.fill(local + Local.own, 0, (MAX_ORDERS + 1) * TALLY_BYTES);
}

/** @inline */
function tallyOf(local: usize, order: i32): usize {
  return local + Local.own + order * TALLY_BYTES;
}

/**
 * Counts the lanes `near`, whose area and way to the goal lie in the spare vectors.
 * @inline
 */
function countNear(local: usize, near: i32, resting: i32, blocked: i32): void {
  for (; near; near &= near - 1) {
    const lane = ctz(near);
    const tally = tallyOf(local, get<i32>(local + Four.orders, lane));
    for (let word = 0; word < TallyWord.arriving; word++)
      put<i64>(tally, word, get<i64>(tally, word) + <i64>get<f32>(local + Four.spare + (word << 4), lane));
    if ((resting >> lane) & 1) continue;
    put<i64>(tally, TallyWord.arriving, get<i64>(tally, TallyWord.arriving) + 1);
    put<i64>(tally, TallyWord.blocked, get<i64>(tally, TallyWord.blocked) + ((blocked >> lane) & 1));
  }
}

/** @inline */
function readAims(local: usize, drive: usize, first: i32, lanes: i32): void {
  const aims = local + Four.aims;
  for (let lane = 0; lane < lanes; lane++) {
    const order = orderOf(drive, first + lane);
    const aim = aims + lane * AIM_BYTES;
    put<i32>(local + Four.orders, lane, order);
    put<i64>(tallyOf(local, order), TallyWord.given, 1);
    if (!addressIn(drive, DriveWord.targets) || !aimAtTarget(drive, first + lane, aim))
      v128.store(aim, v128.load(goalOf(drive, order)));
  }
  storeTransposed(local + Four.x, 16, v128.load(aims), v128.load(aims, 16), v128.load(aims, 32), v128.load(aims, 48));
}

/**
 * The line of a map's cells at four places, counted from its border, which stands for all beyond.
 * @inline
 */
function linesAt(map: usize, places: v128, size: MapWord, lines: MapWord): v128 {
  const line = f32x4.add(f32x4.floor(f32x4.mul(places, f32x4.splat(1 / floatIn(map, size)))), f32x4.splat(1));
  return i32x4.min_u(i32x4.trunc_sat_f32x4_s(line), i32x4.splat(<i32>addressIn(map, lines) + 1));
}

/** The crowding at four points, with a solid tile as a crowd that fills its cell. */
function obstructionAt(drive: usize, x: v128, y: v128): v128 {
  const map = addressIn(drive, DriveWord.map);
  const columns = i32x4.splat(<i32>addressIn(map, MapWord.columns));
  const column = i32x4.sub(linesAt(map, x, MapWord.cellWidth, MapWord.columns), i32x4.splat(1));
  const row = i32x4.sub(linesAt(map, y, MapWord.cellHeight, MapWord.rows), i32x4.splat(1));
  const isOnMap = v128.and(
    i32x4.lt_u(column, columns),
    i32x4.lt_u(row, i32x4.splat(<i32>addressIn(map, MapWord.rows))),
  );
  const cells = v128.and(i32x4.add(i32x4.mul(row, columns), column), isOnMap);
  const solids = v128.and(
    lookUp(i32x4.add(cells, i32x4.splat(<i32>addressIn(map, MapWord.solids)))),
    i32x4.splat(0xff),
  );
  const crowding = crowdingAt(
    addressIn(drive, DriveWord.crowding),
    x,
    y,
    f32x4.splat(1 / floatIn(drive, DriveWord.cell)),
  );
  return v128.bitselect(f32x4.splat(1), crowding, v128.and(i32x4.gt_s(solids, i32x4.splat(0)), isOnMap));
}

/** The share of their speed at which four rows step to their right, or below 0 to their left: to wherever there is more room. */
function sidestep(drive: usize, x: v128, y: v128, wayX: v128, wayY: v128, vx: v128, vy: v128): v128 {
  const cell = f32x4.splat(floatIn(drive, DriveWord.cell));
  const dx = f32x4.mul(wayY, cell);
  const dy = f32x4.mul(wayX, cell);
  const right = obstructionAt(drive, f32x4.sub(x, dx), f32x4.add(y, dy));
  const left = obstructionAt(drive, f32x4.add(x, dx), f32x4.sub(y, dy));
  const wentLeft = f32x4.lt(f32x4.mul(vy, wayX), f32x4.mul(vx, wayY));
  const goesLeft = f32x4.lt(f32x4.add(left, v128.bitselect(f32x4.splat(-HABIT), f32x4.splat(HABIT), wentLeft)), right);
  const room = roomAt(v128.bitselect(left, right, goesLeft), ROOMY, FULL);
  return v128.bitselect(f32x4.neg(room), room, goesLeft);
}

/**
 * What is nearly still becomes still, because arithmetic on the tiniest floats is very slow on some processors.
 * @inline
 */
function approach(value: v128, wanted: v128, share: v128): v128 {
  const next = f32x4.add(value, f32x4.mul(f32x4.sub(wanted, value), share));
  return v128.andnot(next, f32x4.lt(f32x4.abs(next), f32x4.splat(STILL)));
}

/** Turns the velocities of some rows, from a multiple of 4 on, as the words at `drive` say. */
export function steer(first: i32, end: i32, local: usize, drive: usize): void {
  const pool = addressIn(drive, DriveWord.pool);
  const map = addressIn(drive, DriveWord.map);
  const speeds = addressIn(drive, DriveWord.speeds);
  const arrived = addressIn(drive, DriveWord.arrived);
  const cell = floatIn(drive, DriveWord.cell);
  const hasOwnAims = addressIn(drive, DriveWord.orders) != 0 || addressIn(drive, DriveWord.targets) != 0;
  const tile = f32x4.splat(min(floatIn(map, MapWord.cellWidth), floatIn(map, MapWord.cellHeight)));
  const zero = f32x4.splat(0);
  const one = f32x4.splat(1);
  memory.fill(local + Four.aims, 0, AIM_BYTES * 4);
  if (!hasOwnAims) readAims(local, drive, 0, 4);
  for (let row = first; row < end; row += 4) {
    const at = <usize>(row << 2);
    const x = v128.load(addressIn(pool, PoolWord.x) + at);
    const y = v128.load(addressIn(pool, PoolWord.y) + at);
    const vx = v128.load(addressIn(pool, PoolWord.vx) + at);
    const vy = v128.load(addressIn(pool, PoolWord.vy) + at);
    const radii = radiiOf(pool, v128.load(addressIn(pool, PoolWord.measure) + at));
    if (hasOwnAims) readAims(local, drive, row, min(end - row, 4));
    const rest = v128.load(local + Four.rest);
    const fields = v128.load(local + Four.ways);

    let ways = zero;
    if (v128.any_true(fields)) {
      const stride = i32x4.splat(<i32>addressIn(map, MapWord.columns) + 2);
      const line = i32x4.mul(linesAt(map, y, MapWord.cellHeight, MapWord.rows), stride);
      const places = i32x4.shl(i32x4.add(line, linesAt(map, x, MapWord.cellWidth, MapWord.columns)), 1);
      const hasField = i32x4.ne(fields, zero);
      ways = v128.and(lookUp(v128.and(i32x4.add(fields, places), hasField)), hasField);
    }
    const code = v128.and(ways, i32x4.splat(0xff));
    const isStraight = i32x4.eq(code, zero);
    const cellsLeft = f32x4.mul(f32x4.convert_i32x4_s(i32x4.shr_u(ways, 8)), f32x4.splat(WALK_SHARE));
    const walk = f32x4.mul(f32x4.sub(cellsLeft, f32x4.splat(WALK_SLACK)), tile);
    const fringe = f32x4.add(rest, f32x4.mul(radii, f32x4.splat(FRINGE)));

    let toX = v128.load(local + Four.x);
    let toY = v128.load(local + Four.y);
    const hasSeveral = f32x4.ne(toX, toX);
    if (v128.any_true(hasSeveral)) {
      // Far from all of its places, a row only needs its way, and a distance that is long enough.
      v128.store(local + Four.aims, v128.bitselect(f32x4.add(x, f32x4.add(walk, tile)), toX, hasSeveral));
      v128.store(local + Four.aims, v128.bitselect(y, toY, hasSeveral), 16);
      const isClose = v128.or(isStraight, f32x4.le(walk, f32x4.pmax(fringe, tile)));
      let left = i32x4.bitmask(v128.and(v128.and(hasSeveral, isClose), firstLanes(end - row)));
      for (; left; left &= left - 1) {
        const own = row + ctz(left);
        const goal = goalOf(drive, get<i32>(local + Four.orders, ctz(left)));
        const place = nearestPlace(
          goal,
          get<f32>(addressIn(pool, PoolWord.x), own),
          get<f32>(addressIn(pool, PoolWord.y), own),
        );
        put<f32>(local + Four.aims, ctz(left), load<f32>(place));
        put<f32>(local + Four.aims + 16, ctz(left), load<f32>(place, 4));
      }
      toX = v128.load(local + Four.aims);
      toY = v128.load(local + Four.aims, 16);
    }
    toX = f32x4.sub(toX, x);
    toY = f32x4.sub(toY, y);
    const distance = f32x4.pmax(f32x4.sqrt(squaredLengths(toX, toY)), walk);
    const turn = f32x4.mul(
      f32x4.convert_i32x4_s(i32x4.sub(code, i32x4.splat(WAYS_TO_SIDE * 2 + 1))),
      f32x4.splat(1 / <f32>WAYS_TO_SIDE),
    );
    const across = f32x4.sub(f32x4.abs(turn), one);
    const down = f32x4.sub(one, f32x4.abs(across));
    let wayX = v128.bitselect(toX, across, isStraight);
    let wayY = v128.bitselect(toY, v128.bitselect(down, f32x4.neg(down), f32x4.lt(turn, zero)), isStraight);
    const rests = f32x4.le(f32x4.add(distance, radii), rest);
    if (v128.any_true(rests)) {
      const orders = v128.and(v128.load(local + Four.orders), firstLanes(end - row));
      const goals = i32x4.mul(orders, i32x4.splat(GoalWord.length * 4));
      wayX = v128.bitselect(gatherFour(goalOf(drive, 0) + GoalWord.driftX * 4, goals), wayX, rests);
      wayY = v128.bitselect(gatherFour(goalOf(drive, 0) + GoalWord.driftY * 4, goals), wayY, rests);
    }
    const length = f32x4.sqrt(squaredLengths(wayX, wayY));
    const perLength = f32x4.div(one, f32x4.pmax(length, f32x4.splat(LEAST_LENGTH)));
    wayX = f32x4.mul(wayX, perLength);
    wayY = f32x4.mul(wayY, perLength);

    let speed = f32x4.splat(floatIn(drive, DriveWord.speed));
    if (speeds) speed = f32x4.mul(speed, v128.load(speeds + at));
    // One that has arrived stops, and does not swing to and fro across the point.
    const range = f32x4.pmax(f32x4.sub(f32x4.splat(CHASING), rest), zero);
    const gap = f32x4.pmax(f32x4.sub(distance, f32x4.mul(range, f32x4.splat(IN_RANGE))), zero);
    const hasRoom = v128.or(
      f32x4.lt(f32x4.add(distance, f32x4.mul(radii, f32x4.splat(FRINGE))), rest),
      f32x4.gt(f32x4.add(f32x4.mul(wayX, toX), f32x4.mul(wayY, toY)), zero),
    );
    speed = v128.bitselect(
      v128.and(f32x4.mul(speed, length), hasRoom),
      f32x4.pmin(speed, f32x4.mul(gap, f32x4.splat(floatIn(drive, DriveWord.arrival)))),
      rests,
    );
    let forward = one;
    let aside = zero;
    if (cell > 0) {
      const ahead = f32x4.splat(copysign(cell, floatIn(drive, DriveWord.speed)));
      const table = addressIn(drive, DriveWord.crowding);
      const aheadX = f32x4.add(x, f32x4.mul(wayX, ahead));
      const aheadY = f32x4.add(y, f32x4.mul(wayY, ahead));
      let crowding = crowdingAt(table, aheadX, aheadY, f32x4.splat(1 / cell));
      // No flow field keeps those who drift from walls.
      const drifts = v128.and(rests, f32x4.gt(speed, zero));
      if (v128.any_true(drifts)) crowding = v128.bitselect(obstructionAt(drive, aheadX, aheadY), crowding, drifts);
      crowding = v128.andnot(crowding, f32x4.ge(radii, f32x4.splat(cell * GIANT)));
      forward = roomAt(crowding, ROOMY, FULL);
      if (hasOwnAims && v128.any_true(v128.and(f32x4.lt(forward, f32x4.splat(0.5)), f32x4.gt(speed, zero)))) {
        const staysPut = v128.and(rests, f32x4.gt(crowding, f32x4.splat(FULL)));
        const urge = v128.andnot(f32x4.pmax(f32x4.sub(one, f32x4.add(forward, forward)), zero), staysPut);
        aside = f32x4.mul(sidestep(drive, x, y, wayX, wayY, vx, vy), urge);
        const shove = f32x4.mul(roomAt(crowding, FULL, JAMMED), f32x4.splat(SHOVE));
        forward = f32x4.pmax(forward, v128.andnot(shove, rests));
      }
    }
    const wantedX = f32x4.mul(f32x4.sub(f32x4.mul(wayX, forward), f32x4.mul(wayY, aside)), speed);
    const wantedY = f32x4.mul(f32x4.add(f32x4.mul(wayY, forward), f32x4.mul(wayX, aside)), speed);
    const isInReach = f32x4.le(distance, f32x4.splat(floatIn(drive, DriveWord.reach)));
    const blend = v128.and(f32x4.splat(floatIn(drive, DriveWord.blend)), isInReach);
    v128.store(addressIn(pool, PoolWord.vx) + at, approach(vx, wantedX, blend));
    v128.store(addressIn(pool, PoolWord.vy) + at, approach(vy, wantedY, blend));
    if (!hasOwnAims) continue;

    const isGathering = v128.and(f32x4.ge(rest, zero), firstLanes(end - row));
    const near = i32x4.bitmask(v128.and(isGathering, f32x4.le(distance, fringe)));
    if (near) {
      const areas = f32x4.mul(f32x4.mul(radii, radii), f32x4.splat(<f32>AREA_PARTS));
      v128.store(local + Four.spare, areas);
      v128.store(local + Four.spare, f32x4.mul(areas, toX), 16);
      v128.store(local + Four.spare, f32x4.mul(areas, toY), 32);
      // A crowd takes its drive, and a wall its velocity.
      const pace = f32x4.add(f32x4.mul(vx, wayX), f32x4.mul(vy, wayY));
      const isSlow = f32x4.lt(pace, f32x4.mul(speed, f32x4.splat(STUCK)));
      countNear(local, near, i32x4.bitmask(rests), i32x4.bitmask(isSlow));
    }
    if (!arrived) continue;
    const there = i32x4.bitmask(
      v128.or(rests, f32x4.le(distance, v128.bitselect(range, radii, f32x4.gt(range, zero)))),
    );
    for (let lane = 0, lanes = min(end - row, 4); lane < lanes; lane++)
      writeValue(arrived, <ValueType>addressIn(drive, DriveWord.arrivedType), row + lane, (there >> lane) & 1);
  }
}
