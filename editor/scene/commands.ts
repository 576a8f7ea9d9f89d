// What the toolbar, the keyboard and the context menu do to the selection.
import type { JsonObject } from '../../engine/formats/json-edit.ts';
import type { Item } from '../../engine/formats/scene-text.ts';
import { valueAt } from '../documents/json-values.ts';
import { copyText, readCopied } from './clipboard.ts';
import { centreOf, unionOf, type Point } from './geometry.ts';
import { boxAround } from './solids.ts';
import type { Box } from './spatial-index.ts';
import { transformed, transformSelection } from './transforms.ts';
import type { EditedScene } from './edited-scene.ts';

/** How far a copy lies from its original, so that it can be seen. */
const OFFSET = { x: 16, y: 16 };

const EDGES = {
  left: ['x', (box: Box) => box.left],
  centre: ['x', (box: Box) => centreOf(box).x],
  right: ['x', (box: Box) => box.right],
  top: ['y', (box: Box) => box.top],
  middle: ['y', (box: Box) => centreOf(box).y],
  bottom: ['y', (box: Box) => box.bottom],
} as const;

export type Edge = keyof typeof EDGES;

export function align(work: EditedScene, edge: Edge): void {
  const [axis, read] = EDGES[edge];
  const all = work.selectionBox();
  if (all)
    transformSelection(work, `align ${edge}`, (itemIndex) => ({
      by: { x: 0, y: 0, [axis]: read(all) - read(work.boxOf(itemIndex) ?? all) },
    }));
}

/** Spaces the centres evenly between the first and the last. */
export function distribute(work: EditedScene, axis: 'x' | 'y'): void {
  const places = [...work.selection].flatMap((itemIndex) => {
    const box = work.boxOf(itemIndex);
    return box ? [{ itemIndex, at: centreOf(box)[axis] }] : [];
  });
  if (places.length < 3) return;
  places.sort((a, b) => a.at - b.at);
  const gap = (places[places.length - 1].at - places[0].at) / (places.length - 1);
  const shifts = new Map(places.map(({ itemIndex, at }, index) => [itemIndex, places[0].at + gap * index - at]));
  transformSelection(work, 'distribute', (itemIndex) => ({ by: { x: 0, y: 0, [axis]: shifts.get(itemIndex) ?? 0 } }));
}

/**
 * Items with their followers, in the file's order. Each is as it is shown, since a spawn hook may have left some of that to
 * chance. A link among them that comes from a prefab is written out, so that a copy can lead it to another copy.
 */
function asShown(work: EditedScene, itemIndexes: Iterable<number>, by?: Point): Item[] {
  const { document } = work;
  const family = document.withFollowers(itemIndexes);
  return document.inOrder(family.keys()).map((itemIndex) => {
    const { list, data } = document.items[itemIndex]!;
    const links =
      list === 'entities' ? document.linksOf(data).filter(([, id]) => family.has(document.indexOf(id)!)) : [];
    const pinned = { list, data: { ...data, ...Object.fromEntries(links), ...work.pinsOf(itemIndex) } };
    return { list, data: { ...transformed(work, pinned, { by }, work.mirror.figureOf(itemIndex)), id: data.id } };
  });
}

export function duplicate(work: EditedScene): void {
  work.select(work.document.add('duplicate', asShown(work, work.selection, OFFSET)));
}

export function copy(work: EditedScene, itemIndexes: Iterable<number> = work.selection): string {
  return copyText(work.document, asShown(work, itemIndexes), work.address);
}

/** Deletes the selection with its followers, less what is locked. Returns what there is to say about that. */
export function remove(work: EditedScene, label = 'delete'): string | undefined {
  const unlocked = work.unlocked();
  const family = work.document.withFollowers(unlocked);
  const locked = [...work.selection].filter((itemIndex) => !family.has(itemIndex)).length;
  work.document.remove(family.keys(), label);
  return locked > 0
    ? `${locked.toLocaleString('en-US')} ${locked > 1 ? 'are locked, and stay' : 'is locked, and stays'}.`
    : undefined;
}

export function reorder(work: EditedScene, to: 'front' | 'back'): void {
  work.document.reorder(work.unlocked(), to);
}

/** With no place given, they keep the one that they were copied from. */
export function paste(work: EditedScene, text: string, at?: Point): void {
  const { items, settings, linked } = readCopied(work.document, text, work.game.vocabulary, work.address);
  const boxes = items.flatMap(({ list, data }) => {
    const [x, y] = [work.resolve(data.x ?? 0), work.resolve(data.y ?? 0)];
    if (list === 'solids') return boxAround(data);
    return list === 'entities' ? { left: x, top: y, right: x, bottom: y } : data.area ? work.areaOf(data) : [];
  });
  const from = centreOf(unionOf(boxes) ?? work.world);
  const by = at && { x: Math.round(at.x - from.x), y: Math.round(at.y - from.y) };
  // A prefab that comes with them is not in the document yet, and a move needs only their kind.
  const kindOf = ({ kind, prefab }: JsonObject) => kind ?? valueAt(settings, ['prefabs', String(prefab), 'kind']);
  const moved = items.map(({ list, data }) => {
    if (list === 'solids') return { list, data: transformed(work, { list, data }, { by }) };
    const { kind: _, ...rest } = transformed(
      work,
      { list, data: { ...data, kind: kindOf(data) ?? work.document.kindOf(data) } },
      { by },
    );
    return { list, data: { ...data, ...rest } };
  });
  work.select(work.document.add('paste', moved, { settings, items: linked }));
}
