// The one way into this folder. A game with no map never loads it.
import { hypot } from '../basics/math.ts';
import type { Point } from '../basics/point.ts';
import type { Heap } from '../memory/heap.ts';
import type { FileReader } from '../memory/kernel-module.ts';
import type { TileMap } from '../tiles/tile-map.ts';
import { WAY_KERNELS } from './arena.ts';
import { findCourse, startOf, type Course } from './course.ts';
import { descend, type Aim } from './descent.ts';
import { FlowCache } from './flow-cache.ts';
import { Goal } from './goal.ts';
import { isOutdated, trackOf, type GoalTrack } from './moving-goal.ts';
import type { Network } from './network.ts';
import { Networks } from './networks.ts';
import { ANY_REGION } from './regions.ts';

export const loadKernels = (read: FileReader) =>
  WAY_KERNELS.load(read, new URL('./compiled.wasm?no-inline', import.meta.url));

/** Whose way is asked for. A team of −1 has no doors. */
export interface Walker {
  radius: number;
  team: number;
}

/** A goal has leapt if it is this many cells from where it was. */
const LEAP_CELLS = 24;

const areSame = (a: readonly Point[], b: readonly Point[]) =>
  a.length === b.length && a.every(({ x, y }, at) => x === b[at].x && y === b[at].y);

/** The ways across one map. Every answer follows from the map as it is, so none of this is state. */
export class Ways {
  readonly networks: Networks;
  readonly flows: FlowCache;
  /** The shorter side of a cell. */
  readonly cellSide: number;
  /** Many walkers ask for one goal in a row, and share its search. */
  private last?: { network: Network; revision: number; goal: Goal };

  private readonly asked = { radius: NaN, team: 0, word: 0 };

  constructor(heap: Heap, tiles: TileMap) {
    this.cellSide = Math.min(tiles.solids.grid.cellWidth, tiles.solids.grid.cellHeight);
    this.networks = new Networks(tiles);
    this.flows = new FlowCache(heap, this.networks);
  }

  networkOf({ radius, team }: Walker): Network {
    const { networks, asked } = this;
    if (radius !== asked.radius || team !== asked.team)
      Object.assign(asked, { radius, team, word: networks.walkerOf(radius, team) });
    return networks.ofWalker(asked.word);
  }

  /** The first `most` corners of the way to the nearest of some places, or as near as it gets. There is none on a map with no open ground. */
  course(from: Point, places: readonly Point[], walker: Walker, most: number, sight?: number): Course | undefined {
    const network = this.networkOf(walker);
    const goal = this.goalOf(network, places);
    const start = startOf(network, from, goal);
    if (start === undefined) return this.besideMap(network, from, places);
    // From the open part of a closed cell, with no open one in sight, it has no way until it gets to the nearest.
    const { ground } = network;
    if (ground.covers(from) && ground.openNodeAt(from) === undefined && !ground.map.isSolid(from))
      return { corners: [ground.centreOf(start)], cost: Infinity, isCutOff: true };
    return findCourse(network, from, start, goal, walker.radius, most, sight);
  }

  /** As `course`, but there is none unless the way reaches a place and begins outside all solids. */
  route(from: Point, places: readonly Point[], walker: Walker, most: number): Course | undefined {
    const network = this.networkOf(walker);
    const goal = this.goalOf(network, places);
    const start = this.reachingStart(network, from, goal);
    return start === undefined
      ? this.besideMap(network, from, places)
      : findCourse(network, from, start, goal, walker.radius, most);
  }

  /** Where to head for from a point, and what the whole way costs. Whoever asks at each step gets there. */
  aim(from: Point, places: readonly Point[], walker: Walker): Aim | undefined {
    const network = this.networkOf(walker);
    const { ground, regions } = network;
    const node = ground.nodeAt(from);
    if (ground.covers(from) && ground.costAt(node) > 0) {
      const goal = this.goalOf(network, places, true);
      return goal.isReachedFrom(regions.of(node)) ? descend(network, from, goal, walker.radius) : undefined;
    }
    const course = this.route(from, places, walker, 1);
    return course && { point: course.corners[0], cost: course.cost };
  }

  canReach(from: Point, places: readonly Point[], { radius, team }: Walker, closing: readonly Point[]): boolean {
    const network = this.networks.closing(this.networks.walkerOf(radius, team), closing);
    return (
      this.reachingStart(network, from, this.goalOf(network, places)) !== undefined ||
      this.besideMap(network, from, places) !== undefined
    );
  }

