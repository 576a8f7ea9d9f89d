import { InputError, quote } from '../../engine/config/input-error.ts';
import type { JsonObject } from '../../engine/formats/json-edit.ts';
import { LISTS, type Item, type ItemData, type ListName } from '../../engine/formats/scene-text.ts';
import { readScene } from '../../engine/formats/read-scene.ts';
import type { Scene, Vocabulary } from '../../engine/formats/scene.ts';
import type { SourceFile } from '../../engine/formats/source-file.ts';
import { Document, type Edit } from '../documents/document.ts';
import type { History } from '../documents/history.ts';
import { valueAt, withValue } from '../documents/json-values.ts';
import { linkKeysOf, relinked } from './links.ts';
import { SceneExits } from './scene-exits.ts';

/** A scene being edited. Its items are its entities, spawners and solids. */
export class SceneDocument extends Document<Scene> {
  readonly exits: SceneExits;
  private readonly counters = new Map<string, number>();

  /** Throws an InputError if the file is not a valid scene. It may name scenes that the game lacks. */
  constructor(
    file: SourceFile,
    private readonly vocabulary: Vocabulary,
    history: History,
  ) {
    const lists = { entities: [], spawners: [], solids: [] };
    const read = (source: SourceFile) => ({ ...readScene(source, vocabulary, { takesAnyScene: true }), ...lists });
    super(file, { lists: LISTS, read }, history);
    this.exits = new SceneExits(this, vocabulary);
  }

  /** The settings, checked and with their defaults. It has no entities, spawners or solids. */
  get scene(): Scene {
    return this.checked;
  }

  kindOf({ kind, prefab }: JsonObject): string {
    return String(kind ?? this.scene.prefabs.get(String(prefab))?.kind);
  }

  /** `settings` may have a prefab that the document is about to gain. */
  linkKeysOf(data: JsonObject, settings = this.settings): string[] {
    const kind = String(data.kind ?? valueAt(settings, ['prefabs', String(data.prefab), 'kind']) ?? this.kindOf(data));
    return linkKeysOf(this.vocabulary, kind);
  }

  /** An entity's links, with those that it has from its prefab. */
  linksOf(data: JsonObject): [key: string, id: string][] {
    const inherited = this.scene.prefabs.get(String(data.prefab))?.values;
    const links = this.linkKeysOf(data).map((key) => [key, data[key] ?? inherited?.[key]]);
    return links.filter((link): link is [string, string] => typeof link[1] === 'string');
  }

  /** One list's items, as the file has them. */
  listed(list: ListName): ItemData[] {
    return this.inOrder().flatMap((itemIndex) =>
      this.items[itemIndex]?.list === list ? this.items[itemIndex].data : [],
    );
  }

  isEntity(id: string): boolean {
    return this.items[this.indexOf(id) ?? -1]?.list === 'entities';
  }

  /** Some items, and all the entities that follow them, each with the one of those items that it hangs from. */
  withFollowers(itemIndexes: Iterable<number>): Map<number, number> {
    const family = new Map([...itemIndexes].map((itemIndex) => [itemIndex, itemIndex]));
    const children = new Map<unknown, number[]>();
    this.items.forEach((item, itemIndex) => {
      const parent = item?.data.attachTo;
      if (parent !== undefined) (children.get(parent) ?? children.set(parent, []).get(parent)!).push(itemIndex);
    });
    for (const [itemIndex, head] of children.size > 0 ? family : [])
      for (const child of children.get(this.items[itemIndex]!.data.id) ?? [])
        if (!family.has(child)) family.set(child, head);
    return family;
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
   * Adds items, and returns their item indexes. Each keeps its id if that is free. Links among them
   * lead to the added ones. `beside` is more to change in the same step.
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
      const stem = String(id ?? `${prefab ?? kind ?? 'solid'}${list === 'spawners' ? '-spawner' : ''}`).replace(
        /-\d+$/,
        '',
      );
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
      const keys = this.linkKeysOf(data, beside.settings);
      items.set(this.items.length + index, {
        list,
        data: { id: ids[index], ...relinked(data, keys, (id) => renamed.get(id) ?? id) },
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
    if (!this.isEntity(id)) throw new InputError('No entity has this id.');
    for (let at = this.indexOf(id); at !== undefined; at = this.indexOf(String(this.items[at]!.data.attachTo ?? ''))) {
      if (at === itemIndex) throw new InputError("An entity can't follow itself, or one that follows it.");
      if (seen.has(at)) return;
      seen.add(at);
    }
  }

  remove(itemIndexes: Iterable<number>, label = 'delete'): void {
    const gone = [...itemIndexes].map((itemIndex) => [itemIndex, undefined] as const);
    const ids = new Set(gone.map(([itemIndex]) => this.items[itemIndex]?.data.id));
    const { items, settings } = this.relinkAll((id) => (ids.has(id) ? undefined : id));
    this.commit(label, { items: new Map([...items, ...gone]), settings });
  }

  rename(itemIndex: number, typed: string): void {
    const id = typed.trim();
    if (id === '') throw new InputError('An id needs at least one character.');
    if ((this.indexOf(id) ?? itemIndex) !== itemIndex) throw new InputError(`The id ${quote(id)} is taken.`);
    const { list, data } = this.items[itemIndex]!;
    const { items, settings } = this.relinkAll((other) => (other === data.id ? id : other));
    items.set(itemIndex, { list, data: { ...(items.get(itemIndex)?.data ?? data), id } });
    this.commit('rename', { items, settings });
  }

  /** The entities and the prefabs whose links change. */
  private relinkAll(follow: (id: string) => string | undefined): Pick<Edit, 'items'> & { settings: JsonObject } {
    const items: Edit['items'] = new Map();
    let { settings } = this;
    if ([...this.vocabulary.kinds.keys()].every((kind) => this.linkKeysOf({ kind }).length === 0))
      return { items, settings };
    this.items.forEach((item, itemIndex) => {
      const data = item?.list === 'entities' && relinked(item.data, this.linkKeysOf(item.data), follow);
      if (data && data !== item.data) items.set(itemIndex, { ...item, data });
    });
    for (const [name, data] of Object.entries((settings.prefabs ?? {}) as Record<string, JsonObject>)) {
      const next = relinked(data, this.linkKeysOf(data), follow);
      if (next !== data) settings = withValue(settings, ['prefabs', name], next);
    }
    return { items, settings };
  }

  private freshId(stem: string, isFree: (id: string) => boolean): string {
    let number = this.counters.get(stem) ?? 0;
    while (!isFree(`${stem}-${++number}`));
    this.counters.set(stem, number);
    return `${stem}-${number}`;
  }
}
