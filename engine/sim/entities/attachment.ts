import { f32, handle, type ColumnsOf } from './fields.ts';
import type { Tick } from '../rules/game.ts';
import { cos, sin } from '../rules/math.ts';
import { kindIndexOf, type Pool } from './pool.ts';
import type { World } from '../world.ts';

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
  const pools = world.pools.filter(isAttached);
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
    for (let row = 0; row < pool.count; row++) follow(world, pool, row, dt, MAX_DEPTH);
    pool.moved();
  }
}

function follow(world: World, pool: Pool, row: number, dt: number, depth: number): void {
  if (!isAttached(pool) || pool.columns.parent[row] === 0 || depth === 0) return;
  const { parent, offsetX, offsetY, orbit } = pool.columns;
  const parents = world.pools[kindIndexOf(parent[row])];
  const at = parents?.rowOf(parent[row]) ?? -1;
  if (at >= 0) follow(world, parents, at, dt, depth - 1);
  if (at < 0 || !parents.isAlive(at)) return pool.destroy(row);
  const own = pool.storage.columns;
  const lead = parents.storage.columns;
  const turn = orbit[row] * dt;
  own.x[row] = lead.x[at] + offsetX[row];
  own.y[row] = lead.y[at] + offsetY[row];
  // It has come the way that its parent has, so it does not streak after a teleport.
  own.previousX[row] = lead.previousX[at] + offsetX[row] + offsetY[row] * turn;
  own.previousY[row] = lead.previousY[at] + offsetY[row] - offsetX[row] * turn;
}
