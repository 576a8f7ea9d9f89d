// What is copied is a small scene file, so it can be pasted into another scene, another tab, or a text editor.
import { inline, type JsonObject } from '../../engine/formats/json-edit.ts';
import { EMPTY_SCENE, SceneText, type Item, type ItemData } from '../../engine/formats/scene-text.ts';
import { readScene, type Vocabulary } from '../../engine/formats/scene.ts';
import type { Edit } from '../documents/document.ts';
import { valueAt, withValue } from '../documents/json-values.ts';
import { linkKeysOf, relinked } from './links.ts';
import { dataOf, flattened } from './prefabs.ts';
import type { SceneDocument } from './scene-document.ts';

/** Where a copy names those that link to it and were not copied, each as its id and its key. */
const LINKED_BY = ['editor', 'linkedBy'];

export function copyText(document: SceneDocument, items: readonly Item[]): string {
  const empty = new SceneText(EMPTY_SCENE);
  const used = new Set(items.flatMap(({ data }) => (data.prefab === undefined ? [] : [String(data.prefab)])));
  const prefabs = [...used].map((prefab) => [prefab, flattened(document, { prefab })]);
  const ids = new Set<unknown>(items.map(({ data }) => data.id));
  const linking = new Map<unknown, string[][]>();
  for (const { list, data } of document.items.flatMap((item) => item ?? []))
    for (const [key, id] of list === 'entities' && !ids.has(data.id) ? document.linksOf(data) : [])
      if (ids.has(id)) (linking.get(id) ?? linking.set(id, []).get(id)!).push([data.id, key]);
  const copyOf = (data: ItemData) =>
    linking.has(data.id) ? (withValue(data, LINKED_BY, linking.get(data.id)) as ItemData) : data;
  return empty.write(
    used.size > 0 ? { ...empty.settings, prefabs: Object.fromEntries(prefabs) } : empty.settings,
    items.map(({ list, data }) => ({ item: { list, data: copyOf(data) } })),
  );
}

/**
 * The items in copied text, and the document's settings with the prefabs that they need. A prefab whose name is taken
 * by a different one comes under a new name. A link to an entity that is neither copied nor here is dropped, and an entity that was cut gets back the links to it.
 * Throws an InputError if the text is no scene of this game.
 */
export function readCopied(
  document: SceneDocument,
  text: string,
  vocabulary: Vocabulary,
): { items: Item[]; settings: JsonObject; linked: Edit['items'] } {
  const { prefabs, entities } = readScene({ path: 'the clipboard', text }, vocabulary, true);
  const copied = new Set(entities.map(({ id }) => id));
  const keep = (id: string) => (copied.has(id) || document.isEntity(id) ? id : undefined);
  let { settings } = document;
  const names = new Map<unknown, string>();
  for (const [name, blueprint] of prefabs) {
    const data = relinked(dataOf(blueprint), linkKeysOf(vocabulary, blueprint.kind), keep);
    const isTaken = (other: string) => valueAt(settings, ['prefabs', other]) !== undefined;
    let free = name;
    for (let number = 2; isTaken(free) && inline(flattened(document, { prefab: free })) !== inline(data); number++)
      free = `${name}-${number}`;
    if (!isTaken(free)) settings = withValue(settings, ['prefabs', free], data);
    names.set(name, free);
  }
  const linked: Edit['items'] = new Map();
  const items = new SceneText(text).items.map(({ list, data: noted }) => {
    const linking = valueAt(noted, LINKED_BY);
    for (const link of Array.isArray(linking) && document.indexOf(noted.id) === undefined ? linking : []) {
      const [id, key] = [link].flat();
      const itemIndex = document.indexOf(id) ?? -1;
      const other = linked.get(itemIndex) ?? document.items[itemIndex];
      if (other?.list === 'entities' && other.data[key] === undefined && document.linkKeysOf(other.data).includes(key))
        linked.set(itemIndex, { ...other, data: { ...other.data, [key]: noted.id } });
    }
    const own = linking === undefined ? noted : withValue(noted, LINKED_BY, undefined);
    const data = { ...own, ...(names.has(own.prefab) && { prefab: names.get(own.prefab) }) };
    return { list, data: relinked(data, document.linkKeysOf(data, settings), keep) as ItemData };
  });
  return { items, settings, linked };
}
