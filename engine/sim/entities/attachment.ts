import { cos, sin } from '../rules/math.ts';
import type { Tick } from '../rules/tick.ts';
import type { Entities } from './entities.ts';
import { f32, handle, type ColumnsOf } from './fields.ts';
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

/** The longest chain that is put in place within one tick. It also ends a circle of parents. */
const MAX_DEPTH = 16;

const isAttached = (pool: Pool): pool is Pool & { columns: ColumnsOf<typeof attachment> } =>
  pool.kind.fields.parent === handle && 'orbit' in pool.kind.fields;

/** Puts each attached entity in its place, and destroys those whose parent is gone. List it after what moves the parents. */
export function followParents({ world, dt }: Pick<Tick, 'world' | 'dt'>): void {
  const pools = world.entities.pools.filter(isAttached);
  // A child takes over its parent's movement, which for a new parent must be settled first.
  for (const pool of world.entities.pools) pool.settleSpawns();
  for (const { columns, count } of pools) {
    const { offsetX, offsetY, orbit } = columns;
    for (let row = 0; row < count; row++) {
      if (orbit[row] === 0) continue;
      const across = cos(orbit[row] * dt);
      const down = sin(orbit[row] * dt);
      const x = offsetX[row];
      offsetX[row] = x * across - offsetY[row] * down;
      offsetY[row] = x * down + offsetY[row] * across;
    }
  }
  for (const pool of pools) {
    pool.beginWrite(true);
    for (let row = 0; row < pool.count; row++) follow(world.entities, pool, row, dt, MAX_DEPTH);
  }
}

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
