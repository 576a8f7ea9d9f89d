// A body's convex parts in one form for all shapes, and their checks.
import { InputError, quote } from '../config/input-error.ts';
import type { BodyPart } from './body.ts';
import type { Corner } from './outlines.ts';
import { turnOf } from './polygons.ts';

/** A part as corners, clockwise, with a radius around them. */
export interface Hull {
  corners: Corner[];
  radius: number;
}

const MOST_CORNERS = 8;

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
    (point, at) => turnOf(distinct.at(at - 1)!, point, distinct[(at + 1) % distinct.length]) !== 0,
  );
  if (corners.length < 3) throw new InputError('its points lie on one line, so it has no mass.');
  if (corners.length > MOST_CORNERS)
    throw new InputError(
      `a polygon has at most ${MOST_CORNERS} corners, not ${corners.length}. Cut it into several parts.`,
    );
  if (sumOf(corners.map((corner, at) => turnOf([0, 0], corners.at(at - 1)!, corner))) < 0) corners.reverse();
  const dent = corners.find(
    (corner, at) => turnOf(corners.at(at - 1)!, corner, corners[(at + 1) % corners.length]) < 0,
  );
  if (dent) throw new InputError(`the polygon is concave at [${dent.join(', ')}]. Cut it there into convex parts.`);
  if (corners.some((corner, at) => corners.some((other) => turnOf(corners.at(at - 1)!, corner, other) < -1e-12)))
    throw new InputError('the polygon crosses itself. List its points in their order around it.');
  return { corners, radius: 0 };
}

/** Throws an InputError if a part is faulty. The rules bring their own sine. */
export function hullOf(part: BodyPart, { sin, cos }: Pick<Math, 'sin' | 'cos'>): Hull {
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

/** The upright box around some hulls, by its middle. */
export function boundsOf(hulls: readonly Hull[]): { x: number; y: number; width: number; height: number } {
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const reaches = hulls.flatMap(({ corners, radius }) =>
      corners.flatMap((corner) => [corner[axis] - radius, corner[axis] + radius]),
    );
    return [Math.min(...reaches), Math.max(...reaches)];
  });
  return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top };
}
