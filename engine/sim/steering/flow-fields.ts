import { u16 } from '../basics/number-types.ts';
import type { Heap } from '../memory/heap.ts';
import type { Region } from '../memory/regions.ts';
import type { Profile } from '../basics/profile.ts';
import type { Ground, GroundChanges, Terrain } from '../tiles/terrain.ts';
import { leadToEntrances } from './entrances.ts';
import { DijkstraPass } from './dijkstra-pass.ts';

/** How many cells the Dijkstra passes of one tick settle between them. */
const CELLS_IN_TICK = 16_384;
/** The most memory that fields take, beside the one that is being made. */
const BUDGET_BYTES = 130 << 20;
/** A route that nobody has followed for this many ticks gives up its field. */
const UNUSED_TICKS = 120;
/** A goal that moves up to this many cells at once keeps its field until the next is there. */
const STEP_CELLS = 4;

/** The ways to some goals over one ground. Once its Dijkstra pass is finished, they follow from those two alone. */
interface Field {
  ground: Ground;
  goals: readonly number[];
  key: string;
  page: number;
}

/** An order, or a name that `seek` was given. */
interface Route {
  goals: readonly number[];
  askedAt: number;
  /** The tick at which it last got a field. */
  servedAt: number;
  field?: Field;
}

/** No ways are saved, only what they were made from. Fields and grounds are named by their places in their lists. */
export interface FlowCheckpoint {
  places: number;
  grounds: GroundChanges[];
  fields: { ground: number; goals: readonly number[] }[];
  routes: [string, Omit<Route, 'field'> & { field: number }][];
  /** The pass that is under way, under the key that saved games have it by. */
  wave?: { field: number; base: number; settled: number };
}

export const NO_FLOWS: FlowCheckpoint = { places: 0, grounds: [], fields: [], routes: [] };

const keyOf = (ground: Ground, goals: readonly number[]) => `${ground.key} ${goals}`;
const areSame = (a: readonly number[], b: readonly number[]) =>
  a.length === b.length && a.every((goal, index) => goal === b[index]);

/**
 * The flow fields that crowds follow. Asking for one only notes the request. Between ticks, when the heap may grow, one Dijkstra pass at a time
 * works a fixed number of cells, so no order and no change of the map causes a spike. A Dijkstra pass starts from a copy of the field that
 * it replaces, whose ways lead into the part that is new. Routes with the same goals share a field.
 */
export class FlowFields {
  private routes = new Map<string, Route>();
  /** The field whose Dijkstra pass is under way, and the one that it started from. */
  private making?: { field: Field; base?: Omit<Field, 'page'> };
  private pass?: DijkstraPass;
  /** What each route's goals were last worked out from. Hundreds of orders ask with the same in every tick. */
  private readonly aimed = new WeakMap<Route, { places: object; ground: Ground }>();
  private region!: Region<Uint16Array>;
  /** The key of the finished field that each page of the heap holds, which a restore can use again. */
  private readonly pages: string[];

  constructor(
    private readonly heap: Heap,
    private readonly profile: Profile,
    private readonly terrain: Terrain,
    expected: number,
  ) {
    this.pages = Array.from({ length: Math.min(expected * 2, this.mostFields + 1) }, () => '');
  }

  private get mostFields(): number {
    return Math.max(Math.floor(BUDGET_BYTES / (this.terrain.places * 2)), 2);
  }

  /** The address of the ways that a route has now, or 0. */
  waysOf(name: string): number {
    const { field } = this.routes.get(name) ?? {};
    return field ? this.region.address + field.page * this.terrain.places * 2 : 0;
  }

  /** Says where a route leads. Only one that is `followed` gets a field. */
  aim(name: string, places: readonly { x: number; y: number }[], tick: number, isFollowed: boolean): void {
    const { terrain } = this;
    let route = this.routes.get(name);
    if (terrain.places === 0 || (!route && !isFollowed)) return;
    const aimed = route && this.aimed.get(route);
    if (aimed?.places === places && aimed.ground === terrain.ground)
      return void (isFollowed && (route!.askedAt = tick));
    const goals = [...new Set(places.map((place) => terrain.openPlaceAt(place)))].sort((a, b) => a - b);
    if (!route) this.routes.set(name, (route = { goals, askedAt: tick, servedAt: -1 }));
    const { goals: earlier } = route;
    const isKept = (goal: number) => earlier.some((other) => terrain.cellsBetween(goal, other) <= STEP_CELLS);
    if (!areSame(goals, earlier) && !goals.some(isKept)) [route.field, route.servedAt] = [undefined, -1];
    route.goals = goals;
    this.aimed.set(route, { places, ground: terrain.ground });
    if (isFollowed) route.askedAt = tick;
  }

  /** Does one tick's share of the Dijkstra passes. It may lay the heap out again. */
  advance(tick: number): void {
    const { routes } = this;
    for (const [name, { askedAt }] of routes) if (tick - askedAt > UNUSED_TICKS) routes.delete(name);
    if (this.making && !this.fields().includes(this.making.field)) this.making = undefined;
    for (let left = CELLS_IN_TICK; left > 0 && (this.making || this.beginNext(tick));) {
      const [{ field }, pass] = [this.making!, this.pass!];
      const before = pass.settled;
      this.profile.span('flow fields', () => this.spread(field, before + left));
      // Beginning a Dijkstra pass costs about as much as settling one cell in 64.
      left -= pass.settled - before + (before > 0 ? 0 : this.terrain.places >> 6);
      if (pass.isFinished) this.making = undefined;
    }
  }

