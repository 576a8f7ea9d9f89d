// Finding a handle's entity. `pools` is a table by kind id: see `Entities.describePools`.
import { addressIn, get } from '../../memory/kernels/access';
import { KIND_BITS, PoolWord, RowFlag, SLOT_BITS } from '../layout';

/** @inline */
export function kindOf(handle: u64): i32 {
  return (<i32>(handle >> SLOT_BITS)) & ((1 << KIND_BITS) - 1);
}

/** @inline */
export function poolIn(pools: usize, handle: u64): usize {
  return addressIn(pools, kindOf(handle) * 2);
}

/**
 * The row of a handle's entity, or −1 if it is not alive.
 * @inline
 */
export function rowOf(pools: usize, handle: u64): i32 {
  const slot = (<i32>handle) & ((1 << SLOT_BITS) - 1);
  const pool = poolIn(pools, handle);
  if (handle == 0 || pool == 0 || slot >= <i32>addressIn(pool, PoolWord.rows)) return -1;
  const row = get<u32>(addressIn(pool, PoolWord.rowOfSlot), slot);
  if (row >= addressIn(pools, kindOf(handle) * 2 + 1)) return -1;
  const isSame =
    get<i32>(addressIn(pool, PoolWord.slot), row) == slot &&
    <u64>get<u32>(addressIn(pool, PoolWord.generation), slot) == handle >> (SLOT_BITS + KIND_BITS);
  return isSame && !(get<u8>(addressIn(pool, PoolWord.flags), row) & RowFlag.destroyed) ? row : -1;
}

/** @inline */
export function handleAt(pool: usize, row: i32): f64 {
  const slot = get<u32>(addressIn(pool, PoolWord.slot), row);
  const generation = <u64>get<u32>(addressIn(pool, PoolWord.generation), slot);
  return <f64>((((generation << KIND_BITS) | addressIn(pool, PoolWord.id)) << SLOT_BITS) | slot);
}
