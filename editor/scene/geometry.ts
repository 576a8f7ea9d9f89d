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

/** The upright box around a turned figure. */
export function boxOf({ x, y, width, height, angle }: Pick<Figure, 'x' | 'y' | 'width' | 'height' | 'angle'>): Box {
  const [cos, sin] = [Math.abs(Math.cos(angle)), Math.abs(Math.sin(angle))];
  const [across, down] = [
    (Math.abs(width) * cos + Math.abs(height) * sin) / 2,
    (Math.abs(width) * sin + Math.abs(height) * cos) / 2,
  ];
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
