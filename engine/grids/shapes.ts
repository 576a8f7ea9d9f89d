import { quote } from '../config/input-error.ts';
import { f64, type Point, type Rectangle } from '../sim/index.ts';
import { ShapeValue, Stroke } from './layout.ts';
import type { Sheet } from './sheet.ts';

/** In world pixels: a circle, a rectangle, or a line with round ends. A cell is in it if its centre is. */
export type GridShape = (Point & { radius: number }) | Rectangle | { from: Point; to: Point; radius: number };

/** The cells that are worth a thread. */
const CELLS = 8192;

const isMissing = (side?: number) => side === undefined || Number.isNaN(side);

/** A round shape in the order of `ShapeValue`. A rectangle is none. */
function lineOf(shape: GridShape): number[] | undefined {
  if ('from' in shape) return [shape.from?.x, shape.from?.y, shape.to?.x, shape.to?.y, shape.radius];
  return 'left' in shape ? undefined : [shape.x, shape.y, shape.x, shape.y, shape.radius];
}

function boundsOf([x, y, toX, toY, radius]: number[]): Rectangle {
  return {
    left: Math.min(x, toX) - radius,
    top: Math.min(y, toY) - radius,
    right: Math.max(x, toX) + radius,
    bottom: Math.max(y, toY) + radius,
  };
}

/** The lines of cells whose centres lie between two places. Where a grid wraps, it is at most once round, about the middle. */
function spanOf(
  from: number,
  to: number,
  cell: number,
  lines: number,
  wraps: boolean,
  isRound: boolean,
): [number, number] {
  const [first, end] = [
    Math.ceil(from / cell - 0.5),
    isRound ? Math.floor(to / cell + 0.5) : Math.ceil(to / cell - 0.5),
  ];
  if (!wraps) return [Math.min(Math.max(first, 0), lines), Math.max(Math.min(end, lines), 0)];
  if (end - first <= lines) return [first, end];
  const start = Math.round((first + end - lines) / 2) || 0;
  return Number.isFinite(start) ? [start, start + lines] : [0, lines];
}

/** With no shape, it is all of the grid. Returns the sum, if that is asked for. */
export function strokeShape(sheet: Sheet, stroke: Stroke, value: number, shape?: GridShape): number {
  const { memory, scratch, wraps } = sheet;
  const { columns, rows, cellWidth, cellHeight } = sheet.layout;
  const line = shape && lineOf(shape);
  const bounds = line
    ? boundsOf(line)
    : ((shape as Rectangle) ?? { left: 0, top: 0, right: Infinity, bottom: Infinity });
  if (isMissing(bounds.left) || isMissing(bounds.top) || isMissing(bounds.right) || isMissing(bounds.bottom))
    throw new RangeError(
      `a shape is { x, y, radius }, { left, top, right, bottom } or { from, to, radius }, not ${quote(shape)}.`,
    );
  const [left, right] = spanOf(bounds.left, bounds.right, cellWidth, columns, wraps, Boolean(line));
  const [top, bottom] = spanOf(bounds.top, bounds.bottom, cellHeight, rows, wraps, Boolean(line));
  if (left >= right || top >= bottom) return 0;
  if (line) memory.view(f64, scratch.address, ShapeValue.length).set(line);
  const sums = memory.view(f64, scratch.address + ShapeValue.length * 8, bottom - top);
  const grain = Math.ceil(CELLS / (right - left));
  sheet.run(
    'strokeRows',
    sums.length,
    grain,
    line ? scratch.address : 0,
    left,
    right,
    top,
    stroke,
    value,
    sums.byteOffset,
  );
  if (stroke !== Stroke.sum) sheet.call('touchBox', left, top, right, bottom);
  return sums.reduce((sum, own) => sum + own, 0);
}
