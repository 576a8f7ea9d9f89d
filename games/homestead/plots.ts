// What can be built, and the cells that each takes. The rules and the view both go by this.
import type { Point } from 'emberfield/sim';

export const TILE = 32;

export const SORTS = ['house', 'field', 'store', 'road', 'wall'] as const;
export type Sort = (typeof SORTS)[number];

export const SIZES: Record<Sort, { columns: number; rows: number }> = {
  house: { columns: 2, rows: 2 },
  field: { columns: 3, rows: 3 },
  store: { columns: 3, rows: 2 },
  road: { columns: 1, rows: 1 },
  wall: { columns: 1, rows: 1 },
};

/** What a plan shows of what it will be. The rest have only stakes. */
export const GHOSTS: Partial<Record<Sort, { sprite: string; size: number }>> = {
  house: { sprite: 'house/0', size: 128 },
  store: { sprite: 'store/0', size: 160 },
  wall: { sprite: 'wall', size: 64 },
};

/** One drag plans at most so many cells of road or wall. */
const LONGEST = 80;

/** The cells of something whose middle is near a point. */
export function areaAt(sort: Sort, { x, y }: Point) {
  const { columns, rows } = SIZES[sort];
  return { column: Math.round(x / TILE - columns / 2), row: Math.round(y / TILE - rows / 2), columns, rows };
}

export function snapped(sort: Sort, point: Point): Point {
  const { column, row, columns, rows } = areaAt(sort, point);
  return { x: (column + columns / 2) * TILE, y: (row + rows / 2) * TILE };
}

/** The middles of what a drag plans. Roads and walls run along it with one bend, and anything else stands at its end. */
export function plotsAlong(sort: Sort, from: Point, to: Point): Point[] {
  const end = snapped(sort, to);
  if (SIZES[sort].columns > 1) return [end];
  const plots = [snapped(sort, from)];
  const isWide = Math.abs(to.x - from.x) > Math.abs(to.y - from.y);
  for (const axis of isWide ? (['x', 'y'] as const) : (['y', 'x'] as const))
    for (let last = plots.at(-1)!; last[axis] !== end[axis] && plots.length < LONGEST; last = plots.at(-1)!)
      plots.push({ ...last, [axis]: last[axis] + Math.sign(end[axis] - last[axis]) * TILE });
  return plots;
}

/** Where one stands to go into a house or a store. */
export const doorOf = ({ x, y }: Point): Point => ({ x: x + 6, y: y + TILE * 1.35 });
