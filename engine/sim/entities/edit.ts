import { lookUp } from '../../config/input-error.ts';
import type { EditEvent } from '../../formats/events.ts';
import type { Entities } from './entities.ts';
import type { Spawners } from './spawners.ts';

/** Carries out one of the editor's changes. One that names an entity which is gone by now does nothing. */
export function applyEdit(entities: Entities, spawners: Spawners, event: EditEvent): number {
  if (event.action === 'spawn') return entities.named(event.kind).handle(spawners.place(event));
  const found = entities.find(event.handle);
  if (!found) return 0;
  const { pool, row } = found;
  if (event.action === 'destroy') {
    pool.destroy(row);
    return 0;
  }
  pool.beginWrite(true);
  const columns = new Map(Object.entries(pool.columns));
  for (const [name, value] of Object.entries(pool.encoded(event.values))) lookUp('field', name, columns)[row] = value;
  if ('x' in event.values || 'y' in event.values) pool.teleport(row, pool.columns.x[row], pool.columns.y[row]);
  if (event.sprite !== undefined) pool.show(row, event.sprite);
  return event.handle;
}
