import { InputError, quote } from '../../engine/config/input-error.ts';
import { inline, isObject, type JsonObject } from '../../engine/formats/json-edit.ts';
import { SceneText, type Item, type ItemData, type ListName } from '../../engine/formats/scene-text.ts';
import { readScene, type Scene, type Vocabulary } from '../../engine/formats/scene.ts';
import type { SourceFile } from '../../engine/formats/source-file.ts';
import type { History } from '../history.ts';

/** Items by item index, with nothing for one that is deleted, and perhaps new settings. */
export interface Edit {
  items: Map<number, Item | undefined>;
  settings?: JsonObject;
}

/** A copy of an object with one value set, or removed along with the objects that this leaves empty. */
export function withValue(object: JsonObject, [key, ...deeper]: readonly string[], value: unknown): JsonObject {
  const inner = deeper.length > 0 ? withValue(isObject(object[key]) ? object[key] : {}, deeper, value) : value;
  const isGone = inner === undefined || (deeper.length > 0 && Object.keys(inner as JsonObject).length === 0);
  return isGone
    ? Object.fromEntries(Object.entries(object).filter(([name]) => name !== key))
    : { ...object, [key]: inner };
}

export function valueAt(object: unknown, path: readonly string[]): unknown {
  return path.reduce((inner, key) => (isObject(inner) && Object.hasOwn(inner, key) ? inner[key] : undefined), object);
}

/**
 * The scene being edited. Each entity and spawner keeps its itemIndex for as long as the document is open, and nothing in it
 * is ever changed in place, so an edit and its undo cost only what they touch.
 */
export class SceneDocument {
  readonly items: (Item | undefined)[];
  settings: JsonObject;
  /** The settings, checked and with their defaults. It has no entities or spawners. */
  scene: Scene;
  /** Names this state of the document. Undo brings an earlier one back. */
  version = 0;
  /** Hears of each change, with the edit that would take it back. */
  readonly listeners = new Set<(edit: Edit, inverse: Edit) => void>();
  private readonly original: SceneText;
  private readonly itemIndexes = new Map<string, number>();
  private readonly counters = new Map<string, number>();
  private versions = 0;

  /** Throws an InputError if the file is not a valid scene. */
  constructor(
    file: SourceFile,
    private readonly vocabulary: Vocabulary,
    private readonly history: History,
  ) {
    this.scene = { ...readScene(file, vocabulary), entities: [], spawners: [] };
    this.original = new SceneText(file.text);
    this.settings = this.original.settings;
    this.items = [...this.original.items];
    this.original.items.forEach(({ data }, itemIndex) => this.itemIndexes.set(data.id, itemIndex));
  }

  /** The text that it was opened with. */
  get source(): string {
    return this.original.source;
  }

  /** How many entities and spawners it has. */
  get size(): number {
    return this.itemIndexes.size;
  }

  text(): string {
    return this.original.write(this.settings, this.items);
  }

  indexOf(id: string): number | undefined {
    return this.itemIndexes.get(id);
  }

  kindOf({ kind, prefab }: JsonObject): string {
    return String(kind ?? this.scene.prefabs.get(String(prefab))?.kind);
  }

  /** Makes a change as one undoable step. Settings that are not valid throw an InputError, and change nothing. */
  commit(label: string, edit: Partial<Edit>, gesture?: unknown): void {
    const items = new Map([...(edit.items ?? [])].filter(([itemIndex, item]) => !isSame(item, this.items[itemIndex])));
    const settings = edit.settings && inline(edit.settings) !== inline(this.settings) ? edit.settings : undefined;
    if (items.size === 0 && !settings) return;
    const change = { items: gesture === undefined ? items : (edit.items ?? items), settings };
    const [before, after] = [this.version, ++this.versions];
    const inverse = this.apply(change, after);
    this.history.add(
      { label, undo: () => this.apply(inverse, before), redo: () => this.apply(change, after) },
      gesture,
    );
  }

