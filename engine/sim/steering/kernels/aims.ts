// Where each row of a block wants to go: the goal of its order, or the target that it chases.
import { poolIn, rowOf } from '../../entities/kernels/handles';
import { readValue } from '../../entities/kernels/values';
import { PoolWord, ValueType } from '../../entities/layout';
import { addressIn, firstLanes, floatIn, get, put, storeTransposed } from '../../memory/kernels/access';
import { MapWord } from '../../solids/map-layout';
import { teamAt } from '../../solids/kernels/rays';
import { BLOCK_ROWS, DriveWord, GoalWord, MAX_ORDERS } from '../layout';
import { blockIn, List, read, wordAt, write } from './block';

/** For a row that chases, `List.rest` holds this less its range. */
export const CHASING: f32 = -2;

/** @inline */
export function rangesOf(place: usize): v128 {
  return f32x4.pmax(f32x4.sub(f32x4.splat(CHASING), read(place, List.rest)), f32x4.splat(0));
}

/** @inline */
export function goalOf(drive: usize, order: i32): usize {
  return addressIn(drive, DriveWord.goals) + order * GoalWord.length * 4;
}

/** @inline */
export function rangeOf(drive: usize, row: i32): f32 {
  const ranges = addressIn(drive, DriveWord.ranges);
  const range = ranges
    ? <f32>readValue(ranges, <ValueType>addressIn(drive, DriveWord.rangeType), row)
    : floatIn(drive, DriveWord.range);
  return range > 0 ? range : 0;
}

/** @inline */
export function teamOf(drive: usize, row: i32): i32 {
  const teams = addressIn(drive, DriveWord.teams);
  return teams ? teamAt(teams, <i32>addressIn(drive, DriveWord.teamType), row) : -1;
}

/** Makes a row's target its aim, if that is alive. */
function aimAtTarget(drive: usize, row: i32, place: usize): void {
  const handle = <u64>get<f64>(addressIn(drive, DriveWord.targets), row);
  const other = rowOf(addressIn(drive, DriveWord.pools), handle);
  if (other < 0) return;
  const pool = poolIn(addressIn(drive, DriveWord.pools), handle);
  store<f32>(wordAt(place, List.aimX), get<f32>(addressIn(pool, PoolWord.x), other));
  store<f32>(wordAt(place, List.aimY), get<f32>(addressIn(pool, PoolWord.y), other));
  store<f32>(wordAt(place, List.rest), CHASING - rangeOf(drive, row));
  store<u32>(wordAt(place, List.flow), 0);
}

/** Gives every row of a block the goal of order 0. */
export function shareAim(block: usize, drive: usize): void {
  const aim = v128.load(goalOf(drive, 0));
  for (let place = block; place < block + BLOCK_ROWS * 4; place += 16) {
    write(place, List.order, i32x4.splat(0));
    storeTransposed(wordAt(place, List.aimX), BLOCK_ROWS * 4, aim, aim, aim, aim);
  }
}

export function readAims(local: usize, drive: usize, first: i32, rows: i32): void {
  const orders = addressIn(drive, DriveWord.orders);
  const type = <ValueType>addressIn(drive, DriveWord.orderType);
  const goals = goalOf(drive, 0);
  const block = blockIn(local);
  const listed = wordAt(block, List.order);
  if (type == ValueType.u8)
    for (let row = 0; row < rows; row += 4) {
      const bytes = v128.and(i32x4.extend_low_i16x8_u(v128.load8x8_u(orders + first + row)), firstLanes(rows - row));
      v128.store(listed + (row << 2), bytes);
    }
  else if (orders)
    for (let row = 0; row < ((rows + 3) & ~3); row++)
      put<i32>(listed, row, row < rows ? min<u32>(<i32>readValue(orders, type, first + row), MAX_ORDERS) : 0);
  for (let row = 0; row < rows; row += 4)
    storeTransposed(
      wordAt(block + (row << 2), List.aimX),
      BLOCK_ROWS * 4,
      v128.load(goals + get<i32>(listed, row) * GoalWord.length * 4),
      v128.load(goals + get<i32>(listed, row + 1) * GoalWord.length * 4),
      v128.load(goals + get<i32>(listed, row + 2) * GoalWord.length * 4),
      v128.load(goals + get<i32>(listed, row + 3) * GoalWord.length * 4),
    );
  const targets = addressIn(drive, DriveWord.targets);
  for (let four = 0; targets && four < rows; four += 4) {
    const handles = targets + ((first + four) << 3);
    if (!v128.any_true(v128.or(v128.load(handles), v128.load(handles, 16)))) continue;
    for (let row = four; row < min(four + 4, rows); row++) aimAtTarget(drive, first + row, block + (row << 2));
  }
}

/** With a flow, a place that is not in or beside a row's own cell counts as this many times as far, for a wall may lie between. */
const DETOUR: f32 = 1000;

/** The address of the place of a goal that is nearest to a point. Of two as near, it is the first. */
export function nearestPlace(goal: usize, x: f32, y: f32, map: usize): usize {
  const hasField = addressIn(goal, GoalWord.flow) != 0;
  const perWidth: f32 = hasField ? 1 / floatIn(map, MapWord.cellWidth) : 0;
  const perHeight: f32 = hasField ? 1 / floatIn(map, MapWord.cellHeight) : 0;
  let nearest = addressIn(goal, GoalWord.places);
  let least: f32 = Infinity;
  for (let place = nearest, end = place + (addressIn(goal, GoalWord.placeCount) << 3); place < end; place += 8) {
    const dx = load<f32>(place) - x;
    const dy = load<f32>(place, 4) - y;
    const across = abs(floor(load<f32>(place) * perWidth) - floor(x * perWidth));
    const down = abs(floor(load<f32>(place, 4) * perHeight) - floor(y * perHeight));
    const square = (dx * dx + dy * dy) * (across + down > 1 ? DETOUR * DETOUR : 1);
    if (!(square < least)) continue;
    least = square;
    nearest = place;
  }
  return nearest;
}
