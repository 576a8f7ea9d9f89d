// An entity that reaches from one point to another is drawn, and reshaped, by its two ends.
import type { JsonObject } from '../../engine/formats/json-edit.ts';
import type { Figure } from '../../engine/protocol/editing.ts';
import type { Drag } from '../extensions.ts';
import type { EditedScene } from '../scene/edited-scene.ts';
import { tidy, turn, type Point } from '../scene/geometry.ts';
import { shaping, type Handle } from './handle.ts';
import { INK } from './pen.ts';

const rounded = (value: number) => Number(value.toFixed(4)) + 0;

/** The values with which an entity that now looks like `figure` reaches between two points, as thick as it is. */
export function spanning(work: EditedScene, figure: Figure, from: Point, to: Point): JsonObject {
  const natural = work.run.files.manifest.frames[figure.frame];
  const size = Math.max(Math.hypot(to.x - from.x, to.y - from.y), 1);
  return {
    ...{ x: tidy((from.x + to.x) / 2), y: tidy((from.y + to.y) / 2), size: tidy(size) },
    angle: rounded(Math.atan2(to.y - from.y, to.x - from.x)),
    stretch: rounded((figure.height * natural.width) / natural.height / size),
  };
}

export const drawingTo = (fixed: Point, snap: (point: Point) => Point, commit: (end: Point) => void): Drag =>
  shaping(snap, (pen, end) => pen.stroke(INK.selection, () => pen.line(fixed, end), { width: 2 }), commit);

export function spanHandles(
  work: EditedScene,
  itemIndex: number,
  figure: Figure,
  snap: (point: Point) => Point,
): Handle[] {
  const half = turn({ x: figure.width / 2, y: 0 }, figure.angle);
  const ends = [-1, 1].map((way) => ({ x: figure.x + half.x * way, y: figure.y + half.y * way }));
  return ends.map((end, at) => ({
    ...{ ...end, name: `end ${at}`, look: 'round', color: INK.selection, cursor: 'move' },
    start: () =>
      drawingTo(ends[1 - at], snap, (moved) => {
        const [from, to] = ends.with(at, moved);
        work.document.update('move end', [itemIndex], (data) => ({ ...data, ...spanning(work, figure, from, to) }));
      }),
  }));
}
