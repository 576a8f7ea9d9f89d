import type { Entities } from './entities.ts';
import { f32 } from '../basics/number-types.ts';
import { handle, type ColumnsOf } from './fields.ts';
import { MAX_CHAIN, POOL_TABLE_BYTES } from './layout.ts';
import type { Pool } from './pool.ts';

/** The fields of a kind whose entities can follow another: `fields: { ...attachment }`. */
export const attachment = {
  /** The entity that it follows. With 0 it is free. */
  parent: handle,
  /** Its place, from its parent's. */
  offsetX: f32,
  offsetY: f32,
  /** Radians a second at which that place goes round the parent. */
  orbit: f32,
};

const isAttached = (pool: Pool): pool is Pool & { columns: ColumnsOf<typeof attachment> } => pool.storage.isAttachable;

/** @internal */
export function placeAttached(entities: Entities, dt: number): void {
  const pools = entities.pools.filter(isAttached);
  // A child takes over its parent's movement, which for a new parent must be settled first.
  for (const pool of entities.pools) pool.settleSpawns();
  const { heap } = entities.setting;
  for (const pool of pools) {
    pool.beginWrite(true);
    heap.inChunks('turnOffsets', pool.count, 512, pool.storage.address, dt);
  }
  for (const pool of pools) {
    const table = entities.describePools(heap.scratch);
    const marks = table + POOL_TABLE_BYTES;
    if (heap.inChunks('placeChildren', pool.count, 512, marks, table, pool.storage.address, dt) > 0)
      heap.eachMarked(marks, pool.count, (row) => follow(entities, pool, row, dt, MAX_CHAIN));
  }
}

/** For a row whose chain is broken, which destroys, or too long, where the order of rows counts. */
function follow(entities: Entities, pool: Pool, row: number, dt: number, depth: number): void {
  if (!isAttached(pool) || pool.columns.parent[row] === 0 || depth === 0) return;
  const { parent, offsetX, offsetY, orbit } = pool.columns;
  const found = entities.find(parent[row]);
  if (found) follow(entities, found.pool, found.row, dt, depth - 1);
  if (!found?.pool.isAlive(found.row)) return pool.destroy(row);
  const { pool: parents, row: at } = found;
  const own = pool.storage.columns;
  const lead = parents.storage.columns;
  const turn = orbit[row] * dt;
  own.x[row] = lead.x[at] + offsetX[row];
  own.y[row] = lead.y[at] + offsetY[row];
  // It has come the way that its parent has, so it does not streak after a teleport.
  own.previousX[row] = lead.previousX[at] + offsetX[row] + offsetY[row] * turn;
  own.previousY[row] = lead.previousY[at] + offsetY[row] - offsetX[row] * turn;
}
