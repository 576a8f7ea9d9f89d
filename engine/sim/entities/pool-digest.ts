import type { Digests } from '../../formats/digests.ts';
import { f64, type Column, type FieldType } from './fields.ts';
import { valueTypeOf } from './named-fields.ts';
import type { Pool, PoolSetting } from './pool.ts';

/** Adds a part for each of a kind's fields, one for which entities there are, and one for what they show. */
export function digestPool(pool: Pool, { heap, sprites }: PoolSetting, digests: Digests): void {
  const { kind, count, storage } = pool;
  const { sprite, shownSince } = storage.columns;
  const keys = heap.scratch;
  const derived = heap.view({ type: f64, address: keys + count * 8, length: count });
  const add = (name: string, column: Column, type: FieldType) =>
    digests.addDigest(
      `${kind.name}.${name}`,
      heap.kernels.digestColumn(column.byteOffset, valueTypeOf(type), count, keys),
    );
  heap.kernels.writeSlotKeys(storage.address, count, keys);

  for (let row = 0; row < count; row++) derived[row] = pool.handle(row);
  add('handle', derived, f64);
  for (const [name, type] of Object.entries(kind.fields)) add(name, storage.columns[name], type);

  // A sprite's number changes when the game gains another, so it counts by its name, and an animation also by its start.
  const { nameDigests, durations } = sprites;
  for (let row = 0; row < count; row++)
    derived[row] = nameDigests[sprite[row]] + (durations[sprite[row]] > 0 ? shownSince[row] : 0);
  add('showing', derived, f64);
}
