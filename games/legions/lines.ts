import { hypot, lineUp, type Point, type Steering } from 'emberfield/sim';

/** The pixels between two soldiers on foot, and between two riders. */
export const [SPACING, RIDER_SPACING] = [13, 17];
export const TILE = 48;
const cellAt = ({ x, y }: Point) => [Math.floor(x / TILE), Math.floor(y / TILE)];
const middleOf = (column: number, row: number) => ({ x: (column + 0.5) * TILE, y: (row + 0.5) * TILE });

export const apart = (a: Point, b: Point) => hypot(a.x - b.x, a.y - b.y);
/** A company likes to stand twice as wide as deep. */
export const widthOf = (soldiers: number) => Math.sqrt(soldiers * 2) * SPACING;

/** Where some companies of this size will stand, after a click or a drag. The view shows the same before the order is given. */
export const linesFor = (companies: readonly Point[], size: number, from: Point, to?: Point, steering?: Steering) =>
  lineUp(companies, { from, to, steering, area: size * SPACING * SPACING * 1.2, width: widthOf(size), gap: 34 });

/** The middles of the cells along a drag, each beside the last, so that nobody slips through. */
export function cellsAlong(from: Point, to: Point): Point[] {
  const [[column, row], [lastColumn, lastRow]] = [cellAt(from), cellAt(to)];
  const [across, down] = [lastColumn - column, lastRow - row];
  const steps = Math.abs(across) + Math.abs(down);
  return Array.from({ length: Math.min(steps + 1, 40) }, (_, step) => {
    const gone = Math.round((step * Math.abs(across)) / (steps || 1));
    return middleOf(column + gone * Math.sign(across), row + (step - gone) * Math.sign(down));
  });
}
