// The parts of a body that is more than its kind's own circle or box: their mass, and their hulls for the kernels.
import { InputError, withPlace } from '../config/input-error.ts';
import type { BodyPart } from '../formats/body.ts';
import { boundsOf, hullOf, type Hull } from '../formats/hulls.ts';
import { cos, hypot, sin, TAU, type Corner } from '../sim/index.ts';
import { HullValue, MOST_CORNERS, MOST_PARTS } from './layout.ts';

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
      () => hullOf(part, { sin, cos }),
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
  const reach = Math.max(...hulls.flatMap(({ corners, radius }) => corners.map((corner) => hypot(...corner) + radius)));
  return {
    count: hulls.length,
    table: [...hulls, ...mirrored].flatMap(valuesOf),
    measures: [area, moment / area - x * x - y * y, innerRadiusOf(hulls[0]), reach, x, y],
    bounds: boundsOf(placed),
  };
}
