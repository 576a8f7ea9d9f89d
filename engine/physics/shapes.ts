// The parts of a body that is more than its kind's own circle or box: their checks, their mass, and their hulls for the kernels.
import { InputError, quote, withPlace } from '../config/input-error.ts';
import { cos, hypot, sin, TAU, type Corner } from '../sim/index.ts';
import { HullValue, MOST_CORNERS, MOST_PARTS } from './layout.ts';

/** A convex part of a body. Places and lengths are shares of its entity's size, from the entity's place. */
export type BodyPart =
  | { shape: 'circle'; x?: number; y?: number; diameter?: number }
  | { shape: 'box' | 'capsule'; x?: number; y?: number; width?: number; height?: number; angle?: number }
  | { shape: 'polygon'; points: readonly Corner[] };

/** A part as corners, clockwise, with a radius around them. */
interface Hull {
  corners: Corner[];
  radius: number;
}

/** A body's parts for a size of 1. */
export interface Parts {
  count: number;
  /** The hulls from the centre of mass, the thickest first, and then their mirror images. */
  table: number[];
  /** Its values from `KindWord.area` on. */
  measures: number[];
  /** The upright box around them, as a kind's `body` gives one. */
  bounds: { x: number; y: number; width: number; height: number };
}

/** For its mass, a round end is a polygon of so many sides to a turn. That is right to one part in 10,000. */
const ARC_SIDES = 256;

const cross = (a: Corner, b: Corner, c: Corner) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
const sumOf = (values: number[]) => values.reduce((sum, value) => sum + value, 0);

function positive(name: string, value: number): number {
  if (value > 0 && value < Infinity) return value;
  throw new InputError(`its ${name} is ${quote(value)}, so it has no mass. Give it more than 0.`);
}

function polygonOf(points: readonly Corner[]): Hull {
  if (!Array.isArray(points) || !points.every((point) => point?.length === 2 && point.every(Number.isFinite)))
    throw new InputError(`"points" is a list of [x, y], not ${quote(points)}.`);
  const distinct = points.filter((point, at) => String(point) !== String(points.at(at - 1)));
  const corners = distinct.filter(
    (point, at) => cross(distinct.at(at - 1)!, point, distinct[(at + 1) % distinct.length]) !== 0,
  );
  if (corners.length < 3) throw new InputError('its points lie on one line, so it has no mass.');
  if (corners.length > MOST_CORNERS)
    throw new InputError(
      `a polygon has at most ${MOST_CORNERS} corners, not ${corners.length}. Cut it into several parts.`,
    );
  if (sumOf(corners.map((corner, at) => cross([0, 0], corners.at(at - 1)!, corner))) < 0) corners.reverse();
  const dent = corners.find((corner, at) => cross(corners.at(at - 1)!, corner, corners[(at + 1) % corners.length]) < 0);
  if (dent) throw new InputError(`the polygon is concave at [${dent.join(', ')}]. Cut it there into convex parts.`);
  if (corners.some((corner, at) => corners.some((other) => cross(corners.at(at - 1)!, corner, other) < -1e-12)))
    throw new InputError('the polygon crosses itself. List its points in their order around it.');
  return { corners, radius: 0 };
}

function hullOf(part: BodyPart): Hull {
  if (part?.shape === 'polygon') return polygonOf(part.points);
  const { x = 0, y = 0, angle = 0, width = 1, height = 1, diameter = 1 } = part as Record<string, never> & BodyPart;
  if (!Number.isFinite(x + y + angle))
    throw new InputError(`its x, y and angle are numbers, not ${quote([x, y, angle])}.`);
  if (part.shape === 'circle') return { corners: [[x, y]], radius: positive('diameter', diameter) / 2 };
  if (part.shape !== 'box' && part.shape !== 'capsule')
    throw new InputError(`a shape is a circle, a box, a capsule or a polygon, not ${quote((part as BodyPart).shape)}.`);
  const radius = part.shape === 'box' ? 0 : Math.min(width, height) / 2;
  const [halfWidth, halfHeight] = [positive('width', width) / 2 - radius, positive('height', height) / 2 - radius];
  if (halfWidth + halfHeight === 0) return { corners: [[x, y]], radius };
  const corners = [-1, 1, 1, -1].map((right, at): Corner => {
    const [across, down] = [right * halfWidth, at < 2 ? -halfHeight : halfHeight];
    return [x + across * cos(angle) - down * sin(angle), y + across * sin(angle) + down * cos(angle)];
  });
  return { corners, radius };
}