  /**
   * Whether a body of a share of its size can go straight towards a point, for at most `cells` cells. A point in a cell that is partly
   * solid is reached by a ray.
   */
  isClear(from: Point, to: Point, walker: Walker, slimmer: number, cells: number): boolean {
    const { ground } = this.networkOf(walker);
    const across = ground.across(from.x);
    const down = ground.down(from.y);
    const dx = ground.across(to.x) - across;
    const dy = ground.down(to.y) - down;
    const share = Math.min(cells / hypot(dx, dy), 1);
    if (ground.nodeAt(from) === ground.nodeAt(to)) return true;
    if (ground.costOfLine(across, down, across + dx * share, down + dy * share, walker.radius * slimmer) < Infinity)
      return true;
    return ground.costAt(ground.nodeAt(to)) === 0 && hypot(dx, dy) < ground.spanX + 1 && ground.map.isClear(from, to);
  }

  /** Whether a walker this far from a corner may cut it. On uneven ground a corner may keep it on a road, so it must be near. */
  mayCut(distance: number, walker: Walker, cells: number): boolean {
    const { ground } = this.networkOf(walker);
    return distance < this.cellSide * (ground.evenCost > 0 ? cells : 2);
  }

  /** How far a walker's region reaches from it, and a quick test of whether a point lies in that or right beside it. */
  regionAround(from: Point, walker: Walker): { furthest: number; touches(point: Point): boolean } {
    const { ground, regions } = this.networkOf(walker);
    const own = regions.of(ground.openNodeAt(from) ?? 0);
    const [across, down] = [(ground.spanX >> 1) + 1, ((ground.spanY >> 1) + 1) * ground.stride];
    const isOwn = (node: number) => ground.costAt(ground.innerOf(node)) > 0 && regions.of(ground.innerOf(node)) === own;
    function touches(point: Point): boolean {
      const node = ground.innerOf(ground.nodeAt(point));
      return ground.costAt(node) > 0
        ? isOwn(node)
        : [-across, across, -down, down].some((step) => isOwn(Math.max(node + step, 0)));
    }
    return { furthest: own && regions.furthest(own, from), touches };
  }

  /** Some places, with each that lies in a solid moved to the nearest open cell, where a group can gather. */
  openPlacesOf(places: readonly Point[]): readonly Point[] {
    if (places.every((point) => !this.networks.isClosedAt(point))) return places;
    const { ground, regions } = this.networkOf({ radius: 0, team: -1 });
    return places.map((point) => {
      const node = this.networks.isClosedAt(point)
        ? (ground.openNodeAt(point) ?? regions.nearest(ANY_REGION, point))
        : undefined;
      return node === undefined ? point : ground.centreOf(node);
    });
  }

  /** Notes where a goal that may move is in a tick, under its name among `tracks`, and returns the bits of its flow. */
  follow(tracks: Map<string, GoalTrack>, name: string, places: readonly Point[], tick: number): number {
    const track = trackOf(tracks.get(name), places, tick, this.cellSide * LEAP_CELLS);
    if (!tracks.has(name)) for (const [other, old] of tracks) if (isOutdated(old, tick)) tracks.delete(other);
    tracks.set(name, track);
    return this.flows.movingFlowOf(name, places, track);
  }

  beginTick(): void {
    this.networks.beginTick();
    this.flows.beginTick();
  }

  /** The straight way between two points beyond the map, which needs no opening in it. */
  private besideMap({ ground }: Network, from: Point, places: readonly Point[]): Course | undefined {
    const place = places.findIndex(
      (to) => !ground.covers(from) && !ground.covers(to) && ground.costBetween(from, to, 0) < Infinity,
    );
    const end = { node: 0, place, isAtPlace: true, isCutOff: false };
    const to = places[place];
    return to && { corners: [to], end, cost: hypot(to.x - from.x, to.y - from.y), isCutOff: false };
  }

  private reachingStart(network: Network, from: Point, goal: Goal): number | undefined {
    const { ground, regions } = network;
    const start = ground.covers(from) ? ground.openNodeAt(from) : startOf(network, from, goal);
    const isFree = start !== undefined && (ground.costAt(ground.nodeAt(from)) > 0 || !ground.map.isSolid(from));
    return isFree && goal.isReachedFrom(regions.of(start)) ? start : undefined;
  }

  private goalOf(network: Network, places: readonly Point[], isShared = false): Goal {
    const { last } = this;
    const { revision } = network.sectors;
    const isSame = last?.network === network && last.revision === revision && last.goal.isShared === isShared;
    if (isSame && areSame(last.goal.places, places)) return last.goal;
    return (this.last = { network, revision, goal: new Goal(network, places, isShared) }).goal;
  }
}
