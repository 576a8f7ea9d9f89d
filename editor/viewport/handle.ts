// A thing in the viewport that can be dragged, and the handles of a box.
import { boxBetween, centreOf, tidy, type Point } from '../scene/geometry.ts';
import type { Box } from '../scene/spatial-index.ts';
import type { Pen } from './pen.ts';
import type { Drag } from '../extensions.ts';

export interface Handle extends Point {
  name: string;
  look: 'square' | 'round' | 'right' | 'down' | 'dot';
  color: string;
  cursor: string;
  start(from: Point): Drag;
}

/** A drag that shows a shape, and commits it at its end. */
export function shaping<Shape>(
  shapeAt: (point: Point) => Shape,
  draw: (pen: Pen, shape: Shape) => void,
  commit: (shape: Shape) => void,
): Drag {
  let shape: Shape | undefined;
  return {
    move: (point) => (shape = shapeAt(point)),
    draw: (pen) => shape && draw(pen, shape),
    end: () => shape && commit(shape),
  };
}

function drawBox(color: string) {
  return (pen: Pen, box: Box) => {
    pen.stroke(color, () => pen.box(box), { width: 2 });
    pen.label(`${tidy(box.right - box.left)} × ${tidy(box.bottom - box.top)}`, { x: box.right, y: box.bottom }, color);
  };
}

/** Handles on a box's sides and corners. Each way is −1, 0 or 1 on each axis. */
export function boxHandles(
  name: string,
  box: Box,
  color: string,
  ways: number[][],
  snap: (point: Point) => Point,
  commit: (box: Box) => void,
): Handle[] {
  const centre = centreOf(box);
  return ways.map(([across, down]) => {
    const pick = (way: number, low: number, middle: number, high: number) => [low, middle, high][way + 1];
    const resized = (point: Point) => {
      const { x, y } = snap(point);
      return boxBetween(
        { x: across < 0 ? x : box.left, y: down < 0 ? y : box.top },
        { x: across > 0 ? x : box.right, y: down > 0 ? y : box.bottom },
      );
    };
    return {
      name: `${name} ${across} ${down}`,
      x: pick(across, box.left, centre.x, box.right),
      y: pick(down, box.top, centre.y, box.bottom),
      look: 'square',
      color,
      cursor: across === 0 ? 'ns-resize' : down === 0 ? 'ew-resize' : across === down ? 'nwse-resize' : 'nesw-resize',
      start: () => shaping(resized, drawBox(color), commit),
    };
  });
}

export const SIDES = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];
export const CORNERS = [
  [1, 1],
  [-1, 1],
  [1, -1],
  [-1, -1],
];

/** How near a handle a press must be, in CSS pixels. */
const GRAB = 8;

export function handleAt(handles: readonly Handle[], point: Point, pixel: number): Handle | undefined {
  return handles.find(({ x, y }) => Math.hypot(x - point.x, y - point.y) <= GRAB * pixel);
}

export function drawHandle(pen: Pen, { x, y, look, color }: Pick<Handle, 'x' | 'y' | 'look' | 'color'>): void {
  const size = 4 * pen.pixel;
  const trace = () => {
    if (look === 'round' || look === 'dot')
      pen.upright({ x, y }, () => pen.circle(0, 0, size * (look === 'dot' ? 0.75 : 1.25)));
    else if (look === 'square') pen.upright({ x, y }, () => pen.shape(0, 0, size, size, 0));
    else
      pen.line(
        ...[
          [-1, -1.5],
          [2, 0],
          [-1, 1.5],
          [-1, -1.5],
        ].map(([along, across]) =>
          look === 'right'
            ? { x: x + along * size, y: y + across * size }
            : { x: x + across * size, y: y + along * size },
        ),
      );
  };
  pen.fill(color, trace);
  pen.stroke('#000', trace);
}

/** Drags out a box. A click gives none. */
export function boxing(from: Point, color: string, done: (box?: Box) => void, adjust = (point: Point) => point): Drag {
  let box: Box | undefined;
  return {
    move: (point) => (box = boxBetween(adjust(from), adjust(point))),
    end: () => done(box),
    draw(pen) {
      if (!box) return;
      pen.fill(`${color}22`, () => pen.box(box!));
      pen.stroke(color, () => pen.box(box!));
    },
  };
}
