import { InputError, quote } from '../../engine/config/input-error.ts';
import { inline, type JsonObject } from '../../engine/formats/json-edit.ts';
import type { Item, ItemData } from '../../engine/formats/scene-text.ts';
import type { Blueprint } from '../../engine/formats/scene.ts';
import { valueAt, withValue } from '../documents/json-values.ts';
import type { SceneDocument } from './scene-document.ts';

/** What the palette has chosen: a kind, or a prefab. One of another scene comes with its values, and is added when first placed. */
export type Stamp = { kind: string } | { prefab: string; borrowed?: JsonObject };

export const keyOf = (stamp: Stamp) => ('kind' in stamp ? `kind ${stamp.kind}` : `prefab ${stamp.prefab}`);

/** A blueprint as a file has it. */
export function dataOf({ kind, sprite, values, json = {} }: Blueprint): JsonObject {
  const compounds = Object.entries(json).map(([name, text]) => [name, JSON.parse(text)]);
  return { kind, ...(sprite && { sprite }), ...values, ...Object.fromEntries(compounds) };
}

/** What an item of a stamp begins with, and the settings with its prefab if the scene lacks that. */
export function adopt(document: SceneDocument, stamp: Stamp): { data: JsonObject; settings?: JsonObject } {
  if (!('prefab' in stamp)) return { data: stamp };
  const { prefab, borrowed } = stamp;
  const isOwn = document.scene.prefabs.has(prefab);
  return {
    data: { prefab },
    settings: isOwn ? undefined : withValue(document.settings, ['prefabs', prefab], borrowed),
  };
}

/** An item's or a prefab's data with everything that it takes from its prefab written out. */
export function flattened(document: SceneDocument, { prefab, ...own }: JsonObject): JsonObject {
  const parent = document.scene.prefabs.get(String(prefab));
  if (!parent) return own;
  const { id, ...rest } = own;
  return {
    ...(id !== undefined && { id }),
    ...dataOf(parent),
    ...rest,
  };
}

/**
 * Makes a prefab of the values that some entities share, and makes them its instances. Each looks as it did, with its
 * `pinsOf`, and keeps its place and its links as its own.
 */
export function makePrefab(
  document: SceneDocument,
  itemIndexes: Iterable<number>,
  typed: string,
  fields: readonly string[],
  pinsOf: (itemIndex: number) => JsonObject = () => ({}),
): void {
  const name = typed.trim();
  if (name === '') throw new InputError('A prefab needs a name.');
  if (document.scene.prefabs.has(name) || name in Object.prototype)
    throw new InputError(`The name ${quote(name)} is taken.`);
  const entities = [...itemIndexes].map(
    (itemIndex) =>
      [itemIndex, { ...flattened(document, document.items[itemIndex]!.data), ...pinsOf(itemIndex) }] as const,
  );
  const [[, first]] = entities;
  const particular = ['x', 'y', ...document.linkKeysOf(first)];
  const candidates = ['kind', 'sprite', ...fields].filter(
    (key) => !particular.includes(key) && first[key] !== undefined,
  );
  const shared = candidates.filter((key) => entities.every(([, data]) => inline(data[key]) === inline(first[key])));
  if (!shared.includes('kind')) throw new InputError('A prefab is of one kind. Select entities of one kind.');
  const items = entities.map(([itemIndex, { id, ...data }]): [number, Item] => {
    const own = Object.entries(data).filter(([key]) => !shared.includes(key));
    return [itemIndex, { list: 'entities', data: { id, prefab: name, ...Object.fromEntries(own) } as ItemData }];
  });
  const settings = withValue(
    document.settings,
    ['prefabs', name],
    Object.fromEntries(shared.map((key) => [key, first[key]])),
  );
  document.commit('make prefab', { items: new Map(items), settings });
}

/** Removes a prefab. Its instances, and prefabs based on it, take over its values. */
export function deletePrefab(document: SceneDocument, name: string): void {
  let settings = withValue(document.settings, ['prefabs', name], undefined);
  for (const [other, data] of Object.entries((valueAt(settings, ['prefabs']) ?? {}) as Record<string, JsonObject>)) {
    if (data.prefab === name) settings = withValue(settings, ['prefabs', other], flattened(document, data));
  }
  const items = new Map<number, Item>();
  document.items.forEach((item, itemIndex) => {
    if (item?.data.prefab !== name) return;
    if (item.list === 'spawners')
      throw new InputError(`The spawner ${quote(item.data.id)} uses this prefab. Change that first.`);
    items.set(itemIndex, { list: item.list, data: flattened(document, item.data) as ItemData });
  });
  document.commit('delete prefab', { items, settings });
}
