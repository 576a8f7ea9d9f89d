// What a level has that the game does not draw: solids, regions, paths and links.
import type { Outline } from '../../engine/formats/outlines.ts';
import { tileOutlinesIn } from '../../engine/formats/tile-outlines.ts';
import { toPicture } from '../../engine/layouts/projection.ts';
import { NO_FRAME, type Figure } from '../../engine/protocol/editing.ts';
import type { EditedScene } from '../scene/edited-scene.ts';
import { centreOf, overlaps, type Point } from '../scene/geometry.ts';
import { hasFlag } from '../scene/item-flags.ts';
import { pathsOf } from '../scene/paths.ts';
import { outlineOf } from '../scene/solids.ts';
import { mapOf } from '../scene/tile-shapes.ts';
import { MAX_LABELS, MAX_OUTLINES } from './edit-overlay.ts';
import { INK, type Pen } from './pen.ts';

/** Below this many CSS pixels a cell, tiles' outlines would be a smear. */
const LEAST_CELL = 5;

/** The scene's own solids, and with `showsAll` those of its tiles and its map. */
export function drawSolids(pen: Pen, work: EditedScene, showsAll: boolean): void {
  const { document, run, selection } = work;
  const map = mapOf(work);
  const fixed: Outline[] = [];
  if (showsAll && map && map.cellWidth > LEAST_CELL * pen.pixel)
    for (const outline of tileOutlinesIn(map, document.scene.tileSolids, pen.view))
      if (fixed.push(outline) > MAX_OUTLINES) break;
  const objects =
    showsAll && document.scene.map !== undefined ? run.files.manifest.maps[document.scene.map].objects : [];
  pen.solids([...fixed, ...objects.flatMap(({ isSolid, outline }) => (isSolid ? outline! : []))]);
  const shown = [...work.solids].filter(
    (itemIndex) =>
      overlaps(pen.view, work.boxOf(itemIndex)!) && !hasFlag(document, document.items[itemIndex]!, 'hidden'),
  );
  const outlinesOf = (isSelected: boolean) =>
    shown.flatMap((itemIndex) =>
      selection.has(itemIndex) === isSelected ? outlineOf(document.items[itemIndex]!.data) : [],
    );
  pen.solids(outlinesOf(false), INK.solid, 1.5);
  pen.solids(outlinesOf(true), INK.selection, 2);
}

export function drawLevelData(pen: Pen, work: EditedScene): void {
  const { document, mirror, selection } = work;
  let left = MAX_OUTLINES;
  let labels = MAX_LABELS;
  for (const itemIndex of candidates(pen, work)) {
    const [item, figure] = [document.items[itemIndex], mirror.figureOf(itemIndex)];
    if (--left === 0) break;
    if (!item || !figure || hasFlag(document, item, 'hidden')) continue;
    const isSelected = selection.has(itemIndex);
    const style = { width: isSelected ? 2 : 1.25 };
    if (figure.frame === NO_FRAME) {
      const { left: x, top: y } = work.boxOf(itemIndex)!;
      pen.fill(`${INK.region}1c`, () => pen.outline(figure));
      pen.stroke(INK.shadow, () => pen.outline(figure), { width: style.width + 1.5 });
      pen.stroke(INK.region, () => pen.outline(figure), { ...style, dashed: true });
      if (labels-- > 0) pen.label(item.data.id, { x, y }, INK.region);
    }
    for (const [, points] of pathsOf(work, itemIndex)) drawPath(pen, points, style);
    for (const [key, id] of document.linksOf(item.data)) {
      const target = mirror.figureOf(document.indexOf(id) ?? -1);
      if (!target) continue;
      drawLink(pen, figure, target, style);
      if (isSelected && labels-- > 0)
        pen.label(key, centreOf({ left: figure.x, top: figure.y, right: target.x, bottom: target.y }), INK.link);
    }
  }
}

/** What is selected shows its links and paths also from outside the view. */
function* candidates(pen: Pen, { mirror, selection }: EditedScene): Generator<number> {
  yield* selection;
  for (const itemIndex of mirror.index.near(pen.view)) if (!selection.has(itemIndex)) yield itemIndex;
}

export function drawPath(pen: Pen, points: readonly Point[], { width } = { width: 2 }): void {
  const trace = () => {
    pen.line(...points);
    if (points.length > 1) pen.arrow(points.at(-2)!, points.at(-1)!);
    for (const { x, y } of points.slice(0, -1)) pen.circle(x, y, 2 * pen.pixel);
  };
  pen.stroke(INK.shadow, trace, { width: width + 2 });
  pen.stroke(INK.path, trace, { width });
}

/** It ends at its target's rim. */
export function drawLink(pen: Pen, from: Point, to: Point & Partial<Figure>, { width } = { width: 2 }): void {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const way = toPicture(to, { x: dx, y: dy });
  const inside = Math.min(Math.abs((to.width ?? 0) / 2 / way.x), Math.abs((to.height ?? 0) / 2 / way.y)) || 0;
  const share = inside < 1 ? 1 - inside : 1;
  const trace = () => pen.arrow(from, { x: from.x + dx * share, y: from.y + dy * share });
  pen.stroke(INK.shadow, trace, { width: width + 2 });
  pen.stroke(INK.link, trace, { width });
}
