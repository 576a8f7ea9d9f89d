// Where each of four rows wants to go: the goal of its order, or the target that it chases.
import { isDestroyed } from '../../collision/kernels/side';
import { readValue } from '../../entities/kernels/values';
import { KIND_BITS, PoolWord, SLOT_BITS, ValueType } from '../../entities/layout';
import { addressIn, floatIn, get, put } from '../../memory/kernels/access';
import { DriveWord, GoalWord, MAX_ORDERS } from '../layout';

/** An aim is the first four words of a goal. That of a chase has −2 less its range as its rest. */
export const AIM_BYTES = 16;
export const CHASING: f32 = -2;

/** @inline */
export function orderOf(drive: usize, row: i32): i32 {
  const orders = addressIn(drive, DriveWord.orders);
  const type = <ValueType>addressIn(drive, DriveWord.orderType);
  if (type == ValueType.u8) return get<u8>(orders, row);
  return orders ? <i32>min<u32>(<i32>readValue(orders, type, row), MAX_ORDERS) : 0;
}

/** @inline */
export function goalOf(drive: usize, order: i32): usize {
  return addressIn(drive, DriveWord.goals) + order * GoalWord.length * 4;
}

/** Makes a row's target its aim, if that is alive, and returns whether it is. */
export function aimAtTarget(drive: usize, row: i32, aim: usize): bool {
  const handle = <u64>get<f64>(addressIn(drive, DriveWord.targets), row);
  const slot = (<i32>handle) & ((1 << SLOT_BITS) - 1);
  const kind = (<i32>(handle >> SLOT_BITS)) & ((1 << KIND_BITS) - 1);
  const pool = addressIn(addressIn(drive, DriveWord.pools), kind * 2);
  if (handle == 0 || pool == 0 || slot >= <i32>addressIn(pool, PoolWord.rows)) return false;
  const other = get<u32>(addressIn(pool, PoolWord.rowOfSlot), slot);
  if (other >= addressIn(addressIn(drive, DriveWord.pools), kind * 2 + 1)) return false;
  const isSame =
    get<i32>(addressIn(pool, PoolWord.slot), other) == slot &&
    <u64>get<u32>(addressIn(pool, PoolWord.generation), slot) == handle >> (SLOT_BITS + KIND_BITS);
  if (!isSame || isDestroyed(pool, other)) return false;
  const ranges = addressIn(drive, DriveWord.ranges);
  const range = ranges
    ? <f32>readValue(ranges, <ValueType>addressIn(drive, DriveWord.rangeType), row)
    : floatIn(drive, DriveWord.range);
  put<f32>(aim, GoalWord.x, get<f32>(addressIn(pool, PoolWord.x), other));
  put<f32>(aim, GoalWord.y, get<f32>(addressIn(pool, PoolWord.y), other));
  put<f32>(aim, GoalWord.rest, CHASING - (range > 0 ? range : 0));
  put<u32>(aim, GoalWord.ways, 0);
  return true;
}

/** The address of the place of a goal that is nearest to a point. Of two as near, it is the first. */
export function nearestPlace(goal: usize, x: f32, y: f32): usize {
  let nearest = addressIn(goal, GoalWord.places);
  let least: f32 = Infinity;
  for (let place = nearest, end = place + (addressIn(goal, GoalWord.placeCount) << 3); place < end; place += 8) {
    const dx = load<f32>(place) - x;
    const dy = load<f32>(place, 4) - y;
    if (!(dx * dx + dy * dy < least)) continue;
    least = dx * dx + dy * dy;
    nearest = place;
  }
  return nearest;
}
