import { lookUp } from '../../config/input-error.ts';
import type { EditEvent } from '../../formats/events.ts';
import { OWN_PREFIX } from '../features/own-names.ts';
import type { VariableValues } from '../rules/variables.ts';
import type { World } from '../world.ts';
import { changeData } from './change-data.ts';

/** Carries out one of the editor's changes. One that names an entity which is gone by now does nothing. */
export function applyEdit(world: World, variables: VariableValues, event: EditEvent): number {
  const { entities, spawners } = world;
  if (event.action === 'data') return (changeData(world, variables, event), 0);
  if (event.action === 'spawn') return entities.named(event.kind).handle(spawners.place(event));
  if (event.action === 'drag') {
    for (const [{ handling }, state] of world.features) handling?.drag(state, event.handle, event.grip);
    return 0;
  }
  if (event.action === 'paint') {
    for (const [{ name, cells }, state] of world.features)
      if (name === OWN_PREFIX + event.grid) cells?.paint(state, event);
    return 0;
  }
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
