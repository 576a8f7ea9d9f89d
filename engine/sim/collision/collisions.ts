import { checkNumber } from '../../config/input-error.ts';
import type { BodyShape } from '../../formats/body.ts';
import type { Digests } from '../../formats/digests.ts';
import type { Entities } from '../entities/entities.ts';
import { f64 } from '../basics/number-types.ts';
import type { ColumnsIn, Kind, KindPair } from '../entities/kind.ts';
import type { Pool } from '../entities/pool.ts';
import type { RangeIndexes } from '../features/indexes.ts';
import type { Heap } from '../memory/heap.ts';
import { atan2, clamp, hypot } from '../basics/math.ts';
import type { Point } from '../basics/point.ts';
import type { Profile } from '../basics/profile.ts';
import type { Rectangle } from '../basics/rectangle.ts';
import { stop, type WallOptions } from '../solids/stop.ts';
import type { StillKinds } from '../still/still-kinds.ts';
import type { TileMap } from '../tiles/tile-map.ts';
import { ContactMemory, type ContactChanges } from './contact-changes.ts';
import { ContactList, type Contacts } from './contact-list.ts';
import { Grid } from '../broadphase/grid.ts';
import { Cells, SEPARATION_BYTES, ShapeValue } from '../broadphase/layout.ts';
import { nearestFew, rayAll, type Exceptions, type RayHit } from './ordered-queries.ts';
import { pairBytes } from './pairs.ts';
import { PointQueries, type Found } from './point-queries.ts';
import { RangeQueries } from './range-queries.ts';
import { separate } from './separation.ts';
import { splash, type SplashOptions } from './splash.ts';
import {
  neighbourQuery,
  neighbourQueryBytes,
  Turns,
  type CountOptions,
  type NearestOptions,
  type SumOptions,
} from './neighbour-queries.ts';
import {
  checkedFilter,
  requestSides,
  type AnyFilter,
  type RowFilter,
  type TeamFilter,
  type TeamOptions,
} from './teams.ts';

/** An endless rectangle is cut here, where a 64-bit float still tells its other side to a ten-thousandth of a pixel. */
const FARTHEST_SIDE = 1e12;
const ANYONE: AnyFilter = {};

/** Contacts, separation and spatial queries. Destroyed entities take no part in any of them. */
export class Collisions {
  /** @internal */
  readonly grids: Map<Kind, Grid>;
  /** @internal */
  readonly rangeQueries: RangeQueries;
  /** @internal */
  readonly turns = new Turns();
  private readonly queries: Map<Kind, PointQueries>;
  private readonly lists: ContactList[];
  private readonly memory = new ContactMemory();
  /** The names of each two kinds that were separated from each other, with a line's end between them. Steering goes by this, so it is state. */
  private partners = new Set<string>();

  /** @internal */
  constructor(
    private readonly heap: Heap,
    private readonly profile: Profile,
    private readonly entities: Entities,
    private readonly tiles: TileMap,
    pairs: readonly KindPair[],
    private readonly still?: StillKinds,
  ) {
    const bodies = entities.pools.filter(({ kind }) => kind.body);
    this.grids = new Map(bodies.map((pool) => [pool.kind, still?.gridOf(pool) ?? new Grid(heap, profile, pool)]));
    this.queries = new Map([...this.grids].map(([kind, grid]) => [kind, new PointQueries(heap, profile, grid)]));
    this.rangeQueries = new RangeQueries([...this.grids.keys()]);
    this.lists = pairs.map(([first, second]) => new ContactList(this.gridOf(first).pool, this.gridOf(second).pool));
  }

  /**
   * The pairs that overlap now, or did during this tick's movement of a fast body. It costs a query for each `first`. With
   * `changes`, it also says which began and which ended.
   */
  contacts<First extends Kind, Second extends Kind, Changes extends boolean = false>(
    first: First,
    second: Second,
    options: TeamOptions<ColumnsIn<First>, ColumnsIn<Second>> & { changes?: Changes } = {},
  ): Changes extends true ? ContactChanges : Contacts {
    const list = this.lists.find((each) => each.first.kind === first && each.second.kind === second);
    if (!list) throw new Error(`Add [${first.name}, ${second.name}], in that order, to the game's "contacts".`);
    const allies = requestSides(this.heap, list.first, list.second, options);
    list.begin();
    if (list.first.count > 0 && list.second.count > 0) {
      this.gridOf(first).isUsed = true;
      list.first.settleSpawns();
      list.second.settleSpawns();
      const grid = this.gridOf(second).updateFor(list.first.count);
      this.profile.span('contacts', () => list.find(this.heap, grid, allies));
      if (second.still) this.still!.orderContacts(list);
      this.profile.count('contacts', list.count);
    }
    return (options.changes ? this.memory.compare(list, options) : list.found()) as ContactChanges;
  }

