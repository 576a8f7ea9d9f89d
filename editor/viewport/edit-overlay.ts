// What is drawn over a scene that is being edited, beneath the tools.
import { hullOf } from '../../engine/formats/hulls.ts';
import type { BodyPart } from '../../engine/formats/body.ts';
import type { Figure } from '../../engine/protocol/editing.ts';
import { bodyOf, partsOf, partSpaceOf } from '../scene/bodies.ts';
import { centreOf, grown, pointOn } from '../scene/geometry.ts';
import { hasFlag } from '../scene/item-flags.ts';
import type { EditedScene } from '../scene/edited-scene.ts';
import { isLight, layerOf, LIGHT_MARK } from './picking.ts';
import { INK, type Pen } from './pen.ts';
import { FLIPS } from '../../engine/layouts/cells.ts';
import type { Box } from '../scene/spatial-index.ts';
import { SYMMETRIES, type Symmetry } from '../scene/symmetry.ts';

/** The most outlines of one sort. Past that they would be a smear, and a slow one. */
export const MAX_OUTLINES = 3000;
export const MAX_LABELS = 100;

export function drawGrid(pen: Pen, gridSize: number): void {
  const { view, pixel } = pen;
  const step = gridSize * 4 ** Math.max(0, Math.ceil(Math.log(12 / (gridSize / pixel)) / Math.log(4)));
  pen.stroke('#ffffff1c', () => {
    for (let x = Math.ceil(view.left / step) * step; x < view.right; x += step)
      pen.line({ x, y: view.top }, { x, y: view.bottom });
    for (let y = Math.ceil(view.top / step) * step; y < view.bottom; y += step)
      pen.line({ x: view.left, y }, { x: view.right, y });
  });
}

/** The world's edge with what lies outside it dimmed, the camera, and the spawners. */
export function drawBounds(pen: Pen, work: EditedScene): void {
  const { context, view } = pen;
  const { world, document } = work;
  context.beginPath();
  pen.box(grown(view, pen.pixel));
  pen.box(world);
  context.fillStyle = '#0b0d12b8';
  context.fill('evenodd');
  pen.stroke(`${INK.world}aa`, () => pen.box(world));

  const camera = work.cameraBox();
  if (camera) {
    pen.stroke(INK.camera, () => pen.turnedBox(camera), { dashed: true });
    pen.label('camera', pointOn(camera, { x: 8 * pen.pixel - camera.width / 2, y: -camera.height / 2 }), INK.camera);
  }
  for (const itemIndex of work.spawners) {
    const item = document.items[itemIndex]!;
    if (hasFlag(document, item, 'hidden')) continue;
    const area = work.areaOf(item.data);
    const box = grown(area, area.right - area.left + area.bottom - area.top < 16 * pen.pixel ? 7 * pen.pixel : 0);
    const isSelected = work.selection.has(itemIndex);
    if (isSelected) pen.fill(`${INK.spawner}22`, () => pen.box(box));
    pen.stroke(INK.spawner, () => pen.box(box), { dashed: !isSelected, width: isSelected ? 2 : 1 });
    if (item.data.area || isSelected) pen.label(item.data.id, { x: box.left, y: box.top }, INK.spawner);
  }
}

/** The lines that a symmetry mirrors about, or the point that it turns about. */
export function drawSymmetry(pen: Pen, symmetry: Symmetry, extent: Box): void {
  const { view, pixel } = pen;
  const { x, y } = centreOf(extent);
  const trace = () => {
    if (SYMMETRIES[symmetry].includes(FLIPS.x))
      pen.line({ x, y: Math.max(extent.top, view.top) }, { x, y: Math.min(extent.bottom, view.bottom) });
    if (SYMMETRIES[symmetry].includes(FLIPS.y))
      pen.line({ x: Math.max(extent.left, view.left), y }, { x: Math.min(extent.right, view.right), y });
    if (symmetry === 'turn') for (const radius of [2, 12]) pen.circle(x, y, radius * pixel);
  };
  pen.stroke(INK.shadow, trace, { width: 3.5 });
  pen.stroke(INK.body, trace, { width: 1.5, dashed: true });
}

/** Covers the scene that stands in for a file that can't be read. */
export function drawRefusal(pen: Pen, refusal: string): void {
  pen.fill('#14161b', () => pen.box(pen.view));
  pen.label(refusal, pen.atEdge(16, 36), INK.bad);
}

function tracePart(pen: Pen, part: BodyPart, figure: Figure): void {
  const hull = hullOf(part, Math);
  const [corners, radius] = [hull.corners.map(partSpaceOf(figure).toWorld), hull.radius * figure.width];
  if (radius === 0) return pen.line(...corners, corners[0]);
  const [from, to] = [corners[0], corners[2] ?? corners[0]];
  const across = Math.atan2(to.y - from.y, to.x - from.x) + Math.PI / 2;
  pen.context.moveTo(from.x + Math.cos(across) * radius, from.y + Math.sin(across) * radius);
  pen.context.arc(from.x, from.y, radius, across, across + Math.PI);
  pen.context.arc(to.x, to.y, radius, across + Math.PI, across);
  pen.context.closePath();
}

export function drawBodies(pen: Pen, work: EditedScene): void {
  let left = MAX_OUTLINES;
  pen.stroke(INK.body, () => {
    for (const itemIndex of work.mirror.index.near(pen.view)) {
      const [item, figure] = [work.document.items[itemIndex], work.mirror.figureOf(itemIndex)];
      if (!item || !figure || hasFlag(work.document, item, 'hidden')) continue;
      const [parts, shape] = [partsOf(work, item.data), bodyOf(work, item.data, figure)];
      if (parts) for (const part of parts) tracePart(pen, part, figure);
      else if (shape) pen.shape(shape.x, shape.y, shape.halfWidth, shape.halfHeight, shape.radius, shape.angle);
      if (--left === 0) break;
    }
  });
}

/** A ring at the centre of each light, by which it is picked, and a question mark on what may look otherwise when it is played. */
export function drawMarks(pen: Pen, work: EditedScene): void {
  const { document, mirror } = work;
  let left = MAX_OUTLINES;
  let labels = MAX_LABELS;
  for (const itemIndex of mirror.index.near(pen.view)) {
    const [item, figure] = [document.items[itemIndex], mirror.figureOf(itemIndex)];
    if (--left === 0) break;
    if (!item || !figure || hasFlag(document, item, 'hidden')) continue;
    if (isLight(work, layerOf(work, itemIndex)))
      pen.stroke(INK.light, () => pen.circle(figure.x, figure.y, LIGHT_MARK * pen.pixel));
    if (Object.keys(mirror.effectsOf(itemIndex)?.pins ?? {}).length > 0 && labels-- > 0)
      pen.label('?', figure, INK.light);
  }
}

export function drawSelection(pen: Pen, work: EditedScene): void {
  const { selection, mirror } = work;
  const box = work.selectionBox();
  if (box && selection.size > 1) pen.stroke(INK.selection, () => pen.box(box), { dashed: true });
  if (selection.size > MAX_OUTLINES) return;
  pen.stroke(INK.selection, () => {
    for (const itemIndex of selection) {
      const figure = mirror.figureOf(itemIndex);
      if (figure) pen.outline(figure);
    }
  });
}
