// Hiding and locking. They matter only to the editor, and are saved under `editor` keys, which a game ignores.
import type { Item } from '../../engine/formats/scene-text.ts';
import { valueAt, withValue, type SceneDocument } from './scene-document.ts';

export type Mark = 'hidden' | 'locked';

/** The spawners are one group, and each kind's entities another. */
export const SPAWNERS = '(spawners)';

export function groupOf(document: SceneDocument, { list, data }: Item): string {
  return list === 'spawners' ? SPAWNERS : document.kindOf(data);
}

export function isGroupMarked(document: SceneDocument, group: string, mark: Mark): boolean {
  return valueAt(document.settings, ['editor', group, mark]) === true;
}

export function isMarked(document: SceneDocument, item: Item, mark: Mark): boolean {
  return valueAt(item.data, ['editor', mark]) === true || isGroupMarked(document, groupOf(document, item), mark);
}

export function markItems(document: SceneDocument, slots: Iterable<number>, mark: Mark, isOn: boolean): void {
  document.update(labelOf(mark, isOn), slots, (data) => withValue(data, ['editor', mark], isOn || undefined));
}

export function markGroups(document: SceneDocument, groups: readonly string[], mark: Mark, isOn: boolean): void {
  const settings = groups.reduce(
    (all, group) => withValue(all, ['editor', group, mark], isOn || undefined),
    document.settings,
  );
  document.commit(labelOf(mark, isOn), { settings });
}

function labelOf(mark: Mark, isOn: boolean): string {
  return { hidden: ['show', 'hide'], locked: ['unlock', 'lock'] }[mark][Number(isOn)];
}