  /** Changes each of some items' data. */
  update(
    label: string,
    itemIndexes: Iterable<number>,
    change: (data: ItemData, itemIndex: number) => JsonObject,
    gesture?: unknown,
  ): void {
    const items = new Map<number, Item>();
    for (const itemIndex of itemIndexes) {
      const item = this.items[itemIndex];
      if (item) items.set(itemIndex, { list: item.list, data: change(item.data, itemIndex) as ItemData });
    }
    this.commit(label, { items }, gesture);
  }

  setSetting(path: readonly string[], value: unknown, gesture?: unknown): void {
    this.commit(`change ${path.join(' ')}`, { settings: withValue(this.settings, path, value) }, gesture);
  }

  /** Adds items, each with a new id, and returns their item indexes. */
  add(label: string, additions: readonly { list: ListName; data: JsonObject }[], settings?: JsonObject): number[] {
    const items = new Map<number, Item>();
    for (const {
      list,
      data: { id, ...data },
    } of additions) {
      const stem = String(id ?? `${data.prefab ?? data.kind}${list === 'spawners' ? '-spawner' : ''}`).replace(
        /-\d+$/,
        '',
      );
      items.set(this.items.length + items.size, { list, data: { id: this.freshId(stem), ...data } });
    }
    this.commit(label, { items, settings });
    return [...items.keys()];
  }

  remove(itemIndexes: Iterable<number>): void {
    const gone = [...itemIndexes].map((itemIndex) => [itemIndex, undefined] as const);
    this.commit('delete', {
      items: new Map([...this.reattached(new Set(gone.map(([itemIndex]) => this.items[itemIndex]?.data.id))), ...gone]),
    });
  }

  rename(itemIndex: number, typed: string): void {
    const id = typed.trim();
    if (id === '') throw new InputError('An id needs at least one character.');
    if ((this.itemIndexes.get(id) ?? itemIndex) !== itemIndex) throw new InputError(`The id ${quote(id)} is taken.`);
    const { list, data } = this.items[itemIndex]!;
    this.commit('rename', {
      items: this.reattached(new Set([data.id]), id).set(itemIndex, { list, data: { ...data, id } }),
    });
  }

  /** Checks settings, with any entities and spawners in them, as a scene of this game. */
  check(settings: JsonObject): Scene {
    try {
      return readScene({ path: '', text: JSON.stringify(settings) }, this.vocabulary);
    } catch (error) {
      // The place is in a text that nobody sees.
      throw error instanceof InputError ? new InputError(error.message.replace(/^:\d+:\d+: /, '')) : error;
    }
  }

  /** The entities that are attached to one of these ids, attached to another or to nothing. */
  private reattached(ids: Set<unknown>, to?: string): Edit['items'] {
    const items: Edit['items'] = new Map();
    if (![...this.vocabulary.kinds.values()].some((fields) => fields.has('parent'))) return items;
    this.items.forEach((item, itemIndex) => {
      if (item?.data.attachTo !== undefined && ids.has(item.data.attachTo))
        items.set(itemIndex, { ...item, data: withValue(item.data, ['attachTo'], to) as ItemData });
    });
    return items;
  }

  private freshId(stem: string): string {
    let number = this.counters.get(stem) ?? 0;
    while (this.itemIndexes.has(`${stem}-${++number}`));
    this.counters.set(stem, number);
    return `${stem}-${number}`;
  }

  private apply(edit: Edit, version: number): Edit {
    const inverse: Edit = { items: new Map(), settings: edit.settings && this.settings };
    if (edit.settings) [this.scene, this.settings] = [this.check(edit.settings), edit.settings];
    for (const itemIndex of edit.items.keys()) {
      const old = this.items[itemIndex];
      inverse.items.set(itemIndex, old);
      if (old) this.itemIndexes.delete(old.data.id);
    }
    for (const [itemIndex, item] of edit.items) {
      this.items[itemIndex] = item;
      if (item) this.itemIndexes.set(item.data.id, itemIndex);
    }
    this.version = version;
    for (const listener of this.listeners) listener(edit, inverse);
    return inverse;
  }
}

function isSame(a?: Item, b?: Item): boolean {
  return a === b || (a !== undefined && b !== undefined && JSON.stringify(a.data) === JSON.stringify(b.data));
}