/** A capsule's ends have no length, and face a quarter turn on from the side before. */
function normalsOf(corners: readonly Corner[]): Corner[] {
  const sideAt = (at: number) => [0, 1].map((axis) => corners[(at + 1) % corners.length][axis] - corners[at][axis]);
  return corners.map((_, at) => {
    const [[x, y], [lastX, lastY]] = [sideAt(at), sideAt((at + corners.length - 1) % corners.length)];
    if (x !== 0 || y !== 0) return [y / hypot(x, y), -x / hypot(x, y)];
    return corners.length > 1 ? [lastX / hypot(lastX, lastY), lastY / hypot(lastX, lastY)] : [0, 0];
  });
}

function outlineOf({ corners, radius }: Hull): Corner[] {
  if (radius === 0) return corners;
  return Array.from({ length: ARC_SIDES }, (_, side) => {
    const [x, y] = [cos(((side + 0.5) / ARC_SIDES) * TAU), sin(((side + 0.5) / ARC_SIDES) * TAU)];
    const far = corners.reduce((best, other) =>
      (other[0] - best[0]) * x + (other[1] - best[1]) * y > 0 ? other : best,
    );
    return [far[0] + x * radius, far[1] + y * radius];
  });
}

/** The area and the centroid of some hulls together, and their second moment about the origin. */
function massOf(hulls: readonly Hull[]) {
  let [area, x, y, moment] = [0, 0, 0, 0];
  for (const outline of hulls.map(outlineOf))
    outline.forEach(([bX, bY], at) => {
      const [aX, aY] = outline.at(at - 1)!;
      const half = (aX * bY - aY * bX) / 2;
      area += half;
      x += (half * (aX + bX)) / 3;
      y += (half * (aY + bY)) / 3;
      moment += (half * (aX * aX + aX * bX + bX * bX + aY * aY + aY * bY + bY * bY)) / 6;
    });
  // What is symmetric has its centre exactly on the axis.
  const tidy = (value: number) => (Math.abs(value) < 1e-9 ? 0 : value);
  return { area, x: tidy(x / area), y: tidy(y / area), moment };
}

function innerRadiusOf(hull: Hull): number {
  const { x, y } = massOf([hull]);
  const depths = normalsOf(hull.corners).map(
    ([across, down], at) => (hull.corners[at][0] - x) * across + (hull.corners[at][1] - y) * down,
  );
  return Math.min(...depths) + hull.radius;
}

function valuesOf(hull: Hull): number[] {
  const { corners, radius } = hull;
  const values = Array<number>(HullValue.length).fill(0);
  const [normals, middle] = [normalsOf(corners), massOf([hull])];
  for (let place = 0; place < MOST_CORNERS; place++) {
    const at = Math.min(place, corners.length - 1);
    [values[HullValue.x + place], values[HullValue.y + place]] = corners[at];
    [values[HullValue.normalX + place], values[HullValue.normalY + place]] = normals[at];
  }
  values.splice(HullValue.corners, 4, corners.length, radius, middle.x, middle.y);
  return values;
}

/** Throws an InputError that names the part, if one is faulty. Where parts overlap, both count for the mass. */
export function partsOf(given: BodyPart | readonly BodyPart[]): Parts {
  const list = [given].flat();
  if (list.length < 1 || list.length > MOST_PARTS)
    throw new InputError(`a shape has from 1 to ${MOST_PARTS} parts, not ${list.length}.`);
  const placed = list.map((part, at) =>
    withPlace(
      () => (list.length > 1 ? `part ${at + 1} of its shape` : 'its shape'),
      () => hullOf(part),
    ),
  );
  const { area, x, y, moment } = massOf(placed);
  const hulls = placed
    .map(({ corners, radius }) => ({
      corners: corners.map(([across, down]): Corner => [across - x, down - y]),
      radius,
    }))
    .sort((a, b) => innerRadiusOf(b) - innerRadiusOf(a));
  const mirrored = hulls.map(({ corners, radius }) => ({
    corners: corners.map(([across, down]): Corner => [-across, down]).reverse(),
    radius,
  }));
  const furthest = (measure: (corner: Corner) => number) =>
    Math.max(...hulls.flatMap(({ corners, radius }) => corners.map((corner) => measure(corner) + radius)));
  const [left, right, top, bottom] = [0, 1].flatMap((axis) => [
    -furthest((corner) => -corner[axis]),
    furthest((corner) => corner[axis]),
  ]);
  return {
    count: hulls.length,
    table: [...hulls, ...mirrored].flatMap(valuesOf),
    measures: [
      area,
      moment / area - x * x - y * y,
      innerRadiusOf(hulls[0]),
      furthest((corner) => hypot(...corner)),
      x,
      y,
    ],
    bounds: { x: x + (left + right) / 2, y: y + (top + bottom) / 2, width: right - left, height: bottom - top },
  };
}
