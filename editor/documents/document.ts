import { InputError } from '../../engine/config/input-error.ts';
import type { JsonObject } from '../../engine/formats/json-edit.ts';
import { SceneText, type Item, type ItemData, type ListName } from '../../engine/formats/scene-text.ts';
import type { SourceFile } from '../../engine/formats/source-file.ts';
import { Listeners } from '../../engine/page/listeners.ts';
import type { History } from './history.ts';
import { isSame, merge, valueAt, withValue, type Path } from './json-values.ts';

/** Items by item index, with nothing for one that is deleted, and perhaps new ranks and new settings. */
export interface Edit {
  items: Map<number, Item | undefined>;
  ranks?: Map<number, number>;
  settings?: JsonObject;
}

/** What a document holds, as one object for merging: its settings, and each list's items by their ids. */
export type Tree = JsonObject;

/** One sort of file. `read` throws an InputError if a text is not valid. */
export interface Format<Checked> {
  lists: readonly ListName[];
  read(file: SourceFile): Checked;
}

/**
 * A JSON file being edited: its settings, and the items of its lists. Each item keeps its index for as long as the document is
 * open, and nothing is ever changed in place, so an edit and its undo cost only what they touch.
 */
export class Document<Checked = unknown> {
  readonly items: (Item | undefined)[];
  settings: JsonObject;
  /** What its format makes of the settings. */
  checked: Checked;
  /** Hears of each change, with the edit that would take it back. */
  readonly onEdit = new Listeners<[edit: Edit, inverse: Edit]>();
  /** Says why it takes no steps, if it does not. */
  refusal = (): string | undefined => undefined;
  private readonly original: SceneText;
  private readonly indexById = new Map<string, number>();
  /** Items lie in the file in the order of their ranks. One that was never moved has its index. */
  private readonly ranks = new Map<number, number>();
  private saved: { items: Document['items']; ranks: Map<number, number>; settings: JsonObject };
  private unsavedItems = new Set<number>();
  private settingsBeforeStep: JsonObject;

  constructor(
    file: SourceFile,
    private readonly format: Format<Checked>,
    protected readonly history: History,
  ) {
    this.checked = format.read(file);
    this.original = new SceneText(file.text, format.lists);
    this.settings = this.settingsBeforeStep = this.original.settings;
    this.items = [...this.original.items];
    this.original.items.forEach(({ data }, itemIndex) => this.indexById.set(data.id, itemIndex));
    this.saved = { items: this.original.items, ranks: new Map(), settings: this.settings };
  }

  /** The text that it was opened with. */
  get source(): string {
    return this.original.source;
  }

  /** How many items it has. */
  get size(): number {
    return this.indexById.size;
  }

  /** Whether it differs from what was last opened or saved. */
  get isChanged(): boolean {
    return this.unsavedItems.size > 0 || !isSame(this.settings, this.saved.settings);
  }

  get savedSettings(): JsonObject {
    return this.saved.settings;
  }

  indexOf(id: string): number | undefined {
    return this.indexById.get(id);
  }

  rankOf(itemIndex: number): number {
    return this.ranks.get(itemIndex) ?? itemIndex;
  }

  /** Item indexes in the file's order. By default it takes all, with those that were deleted. */
  inOrder(itemIndexes: Iterable<number> = this.items.keys()): number[] {
    return [...itemIndexes].sort((a, b) => this.rankOf(a) - this.rankOf(b));
  }

  text(): string {
    const { length } = this.original.items;
    const entries = this.inOrder().map((index) => ({
      item: this.items[index],
      place: index < length ? index : undefined,
    }));
    return this.original.write(this.settings, entries);
  }

  /** Returns the function to call once the document, as it is now, has been written. */
  beginSave(): () => void {
    const saved = { items: [...this.items], ranks: new Map(this.ranks), settings: this.settings };
    return () => {
      [this.saved, this.unsavedItems] = [saved, new Set()];
      for (const itemIndex of this.items.keys()) this.compareWithSaved(itemIndex);
    };
  }

  /** Makes a change as one undoable step. Settings that are not valid throw an InputError, and change nothing. */
  commit(label: string, { items: given = new Map(), ranks, settings: wanted }: Partial<Edit>, gesture?: unknown): void {
    if (this.refusal()) throw new InputError(this.refusal()!);
    const items = new Map([...given].filter(([itemIndex, item]) => !isSame(item, this.items[itemIndex])));
    const settings = wanted && !isSame(wanted, this.settings) ? wanted : undefined;
    if (items.size === 0 && !settings && !ranks?.size) return;
    const change = { items: gesture === undefined ? items : given, ranks, settings };
    const before = this.history.continues(gesture) ? this.settingsBeforeStep : this.settings;
    const inverse = this.apply(change);
    const after = this.settings;
    this.settingsBeforeStep = before;
    // Tuning may change other settings meanwhile, so a step moves only its own.
    const move = (edit: Edit, from: JsonObject, to: JsonObject) =>
      this.apply({ ...edit, settings: from === to ? undefined : merge(from, to, this.settings).merged });
    this.history.add({
      label,
      owner: this,
      gesture,
      // What `apply` has added to its items since, such as pins, comes back with them.
      undo: () => void (change.items = move(inverse, after, before).items),
      redo: () => void move(change, before, after),
    });
  }