  /**
   * Pushes overlapping circles apart, each by half the overlap times `strength`: within one kind, or between two. With
   * `byMass`, the lighter gives way more: by area and density, or by the field of that name. It is exact unless a body overlaps more than 16 others.
   */
  separate(
    kind: Kind,
    { from = kind, strength = 1, byMass = false }: { from?: Kind; strength?: number; byMass?: boolean | string } = {},
  ): void {
    const [a, b] = [kind, from].map((each) => {
      if (each.body?.shape === 'box')
        throw new Error(
          `separate takes circles, and ${each.name} is a box. For boxes that rest on each other, use emberfield/physics.`,
        );
      return this.gridOf(each);
    });
    checkNumber('strength', strength);
    a.isSeparated ||= a === b;
    if (a !== b) this.partners.add(`${kind.name}\n${from.name}`).add(`${from.name}\n${kind.name}`);
    for (const { pool } of [a, b]) beginPushing(pool);
    a.update(false, Cells.forSeparation);
    if (b !== a) b.update(false, Cells.forSeparation);
    const piled = this.profile.span('separation', () => separate(this.heap, a, b, strength, byMass));
    if (piled > 0) this.profile.count('piled bodies', piled);
    a.pool.moved();
    b.pool.moved();
  }

  /** Moves each entity of `kind` out of every `solid`, so that it slides along them. Its velocity stays as it is. */
  pushOut(kind: Kind, solid: Kind): void {
    const { pool } = this.gridOf(kind);
    const solids = this.describeSolids(kind, [solid]);
    beginPushing(pool);
    if (solids.length > 0) this.profile.span('walls', () => stop(this.heap, pool, 0, solids, 0));
  }

  /**
   * Stops a kind's bodies at solid tiles, the scene's solids and those of `solids`, along the whole of this tick's movement, and lets
   * them slide, walk or bounce. What it stops loses its velocity into the solid. List it after all that moves them and the solids.
   */
  stopAtWalls(kind: Kind, options: WallOptions = {}): void {
    const { pool } = this.gridOf(kind);
    const solids = this.describeSolids(kind, options.solids ?? []);
    const { tickRate } = this.entities.setting.clock;
    pool.beginWrite(true);
    pool.settleSpawns();
    this.profile.span('walls', () => stop(this.heap, pool, this.tiles.solids.lattices, solids, tickRate, options));
  }

  /**
   * Writes into a field of each seeker the handle of the target whose body's centre is nearest to its own, or 0. It is never
   * the seeker itself. Of two as near, it takes the lower row, as `nearest` does.
   */
  nearestEach<Seekers extends Kind, Targets extends Kind>(
    seekers: Seekers,
    targets: Targets,
    options: NearestOptions<ColumnsIn<Seekers>, ColumnsIn<Targets>>,
  ): void {
    this.neighbourQuery('nearestEach', seekers, targets, options);
  }

  /** Writes into a field of each seeker how many targets have their body's centre within `reach` of its own. It never counts itself. */
  countNear<Seekers extends Kind, Targets extends Kind>(
    seekers: Seekers,
    targets: Targets,
    options: CountOptions<ColumnsIn<Seekers>, ColumnsIn<Targets>>,
  ): void {
    this.neighbourQuery('countNear', seekers, targets, options);
  }

  /** Writes into a field of each seeker the sum, or the mean, of a field of the targets that `countNear` would count. */
  sumNear<Seekers extends Kind, Targets extends Kind>(
    seekers: Seekers,
    targets: Targets,
    options: SumOptions<ColumnsIn<Seekers>, ColumnsIn<Targets>>,
  ): void {
    this.neighbourQuery('sumNear', seekers, targets, options);
  }

