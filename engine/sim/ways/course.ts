// A way as a walker takes it: straight from corner to corner. A trail is pulled tight like a string.
import { apart, clamp, hypot } from '../basics/math.ts';
import type { Point } from '../basics/point.ts';
import type { End, Goal } from './goal.ts';
import { marginOf, type Ground } from './ground.ts';
import type { Network } from './network.ts';
import { ANY_REGION } from './regions.ts';
import { entranceOf, wayRound } from './rim.ts';
import { Trail } from './trail.ts';

export interface Course {
  /** The corners after the start. The last is where it ends, if it is whole. */
  corners: Point[];
  /** Where it ends, if it is whole. */
  end?: End;
  /** What all of it costs by the gates, in pixels of plain ground. It is the same for as long as the best way is. */
  cost: number;
  isCutOff: boolean;
}

/** A line is taken if it costs no more than this many times the nodes that it saves. Uneven ground is only sampled. */
const TOLERANCE = 1.01;
/** A body that stops short of its place stands this share of a node off the wall, so that rounding leaves its line clear. */
const GAP = 1e-6;

/** The open node from which a walker sets out. One in a solid takes the nearest, and one beyond the map needs an opening in its edge. */
export function startOf(network: Network, from: Point, goal: Goal): number | undefined {
  const { ground, regions } = network;
  if (!ground.covers(from)) return entranceOf(network, goal, ground.nodeAt(from));
  return ground.openNodeAt(from) ?? regions.nearest(ANY_REGION, from);
}

/** Where a body stands when it has come to an end: at its place, or as near to that as the node lets it. */
function standingPlace(ground: Ground, goal: Goal, { node, place, isAtPlace }: End, radius: number): Point {
  const point = goal.places[place];
  if (isAtPlace) return point;
  const [column, row] = [ground.columnOf(node), ground.rowOf(node)];
  const [marginX, marginY] = [
    marginOf(radius, ground.map.cellWidth, ground.spanX),
    marginOf(radius, ground.map.cellHeight, ground.spanY),
  ];
  return ground.pointAt(
    clamp(ground.across(point.x), column + marginX + GAP, column + 1 - marginX - GAP),
    clamp(ground.down(point.y), row + marginY + GAP, row + 1 - marginY - GAP),
  );
}

/** The straight line to an end, if it costs at most `tolerance` times the least that any way could. */
export function straightWay(
  ground: Ground,
  from: Point,
  goal: Goal,
  end: End,
  radius: number,
  tolerance: number,
): { point: Point; cost: number } | undefined {
  const point = standingPlace(ground, goal, end, radius);
  const cost = ground.costBetween(from, point, radius);
  const least = apart(from, point) * ground.leastShare;
  // Within its last node a body goes straight, though it may not get to a place by a wall.
  const isThere = end.node === ground.nodeAt(from);
  return isThere || cost <= least * tolerance ? { point, cost: cost < Infinity ? cost : least } : undefined;
}

/** Finds the first `most` corners of the way from a point, whose open node is `start`. It looks no further than `sight` nodes. */
export function findCourse(
  network: Network,
  from: Point,
  start: number,
  goal: Goal,
  radius: number,
  most: number,
  sight = Infinity,
): Course {
  const { ground, regions } = network;
  const standIn = goal.standInFor(regions.of(start));
  const isCutOff = standIn?.isCutOff ?? false;
  const only = goal.ends.get(start) ?? standIn ?? goal.onlyEnd;
  const line = only && straightWay(ground, from, goal, only, radius, TOLERANCE);
  if (line) return { corners: [line.point], end: only, cost: line.cost, isCutOff };

  const trail = new Trail(network, goal, start);
  const string = new Pull(ground, radius, from, trail, () => standingPlace(ground, goal, trail.end!, radius));
  if (!ground.covers(from)) trail.places.unshift(...wayRound(ground, ground.nodeAt(from), start));
  const corners: Point[] = [];
  while (corners.length < most && string.reached < sight && !string.isWhole) corners.push(string.nextCorner(sight));
  return { corners, end: string.isWhole ? trail.end : undefined, cost: trail.cost, isCutOff };
}

/** Pulls a trail tight, one corner at a time. Each is the furthest place that a line reaches, found by doubling and then halving. */
class Pull {
  /** The last corner, counted in nodes, and its number among the trail's places. */
  private across: number;
  private down: number;
  reached = -1;
  private last?: Point;
  /** On uneven ground, what the trail costs up to each of its places. */
  private readonly costs = [0];

  constructor(
    private readonly ground: Ground,
    private readonly radius: number,
    from: Point,
    private readonly trail: Trail,
    private readonly findLast: () => Point,
  ) {
    [this.across, this.down] = [ground.across(from.x), ground.down(from.y)];
  }

  get isWhole(): boolean {
    return this.follow(this.reached + 1) === this.reached;
  }

  nextCorner(sight: number): Point {
    const { places } = this.trail;
    let [good, bad] = [this.reached + 1, Infinity];
    for (let stride = 2; good + 1 < bad; stride *= 2) {
      const tried = bad < Infinity ? (good + bad) >> 1 : this.follow(Math.min(good + stride, sight));
      if (tried === good) break;
      if (this.reaches(tried)) good = tried;
      else bad = tried;
    }
    [this.reached, this.across, this.down] = [good, places[good * 2], places[good * 2 + 1]];
    return this.last && good * 2 + 2 === places.length ? this.last : this.ground.pointAt(this.across, this.down);
  }

  /** Follows the trail as far as a place, and returns that, or the last if it ends sooner. */
  private follow(place: number): number {
    const { trail, ground } = this;
    while (trail.places.length <= place * 2 && trail.extend());
    if (trail.end && !this.last) {
      this.last = this.findLast();
      trail.places.push(ground.across(this.last.x), ground.down(this.last.y));
    }
    return Math.min(place, trail.places.length / 2 - 1);
  }

  private reaches(place: number): boolean {
    const { ground, across, down, radius } = this;
    const { places } = this.trail;
    const cost = ground.costOfLine(across, down, places[place * 2], places[place * 2 + 1], radius);
    // The step out of the first node is always taken, or a walker past that node's middle would be sent back to it.
    if (ground.evenCost > 0 || cost === Infinity || place === 1) return cost < Infinity;
    const next = this.reached + 1;
    const first = this.costOfStep(across, down, next);
    return cost <= (first + this.costUpTo(place) - this.costUpTo(next)) * TOLERANCE;
  }

  private costUpTo(place: number): number {
    const [{ costs }, { places }] = [this, this.trail];
    for (let at = costs.length; at <= place; at++)
      costs.push(costs[at - 1] + this.costOfStep(places[at * 2 - 2], places[at * 2 - 1], at));
    return costs[place];
  }

  /** Half of a step lies in each of its two nodes. */
  private costOfStep(across: number, down: number, place: number): number {
    const [{ ground }, { places }] = [this, this.trail];
    const [toAcross, toDown] = [places[place * 2], places[place * 2 + 1]];
    const length = hypot((toAcross - across) * ground.map.cellWidth, (toDown - down) * ground.map.cellHeight);
    return (length * (ground.costNear(across, down) + ground.costNear(toAcross, toDown))) / 2;
  }
}
