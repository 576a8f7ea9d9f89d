import { apart, hypot } from '../basics/math.ts';
import type { Tally } from './drive.ts';
import type { Goal } from './orders.ts';

/** The share of the ground around its goal that a group covers at rest. Circles that touch can cover about 0.84. */
const PACKING = 0.55;
/** While none of those at the rim of a group's ground can get in, it moves out at this share of their speed. */
const YIELD = 0.35;
/** Its ground shrinks again once a group is below this share of its most. */
const SHRUNK = 0.7;
/** Those who have arrived make room at full speed when their centre is this share of the radius from the goal. */
const OFF_CENTRE = 0.15;
/** Those who wait to get in are held up if they make less than this share of their speed for this many seconds. */
const [HELD_UP, PATIENCE] = [0.05, 2];

/** Whether those around a goal have long got nowhere. */
function isHeldUp(goal: Goal, { around, waiting, walk }: Tally, stride: number, patience: number): boolean {
  const { queue } = goal;
  const stands = waiting > 0 && queue?.around === around && queue.walk - walk < waiting * stride * patience * HELD_UP;
  goal.queue = stands ? { ...queue, ticks: queue.ticks + 1 } : { around, walk, ticks: 0 };
  return goal.queue.ticks >= patience;
}

/**
 * The share of those at the rim who can't get in. A body that fills a passage keeps its velocity, so a long wait counts too. On more
 * ground than the group needs in single file, both must hold, or one that is pushed about would give up ever more.
 */
function stuckShare(goal: Goal, { area, around, arriving, blocked }: Tally, hasWaited: boolean): number {
  const share = blocked / Math.max(arriving, 1);
  const singleFile = (around + 1) * 2 * Math.sqrt(area / around);
  if (goal.rest < (goal.taken ?? 0) + singleFile) return hasWaited ? 1 : share;
  return hasWaited ? share : 0;
}

function noteTaken(goals: readonly Goal[]): void {
  const resting = goals.filter(({ area }) => area > 0);
  for (const goal of goals) {
    goal.taken = 0;
    for (const other of resting) {
      const distance = apart(goal.places[0], other.places[0]);
      if (other !== goal && distance < other.rest) goal.taken = Math.max(goal.taken, other.rest + distance);
    }
  }
}

/**
 * How groups gather at their goals. Nothing is kept of any one entity: a group rests within a distance of its goal, which grows with
 * those who have come. They drift to its far side while more arrive, and else have no drive at all, so once all are in, nothing moves.
 */
export class Gathering {
  /** What this tick's calls have found of each goal, with the most pixels that any of their kinds walks in a tick. */
  private readonly found = new Map<Goal, { sum: Tally; stride: number }>();

  note(goal: Goal, tally: Tally, stride: number): void {
    if (tally.around + goal.area === 0) return;
    const earlier = this.found.get(goal);
    if (earlier) for (const key of Object.keys(tally) as (keyof Tally)[]) tally[key] += earlier.sum[key];
    this.found.set(goal, { sum: tally, stride: Math.max(stride, earlier?.stride ?? 0) });
  }

  endTick(goals: Iterable<Goal>, { ticks, tickRate }: { ticks: number; tickRate: number }): void {
    for (const [goal, { sum, stride }] of this.found) {
      const { area, x, y, arriving } = sum;
      if (area < goal.area * SHRUNK) [goal.rest, goal.area] = [goal.rest * Math.sqrt(area / goal.area), area];
      const stuck = stuckShare(goal, sum, isHeldUp(goal, sum, stride, tickRate * PATIENCE));
      const yielded = stride * YIELD * stuck * stuck;
      goal.area = Math.max(goal.area, area);
      goal.rest = Math.max(goal.rest + yielded, Math.sqrt(area / goal.places.length / PACKING));
      const drifts = area > 0 && goal.places.length === 1 && arriving > 0;
      const full = drifts ? Math.max(hypot(x, y), area * goal.rest * OFF_CENTRE) : Infinity;
      [goal.driftX, goal.driftY] = [x / full, y / full];
    }
    if (ticks % Math.ceil(tickRate) < 2)
      noteTaken([...goals].filter(({ press, places }) => !press && places.length === 1));
  }
}
