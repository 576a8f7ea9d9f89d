// The checks of an outline, with the geometry that they need. A built game with no solids loads none of it.
import { InputError } from '../config/input-error.ts';
import type { Corner, Outline } from './outlines.ts';

/** The most points in an outline or a path, and how far from the origin one may lie. */
export const [MAX_POINTS, FARTHEST] = [2000, 1 << 24];

export const isCoordinate = (value: number) => Math.abs(value) <= FARTHEST;

/** Throws an InputError unless it is one polygon that does not cross itself, or one line. */
export function checkOutline(given: {
  polygon?: readonly Corner[];
  line?: readonly Corner[];
  oneWay?: boolean;
}): Outline {
  const { polygon, line, oneWay } = given;
  const corners = polygon ?? line;
  if (!corners || (polygon && line)) throw new InputError('a solid has either a "polygon" or a "line".');
  const [least, what] = polygon ? [3, 'polygon'] : [2, 'line'];
  if (corners.length < least || corners.length > MAX_POINTS)
    throw new InputError(`a ${what} has from ${least} to ${MAX_POINTS} points, not ${corners.length}.`);
  if (!corners.flat().every(isCoordinate)) throw new InputError(`a point is two numbers of at most ${FARTHEST}.`);
  const crossing = polygon && crossingOf(polygon);
  if (crossing)
    throw new InputError(`the polygon crosses itself at (${crossing.map((at) => Number(at.toFixed(2))).join(', ')}).`);
  return { ...(polygon ? { polygon } : { line: corners }), ...(oneWay && { oneWay }) };
}

/** Twice the area of a triangle, which is above 0 if it runs clockwise on the screen. */
export const turnOf = (a: Corner, b: Corner, c: Corner) =>
  (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

/** The same polygon with no point twice in a row. */
export function distinctCorners(polygon: readonly Corner[]): Corner[] {
  return polygon.filter(([x, y], index) => x !== polygon.at(index - 1)![0] || y !== polygon.at(index - 1)![1]);
}

/** Where a polygon first goes through itself. Merely touching itself is no crossing. */
export function crossingOf(polygon: readonly Corner[]): Corner | undefined {
  const points = distinctCorners(polygon);
  const at = (index: number) => points[(index + points.length) % points.length];
  const isSame = (a: Corner, b: Corner) => a[0] === b[0] && a[1] === b[1];
  for (let own = 0; own < points.length; own++)
    for (let other = 0; other < points.length; other++) {
      const [a, b, c, d] = [at(own), at(own + 1), at(other), at(other + 1)];
      const [before, after] = [turnOf(a, b, c), turnOf(a, b, d)];
      if (before * after < 0 && turnOf(c, d, a) * turnOf(c, d, b) < 0) {
        const share = before / (before - after);
        return [c[0] + (d[0] - c[0]) * share, c[1] + (d[1] - c[1]) * share];
      }
      // Its point `c` lies on this side, and its neighbours to the left and the right of the outline there.
      const isOnSide = before === 0 && (c[0] - a[0]) * (c[0] - b[0]) + (c[1] - a[1]) * (c[1] - b[1]) < 0;
      if (other === own || !(isOnSide || isSame(a, c))) continue;
      const from = isOnSide ? a : at(own - 1);
      const sideOf = (point: Corner) => {
        const sides = [turnOf(from, c, point), turnOf(c, b, point)];
        return turnOf(from, c, b) > 0 ? Math.min(...sides) : Math.max(...sides);
      };
      if (sideOf(at(other - 1)) * sideOf(d) < 0) return c;
    }
  return undefined;
}