  /** Adds to a field of each target the amounts of all the sources whose bodies overlap its own, such as blasts. None hits itself. */
  splash<Sources extends Kind, Targets extends Kind>(
    sources: Sources,
    targets: Targets,
    options: SplashOptions<ColumnsIn<Sources>, ColumnsIn<Targets>>,
  ): void {
    const [{ pool }, grid] = [this.gridOf(sources), this.gridOf(targets)];
    this.profile.span('splash', () => splash(this.heap, pool, grid, options, this.still?.targetsOf(grid.pool)));
  }

  /** The entities whose bodies overlap a circle. A radius of 0 asks what covers a point. */
  within<Of extends Kind>(kind: Of, x: number, y: number, radius: number, filter?: TeamFilter<ColumnsIn<Of>>): Found {
    return this.queriesOf(kind).overlapping(x, y, 0, 0, radius, filter ? checkedFilter(filter) : ANYONE);
  }

  /** The entities whose bodies overlap a rectangle, such as a selection box. Its sides may come in either order. */
  inside<Of extends Kind>(
    kind: Of,
    { left, top, right, bottom }: Rectangle,
    filter?: TeamFilter<ColumnsIn<Of>>,
  ): Found {
    const [x, y, otherX, otherY] = [left, top, right, bottom].map((side) => clamp(side, -FARTHEST_SIDE, FARTHEST_SIDE));
    const [halfWidth, halfHeight] = [Math.abs(otherX - x) / 2, Math.abs(otherY - y) / 2];
    const queries = this.queriesOf(kind);
    return queries.overlapping(
      (x + otherX) / 2,
      (y + otherY) / 2,
      halfWidth,
      halfHeight,
      0,
      filter ? checkedFilter(filter) : ANYONE,
    );
  }

  /** The row whose body's centre is nearest to a point and within `reach`, or −1. `except` is a row that it never is, or a filter. */
  nearest<Of extends Kind>(
    kind: Of,
    x: number,
    y: number,
    reach = Infinity,
    except: number | RowFilter<ColumnsIn<Of>> = -1,
  ): number {
    const queries = this.queriesOf(kind);
    return typeof except === 'number'
      ? queries.nearest(x, y, reach, except, ANYONE)
      : queries.nearest(x, y, reach, checkedFilter(except, true).except ?? -1, except);
  }

  /** The first body on the straight way between two points, unless a solid tile or one of the scene's solids comes before it. `except` is as for `nearest`. */
  ray<Of extends Kind>(
    kind: Of,
    from: { x: number; y: number },
    to: { x: number; y: number },
    except: number | RowFilter<ColumnsIn<Of>> = -1,
  ): RayHit | undefined {
    const filter: AnyFilter = typeof except === 'number' ? { except } : checkedFilter(except, true);
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const row = this.queriesOf(kind).castRay(from.x, from.y, dx, dy, filter.except ?? -1, filter);
    if (row < 0) return undefined;
    const share = this.heap.result;
    if ((this.tiles.ray(from, to)?.distance ?? Infinity) < hypot(dx, dy) * share) return undefined;
    return { row, x: from.x + dx * share, y: from.y + dy * share, distance: hypot(dx, dy) * share };
  }

  /** All the bodies that a ray of some `width` meets, first to last, up to the wall that its middle meets. Each has where that middle then is. */
  rayAll<Of extends Kind>(
    kind: Of,
    from: Point,
    to: Point,
    options: Exceptions<ColumnsIn<Of>> & { width?: number } = {},
  ): RayHit[] {
    return rayAll(this.queriesOf(kind), from, to, this.tiles.ray(from, to)?.distance ?? Infinity, options);
  }

  /** The rows of up to `count` bodies whose centres are nearest to a point and within `reach`, nearest first. Of two as near, the lower row comes first. */
  nearestFew<Of extends Kind>(
    kind: Of,
    point: Point,
    options: Exceptions<ColumnsIn<Of>> & { count: number; reach?: number },
  ): Found {
    return nearestFew(this.queriesOf(kind), point, options);
  }

  /** @internal A row's body, as the kernels see it. */
  shapeOf({ storage }: Pool, row: number): BodyShape {
    const { heap } = this;
    heap.kernels.shapeOfRow(storage.address, row, heap.scratch);
    const [x, y, halfWidth, halfHeight, radius, axisX, axisY] = heap.view({
      type: f64,
      address: heap.scratch,
      length: ShapeValue.length,
    });
    return { x, y, halfWidth, halfHeight, radius, angle: atan2(axisY, axisX) };
  }

