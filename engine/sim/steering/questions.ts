// Questions about the way across the map. Each is answered at once and from the map as it is, so none is state.
import { quote } from '../../config/input-error.ts';
import { apart } from '../basics/math.ts';
import type { Point } from '../basics/point.ts';
import type { Walker, Ways } from '../ways/ways.ts';

/** Whose way is asked for. */
export interface WayOptions {
  /** The radius of its body in pixels. Default 0, which passes any open cell. */
  radius?: number;
  /** Its team, for the tiles whose `openTo` has that. */
  team?: number;
}

/** Which way to walk from a point, and how far. */
export interface Way {
  /** A direction of length 1, or of none at the goal itself. */
  x: number;
  y: number;
  /** About the pixels to walk, each times the cost of its tile. */
  distance: number;
}

/** A whole way, as straight lines. */
export interface Route {
  /** The start, each corner, and the end. */
  points: Point[];
  /** The pixels along them. */
  length: number;
}

const nearestTo = (from: Point, places: readonly Point[]) =>
  places.reduce((nearest, other) => (apart(from, other) < apart(from, nearest) ? other : nearest));

export function walkerOf(call: string, { radius = 0, team = -1 }: WayOptions): Walker {
  if (!(radius >= 0 && radius < Infinity))
    throw new RangeError(`${call} takes a radius of 0 or more pixels, not ${quote(radius)}.`);
  if (!Number.isInteger(team)) throw new RangeError(`${call} takes a whole number as the team, not ${quote(team)}.`);
  return { radius, team };
}

export function routeOf(ways: Ways | undefined, from: Point, places: Point[], walker: Walker): Route | undefined {
  const corners = ways ? ways.route(from, places, walker, Infinity)?.corners : [nearestTo(from, places)];
  if (!corners) return undefined;
  const points = [from, ...corners.map(({ x, y }) => ({ x, y }))];
  return { points, length: corners.reduce((length, corner, at) => length + apart(points[at], corner), 0) };
}

export function wayOf(ways: Ways | undefined, from: Point, places: Point[], walker: Walker): Way | undefined {
  const aim = ways?.aim(from, places, walker);
  if (ways && !aim) return undefined;
  const corner = aim?.point ?? nearestTo(from, places);
  const length = apart(from, corner);
  return {
    x: (corner.x - from.x) / (length || 1),
    y: (corner.y - from.y) / (length || 1),
    // A way's cost is counted between the middles of cells, and may fall short of the straight line.
    distance: Math.max(
      aim?.cost ?? 0,
      apart(from, nearestTo(from, places)) * (ways?.networkOf(walker).ground.leastShare ?? 1),
    ),
  };
}
