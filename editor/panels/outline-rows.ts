import type { Edit } from '../documents/document.ts';
import type { SceneDocument } from '../scene/scene-document.ts';
import { groupOf, SOLIDS, SPAWNERS, tileGroupOf } from '../scene/item-flags.ts';
import { valueAt } from '../documents/json-values.ts';

/** A layer, its tiles, a kind, the spawners or the solids, with the groups that it stands for; or one item. */
export type OutlineRow =
  | { label: string; depth: number; key: string; groups: string[]; count: number; tilesOf?: string }
  | { itemIndex: number; depth: number };

/** Edits of more items than this sort the outline anew, rather than one by one. */
const MANY = 64;

/** The outline as rows that are worked out when asked for, so that 100,000 items cost no more to show than ten. */
export class OutlineRows {
  readonly collapsed = new Set<string>();
  /** Each group's item indexes that match the search, in the file's order. */
  private members = new Map<string, number[]>();
  private query = '';

  /** `layers` has each layer's kinds, top layer first. */
  constructor(
    private readonly document: SceneDocument,
    private readonly layers: Map<string, string[]>,
  ) {
    this.search('');
  }

  search(query: string): void {
    this.query = query.trim().toLowerCase();
    this.members = new Map([...[...this.layers.values()].flat(), SPAWNERS, SOLIDS].map((group) => [group, []]));
    for (const itemIndex of this.document.inOrder()) {
      const item = this.document.items[itemIndex];
      if (item) this.listOf(item)?.push(itemIndex);
    }
  }

  follow({ items, ranks, settings }: Edit, inverse: Edit): void {
    if (items.size > MANY || ranks?.size || (settings && settings.prefabs !== inverse.settings?.prefabs))
      return this.search(this.query);
    for (const [itemIndex, item] of items) {
      const old = inverse.items.get(itemIndex);
      const [from, to] = [old && this.listOf(old), item && this.listOf(item)];
      if (from === to) continue;
      from?.splice(this.firstAtOrAfter(from, itemIndex), 1);
      to?.splice(this.firstAtOrAfter(to, itemIndex), 0, itemIndex);
    }
  }

  get length(): number {
    return this.sections().reduce((sum, { itemIndexes }) => sum + 1 + itemIndexes.length, 0);
  }

  slice(first: number, end: number): OutlineRow[] {
    const rows: OutlineRow[] = [];
    let at = 0;
    for (const { head, itemIndexes } of this.sections()) {
      if (at >= first && at < end) rows.push(head);
      at++;
      for (const itemIndex of itemIndexes.slice(Math.max(first - at, 0), Math.max(end - at, 0)))
        rows.push({ itemIndex, depth: head.depth + 1 });
      at += itemIndexes.length;
    }
    return rows;
  }

  /** −1 if it is folded away or does not match the search. */
  indexOf(itemIndex: number): number {
    let at = 0;
    for (const { itemIndexes } of this.sections()) {
      const index = this.firstAtOrAfter(itemIndexes, itemIndex);
      if (itemIndexes[index] === itemIndex) return at + 1 + index;
      at += 1 + itemIndexes.length;
    }
    return -1;
  }

  itemsOf(groups: readonly string[]): number[] {
    return groups.flatMap((group) => this.members.get(group) ?? []);
  }

  private firstAtOrAfter(sorted: readonly number[], itemIndex: number): number {
    const { document } = this;
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (document.rankOf(sorted[middle]) < document.rankOf(itemIndex)) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  private listOf(item: NonNullable<SceneDocument['items'][number]>): number[] | undefined {
    const group = groupOf(this.document, item);
    const isMatch =
      !this.query || `${item.data.id} ${group} ${item.data.prefab ?? ''}`.toLowerCase().includes(this.query);
    return isMatch ? this.members.get(group) : undefined;
  }

  private sections() {
    const countOf = (groups: string[]) =>
      groups.reduce((sum, group) => sum + (this.members.get(group)?.length ?? 0), 0);
    const section = (
      label: string,
      key: string,
      depth: number,
      groups: string[],
      itemIndexes: number[],
      tilesOf?: string,
    ) => ({
      head: { label, key, depth, groups, count: countOf(groups), tilesOf },
      itemIndexes: this.collapsed.has(key) ? [] : itemIndexes,
    });
    const painted = valueAt(this.document.settings, ['tiles', 'layers']) ?? {};
    const tileGroups = Object.keys(painted)
      .filter((layer) => `${layer} tiles`.includes(this.query))
      .map(tileGroupOf);
    const byLayer = [...this.layers].flatMap(([layer, kinds]) => {
      const tiles = tileGroups.filter((group) => group === tileGroupOf(layer));
      const parts = [
        ...kinds.map((kind) => section(kind, `kind ${kind}`, 1, [kind], this.members.get(kind)!)),
        ...tiles.map((group) => section(`${layer} tiles`, group, 1, [group], [], layer)),
      ];
      const head = section(`${layer} layer`, `layer ${layer}`, 0, [...kinds, ...tiles], []);
      return [head, ...(this.collapsed.has(`layer ${layer}`) ? [] : parts)];
    });
    const others = [SPAWNERS, SOLIDS].map((group) =>
      section(group.slice(1, -1), group, 0, [group], this.members.get(group)!),
    );
    return [...byLayer, ...others].filter(
      ({ head }) => head.count > 0 || head.groups.some((group) => tileGroups.includes(group)),
    );
  }
}
