import { quote } from '../../config/input-error.ts';
import type { Digests } from '../../formats/digests.ts';
import { hypot } from '../basics/math.ts';
import { MAX_ORDERS } from './layout.ts';
import type { Point } from '../basics/point.ts';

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
  /** How far from it the ground of another group reaches, if that covers it. */
  taken?: number;
  /** Those around it, as they stood when they last got on, and the ticks since then. */
  queue?: { around: number; walk: number; ticks: number };
}

function checkOrder(order: number): void {
  if (order >>> 0 !== order || order >= MAX_ORDERS)
    throw new RangeError(`an order is a whole number from 0 to ${MAX_ORDERS - 1}, not ${quote(order)}.`);
}

const staysOnGround = ({ places, rest }: Goal, next: readonly Point[]) =>
  places.length === next.length && places.every(({ x, y }, at) => hypot(next[at].x - x, next[at].y - y) < rest);

/** The goals of a world's orders. */
export class Orders {
  goals = new Map<number, Goal>();
  /** Rises whenever an order gets other places. */
  revision = 0;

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
    else if (earlier && !earlier.press && !press && staysOnGround(earlier, places)) earlier.places = places;
    else this.goals.set(order, { places, press, rest: 0, area: 0, driftX: 0, driftY: 0 });
  }

  checkpoint(): [number, Goal][] {
    return [...this.goals].map(([order, goal]) => [order, { ...goal }]);
  }

  restore(saved: [number, Goal][]): void {
    this.goals = new Map(saved.map(([order, goal]) => [order, { ...goal, rest: Math.max(goal.rest, 0) }]));
    this.revision++;
  }

  digest(digests: Digests): void {
    for (const [order, { places, press }] of this.goals)
      digests.addValue('steering.goals', [order, press, places.map(({ x, y }) => [x, y])]);
  }
}
