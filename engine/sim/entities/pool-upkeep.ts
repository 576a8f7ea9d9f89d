// What happens to a pool as a tick begins and ends, while none of the game's systems runs.
import { LIGHT_ROWS } from '../memory/heap.ts';
import { rowLimitOf, rowsToLayOut } from './capacity.ts';
import type { Pool } from './pool.ts';

/** Notes where each row stands, as the start of this tick's movement. */
export function beginTick(pool: Pool, worldRuns: boolean): void {
  if (pool.still) pool.still.beginTick(worldRuns);
  else pool.setting.heap.inChunks('beginTick', pool.count, LIGHT_ROWS, pool.storage.address, worldRuns);
  const { heights, columns } = pool.storage;
  if (heights && !pool.still) columns['previous height'].set(heights.subarray(0, pool.count));
  pool.firstSpawned = pool.count;
  pool.mayBeWritten = false;
  pool.watchWrites();
}

/** Runs the destroy hook for rows that have not had it. Returns whether there were any. */
export function runDestroyHooks(pool: Pool): boolean {
  if (!pool.onDestroy || pool.destroyHooksRun === pool.destroyedCount) return false;
  while (pool.destroyHooksRun < pool.destroyedCount) pool.onDestroy(pool.storage.destroyed[pool.destroyHooksRun++]);
  return true;
}

export function removeDestroyed(pool: Pool): void {
  pool.settleSpawns();
  if (pool.still) pool.still.followRemoval(() => removeRows(pool));
  else removeRows(pool);
  pool.firstSpawned = pool.count;
}

function removeRows(pool: Pool): void {
  if (pool.destroyedCount === 0) return;
  pool.storage.removeRows(pool.setting.heap, pool.count, pool.destroyedCount);
  pool.count -= pool.destroyedCount;
  pool.destroyedCount = pool.destroyHooksRun = 0;
  pool.rowsMoved();
  pool.compounds?.followRows();
}

/** Sets the room for the next tick. It may lay the heap out again. */
export function makeRoom(pool: Pool, least = 0): void {
  const { storage, declaredCapacity } = pool;
  pool.rowLimit = Math.max(rowLimitOf(declaredCapacity, pool.count), least);
  const needed = Math.max(pool.rowLimit, pool.slotsUsed);
  if (needed <= storage.rows) return;
  storage.rows = rowsToLayOut(declaredCapacity, needed);
  pool.setting.heap.layOut();
}

/** Its world has ended, so entity objects that were kept from it find nothing. */
export function retire(pool: Pool): void {
  pool.count = pool.slotsUsed = 0;
  pool.rowsMoved();
}

export function latestGeneration({ storage, slotsUsed }: Pool): number {
  return storage.generation.subarray(0, slotsUsed).reduce((latest, each) => Math.max(latest, each), 0);
}
