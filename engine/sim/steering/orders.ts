import { quote } from '../../config/input-error.ts';
import type { Digests } from '../../formats/digests.ts';
import { hypot } from '../basics/math.ts';
import type { Tally } from './drive.ts';
import { MAX_ORDERS } from './layout.ts';
import type { Point } from '../basics/point.ts';

/** The share of the ground around its goal that a group covers at rest. Circles that touch can cover about 0.84. */
const PACKING = 0.55;
/** While none of those at the rim of a group's ground can get in, it moves out at this share of their speed. */
const YIELD = 0.35;
/** Its ground shrinks again once a group is below this share of its most. */
const SHRUNK = 0.7;
/** Those who have arrived make room at full speed when their centre is this share of the radius from the goal. */
const OFF_CENTRE = 0.15;

/** Where an order leads, and how its group stands there. */
export interface Goal {
  places: readonly Point[];
  /** Whether they press on to the very point, and never rest unless they have no way there. */
  press: boolean;
  /** The distance from a place within which they rest, and the most that the sum of their squared radii has been there. */
  rest: number;
  area: number;
  /** The way in which those who rest make room for those who arrive, as a share of their speed. */
  driftX: number;
  driftY: number;
}

function checkOrder(order: number): void {
  if (order >>> 0 !== order || order >= MAX_ORDERS)
    throw new RangeError(`an order is a whole number from 0 to ${MAX_ORDERS - 1}, not ${quote(order)}.`);
}

const staysOnGround = ({ places, rest }: Goal, next: readonly Point[]) =>
  places.length === next.length && places.every(({ x, y }, at) => hypot(next[at].x - x, next[at].y - y) < rest);

/**
 * The goals of a world's orders. Nothing is kept of any one entity: a group rests within a distance of its goal, which grows with
 * those who have come. They drift to its far side while more arrive, and else have no drive at all, so once all are in, nothing moves.
 */
export class Orders {
  goals = new Map<number, Goal>();
  /** Rises whenever an order gets other places. */
  revision = 0;
  /** What this tick's calls have found of each goal, with the most pixels that any of their kinds walks in a tick. */
  private readonly found = new Map<Goal, { sum: Tally; stride: number }>();

  get(order: number): Goal | undefined {
    checkOrder(order);
    return this.goals.get(order);
  }

  /** With no places, the order has no goal. The same goal again changes nothing, and one that creeps keeps its group's ground. */
  set(order: number, places: readonly Point[], press: boolean): void {
    const earlier = this.get(order);
    if (JSON.stringify(earlier?.places ?? []) === JSON.stringify(places) && (earlier?.press ?? press) === press) return;
    this.revision++;
    if (places.length === 0) this.goals.delete(order);
    else if (earlier && !press && staysOnGround(earlier, places)) earlier.places = places;
    else this.goals.set(order, { places, press, rest: 0, area: 0, driftX: 0, driftY: 0 });
  }

  note(goal: Goal, tally: Tally, stride: number): void {
    if (tally.area + goal.area === 0) return;
    const earlier = this.found.get(goal);
    if (earlier) for (const key of Object.keys(tally) as (keyof Tally)[]) tally[key] += earlier.sum[key];
    this.found.set(goal, { sum: tally, stride: Math.max(stride, earlier?.stride ?? 0) });
  }

  endTick(): void {
    for (const [goal, { sum, stride }] of this.found) {
      const { area, x, y, arriving, blocked } = sum;
      if (area < goal.area * SHRUNK) [goal.rest, goal.area] = [goal.rest * Math.sqrt(area / goal.area), area];
      const stuck = blocked / Math.max(arriving, 1);
      const yielded = stride * YIELD * stuck * stuck;
      goal.area = Math.max(goal.area, area);
      goal.rest = Math.max(goal.rest + yielded, Math.sqrt(area / goal.places.length / PACKING));
      const drifts = area > 0 && goal.places.length === 1 && arriving > 0;
      const full = drifts ? Math.max(hypot(x, y), area * goal.rest * OFF_CENTRE) : Infinity;
      [goal.driftX, goal.driftY] = [x / full, y / full];
    }
    this.found.clear();
  }

  checkpoint(): [number, Goal][] {
    return [...this.goals].map(([order, goal]) => [order, { ...goal }]);
  }

  restore(saved: [number, Goal][]): void {
    this.goals = new Map(saved.map(([order, goal]) => [order, { ...goal, rest: Math.max(goal.rest, 0) }]));
    this.found.clear();
    this.revision++;
  }

  digest(digests: Digests): void {
    for (const [order, { places, press }] of this.goals)
      digests.addValue('steering.goals', [order, press, places.map(({ x, y }) => [x, y])]);
  }
}
