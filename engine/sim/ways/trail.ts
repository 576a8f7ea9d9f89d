import type { End, Goal } from './goal.ts';
import type { Window } from './ground.ts';
import { GroundWord, Work } from './layout.ts';
import type { Network } from './network.ts';
import type { Sector } from './sectors.ts';

/** Gates are too coarse for a short way, so ends within this many nodes are searched node by node, with a margin around all. */
const [NEAR, MARGIN] = [20, 5];
/** A cost that differs by less than this share is the same, but for rounding. */
export const ROUNDING = 1.00001;

/** The nodes that a way passes, from a start to a goal. It is followed only as far as it is asked for, a sector at a time. */
export class Trail {
  /** The middles of the nodes so far, counted in nodes, across and down by turns. */
  readonly places: number[] = [];
  /** What all of it costs, by the gates. */
  readonly cost: number;
  /** Where it ends. It is known once it was followed to there. */
  end?: End;
  /** The gate that it comes to next, by its place in a sector's list. */
  private sector: Sector;
  private gate = -1;
  private node: number;

  /** The start's region must have an end of the goal. */
  constructor(
    private readonly network: Network,
    private readonly goal: Goal,
    start: number,
  ) {
    [this.node, this.sector] = [start, network.sectors.of(start)];
    const window = this.windowAround(start);
    const local = window ? this.searchWindow(window) : Infinity;
    this.cost = local <= this.leastBeyondWindow() ? local : this.chooseFirstGate(local);
    if (this.gate < 0 && local < Infinity) this.end = goal.ends.get(this.descend(Work.field / 4, window!, start));
  }

  /** Follows it into the next sector. Returns whether there was any more. */
  extend(): boolean {
    const { network, sector, gate } = this;
    if (this.end || gate < 0) return false;
    const { sectors } = network;
    const id = sector.ids[gate];
    const left = network.ground.arena.floats[network.costsTo(this.goal, sector) + gate];
    const own = this.descend(sectors.fieldsOf(sector) + gate * sectors.fieldLength, sector, this.node);
    const beyond = (id >> 1) * 2 + (id & 1 ? network.ground.stride : 1) - own;
    this.gate = -1;
    if (!this.goOn(beyond, id, left * ROUNDING)) this.goOn(own, id, Infinity);
    return true;
  }

  /** Chooses where to go from a gate within the sector of one of its nodes, unless all ways there cost more than `most`. */
  private goOn(node: number, id: number, most: number): boolean {
    const { network, goal } = this;
    const { ground, sectors, dissection } = network;
    const sector = sectors.of(node);
    const from = sector.ids.indexOf(id);
    const ends = goal.bySector.get(sector);
    const field = ends ? sectors.fieldsOf(sector) + from * sectors.fieldLength : 0;
    const costs = network.costsTo(goal, sector);
    const steps = dissection.costsFrom(sector, from);
    const { floats } = ground.arena;
    let [least, gate, end] = [Infinity, -1, -1];
    for (let to = 0; to < sector.ids.length; to++) {
      const cost = floats[steps + to] + floats[costs + to];
      if (cost < least && floats[costs + to] < floats[costs + from]) [least, gate] = [cost, to];
    }
    for (const each of ends ?? []) {
      const cost = floats[field + ground.placeIn(sector, each)];
      if (cost <= least && cost < Infinity) [least, end] = [cost, each];
    }
    if (!(least <= most && least < Infinity)) return false;
    [this.sector, this.node, this.gate] = [sector, node, gate];
    if (end < 0) return true;
    this.descend(field, sector, end, true);
    this.end = goal.ends.get(end);
    return true;
  }

