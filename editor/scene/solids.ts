// A scene's solid polygons and lines, as the editor's items.
import type { JsonObject } from '../../engine/formats/json-edit.ts';
import { cornersOf, type Corner, type Outline } from '../../engine/formats/outlines.ts';
import { tidy, unionOf, type Point } from './geometry.ts';
import type { Box } from './spatial-index.ts';

export const outlineOf = (data: JsonObject) => data as unknown as Outline;
export const pointOf = ([x, y]: Corner): Point => ({ x, y });
export const cornerOf = ({ x, y }: Point): Corner => [tidy(x), tidy(y)];

/** An outline's points. A polygon's come back to the first. */
export function pointsAlong({ polygon, line }: Outline): Point[] {
  return (polygon ? [...polygon, polygon[0]] : line).map(pointOf);
}

const boxes = new WeakMap<JsonObject, Box>();

export function boxAround(data: JsonObject): Box {
  if (!boxes.has(data))
    boxes.set(data, unionOf(cornersOf(outlineOf(data)).map(([x, y]) => ({ left: x, top: y, right: x, bottom: y })))!);
  return boxes.get(data)!;
}

/** Whether a point is in a polygon, or within `slack` of any outline. */
export function isOnOutline(outline: Outline, { x, y }: Point, slack: number): boolean {
  const points = pointsAlong(outline);
  let isInside = false;
  for (let index = 1; index < points.length; index++) {
    const [a, b] = [points[index - 1], points[index]];
    const [dx, dy] = [b.x - a.x, b.y - a.y];
    const share = Math.min(Math.max(((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy || 1), 0), 1);
    if (Math.hypot(a.x + dx * share - x, a.y + dy * share - y) <= slack) return true;
    if (a.y > y !== b.y > y && x < a.x + (dx * (y - a.y)) / dy) isInside = !isInside;
  }
  return isInside && outline.polygon !== undefined;
}
