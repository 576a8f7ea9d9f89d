// The queries that give several bodies in order: all along a ray, and the nearest few.
import { checkNumber, quote } from '../../config/input-error.ts';
import { clamp, hypot } from '../basics/math.ts';
import type { Point } from '../basics/point.ts';
import type { Found, PointQueries } from './point-queries.ts';
import { checkedFilter, type AnyFilter, type TeamFilter } from './teams.ts';

/** Where a ray first meets a body. */
export interface RayHit {
  row: number;
  x: number;
  y: number;
  distance: number;
}

/** Which entities are passed over: the handles in `except`, and those of other teams than a filter asks for. */
export type Exceptions<Columns> = { except?: Iterable<number> } & (TeamFilter<Columns> | { team?: undefined });

type AnyExceptions = Omit<AnyFilter, 'except'> & { except?: Iterable<number> };
type Measured = [row: number, measure: number];

/** A ray is searched in stretches of about this many pixels, so that a slanted one does not search the whole box around it. */
const [STRETCH, MOST_STRETCHES] = [128, 256];
/** The first circle in which the nearest are sought is at least this large, and none is larger than the second. */
const [LEAST_REACH, MOST_REACH] = [32, 1e30];

const inOrder = (found: Measured[]) => found.sort((a, b) => a[1] - b[1] || a[0] - b[0]);

function split({ grid }: PointQueries, { except = [], ...filter }: AnyExceptions): [Set<number>, AnyFilter] {
  if (typeof except !== 'object') throw new TypeError(`"except" takes a list of handles, not ${quote(except)}.`);
  return [new Set(Array.from(except, (handle) => grid.pool.rowOf(handle))), checkedFilter(filter)];
}

/** `reach` is the length at which a wall ends it. */
export function rayAll(
  queries: PointQueries,
  { x, y }: Point,
  to: Point,
  reach: number,
  { width = 0, ...rest }: AnyExceptions & { width?: number },
): RayHit[] {
  const [left, filter] = split(queries, rest);
  const [dx, dy, radius] = [to.x - x, to.y - y, Math.max(checkNumber('width', width), 0) / 2];
  const length = hypot(dx, dy);
  const stretches = clamp(Math.ceil(length / (STRETCH + radius)), 1, MOST_STRETCHES);
  const found: Measured[] = [];
  for (let stretch = 0; stretch < stretches; stretch++)
    queries.sweep(
      [x, y, dx, dy, radius, stretch / stretches, (stretch + 1) / stretches],
      filter,
      false,
      (row, share) => {
        if (share < 1 && share * length <= reach && !left.has(row)) found.push([row, share]);
        left.add(row);
      },
    );
  return inOrder(found).map(([row, share]) => ({
    row,
    x: x + dx * share,
    y: y + dy * share,
    distance: length * share,
  }));
}

/** It searches ever larger circles, until one holds enough. */
export function nearestFew(
  queries: PointQueries,
  { x, y }: Point,
  { count, reach = Infinity, ...rest }: AnyExceptions & { count: number; reach?: number },
): Found {
  const [left, filter] = split(queries, rest);
  if (!Number.isInteger(count) || count < 0)
    throw new RangeError(`"count" takes a whole number from 0, not ${quote(count)}.`);
  let found: Measured[] = [];
  for (
    let radius = 0, seen = 0;
    found.length < count && seen < queries.grid.pool.alive && radius <= Math.min(reach, MOST_REACH);
  ) {
    radius = Math.max(radius * (seen > 0 ? 2 : 4), LEAST_REACH);
    const most = Math.min(radius, reach);
    [found, seen] = [[], 0];
    queries.sweep([x, y, 0, 0, most, 0, 1], filter, true, (row, squared) => {
      if (squared > most * most) return;
      seen++;
      if (!left.has(row)) found.push([row, squared]);
    });
  }
  const rows = Int32Array.from(inOrder(found).slice(0, count), ([row]) => row);
  return { count: rows.length, rows };
}