  reserve(heap: Heap): void {
    this.region = heap.reserve(u16, () => this.pages.length * this.terrain.places);
  }

  checkpoint(): FlowCheckpoint {
    const { making, terrain } = this;
    const fields: Omit<Field, 'page'>[] = this.fields();
    const isMaking = making && fields.includes(making.field);
    if (isMaking && making.base && !fields.includes(making.base)) fields.push(making.base);
    const grounds = [...new Map(fields.map(({ ground }) => [ground.key, ground])).values()];
    return {
      places: terrain.places,
      grounds: grounds.map((ground) => terrain.changesTo(ground)),
      fields: fields.map(({ ground, goals }) => ({
        ground: grounds.findIndex(({ key }) => key === ground.key),
        goals,
      })),
      routes: [...this.routes].map(([name, route]) => [name, { ...route, field: fields.indexOf(route.field!) }]),
      wave: isMaking
        ? { field: fields.indexOf(making.field), base: fields.indexOf(making.base!), settled: this.pass!.settled }
        : undefined,
    };
  }

  /** Makes again whichever fields the heap no longer holds. Those that were saved for another map are left out. */
  restore(checkpoint: FlowCheckpoint): void {
    const saved = checkpoint.places === this.terrain.places ? checkpoint : NO_FLOWS;
    const grounds = saved.grounds.map((changes) => this.terrain.groundWith(changes));
    const fields = saved.fields.map(({ ground, goals }, index): Field => {
      const key = keyOf(grounds[ground], goals);
      return { ground: grounds[ground], goals, key, page: index === saved.wave?.field ? -1 : this.pages.indexOf(key) };
    });
    this.routes = new Map(saved.routes.map(([name, route]) => [name, { ...route, field: fields[route.field] }]));
    const making = saved.wave && { field: fields[saved.wave.field], base: fields[saved.wave.base] };
    for (const field of fields) {
      if (field.page >= 0 || field === making?.field) continue;
      this.beginWave(field, fields);
      this.spread(field, Infinity);
    }
    this.making = making;
    if (!making) return;
    this.beginWave(making.field, fields, making.base);
    this.spread(making.field, saved.wave!.settled);
  }

  /** The fields that routes have, each once. */
  private fields(): Field[] {
    return [...new Set([...this.routes.values()].flatMap(({ field }) => field ?? []))];
  }

  /** Begins the Dijkstra pass for the route that has waited longest, if any needs one. */
  private beginNext(tick: number): boolean {
    if (this.routes.size === 0) return false;
    const { ground } = this.terrain;
    const fits = (field: Field | undefined, { goals }: Route) =>
      field?.ground.key === ground.key && areSame(field.goals, goals);
    const waiting = [...this.routes.values()].filter((route) => !fits(route.field, route));
    const finished = waiting.length > 0 ? this.fields() : [];
    for (const route of waiting) route.field = finished.find((field) => fits(field, route)) ?? route.field;
    const [next] = waiting
      .filter((route) => !fits(route.field, route) && tick - route.askedAt < UNUSED_TICKS / 2)
      .sort((a, b) => a.servedAt - b.servedAt);
    if (!next) return false;

    const base = next.field;
    const field = { ground, goals: next.goals, key: keyOf(ground, next.goals), page: -1 };
    for (const route of waiting) if (fits(field, route)) [route.field, route.servedAt] = [field, tick];
    this.keepToBudget(tick);
    this.beginWave(field, [...this.fields(), ...(base ? [base] : [])], base);
    this.making = { field, base };
    return true;
  }

  private keepToBudget(tick: number): void {
    const { routes, mostFields } = this;
    if (this.fields().length <= mostFields) return;
    for (const [name, { askedAt }] of routes) if (tick - askedAt > 1) routes.delete(name);
    if (this.fields().length > mostFields)
      throw new RangeError(
        `crowds are led to over ${mostFields} different goals at once, and the memory for flow fields holds no more on a map of this size. Let orders share goals.`,
      );
  }

  /** Gives a field a page that none of `others` has, with the ways of its base. */
  private beginWave(field: Field, others: readonly Field[], base?: Field): void {
    const { pages } = this;
    const taken = new Set(others.map(({ page }) => page));
    field.page = pages.findIndex((_, page) => !taken.has(page));
    if (field.page < 0) {
      field.page = pages.length;
      while (pages.push('') < Math.min(field.page * 2, this.mostFields + 1));
      this.heap.layOut();
    }
    pages[field.page] = '';
    if (base) this.waysIn(field).set(this.waysIn(base));
    else this.waysIn(field).fill(0);
    (this.pass ??= new DijkstraPass(this.terrain)).begin(field.ground, field.goals);
  }

  private spread(field: Field, most: number): void {
    const [pass, ways] = [this.pass!, this.waysIn(field)];
    pass.advance(ways, most);
    if (!pass.isFinished) return;
    // What the Dijkstra pass did not reach may still have a way from before.
    const { distances } = pass;
    for (let place = 0; place < ways.length; place++) if (distances[place] === Infinity) ways[place] = 0;
    leadToEntrances(this.terrain, distances, ways);
    this.pages[field.page] = field.key;
  }

  private waysIn({ page }: Field): Uint16Array {
    const { places } = this.terrain;
    return this.heap.view({ ...this.region, address: this.region.address + page * places * 2, length: places });
  }
}
