import type { Figure } from '../../engine/protocol/editing.ts';
import { withValue } from '../documents/json-values.ts';
import { bodyOf, tidyShare } from '../scene/bodies.ts';
import type { EditedScene } from '../scene/edited-scene.ts';
import { centreOf, type Point } from '../scene/geometry.ts';
import type { Box } from '../scene/spatial-index.ts';
import { boxHandles, shaping, SIDES, type Handle } from './handle.ts';
import { INK, type Pen } from './pen.ts';

/** A body belongs to its kind, so dragging one entity's changes that of every one in the scene. */
export function bodyHandles(work: EditedScene, itemIndex: number, figure: Figure): Handle[] {
  const { document } = work;
  const { data } = document.items[itemIndex]!;
  const shape = bodyOf(work, data, figure);
  if (!shape || shape.angle !== 0) return [];
  const { x, y, halfWidth, halfHeight, radius, scale } = shape;
  const isCircle = work.kindOf(data).body?.shape === 'circle';
  const units = { ...scale, width: figure.width, height: Math.abs(scale.y), diameter: figure.width };
  const share = (key: string, length: number) => tidyShare(length / units[key as keyof typeof units]);
  const commit = (values: Record<string, number>) => {
    const now = {
      x: x - figure.x,
      y: y - figure.y,
      width: halfWidth * 2,
      height: halfHeight * 2,
      diameter: radius * 2,
    };
    // A box that is given a height no longer takes its place from its picture.
    const isResized = 'height' in values && share('height', values.height) !== share('height', now.height);
    const changed = Object.entries(values).filter(
      ([key, length]) =>
        (isResized && key.length === 1 && length !== 0) ||
        share(key, length) !== share(key, now[key as keyof typeof now]),
    );
    const settings = changed.reduce(
      (all, [key, length]) => withValue(all, ['bodies', document.kindOf(data), key], share(key, length)),
      document.settings,
    );
    document.commit('change body', { settings });
  };
  const offset = (centre: Point) => ({ x: centre.x - figure.x, y: centre.y - figure.y });
  const draw = (pen: Pen, ...values: Parameters<Pen['shape']>) =>
    pen.stroke(INK.body, () => pen.shape(...values), { width: 2 });
  const centre: Handle = {
    name: 'body centre',
    x,
    y,
    look: 'round',
    color: INK.body,
    cursor: 'move',
    start: () =>
      shaping(
        (point) => point,
        (pen, at) => draw(pen, at.x, at.y, halfWidth, halfHeight, radius),
        (at) => commit(offset(at)),
      ),
  };
  if (isCircle) {
    const start = () =>
      shaping(
        (point) => Math.hypot(point.x - x, point.y - y),
        (pen, next) => draw(pen, x, y, 0, 0, next),
        (next) => commit({ diameter: next * 2 }),
      );
    return [{ ...centre, name: 'body radius', x: x + radius, look: 'square', cursor: 'ew-resize', start }, centre];
  }
  const box = { left: x - halfWidth, top: y - halfHeight, right: x + halfWidth, bottom: y + halfHeight };
  const resize = (next: Box) =>
    commit({ ...offset(centreOf(next)), width: next.right - next.left, height: next.bottom - next.top });
  return [...boxHandles('body', box, INK.body, SIDES, (point) => point, resize), centre];
}
