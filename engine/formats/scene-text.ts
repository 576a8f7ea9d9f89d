import { findNodeAtLocation, getNodeValue, type Node } from 'jsonc-parser';
import { inline, readGap, rewrite, setValue, styleOf, treeOf, type JsonObject } from './json-edit.ts';
import { isNoteOnSolids } from './level-shapes.ts';

export const LISTS = ['entities', 'spawners', 'solids'] as const;
export type ListName = (typeof LISTS)[number];

/** An entity, a spawner or a solid, as its file has it. */
export type ItemData = JsonObject & { id: string };

export interface Item {
  list: ListName;
  data: ItemData;
}

/** An item's own text, and what stands before it, between it and its comma, and after that on its line. */
interface ItemText {
  data: ItemData;
  before: string;
  text: string;
  gap: string;
  after: string;
}

/** An item to write, or one that was deleted, and its place among the original's items if it was one. */
export interface Entry {
  item?: Item;
  place?: number;
}

interface ListText {
  /** What stands between the last item's line and the closing bracket. */
  tail: string;
  trailingComma: boolean;
}

export const EMPTY_SCENE = '{\n  "format": "emberfield-scene",\n  "version": 1\n}\n';

/**
 * A valid scene file, cut into its items and the rest. Writing it back changes only the text of what differs from the
 * original, in one pass, so the same data always gives the same bytes.
 */
export class SceneText {
  /** Everything but the lists. */
  readonly settings: JsonObject;
  readonly items: Item[] = [];
  private readonly itemTexts: ItemText[] = [];
  private readonly lists = new Map<ListName, ListText>();
  /** The text with the lists empty. */
  private readonly skeleton: string;
  private readonly style;

  /** With no `listNames`, it serves for a file that has only settings, such as a tuning. */
  constructor(
    readonly source: string,
    private readonly listNames: readonly ListName[] = LISTS,
  ) {
    const root = treeOf(source);
    const nodes = listNames.flatMap((list) => {
      const node = findNodeAtLocation(root, [list]);
      if (!node || (list === 'solids' && isNoteOnSolids(list, getNodeValue(node)))) return [];
      this.cutList(list, node);
      return node;
    });
    const fromEnd = nodes.sort((a, b) => b.offset - a.offset);
    this.skeleton = fromEnd.reduce(
      (text, { offset, length }) => `${text.slice(0, offset)}[]${text.slice(offset + length)}`,
      source,
    );
    const whole = Object.entries(getNodeValue(treeOf(this.skeleton)));
    this.settings = Object.fromEntries(whole.filter(([key]) => !this.lists.has(key as ListName)));
    this.style = styleOf(this.skeleton);
  }

  /** The items are written in the order of `entries`, each with the comments that it had. */
  write(settings: JsonObject, entries: readonly Entry[]): string {
    let text = rewrite(this.skeleton, this.settings, settings);
    const used = this.listNames.filter(
      (list) => this.lists.has(list) || entries.some(({ item }) => item?.list === list),
    );
    for (const list of used) {
      if (list in settings) text = setValue(text, [`about ${list}`], settings[list]); // a note makes way
      if (!this.lists.has(list)) text = setValue(text, [list], []);
    }
    const root = treeOf(text);
    const fromEnd = used
      .map((list) => ({ list, at: findNodeAtLocation(root, [list])!.offset + 1 }))
      .sort((a, b) => b.at - a.at);
    return fromEnd.reduce(
      (whole, { list, at }) => whole.slice(0, at) + this.writeList(list, entries) + whole.slice(at),
      text,
    );
  }

  private cutList(list: ListName, node: Node): void {
    const children = node.children ?? [];
    const close = node.offset + node.length - 1;
    let before = this.source.slice(node.offset + 1, children[0]?.offset ?? close);
    let trailingComma = false;
    children.forEach((child, index) => {
      const end = child.offset + child.length;
      const between = this.source.slice(end, children[index + 1]?.offset ?? close);
      const { comma, lineEnd } = readGap(between);
      const data = getNodeValue(child);
      const [gap, after] = [between.slice(0, Math.max(comma, 0)), between.slice(comma + 1, lineEnd)];
      this.items.push({ list, data });
      this.itemTexts.push({ data, before, text: this.source.slice(child.offset, end), gap, after });
      before = between.slice(lineEnd);
      trailingComma = comma >= 0;
    });
    this.lists.set(list, { tail: before, trailingComma });
  }

  private writeList(list: ListName, entries: readonly Entry[]): string {
    const { eol, indent } = this.style;
    const { tail, trailingComma } = this.lists.get(list) ?? { tail: '', trailingComma: false };
    const last = entries.findLastIndex(({ item }) => item?.list === list);
    const parts: string[] = [];
    let inLineComment = false;
    const add = (text: string) => {
      if (text === '') return;
      parts.push(inLineComment && !/^\r?\n/.test(text) ? eol + indent + text : text);
      inLineComment = false;
    };
    const addTrivia = (text: string) => {
      add(text);
      inLineComment ||= /\/\/[^\n]*$/.test(text.replace(/\/\*[^]*?\*\//g, ''));
    };
    entries.forEach(({ item, place = -1 }, index) => {
      const original = this.items[place]?.list === list ? this.itemTexts[place] : undefined;
      // A comment above a deleted item may be a heading for others, so it stays.
      if (!item && original) addTrivia(original.before.trimEnd());
      if (item?.list !== list) return;
      addTrivia(original?.before ?? eol + indent.repeat(2));
      add(
        !original
          ? inline(item.data)
          : item.data === original.data
            ? original.text
            : rewrite(original.text, original.data, item.data),
      );
      addTrivia(original?.gap ?? '');
      if (index < last || trailingComma) add(',');
      addTrivia(original?.after ?? '');
    });
    const hasNewLines = (last >= 0 && entries[last].place === undefined) || inLineComment;
    add(hasNewLines && !tail.includes('\n') ? tail.trimEnd() + eol + indent : tail);
    return parts.join('');
  }
}
