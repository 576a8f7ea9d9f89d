import { toGround, toPicture, type Projected } from '../../engine/layouts/projection.ts';
import type { Figure } from '../../engine/protocol/editing.ts';
import type { Box } from './spatial-index.ts';

export interface Point {
  x: number;
  y: number;
}

/** Two decimals are finer than anyone places things, and keep files short. */
export const tidy = (value: number) => Math.round(value * 100) / 100 + 0;

export function turn({ x, y }: Point, angle: number): Point {
  return { x: x * Math.cos(angle) - y * Math.sin(angle), y: x * Math.sin(angle) + y * Math.cos(angle) };
}

/** A turned rectangle by its centre. With `isometric` it is upright, and its sides and its angle are the picture's. */
export type TurnedBox = Pick<Figure, 'x' | 'y' | 'width' | 'height' | 'angle'> & Projected;

/** The point of the world that is drawn at an offset from a box's centre, along its own axes. */
export function pointOn(box: Omit<TurnedBox, 'width' | 'height'>, offset: Point): Point {
  const arm = toGround(box, turn(offset, box.angle));
  return { x: box.x + arm.x, y: box.y + arm.y };
}

/** The reverse of `pointOn`: how far from a box's centre a point of the world is drawn, along the box's own axes. */
export const offsetOn = (box: Omit<TurnedBox, 'width' | 'height'>, { x, y }: Point): Point =>
  turn(toPicture(box, { x: x - box.x, y: y - box.y }), -box.angle);

/** Its corners in the world, clockwise from its own top left. */
export function cornersOfBox(box: TurnedBox): Point[] {
  return [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([across, down]) => pointOn(box, { x: (across * box.width) / 2, y: (down * box.height) / 2 }));
}

/** The box of the world around a turned figure. */
export function boxOf({ x, y, width, height, angle, isometric }: TurnedBox): Box {
  const [a, b] = [1, -1].map((side) => toGround({ isometric }, turn({ x: width / 2, y: (side * height) / 2 }, angle)));
  const [across, down] = [Math.max(Math.abs(a.x), Math.abs(b.x)), Math.max(Math.abs(a.y), Math.abs(b.y))];
  return { left: x - across, top: y - down, right: x + across, bottom: y + down };
}

export function boxBetween(a: Point, b: Point): Box {
  return { left: Math.min(a.x, b.x), top: Math.min(a.y, b.y), right: Math.max(a.x, b.x), bottom: Math.max(a.y, b.y) };
}

export function unionOf(boxes: Iterable<Box>): Box | undefined {
  let all: Box | undefined;
  for (const box of boxes) {
    all ??= { ...box };
    all.left = Math.min(all.left, box.left);
    all.top = Math.min(all.top, box.top);
    all.right = Math.max(all.right, box.right);
    all.bottom = Math.max(all.bottom, box.bottom);
  }
  return all;
}

export const centreOf = ({ left, top, right, bottom }: Box): Point => ({
  x: (left + right) / 2,
  y: (top + bottom) / 2,
});

export const overlaps = (a: Box, b: Box) =>
  a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;

export const grown = ({ left, top, right, bottom }: Box, by: number): Box => ({
  left: left - by,
  top: top - by,
  right: right + by,
  bottom: bottom + by,
});