  /** @internal */
  beginTick(): void {
    for (const grid of this.grids.values()) grid.beginTick();
    for (const list of this.lists) list.isLent = false;
    this.memory.beginTick();
    this.rangeQueries.beginCounting();
  }

  /** @internal Rows are re-sorted only in a tick in which the world ran. */
  endTick(worldTicks?: number): void {
    this.memory.endTick();
    this.rangeQueries.beginCounting();
    if (worldTicks !== undefined) for (const grid of this.grids.values()) grid.resortRows(worldTicks);
  }

  /** @internal */
  reserve(heap: Heap): () => void {
    const grids = [...this.grids.values()];
    heap.reserveScratch(() => grids.reduce((bytes, { pool }) => bytes + pool.storage.rows * 28, SEPARATION_BYTES));
    heap.reserveScratch(() => neighbourQueryBytes(this.entities.pools, heap.lanes));
    // A splash keeps a sum for each row beside its pairs.
    for (const { pool } of grids) heap.reserveScratch(() => pairBytes(pool.storage.rows) + pool.storage.rows * 8);
    const openers = [...grids, ...this.queries.values()].map((part) => part.reserve(heap));
    return () => openers.forEach((open) => open());
  }

  /** @internal */
  checkpoint() {
    return {
      contacts: this.memory.checkpoint(),
      rangeQueries: this.rangeQueries.checkpoint(),
      turns: this.turns.checkpoint(),
      partners: [...this.partners] as string[] | undefined,
    };
  }

  /** @internal */
  restore({ contacts, rangeQueries, turns, partners }: ReturnType<Collisions['checkpoint']>): void {
    this.partners = new Set(partners);
    this.rangeQueries.restore(rangeQueries);
    this.memory.restore(contacts);
    this.turns.restore(turns);
  }

  /** @internal */
  digest(digests: Digests): void {
    this.memory.digest(digests);
  }

  /** @internal The other kinds whose bodies those of a kind push and are pushed by. */
  partnersOf({ name }: Kind): Kind[] {
    return this.partners.size > 0
      ? [...this.grids.keys()].filter((other) => this.partners.has(`${name}\n${other.name}`))
      : [];
  }

  /** @internal */
  gridOf(kind: Kind): Grid {
    return this.queriesOf(kind).grid;
  }

  /** @internal */
  useIndexes(indexes?: RangeIndexes): void {
    for (const queries of this.queries.values()) queries.useIndexes(indexes);
  }

  /** @internal */
  queriesOf(kind: Kind): PointQueries {
    const queries = this.queries.get(kind);
    if (!queries) throw new Error(`${kind.name} has no body, or is not among the game's kinds.`);
    return queries;
  }

  private describeSolids(moving: Kind, kinds: readonly Kind[]): number[] {
    return [...new Set(kinds)].flatMap((kind) => {
      if (kind === moving)
        throw new Error(`${kind.name} can't be solid to itself. Use separate, or for boxes emberfield/physics.`);
      const grid = this.gridOf(kind);
      grid.pool.settleSpawns();
      return grid.pool.count > 0 ? [grid.pool.storage.address, grid.updateAsSolid(this.gridOf(moving).pool.count)] : [];
    });
  }

  private neighbourQuery(
    question: Parameters<typeof neighbourQuery>[0],
    seekers: Kind,
    targets: Kind,
    options: Parameters<typeof neighbourQuery>[4],
  ): void {
    const { entities, heap } = this;
    const [own, others] = [seekers, targets].map((kind) => entities.of(kind));
    const name = `${question} ${seekers.name} ${targets.name} ${options.into}`;
    const turn = (options.every ?? 1) > 1 ? this.turns.take(name, entities.setting.clock.ticks) : 0;
    this.profile.span(question, () =>
      neighbourQuery(
        question,
        heap,
        own,
        others,
        options,
        turn,
        this.tiles.solids.address,
        this.still?.targetsOf(others),
      ),
    );
  }
}

function beginPushing(pool: Pool): void {
  pool.beginWrite(true);
  pool.settleSpawns('pushing');
}
