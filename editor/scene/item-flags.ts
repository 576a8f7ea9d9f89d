// Hiding and locking. They matter only to the editor, and are saved under `editor` keys, which a game ignores.
import type { Item } from '../../engine/formats/scene-text.ts';
import { valueAt, withValue } from '../documents/json-values.ts';
import type { SceneDocument } from './scene-document.ts';

export type ItemFlag = 'hidden' | 'locked';

/** The spawners are one group, the solids another, and so are each kind's entities and each layer's tiles. */
export const [SPAWNERS, SOLIDS] = ['(spawners)', '(solids)'];

export const tileGroupOf = (layer: string) => `(tiles on ${layer})`;

export function groupOf(document: SceneDocument, { list, data }: Item): string {
  return list === 'entities' ? document.kindOf(data) : `(${list})`;
}

export function groupHasFlag(document: SceneDocument, group: string, flag: ItemFlag): boolean {
  return valueAt(document.settings, ['editor', group, flag]) === true;
}

export function hasFlag(document: SceneDocument, item: Item, flag: ItemFlag): boolean {
  return valueAt(item.data, ['editor', flag]) === true || groupHasFlag(document, groupOf(document, item), flag);
}

export function flagItems(document: SceneDocument, itemIndexes: Iterable<number>, flag: ItemFlag, isOn: boolean): void {
  document.update(labelOf(flag, isOn), itemIndexes, (data) => withValue(data, ['editor', flag], isOn || undefined));
}

export function flagGroups(document: SceneDocument, groups: readonly string[], flag: ItemFlag, isOn: boolean): void {
  const settings = groups.reduce(
    (all, group) => withValue(all, ['editor', group, flag], isOn || undefined),
    document.settings,
  );
  document.commit(labelOf(flag, isOn), { settings });
}

function labelOf(flag: ItemFlag, isOn: boolean): string {
  return { hidden: ['show', 'hide'], locked: ['unlock', 'lock'] }[flag][Number(isOn)];
}
