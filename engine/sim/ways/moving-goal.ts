// A goal that moves would need all its flow tiles made again in each tick in which it enters another cell. So only the sectors
// near it go by where it is. The rest are cut into bands, and each band learns its place in another tick. Once the goal stands
// still, all soon agree, so no crowd is led in a circle for good.
import { apart } from '../basics/math.ts';
import type { Point } from '../basics/point.ts';

/** The bands, and so the most ticks by which one lags. */
const BANDS = 32;
/** A goal is near a sector if it lies within this many sides of its middle. */
const NEAR_SECTORS = 2.5;

/** Where a goal was when each band last learnt that, and the tick in which it was last asked for. This is state, and never changed in place. */
export interface GoalTrack {
  byBand: readonly (readonly Point[])[];
  tick: number;
}

export const isOutdated = (track: GoalTrack, tick: number) => tick - track.tick >= BANDS;

/** The track from this tick on. A goal that has leapt further than `leap` is learnt by all bands at once. */
export function trackOf(
  before: GoalTrack | undefined,
  places: readonly Point[],
  tick: number,
  leap: number,
): GoalTrack {
  const isNear = (old: readonly Point[]) =>
    old.length === places.length && old.every((place, at) => apart(place, places[at]) <= leap);
  const byBand = Array.from({ length: BANDS }, (_, band) => {
    const hasLearnt = !before || (tick + BANDS - band) % BANDS < tick - before.tick;
    return hasLearnt || !isNear(before.byBand[band]) ? places : before.byBand[band];
  });
  return { byBand, tick };
}

/** The band of the sector that is so far through the map's sectors, from 0 to 1. */
export const bandAt = (share: number) => Math.floor(share * BANDS);

/** Whether a place lies near a sector with this middle and these sides. */
export const isNearSector = (places: readonly Point[], middle: Point, width: number, height: number) =>
  places.some(
    ({ x, y }) => Math.abs(x - middle.x) <= width * NEAR_SECTORS && Math.abs(y - middle.y) <= height * NEAR_SECTORS,
  );
