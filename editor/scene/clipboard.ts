// What is copied is a small scene file, so it can be pasted into another scene, another tab, or a text editor.
import { inline, type JsonObject } from '../../engine/formats/json-edit.ts';
import { EMPTY_SCENE, SceneText, type Item, type ItemData } from '../../engine/formats/scene-text.ts';
import { readScene } from '../../engine/formats/read-scene.ts';
import type { Vocabulary } from '../../engine/formats/scene.ts';
import type { Edit } from '../documents/document.ts';
import { valueAt, withValue } from '../documents/json-values.ts';
import { linkKeysOf, relinked } from './links.ts';
import { dataOf, flattened } from './prefabs.ts';
import type { SceneDocument } from './scene-document.ts';

/** Where a copy names those that link to it and were not copied, each as its id and its key. */
const LINKED_BY = ['editor', 'linkedBy'];
/** Where the copied text names its scene. Another scene may have the same ids for other entities. */
const COPIED_FROM = ['editor', 'copiedFrom'];

export function copyText(document: SceneDocument, items: readonly Item[], address: string): string {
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
  const settings = withValue(empty.settings, COPIED_FROM, address);
  return empty.write(
    used.size > 0 ? { ...settings, prefabs: Object.fromEntries(prefabs) } : settings,
    items.map(({ list, data }) => ({ item: { list, data: copyOf(data) } })),
  );
}

/**
 * The items in copied text, and the document's settings with the prefabs that they need. A prefab whose name is taken
 * by a different one comes under a new name. Links to and from entities that were not copied hold only in the scene that they came from.
 * Throws an InputError if the text is no scene of this game.
 */
export function readCopied(
  document: SceneDocument,
  text: string,
  vocabulary: Vocabulary,
  address: string,
): { items: Item[]; settings: JsonObject; linked: Edit['items'] } {
  const leniency = { isPart: true, takesAnyScene: true };
  const { prefabs, entities } = readScene({ path: 'the clipboard', text }, vocabulary, leniency);
  const source = new SceneText(text);
  const isHome = valueAt(source.settings, COPIED_FROM) === address;
  const copied = new Set(entities.map(({ id }) => id));
  const keepAtHome = (id: string) => (isHome && document.isEntity(id) ? id : undefined);
  const keep = (id: string) => (copied.has(id) ? id : keepAtHome(id));
  let { settings } = document;
  const names = new Map<unknown, string>();
  for (const [name, blueprint] of prefabs) {
    const data = relinked(dataOf(blueprint), linkKeysOf(vocabulary, blueprint.kind), keepAtHome);
    const isTaken = (other: string) => valueAt(settings, ['prefabs', other]) !== undefined;
    let free = name;
    for (let number = 2; isTaken(free) && inline(flattened(document, { prefab: free })) !== inline(data); number++)
      free = `${name}-${number}`;
    if (!isTaken(free)) settings = withValue(settings, ['prefabs', free], data);
    names.set(name, free);
  }
  const linked: Edit['items'] = new Map();
  const items = source.items.map(({ list, data: noted }) => {
    const linking = valueAt(noted, LINKED_BY);
    const wasCut = isHome && document.indexOf(noted.id) === undefined;
    for (const link of wasCut && Array.isArray(linking) ? linking : []) {
      const [id, key] = [link].flat();
      const itemIndex = document.indexOf(id) ?? -1;
      const other = linked.get(itemIndex) ?? document.items[itemIndex];
      if (other?.list === 'entities' && other.data[key] === undefined && document.linkKeysOf(other.data).includes(key))
        linked.set(itemIndex, { ...other, data: { ...other.data, [key]: noted.id } });
    }
    const own = linking === undefined ? noted : withValue(noted, LINKED_BY, undefined);
    const inherited = Object.entries(prefabs.get(String(own.prefab))?.values ?? {});
    const keys = document.linkKeysOf({ kind: own.kind ?? prefabs.get(String(own.prefab))?.kind });
    const inner = inherited.filter(
      ([key, id]) => list === 'entities' && keys.includes(key) && !(key in own) && copied.has(String(id)),
    );
    const data = {
      ...own,
      ...Object.fromEntries(inner),
      ...(names.has(own.prefab) && { prefab: names.get(own.prefab) }),
    };
    return { list, data: relinked(data, keys, keep) as ItemData };
  });
  return { items, settings, linked };
}
