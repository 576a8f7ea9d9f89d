import type { Digests } from '../../formats/digests.ts';
import { digestOf } from '../../formats/hash.ts';
import type { Sprites } from './sprites.ts';
import { LIGHT_ROWS } from '../memory/heap.ts';
import { f64, u32, type Column, type FieldType } from '../basics/number-types.ts';
import { valueTypeOf } from './named-fields.ts';
import type { PoolSetting } from './pool-rows.ts';
import type { Pool } from './pool.ts';

/** A digest takes a key and a derived value for each row, and two words for each sprite. */
export const digestBytes = (pools: readonly Pool[], { names }: Sprites) =>
  Math.max(0, ...pools.map(({ storage }) => storage.rows)) * 16 + names.length * 8;

/** Adds a part for each of a kind's fields, one for which entities there are, and one for what they show. */
export function digestPool({ kind, count, storage }: Pool, { heap, sprites }: PoolSetting, digests: Digests): void {
  const [keys, derived, names] = [0, 8, 16].map((bytes) => heap.scratch + count * bytes);
  function add(name: string, column: number, type: FieldType): void {
    heap.inChunks('sumRows', count, LIGHT_ROWS, column, valueTypeOf(type), keys);
    digests.addDigest(`${kind.name}.${name}`, heap.kernels.takeDigest(heap.lanes));
  }
  heap.inChunks('writeKeysAndHandles', count, LIGHT_ROWS, storage.address, keys, derived);
  add('handle', derived, f64);
  for (const [name, type] of Object.entries(kind.fields)) {
    const column = storage.columns[name];
    if (type.options) writeNames(column, type.options, heap.view({ type: u32, address: derived, length: count }));
    add(name, type.options ? derived : column.byteOffset, type.options ? u32 : type);
  }

  const table = heap.view({ type: u32, address: names, length: count > 0 ? sprites.names.length * 2 : 0 });
  for (let sprite = 0; sprite < table.length / 2; sprite++)
    [table[sprite * 2], table[sprite * 2 + 1]] = [sprites.nameDigests[sprite], sprites.durations[sprite]];
  heap.inChunks('writeShowings', count, LIGHT_ROWS, storage.address, names, derived);
  add('showing', derived, f64);
}

/** A name's index changes when the game reorders its list, so it counts by the name's digest. */
function writeNames(indexes: Column, names: readonly string[], out: Uint32Array): void {
  const digests = names.map(digestOf);
  for (let row = 0; row < out.length; row++) out[row] = digests[indexes[row]] ?? indexes[row];
}
