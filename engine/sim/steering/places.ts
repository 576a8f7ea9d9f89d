import { quote } from '../../config/input-error.ts';
import type { Point } from '../basics/point.ts';
import { MAX_PLACES } from './layout.ts';

/** One point, or several, of which each entity makes for the nearest. */
export type Places = Point | readonly Point[];

/** A copy of the points that a call was given. Throws unless they are finite, and from `least` to `MAX_PLACES`. */
export function pointsOf(call: string, places: Places, least = 1): Point[] {
  const given: readonly Point[] = Array.isArray(places) ? places : [places];
  if (given.length < least || given.length > MAX_PLACES)
    throw new RangeError(`${call} takes from ${least} to ${MAX_PLACES} points, not ${given.length}.`);
  return given.map((point) => {
    const { x, y } = point ?? {};
    if (Number.isFinite(x) && Number.isFinite(y)) return { x, y };
    throw new RangeError(
      `${call} takes points with a finite x and y, not ${point ? `${quote(x)}, ${quote(y)}` : point}.`,
    );
  });
}
