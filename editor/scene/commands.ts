// What the toolbar and the keyboard do to the selection.
import type { Item } from '../../engine/formats/scene-text.ts';
import { copyText, readCopied } from './clipboard.ts';
import { centreOf, unionOf, type Point } from './geometry.ts';
import type { Box } from './spatial-index.ts';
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
    work.transform(`align ${edge}`, (itemIndex) => ({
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
  work.transform('distribute', (itemIndex) => ({ by: { x: 0, y: 0, [axis]: shifts.get(itemIndex) ?? 0 } }));
}

/** The selected items in the file's order, each with its place written out: a spawn hook may have chosen it. */
function selectedItems(work: EditedScene, by?: Point): Item[] {
  return [...work.selection]
    .sort((a, b) => a - b)
    .map((itemIndex) => {
      const item = work.document.items[itemIndex]!;
      if (item.list === 'spawners' && !item.data.area) return item;
      return {
        list: item.list,
        data: { ...work.transformed(item, { by }, work.mirror.figureOf(itemIndex)), id: item.data.id },
      };
    });
}

export function duplicate(work: EditedScene): void {
  work.select(work.document.add('duplicate', selectedItems(work, OFFSET)));
}

export function copy(work: EditedScene): string {
  return copyText(work.document, selectedItems(work));
}

/** With no place given, they keep the one that they were copied from. */
export function paste(work: EditedScene, text: string, at?: Point): void {
  const { items, settings } = readCopied(work.document, text, work.player.game.vocabulary);
  const boxes = items.map(({ list, data }) => {
    const [x, y] = [work.resolve(data.x ?? 0), work.resolve(data.y ?? 0)];
    return list === 'spawners' ? work.areaOf(data) : { left: x, top: y, right: x, bottom: y };
  });
  const from = centreOf(unionOf(boxes) ?? work.world);
  const moved = items.map(({ list, data }, index) => {
    if (!at || (list === 'spawners' && !data.area)) return { list, data };
    const place = { x: Math.round(boxes[index].left + at.x - from.x), y: Math.round(boxes[index].top + at.y - from.y) };
    return {
      list,
      data: list === 'spawners' ? { ...data, area: { ...(data.area as object), ...place } } : { ...data, ...place },
    };
  });
  work.select(work.document.add('paste', moved, settings));
}
