// What is copied is a small scene file, so it can be pasted into another scene, another tab, or a text editor.
import { inline, type JsonObject } from '../../engine/formats/json-edit.ts';
import { EMPTY_SCENE, SceneText, type Item } from '../../engine/formats/scene-text.ts';
import { readScene, type Vocabulary } from '../../engine/formats/scene.ts';
import { flattened } from './prefabs.ts';
import { valueAt, withValue, type SceneDocument } from './scene-document.ts';

export function copyText(document: SceneDocument, items: readonly Item[]): string {
  const empty = new SceneText(EMPTY_SCENE);
  const used = new Set(items.flatMap(({ data }) => (data.prefab === undefined ? [] : [String(data.prefab)])));
  const prefabs = [...used].map((prefab) => [prefab, flattened(document, { prefab })]);
  return empty.write(
    used.size > 0 ? { ...empty.settings, prefabs: Object.fromEntries(prefabs) } : empty.settings,
    items.map(({ list, data: { attachTo: _, ...data } }) => ({ list, data })), // its parent may not be where it is pasted
  );
}

/**
 * The items in copied text, and the document's settings with the prefabs that they need. A prefab whose name is taken
 * by a different one comes under a new name. Throws an InputError if the text is no scene of this game.
 */
export function readCopied(
  document: SceneDocument,
  text: string,
  vocabulary: Vocabulary,
): { items: Item[]; settings: JsonObject } {
  const { prefabs } = readScene({ path: 'the clipboard', text }, vocabulary);
  let { settings } = document;
  const names = new Map<unknown, string>();
  for (const [name, { kind, sprite, values }] of prefabs) {
    const data = { kind, ...(sprite && { sprite }), ...values };
    const isTaken = (other: string) => valueAt(settings, ['prefabs', other]) !== undefined;
    let free = name;
    for (let number = 2; isTaken(free) && inline(flattened(document, { prefab: free })) !== inline(data); number++)
      free = `${name}-${number}`;
    if (!isTaken(free)) settings = withValue(settings, ['prefabs', free], data);
    names.set(name, free);
  }
  const items = new SceneText(text).items.map(({ list, data }) => ({
    list,
    data: names.has(data.prefab) ? { ...data, prefab: names.get(data.prefab) } : data,
  }));
  return { items, settings };
}