  /** Returns the cost by the start's best gate, and takes that gate if it is below `most`. */
  private chooseFirstGate(most: number): number {
    const { network, sector } = this;
    const { ground, sectors } = network;
    const costs = network.costsTo(this.goal, sector);
    const place = sectors.fieldsOf(sector) + ground.placeIn(sector, this.node);
    const { floats } = ground.arena;
    for (let gate = 0; gate < sector.ids.length; gate++) {
      const cost = floats[place + gate * sectors.fieldLength] + floats[costs + gate];
      if (cost < most) [most, this.gate] = [cost, gate];
    }
    return most;
  }

  /** The window with the start and the ends near it, and all of its sector if that has an end, to which no gate may lead. */
  private windowAround(start: number): Window | undefined {
    const { ground, sectors, regions } = this.network;
    const { sector, goal } = this;
    const [column, row] = [ground.columnOf(start), ground.rowOf(start)];
    const isOwn = (node: number) => regions.of(node) === regions.of(start);
    const endsHere = goal.bySector.get(sector)?.some(isOwn);
    let [left, top, right, bottom, isAny] = [column, row, column, row, endsHere];
    for (const node of this.endsAround()) {
      const [across, down] = [ground.columnOf(node), ground.rowOf(node)];
      if (Math.abs(across - column) > NEAR || Math.abs(down - row) > NEAR || !isOwn(node)) continue;
      [left, right] = [Math.min(left, across), Math.max(right, across)];
      [top, bottom, isAny] = [Math.min(top, down), Math.max(bottom, down), true];
    }
    if (!isAny) return undefined;
    [left, top, right, bottom] = [left - MARGIN - 1, top - MARGIN - 1, right + MARGIN + 1, bottom + MARGIN + 1];
    if (endsHere) {
      [left, right] = [Math.min(left, sector.left), Math.max(right, sector.left + sectors.side + 1)];
      [top, bottom] = [Math.min(top, sector.top), Math.max(bottom, sector.top + sectors.side + 1)];
    }
    return { left, top, width: right - left + 1, height: bottom - top + 1 };
  }

  /** The ends that may lie in a window around the start. */
  private endsAround(): Iterable<number> {
    const { goal, sector, network } = this;
    if (goal.endCount <= 16) return goal.ends.keys();
    const steps = [-2, -1, 0, 1, 2];
    const around = steps.flatMap((down) => steps.map((across) => network.sectors.beside(sector, across, down)));
    return around.flatMap((each) => goal.bySector.get(each!) ?? []);
  }

  /** Marches from the ends in a window, and returns the start's distance. */
  private searchWindow(window: Window): number {
    const { ground } = this.network;
    const field = ground.open(window, Work.field);
    const { floats, kernels } = ground.arena;
    for (const node of this.endsAround()) {
      const [across, down] = [ground.columnOf(node) - window.left, ground.rowOf(node) - window.top];
      if (across > 0 && across < window.width - 1 && down > 0 && down < window.height - 1)
        floats[field + down * window.width + across] = 0;
    }
    kernels.march(Work.field);
    return floats[field + ground.placeIn(window, this.node)];
  }

  /** The least that a way costs which leaves the window: it goes out by the margin, and comes back. */
  private leastBeyondWindow(): number {
    const { ground } = this.network;
    const { floats } = ground.arena;
    const step = Math.min(floats[GroundWord.across], floats[GroundWord.down]) * ground.leastCost;
    return step * (MARGIN + 1) * 2;
  }

  /** Adds the nodes from one down a field to its source, or the other way round. Returns the source. */
  private descend(field: number, { left, top, width }: Window, from: number, isBackwards = false): number {
    const { ground } = this.network;
    const { kernels, floats } = ground.arena;
    const count = kernels.descend(field * 4, width, left, top, ground.columnOf(from), ground.rowOf(from), Work.trail);
    const list = Work.trail / 4;
    for (let step = 0; step < count; step++) {
      const at = list + (isBackwards ? count - 1 - step : step) * 2;
      this.places.push(floats[at], floats[at + 1]);
    }
    return Math.floor(floats[list + count * 2 - 1]) * ground.stride + Math.floor(floats[list + count * 2 - 2]);
  }
}
