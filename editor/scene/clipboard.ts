// What is copied is a small scene file, so it can be pasted into another scene, another tab, or a text editor.
import { inline, type JsonObject } from '../../engine/formats/json-edit.ts';
import { EMPTY_SCENE, SceneText, type Item, type ItemData } from '../../engine/formats/scene-text.ts';
import { readScene, type Vocabulary } from '../../engine/formats/scene.ts';
import type { Edit } from '../documents/document.ts';
import { valueAt, withValue } from '../documents/json-values.ts';
import { dataOf, flattened } from './prefabs.ts';
import type { SceneDocument } from './scene-document.ts';

/** Where a copy names a parent that was not copied. As `attachTo`, that would make it no valid scene. */
const OUTSIDE_PARENT = ['editor', 'attachTo'];
/** The same for the entities that followed it and were not copied. */
const OUTSIDE_CHILDREN = ['editor', 'followedBy'];

export function copyText(document: SceneDocument, items: readonly Item[]): string {
  const empty = new SceneText(EMPTY_SCENE);
  const used = new Set(items.flatMap(({ data }) => (data.prefab === undefined ? [] : [String(data.prefab)])));
  const prefabs = [...used].map((prefab) => [prefab, flattened(document, { prefab })]);
  const ids = new Set<unknown>(items.map(({ data }) => data.id));
  const children = new Map<unknown, string[]>();
  for (const { id, attachTo } of document.items.flatMap((item) => item?.data ?? []))
    if (ids.has(attachTo) && !ids.has(id))
      (children.get(attachTo) ?? children.set(attachTo, []).get(attachTo)!).push(id);
  function copyOf(data: JsonObject): ItemData {
    const { attachTo, ...free } = data;
    const own = attachTo === undefined || ids.has(attachTo) ? data : withValue(free, OUTSIDE_PARENT, attachTo);
    return (children.has(data.id) ? withValue(own, OUTSIDE_CHILDREN, children.get(data.id)) : own) as ItemData;
  }
  return empty.write(
    used.size > 0 ? { ...empty.settings, prefabs: Object.fromEntries(prefabs) } : empty.settings,
    items.map(({ list, data }) => ({ item: { list, data: copyOf(data) } })),
  );
}

/**
 * The items in copied text, and the document's settings with the prefabs that they need. A prefab whose name is taken
 * by a different one comes under a new name. An entity that was cut gets back those that followed it. Throws an InputError if the text is no scene of this game.
 */
export function readCopied(
  document: SceneDocument,
  text: string,
  vocabulary: Vocabulary,
): { items: Item[]; settings: JsonObject; reattached: Edit['items'] } {
  const { prefabs } = readScene({ path: 'the clipboard', text }, vocabulary);
  let { settings } = document;
  const names = new Map<unknown, string>();
  for (const [name, blueprint] of prefabs) {
    const data = dataOf(blueprint);
    const isTaken = (other: string) => valueAt(settings, ['prefabs', other]) !== undefined;
    let free = name;
    for (let number = 2; isTaken(free) && inline(flattened(document, { prefab: free })) !== inline(data); number++)
      free = `${name}-${number}`;
    if (!isTaken(free)) settings = withValue(settings, ['prefabs', free], data);
    names.set(name, free);
  }
  const reattached: Edit['items'] = new Map();
  const items = new SceneText(text).items.map(({ list, data: noted }) => {
    const children = valueAt(noted, OUTSIDE_CHILDREN);
    const copied = children === undefined ? noted : withValue(noted, OUTSIDE_CHILDREN, undefined);
    for (const id of Array.isArray(children) && document.indexOf(noted.id) === undefined ? children : []) {
      const itemIndex = document.indexOf(id) ?? -1;
      const child = document.items[itemIndex];
      const isFree = child?.list === 'entities' && child.data.attachTo === undefined;
      if (isFree && vocabulary.kinds.get(document.kindOf(child.data))!.has('parent'))
        reattached.set(itemIndex, { ...child, data: { ...child.data, attachTo: noted.id } });
    }
    const parent = valueAt(copied, OUTSIDE_PARENT);
    const isHere = typeof parent === 'string' && document.items[document.indexOf(parent) ?? -1]?.list === 'entities';
    const data = {
      ...(parent === undefined ? copied : withValue(copied, OUTSIDE_PARENT, undefined)),
      ...(isHere && { attachTo: parent }),
      ...(names.has(copied.prefab) && { prefab: names.get(copied.prefab) }),
    };
    return { list, data: data as ItemData };
  });
  return { items, settings, reattached };
}
