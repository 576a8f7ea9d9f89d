import { lookUp } from '../../config/input-error.ts';
import type { EditEvent } from '../../formats/events.ts';
import { kindIndexOf } from './pool.ts';
import type { World } from '../world.ts';

/** Carries out one of the editor's changes. One that names an entity which is gone by now does nothing. */
export function applyEdit(world: World, event: EditEvent): number {
  if (event.action === 'spawn') return world.poolNamed(event.kind).handle(world.spawners.place(event));
  const pool = world.pools[kindIndexOf(event.handle)];
  const row = pool?.rowOf(event.handle) ?? -1;
  if (row < 0) return 0;
  if (event.action === 'destroy') {
    pool.destroy(row);
    return 0;
  }
  const columns = new Map(Object.entries(pool.columns));
  for (const [name, value] of Object.entries(event.values)) lookUp('field', name, columns)[row] = value;
  if ('x' in event.values || 'y' in event.values) pool.teleport(row, pool.columns.x[row], pool.columns.y[row]);
  if (event.sprite !== undefined) pool.show(row, event.sprite);
  return event.handle;
}
