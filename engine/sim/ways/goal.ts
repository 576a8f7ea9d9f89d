import { apart } from '../basics/math.ts';
import type { Point } from '../basics/point.ts';
import type { Ground } from './ground.ts';
import { ANY_REGION, type Regions } from './regions.ts';
import { exitTo } from './rim.ts';
import type { Sector, Sectors } from './sectors.ts';

/** A node at which ways to a goal end. */
export interface End {
  node: number;
  /** Which of the goal's places it is for. */
  place: number;
  /** Whether the way goes on from there to the place itself. Else it stops short, as at the side of a rock. */
  isAtPlace: boolean;
  /** Set if the place can't be reached, and this is the nearest node of the walker's region. */
  isCutOff: boolean;
}

interface Layout {
  ground: Ground;
  sectors: Sectors;
  regions: Regions;
}

/** Of a goal with more places than this, only so many are tried for a region that has none. */
const MOST_TRIED = 8;
/** A solid is followed for at most this many nodes from a place in it. */
const MOST_FLOODED = 32;
/** Sealed ground of up to this many nodes is a hollow in the rock, and no side of it. */
const HOLLOW_NODES = 32;

/** Some places, of which a walker makes for the nearest, as the nodes of one ground at one moment. */
export class Goal {
  readonly ends = new Map<number, End>();
  readonly bySector = new Map<Sector, number[]>();
  readonly nearFields = new Map<Sector, Float32Array>();
  /** The ends that its places have given it, without stand-ins. */
  readonly firstEnds: number[];
  /** For each region that has an end: true if a place gave it one, and else the one that stands in. */
  private readonly served = new Map<number, End | true>();

  constructor(
    private readonly layout: Layout,
    readonly places: readonly Point[],
    /** Whether a crowd follows it by flow tiles. */
    readonly isShared = false,
    /** Whether a place in a solid stands for one side of that, so that a group has one spot to gather at. */
    gathers = false,
  ) {
    const { ground, regions } = layout;
    places.forEach((point, place) => {
      const own = ground.covers(point) ? ground.openNodeAt(point) : exitTo(ground, ground.nodeAt(point));
      const sides = own === undefined && !gathers ? this.sidesOf(point) : [];
      const isInSight = own !== undefined;
      const nodes = isInSight ? [own] : sides.length > 0 ? sides : this.nearestTo(point);
      for (const node of nodes) {
        this.add({ node, place, isAtPlace: isInSight, isCutOff: false });
        this.served.set(regions.of(node), true);
      }
    });
    this.firstEnds = [...this.ends.keys()];
  }

  /** The end that its places have given it, if they have given it exactly one. */
  get onlyEnd(): End | undefined {
    return this.firstEnds.length === 1 ? this.ends.get(this.firstEnds[0]) : undefined;
  }

  get endCount(): number {
    return this.ends.size;
  }

  /** Gives a region an end if no place lies in it, and returns that: its node that is nearest to one. */
  standInFor(region: number): End | undefined {
    const known = this.served.get(region);
    if (known) return known === true ? undefined : known;
    const { ground, regions } = this.layout;
    const tried = this.places.slice(0, MOST_TRIED).map((point, place) => {
      const node = regions.nearest(region, point)!;
      const distance = apart(ground.centreOf(node), point);
      const isCutOff = !this.touchesSolidOf(point, node) || this.liesOpenNearer(place, distance);
      return { node, place, isAtPlace: false, isCutOff, distance };
    });
    const [end] = tried.sort((a, b) => Number(a.isCutOff) - Number(b.isCutOff) || a.distance - b.distance);
    this.served.set(region, end);
    this.add(end);
    return end;
  }

  /** Whether there is a way from a region. It seeks no stand-in unless a place lies in a solid, so a no costs no more than a yes. */
  isReachedFrom(region: number): boolean {
    if (this.served.get(region) === true) return true;
    return this.places.some((point) => this.isInSolid(point)) && !this.standInFor(region)!.isCutOff;
  }

  private add(end: End): void {
    if (this.ends.has(end.node)) return;
    this.ends.set(end.node, end);
    const sector = this.layout.sectors.of(end.node);
    if (!this.bySector.get(sector)?.push(end.node)) this.bySector.set(sector, [end.node]);
    this.nearFields.delete(sector);
  }

  private isInSolid(point: Point): boolean {
    return this.layout.ground.map.isSolid(point);
  }

  /** Whether an end of a place lies in more than a hollow, and nearer to it by over a cell than some pixels. */
  private liesOpenNearer(place: number, distance: number): boolean {
    const { ground } = this.layout;
    return this.firstEnds.some((node) => {
      if (this.ends.get(node)!.place !== place) return false;
      if (apart(ground.centreOf(node), this.places[place]) + ground.map.cellWidth * 0.99 > distance) return false;
      const open = new Set([node]);
      for (const each of open) {
        if (open.size > HOLLOW_NODES) return true;
        for (const next of [each - 1, each + 1, each - ground.stride, each + ground.stride])
          if (ground.costAt(next) > 0) open.add(next);
      }
      return false;
    });
  }

  private sidesOf(point: Point): number[] {
    const { ground } = this.layout;
    if (ground.spanX * ground.spanY > 1 || !ground.covers(point)) return [];
    const own = ground.nodeAt(point);
    return [own - ground.stride, own - 1, own + 1, own + ground.stride].filter((node) => ground.costAt(node) > 0);
  }

  /** A place in a gap that is too narrow for the body has no node of its own. */
  private nearestTo(point: Point): number[] {
    const isRock = this.isInSolid(point) || this.sidesOf(point).length > 0;
    const node = isRock ? this.layout.regions.nearest(ANY_REGION, point) : undefined;
    return node === undefined ? [] : [node];
  }

  /**
   * Whether a place lies in a solid that a node's region touches, and most of the line between the two does too. So a hollow on
   * the way does not count, but a yard around a keep does, and so does open country.
   */
  private touchesSolidOf(point: Point, node: number): boolean {
    const { ground, regions } = this.layout;
    if (!this.isInSolid(point)) return false;
    const own = ground.innerOf(ground.nodeAt(point));
    const [column, row] = [ground.columnOf(own), ground.rowOf(own)];
    const line = ground.nodesAlong(own, node).slice(0, -1);
    const [steps, open] = [line.length, line.filter((met) => ground.costAt(met) > 0).length];
    if (open === 0 || open * 2 > steps) return open === 0;
    const solid = new Set([own]);
    for (const each of solid)
      for (const next of [each - 1, each + 1, each - ground.stride, each + ground.stride]) {
        const isNear =
          Math.max(Math.abs(ground.columnOf(next) - column), Math.abs(ground.rowOf(next) - row)) <=
          Math.min(steps, MOST_FLOODED);
        if (regions.of(next) === regions.of(node)) return true;
        if (isNear && ground.costAt(next) === 0 && ground.innerOf(next) === next) solid.add(next);
      }
    return false;
  }
}
