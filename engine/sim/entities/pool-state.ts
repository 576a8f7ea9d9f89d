// A pool's state, for a checkpoint and for a helper thread.
import { LIGHT_ROWS } from '../memory/heap.ts';
import type { Column } from '../basics/number-types.ts';
import { makeRoom } from './pool-upkeep.ts';
import type { Pool } from './pool.ts';

export interface PoolCheckpoint {
  /** A pool that grows has no capacity. */
  capacity?: number;
  count: number;
  refused: number;
  columns: Record<string, Column>;
  /** Its fields that are arrays. Those that are data lie with the variables. */
  arrays?: Record<string, Column>;
  slot: Int32Array;
  generation: Int32Array;
}

export function checkpointPool({
  storage,
  count,
  slotsUsed,
  refused,
  declaredCapacity,
  compounds,
  setting: { heap },
}: Pool): PoolCheckpoint {
  const columns = Object.entries(storage.columns).map(([name, column]) => [name, heap.copyOf(column, count)]);
  return {
    capacity: declaredCapacity,
    count,
    refused,
    columns: Object.fromEntries(columns),
    arrays: compounds?.checkpoint(heap),
    slot: heap.copyOf(storage.slot, slotsUsed),
    generation: heap.copyOf(storage.generation, slotsUsed),
  };
}

/** A field that the checkpoint lacks takes its default. */
export function restorePool(
  pool: Pool,
  { capacity, count, refused, columns, arrays, slot, generation }: PoolCheckpoint,
): void {
  const { storage } = pool;
  pool.declaredCapacity = capacity;
  pool.count = pool.firstSpawned = count;
  pool.refused = refused;
  pool.slotsUsed = slot.length;
  pool.destroyedCount = pool.destroyHooksRun = 0;
  makeRoom(pool);
  for (const [name, column] of Object.entries(storage.columns)) {
    if (Object.hasOwn(columns, name)) column.set(columns[name]);
    else column.fill(storage.template.get(name)![0], 0, count);
  }
  storage.slot.set(slot);
  storage.generation.set(generation);
  pool.compounds?.restore(arrays);
  pool.setting.heap.inChunks('indexRows', count, LIGHT_ROWS, storage.address);
  pool.rowsMoved();
}

/** What a helper thread can't read from the heap. */
export function rowCountsOf(pool: Pool) {
  return [pool.count, pool.destroyedCount, pool.slotsUsed, pool.refused, pool.rowLimit, pool.declaredCapacity] as const;
}

export function followRowCounts(pool: Pool, counts: ReturnType<typeof rowCountsOf>): void {
  [pool.count, pool.destroyedCount, pool.slotsUsed, pool.refused, pool.rowLimit, pool.declaredCapacity] = counts;
  pool.rowsMoved();
}