  setSetting(path: Path, value: unknown, gesture?: unknown): void {
    this.commit(`change ${path.join(' ')}`, { settings: withValue(this.settings, path, value) }, gesture);
  }

  /** Checks settings as a file of its format. */
  check(settings: JsonObject): Checked {
    try {
      return this.format.read({ path: '', text: JSON.stringify(settings) });
    } catch (error) {
      // The place is in a text that nobody sees.
      throw error instanceof InputError ? new InputError(error.message.replace(/^:\d+:\d+: /, '')) : error;
    }
  }

  /** Makes a change that is no step, and returns its inverse. */
  apply(edit: Edit): Edit {
    const inverse: Edit = {
      items: new Map(),
      ranks: edit.ranks && new Map(),
      settings: edit.settings && this.settings,
    };
    if (edit.settings) [this.checked, this.settings] = [this.check(edit.settings), edit.settings];
    for (const itemIndex of edit.items.keys()) {
      const old = this.items[itemIndex];
      inverse.items.set(itemIndex, old);
      if (old) this.indexById.delete(old.data.id);
    }
    for (const [itemIndex, item] of edit.items) {
      this.items[itemIndex] = item;
      if (item) this.indexById.set(item.data.id, itemIndex);
      this.compareWithSaved(itemIndex);
    }
    for (const [itemIndex, rank] of edit.ranks ?? []) {
      inverse.ranks!.set(itemIndex, this.rankOf(itemIndex));
      this.ranks.set(itemIndex, rank);
      this.compareWithSaved(itemIndex);
    }
    this.onEdit.tell(edit, inverse);
    return inverse;
  }

  /** The ids in the file's order. */
  ids(): string[] {
    return this.inOrder().flatMap((itemIndex) => this.items[itemIndex]?.data.id ?? []);
  }

  tree(): Tree {
    const itemsOf = (name: ListName) =>
      Object.fromEntries(this.items.flatMap((item) => (item?.list === name ? [[item.data.id, item.data]] : [])));
    return { ...this.settings, ...Object.fromEntries(this.format.lists.map((list) => [list, itemsOf(list)])) };
  }

  /** The edit that makes it hold a tree. With `order`, the items that it names take their places in that order. */
  editTo(tree: Tree, order?: readonly string[]): Edit {
    const { lists } = this.format;
    const items: Edit['items'] = new Map([...this.indexById.values()].map((itemIndex) => [itemIndex, undefined]));
    const indexes = new Map<string, number>();
    // An item that was deleted since the last save comes back to its own place in the text.
    const deleted = new Map(
      this.saved.items.flatMap((item, at) => (item && !this.items[at] ? [[item.data.id, at]] : [])),
    );
    let next = this.items.length;
    for (const list of lists)
      for (const data of Object.values((valueAt(tree, [list]) ?? {}) as Record<string, ItemData>)) {
        if (indexes.has(data.id)) throw new InputError(`The id ${data.id} is used twice.`);
        indexes.set(data.id, this.indexOf(data.id) ?? deleted.get(data.id) ?? next++);
        items.set(indexes.get(data.id)!, { list, data });
      }
    const moved = (order ?? []).flatMap((id) => indexes.get(id) ?? []);
    const places = this.inOrder(moved).map((itemIndex) => this.rankOf(itemIndex));
    const ranks = moved.flatMap((itemIndex, at) =>
      places[at] === this.rankOf(itemIndex) ? [] : [[itemIndex, places[at]] as const],
    );
    const settings = Object.fromEntries(Object.entries(tree).filter(([key]) => !lists.includes(key as ListName)));
    return { items, ranks: new Map(ranks), settings };
  }

  private compareWithSaved(itemIndex: number): void {
    const { items, ranks } = this.saved;
    const item = this.items[itemIndex];
    const hasMoved = item && this.rankOf(itemIndex) !== (ranks.get(itemIndex) ?? itemIndex);
    this.unsavedItems[hasMoved || !isSame(item, items[itemIndex]) ? 'add' : 'delete'](itemIndex);
  }
}
