// Who has arrived: for the game's own field, and for the tallies by which each group's ground grows.
import { writeValue } from '../../entities/kernels/values';
import { ValueType } from '../../entities/layout';
import { addressIn, gatherFour, localOf, put } from '../../memory/kernels/access';
import { Local } from '../../memory/layout';
import { AREA_PARTS, DriveWord, GoalWord, Status, TallyWord } from '../layout';
import { goalOf, rangesOf } from './aims';
import {
  areResting,
  blockIn,
  FRINGE,
  fringesOf,
  List,
  paceOf,
  read,
  TALLIES_BYTES,
  TALLY_BYTES,
  wordAt,
} from './block';

/** One that makes less than this share of its speed can't get on: a crowd takes its drive, and a wall its velocity. */
const STUCK: f32 = 0.22;

/** Even a point has arrived within this many pixels. */
const LEAST_RADIUS: f32 = 0.25;

export function clearTallies(lanes: i32): void {
  for (let lane = 0; lane < lanes; lane++) memory.fill(localOf(lane) + Local.own, 0, TALLIES_BYTES);
}

/** Adds the other threads' tallies to the first's. No count carries into its neighbour. */
export function mergeTallies(lanes: i32): void {
  for (let lane = 1; lane < lanes; lane++)
    for (let at = Local.own; at < Local.own + TALLIES_BYTES; at += 16)
      v128.store(localOf(0) + at, i64x2.add(v128.load(localOf(0) + at), v128.load(localOf(lane) + at)));
}

/** @inline */
function addToTally(local: usize, order: i32, word: TallyWord, amount: i64): void {
  const at = local + Local.own + order * TALLY_BYTES + word * 4;
  if (word < TallyWord.around) store<i64>(at, load<i64>(at) + amount);
  else store<i32>(at, load<i32>(at) + <i32>amount);
}

/** Which of four rows are as near as the fringe of another group's ground, where that covers their goal. */
function areBehindOthers(drive: usize, place: usize, isGathering: v128): i32 {
  const goals = i32x4.mul(v128.and(read(place, List.order), isGathering), i32x4.splat(GoalWord.length * 4));
  const taken = gatherFour(goalOf(drive, 0) + GoalWord.taken * 4, goals);
  const reach = f32x4.add(taken, f32x4.mul(read(place, List.radius), f32x4.splat(FRINGE)));
  return i32x4.bitmask(v128.and(isGathering, f32x4.le(read(place, List.distance), reach)));
}

export function tally(local: usize, drive: usize, first: i32, rows: i32): void {
  const pool = addressIn(drive, DriveWord.pool);
  for (let row = 0; row < rows; row += 4) {
    const place = blockIn(local) + (row << 2);
    const isGathering = v128.and(f32x4.ge(read(place, List.rest), f32x4.splat(0)), read(place, List.isChosen));
    const near = i32x4.bitmask(v128.and(isGathering, f32x4.le(read(place, List.distance), fringesOf(place))));
    let around = addressIn(drive, DriveWord.isAnyTaken) ? near | areBehindOthers(drive, place, isGathering) : near;
    if (!around) continue;
    const pace = paceOf(place, pool, first + row);
    const arriving = ~i32x4.bitmask(areResting(place));
    const blocked = arriving & i32x4.bitmask(f32x4.lt(pace, f32x4.mul(read(place, List.speed), f32x4.splat(STUCK))));
    const waiting = arriving & i32x4.bitmask(f32x4.gt(read(place, List.speed), f32x4.splat(0)));
    for (; around; around &= around - 1) {
      const lane = ctz(around);
      const own = place + (lane << 2);
      const order = load<i32>(wordAt(own, List.order));
      addToTally(local, order, TallyWord.around, 1);
      addToTally(local, order, TallyWord.waiting, (waiting >> lane) & 1);
      addToTally(local, order, TallyWord.walk, <i64>(load<f32>(wordAt(own, List.distance)) * <f32>AREA_PARTS));
      if (!((near >> lane) & 1)) continue;
      const radius = load<f32>(wordAt(own, List.radius));
      const area = radius * radius * <f32>AREA_PARTS;
      addToTally(local, order, TallyWord.area, <i64>area);
      addToTally(local, order, TallyWord.x, <i64>(area * load<f32>(wordAt(own, List.toX))));
      addToTally(local, order, TallyWord.y, <i64>(area * load<f32>(wordAt(own, List.toY))));
      addToTally(local, order, TallyWord.arriving, (arriving >> lane) & 1);
      addToTally(local, order, TallyWord.blocked, (blocked >> lane) & 1);
    }
  }
}

export function writeArrivals(block: usize, drive: usize, first: i32, rows: i32): void {
  const column = addressIn(drive, DriveWord.arrived);
  const type = <ValueType>addressIn(drive, DriveWord.arrivedType);
  const statuses = addressIn(drive, DriveWord.status);
  for (let row = 0; row < rows; row += 4) {
    const place = block + (row << 2);
    const radius = f32x4.pmax(read(place, List.radius), f32x4.splat(LEAST_RADIUS));
    const range = v128.bitselect(rangesOf(place), radius, f32x4.gt(rangesOf(place), f32x4.splat(0)));
    const there = i32x4.bitmask(v128.or(areResting(place), f32x4.le(read(place, List.distance), range)));
    const cutOff = i32x4.bitmask(read(place, List.isCutOff));
    for (let left = i32x4.bitmask(read(place, List.isChosen)); left; left &= left - 1) {
      const lane = ctz(left);
      const status = (cutOff >> lane) & 1 ? Status.noWay : (there >> lane) & 1 ? Status.arrived : Status.moving;
      if (column) writeValue(column, type, first + row + lane, i32(status == Status.arrived));
      if (statuses) put<u8>(statuses, first + row + lane, <u8>status);
    }
  }
}
