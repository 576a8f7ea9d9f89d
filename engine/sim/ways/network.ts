import { Dissection } from './dissection.ts';
import type { Goal } from './goal.ts';
import { Ground, type WalkMap } from './ground.ts';
import { LEAST_SECTOR_BITS, MOST_SECTOR_BITS, Work } from './layout.ts';
import { Regions } from './regions.ts';
import { Sectors, type Sector } from './sectors.ts';

/** The power of 2 that is the side of a map's sectors. */
export const sectorBitsOf = ({ columns, rows }: Pick<WalkMap, 'columns' | 'rows'>) =>
  Math.min(Math.max(26 - Math.clz32(Math.max(columns, rows) - 1), LEAST_SECTOR_BITS), MOST_SECTOR_BITS);

/** All that is known of the ways of one sort of walker. It follows from the tiles alone, and each part is made when it is first needed. */
export class Network {
  readonly ground: Ground;
  readonly sectors: Sectors;
  readonly regions: Regions;
  readonly dissection: Dissection;
  /** The cells that may have changed since `update`. */
  readonly pending = new Set<number>();
  /** The goal of the dissection's search, and how many ends it had then. */
  private searched?: Goal;
  private searchedEnds = 0;

  constructor(map: WalkMap, spanX: number, spanY: number) {
    this.ground = new Ground(map, spanX, spanY);
    this.sectors = new Sectors(this.ground, sectorBitsOf(map));
    this.regions = new Regions(this.sectors);
    this.dissection = new Dissection(this.sectors);
  }

  /** Follows the map. A goal is of no use once the sectors' revision has risen. */
  update(): this {
    if (this.pending.size === 0) return this;
    for (const sector of this.sectors.follow(this.pending)) this.dissection.spoil(sector);
    this.pending.clear();
    return this;
  }

  /** The costs from a sector's gates to a goal, as an index into the arena's floats. Calls for one goal share their work. */
  costsTo(goal: Goal, sector: Sector): number {
    if (goal !== this.searched || goal.endCount !== this.searchedEnds) {
      [this.searched, this.searchedEnds] = [goal, goal.endCount];
      this.dissection.beginSearch((seedsOf) => {
        for (const own of goal.bySector.keys()) this.seed(goal, own, seedsOf(own));
      });
    }
    return this.dissection.costsOf(sector);
  }

  /** The distances from a goal's ends in a sector over that sector alone, if it has any. */
  nearField(goal: Goal, sector: Sector): Float32Array | undefined {
    const ends = goal.bySector.get(sector);
    if (!ends) return undefined;
    if (!goal.nearFields.has(sector)) {
      const { ground } = this;
      const field = ground.open(sector, Work.field);
      for (const node of ends) ground.arena.floats[field + ground.placeIn(sector, node)] = 0;
      ground.arena.kernels.march(Work.field);
      goal.nearFields.set(sector, ground.arena.floats.slice(field, field + this.sectors.fieldLength));
    }
    return goal.nearFields.get(sector);
  }

  /** A flow's tiles are marched from the goal, so its gates must be too, or the two could disagree. A single way reads the gates' own fields. */
  private seed(goal: Goal, sector: Sector, seeds: number): void {
    const { ground, sectors } = this;
    const near = goal.isShared ? this.nearField(goal, sector) : undefined;
    const fields = near ? 0 : sectors.fieldsOf(sector);
    const { floats } = ground.arena;
    if (near)
      sector.gates.forEach((gate, at) => {
        floats[seeds + at] = near[ground.placeIn(sector, sectors.nodeOf(gate, sector))] + gate.half;
      });
    else
      for (const node of goal.bySector.get(sector)!)
        for (let at = 0, place = fields + ground.placeIn(sector, node); at < sector.ids.length; at++)
          floats[seeds + at] = Math.min(floats[seeds + at], floats[place + at * sectors.fieldLength]);
  }
}
