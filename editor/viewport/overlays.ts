// Draws what the simulation has found for the viewport's overlays.
import type { Overlays } from '../../engine/formats/overlays.ts';
import { hexOf } from '../scene/field-values.ts';
import { INK, type Pen } from './pen.ts';

/** A velocity's arrow shows how far the entity goes in this many seconds. */
const ARROW_SECONDS = 0.25;

export function drawOverlays(
  pen: Pen,
  { grid, shapes, solids, velocities, contacts, ways, strokes = new Map(), isCut, fault }: Overlays,
  behind: number,
  dt: number,
): void {
  const each = (list: number[], size: number, trace: (...values: number[]) => void) => () => {
    for (let at = 0; at < list.length; at += size) trace(...list.slice(at, at + size));
  };
  const notes = [fault ?? [], isCut ? 'Too many to show them all: zoom in.' : []].flat();
  if (grid) {
    const { left, top, cell, columns, loads } = grid;
    const most = loads.reduce((a, b) => Math.max(a, b), 1);
    loads.forEach((load, at) => {
      if (load === 0) return;
      pen.context.fillStyle = `hsl(${120 - (120 * load) / Math.max(most, 4)} 90% 50% / 0.35)`;
      pen.context.fillRect(
        left + (at % columns) * cell,
        top + Math.floor(at / columns) * cell,
        cell - pen.pixel,
        cell - pen.pixel,
      );
    });
    notes.push(`Cells of ${Math.round(cell)} px. The fullest holds ${most}.`);
  }
  if (ways) notes.push(drawWays(pen, ways));
  pen.solids(solids);
  pen.stroke(
    INK.body,
    each(shapes, 8, (x, y, halfWidth, halfHeight, radius, angle, movedX, movedY) =>
      pen.shape(x - movedX * behind, y - movedY * behind, halfWidth, halfHeight, radius, angle),
    ),
  );
  const arrow = (x: number, y: number, vx: number, vy: number) => {
    const from = { x: x - vx * dt * behind, y: y - vy * dt * behind };
    pen.line(from, { x: from.x + vx * ARROW_SECONDS, y: from.y + vy * ARROW_SECONDS });
    pen.circle(from.x + vx * ARROW_SECONDS, from.y + vy * ARROW_SECONDS, 1.2 * pen.pixel);
  };
  pen.stroke('#ffe36e', each(velocities, 4, arrow));
  const link = (x: number, y: number, otherX: number, otherY: number) => {
    pen.line({ x, y }, { x: otherX, y: otherY });
    pen.circle((x + otherX) / 2, (y + otherY) / 2, 2.5 * pen.pixel);
  };
  pen.stroke(INK.bad, each(contacts, 4, link), { width: 2 });
  for (const [tint, { lines, circles }] of strokes) {
    const traceLines = each(lines, 4, (x, y, toX, toY) => pen.line({ x, y }, { x: toX, y: toY }));
    const traceCircles = each(circles, 3, (x, y, radius) => pen.circle(x, y, radius));
    pen.stroke(hexOf(tint), () => (traceLines(), traceCircles()), { width: 1.5 });
  }
  if (notes.length > 0) pen.label(notes.join(' '), pen.atEdge(4, -4), INK.world);
}

/** Draws the regions, the jams and the picked walker's route. Returns the note that explains them. */
function drawWays(pen: Pen, { route, isCutOff, regions, jams }: NonNullable<Overlays['ways']>): string {
  const shapes = new Map<number, Path2D>();
  for (let at = 0; at < regions.length; at += 5) {
    if (!shapes.has(regions[at + 4])) shapes.set(regions[at + 4], new Path2D());
    shapes.get(regions[at + 4])!.rect(regions[at], regions[at + 1], regions[at + 2], regions[at + 3]);
  }
  for (const [region, shape] of shapes) {
    // The golden angle keeps the hues of neighbouring numbers apart.
    pen.context.fillStyle = `hsl(${region * 137.5} 80% 55% / 0.13)`;
    pen.context.fill(shape);
  }
  const rings = () => {
    for (let at = 0; at < jams.length; at += 3) pen.circle(jams[at], jams[at + 1], jams[at + 2] + pen.pixel);
  };
  pen.stroke(INK.bad, rings, { width: 2 });
  function trace(): void {
    route.forEach((point, at) => at > 0 && pen.line(route[at - 1], point));
    for (const { x, y } of route.slice(1)) pen.circle(x, y, 3 * pen.pixel);
  }
  pen.stroke('#000', trace, { width: 4 });
  pen.stroke(isCutOff ? INK.bad : INK.selection, trace, { width: 2 });
  const picked =
    route.length === 0
      ? 'Pick one that is being steered to see its route.'
      : isCutOff
        ? 'It has no way to its goal.'
        : '';
  return `Regions in view: ${shapes.size}. Held up: ${jams.length / 3}. ${picked}`;
}
