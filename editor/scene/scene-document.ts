import { InputError, quote } from '../../engine/config/input-error.ts';
import type { JsonObject } from '../../engine/formats/json-edit.ts';
import { LISTS, type Item, type ItemData, type ListName } from '../../engine/formats/scene-text.ts';
import { readScene, type Scene, type Vocabulary } from '../../engine/formats/scene.ts';
import type { SourceFile } from '../../engine/formats/source-file.ts';
import { Document, type Edit } from '../documents/document.ts';
import type { History } from '../documents/history.ts';
import { withValue } from '../documents/json-values.ts';

/** A scene being edited. Its items are its entities and spawners. */
export class SceneDocument extends Document<Scene> {
  private readonly counters = new Map<string, number>();

  /** Throws an InputError if the file is not a valid scene. */
  constructor(
    file: SourceFile,
    private readonly vocabulary: Vocabulary,
    history: History,
  ) {
    const read = (source: SourceFile) => ({ ...readScene(source, vocabulary), entities: [], spawners: [] });
    super(file, { lists: LISTS, read }, history);
  }

  /** The settings, checked and with their defaults. It has no entities or spawners. */
  get scene(): Scene {
    return this.checked;
  }

  kindOf({ kind, prefab }: JsonObject): string {
    return String(kind ?? this.scene.prefabs.get(String(prefab))?.kind);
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

  /**
   * Adds items, and returns their item indexes. Each keeps its id if that is free. Those that are attached to one another
   * stay so. `beside` is more to change in the same step.
   */
  add(
    label: string,
    additions: readonly { list: ListName; data: JsonObject }[],
    beside: Partial<Edit> = {},
    gesture?: unknown,
  ): number[] {
    const taken = new Set<string>();
    const given = new Set(additions.map(({ data }) => data.id));
    const isFree = (id: string) => this.indexOf(id) === undefined && !taken.has(id);
    const ids = additions.map(({ list, data: { id, prefab, kind } }) => {
      const stem = String(id ?? `${prefab ?? kind}${list === 'spawners' ? '-spawner' : ''}`).replace(/-\d+$/, '');
      const free =
        typeof id === 'string' && isFree(id) ? id : this.freshId(stem, (other) => isFree(other) && !given.has(other));
      taken.add(free);
      return free;
    });
    const renamed = new Map(
      additions.flatMap(({ data: { id } }, index) => (id === undefined ? [] : [[id, ids[index]] as const])),
    );
    const items = new Map<number, Item>();
    additions.forEach(({ list, data: { id: _, ...data } }, index) => {
      const parent = renamed.get(data.attachTo ?? NaN);
      items.set(this.items.length + index, {
        list,
        data: { id: ids[index], ...data, ...(parent && { attachTo: parent }) },
      });
    });
    this.commit(label, { ...beside, items: new Map([...(beside.items ?? []), ...items]) }, gesture);
    return [...items.keys()];
  }

  /** Moves items to the start or the end of the file, keeping their order. What is later in it is spawned later, and so drawn on top. */
  reorder(itemIndexes: Iterable<number>, to: 'front' | 'back'): void {
    const moved = this.inOrder(itemIndexes);
    const all = this.inOrder();
    const living = all.filter((itemIndex) => this.items[itemIndex]);
    const there = to === 'front' ? living.slice(-moved.length) : living.slice(0, moved.length);
    if (moved.every((itemIndex, at) => itemIndex === there[at])) return;
    // An item that is added later has its index as its rank, and must come after these.
    const [low, high] =
      to === 'front' ? [this.rankOf(all[all.length - 1]), all.length] : [this.rankOf(all[0]) - 1, this.rankOf(all[0])];
    const step = (high - low) / (Math.max(moved.length, 100) * 20); // leaves room for the next
    const ranks = new Map(moved.map((itemIndex, at) => [itemIndex, low + step * (at + 1)]));
    this.commit(to === 'front' ? 'bring to front' : 'send to back', { ranks });
  }

  /** Throws if an entity may not follow the one with this id. */
  checkParent(itemIndex: number, id: string): void {
    const seen = new Set([itemIndex]);
    if (this.items[this.indexOf(id) ?? -1]?.list !== 'entities') throw new InputError('No entity has this id.');
    for (let at = this.indexOf(id); at !== undefined; at = this.indexOf(String(this.items[at]!.data.attachTo ?? ''))) {
      if (at === itemIndex) throw new InputError("An entity can't follow itself, or one that follows it.");
      if (seen.has(at)) return;
      seen.add(at);
    }
  }

  remove(itemIndexes: Iterable<number>, label = 'delete'): void {
    const gone = [...itemIndexes].map((itemIndex) => [itemIndex, undefined] as const);
    this.commit(label, {
      items: new Map([...this.reattached(new Set(gone.map(([itemIndex]) => this.items[itemIndex]?.data.id))), ...gone]),
    });
  }

  rename(itemIndex: number, typed: string): void {
    const id = typed.trim();
    if (id === '') throw new InputError('An id needs at least one character.');
    if ((this.indexOf(id) ?? itemIndex) !== itemIndex) throw new InputError(`The id ${quote(id)} is taken.`);
    const { list, data } = this.items[itemIndex]!;
    this.commit('rename', {
      items: this.reattached(new Set([data.id]), id).set(itemIndex, { list, data: { ...data, id } }),
    });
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

  private freshId(stem: string, isFree: (id: string) => boolean): string {
    let number = this.counters.get(stem) ?? 0;
    while (!isFree(`${stem}-${++number}`));
    this.counters.set(stem, number);
    return `${stem}-${number}`;
  }
}
