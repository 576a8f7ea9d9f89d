import { columnOf } from '../entities/named-fields.ts';
import type { Pool } from '../entities/pool.ts';
import type { Heap } from '../memory/heap.ts';
import type { Grid } from '../broadphase/grid.ts';

/** Below this many bodies, a pass is over before a helper could begin. */
const FEW_BODIES = 4096;

/** Runs the passes of kernels/separate.ts over two grids, or one. Returns how many bodies are in a pile. */
export function separate(heap: Heap, a: Grid, b: Grid, strength: number, byMass: boolean | string): number {
  const { kernels, scratch } = heap;
  const [first, second] = [a.pool, b.pool];
  const ratio = byMass === true ? first.storage.density / second.storage.density : Number(Boolean(byMass));
  const massesOf = (pool: Pool): [number, number] =>
    typeof byMass === 'string' ? columnOf(pool, 'byMass', byMass, 'number') : [0, 0];
  const anyDestroyed = first.destroyedCount + second.destroyedCount > 0;
  const pools = a === b ? [first] : [first, second];
  kernels.beginSeparation(
    scratch,
    first.storage.address,
    a.address,
    second.storage.address,
    b.address,
    ratio,
    anyDestroyed,
    ...massesOf(first),
    ...massesOf(second),
  );
  for (const pool of pools) heap.inChunks('prepareEntries', pool.count, 2048, scratch, pool !== first);
  let piled = 0;
  for (let bands; (bands = kernels.nextPass(scratch)) >= 0;) {
    const grain = first.count + second.count < FEW_BODIES ? Infinity : 1;
    for (const odd of [0, 1]) piled += heap.inChunks('separateBands', (bands + 1 - odd) >> 1, grain, scratch, odd);
  }
  for (const pool of pools) heap.inChunks('applyPushes', pool.count, 2048, scratch, pool !== first, strength / 2);
  return piled;
}
