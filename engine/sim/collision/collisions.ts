import type { BodyShape } from '../../formats/body.ts';
import type { Entities } from '../entities/entities.ts';
import { f32, f64, handle, i32 } from '../entities/fields.ts';
import type { Kind } from '../entities/kind.ts';
import type { Pool } from '../entities/pool.ts';
import type { Heap } from '../memory/heap.ts';
import { clamp, hypot } from '../rules/math.ts';
import type { Profile } from '../rules/profile.ts';
import type { Rectangle } from '../rules/rectangle.ts';
import type { TileMap } from '../tiles/tile-map.ts';
import { Grid, type Found } from './grid.ts';
import { ShapeValue, TREE_FIXED_BYTES, TREE_ROW_BYTES } from './layout.ts';
import { findNearestEach, type NearestOptions } from './nearest-each.ts';

/** The overlapping pairs of two kinds, ordered by `a` and, for one `a`, earliest first. */
export interface Contacts {
  readonly count: number;
  /** Rows of the first kind. */
  readonly a: Int32Array;
  /** Rows of the second kind. */
  readonly b: Int32Array;
  /** The share of this tick's movement after which they first overlapped. 0 unless a body is fast. */
  readonly time: Float32Array;
}

/** Where a ray first meets a body. */
export interface RayHit {
  row: number;
  x: number;
  y: number;
  distance: number;
}

/** Two kinds whose contacts a game asks for. */
export type KindPair = readonly [Kind, Kind];

interface PairList {
  first: Kind;
  second: Kind;
  contacts: { -readonly [Name in keyof Contacts]: Contacts[Name] };
}

/** A contact list holds this many pairs, and four for each entity that the larger pool can have. */
const listLength = (first: number, second: number) => 16_384 + 4 * Math.max(first, second);

/** An endless rectangle is cut here, where a 64-bit float still tells its other side to a ten-thousandth of a pixel. */
const FARTHEST_SIDE = 1e12;

/** Ticks between two re-sorts of a pool's rows, and between those of two pools, so that they fall in different ticks. */
const [RESORT_PERIOD, RESORT_STAGGER] = [60, 7];

/** Contacts, separation and spatial queries. Destroyed entities take no part in any of them. */
export class Collisions {
  /** How many bodies went unchecked because a contact list was full. */
  overflow = 0;
  /** @internal */
  readonly grids: Map<Kind, Grid>;
  private readonly pairs: PairList[];

  /** @internal */
  constructor(
    private readonly heap: Heap,
    private readonly profile: Profile,
    private readonly entities: Entities,
    private readonly tiles: TileMap,
    pairs: readonly KindPair[],
  ) {
    const bodies = entities.pools.filter(({ kind }) => kind.body);
    this.grids = new Map(bodies.map((pool) => [pool.kind, new Grid(heap, profile, pool)]));
    const none = { count: 0, a: new Int32Array(0), b: new Int32Array(0), time: new Float32Array(0) };
    this.pairs = pairs.map(([first, second]) => ({ first, second, contacts: { ...none } }));
  }

  /** The pairs that overlap now, or did during this tick's movement of a fast body. It costs a query for each `first`. */
  contacts(first: Kind, second: Kind): Contacts {
    const contacts = this.pairs.find((pair) => pair.first === first && pair.second === second)?.contacts;
    if (!contacts) throw new Error(`Add [${first.name}, ${second.name}], in that order, to the game's "contacts".`);
    const { kernels, scratch } = this.heap;
    const { pool } = this.gridOf(first);
    const others = this.gridOf(second);
    contacts.count = 0;
    if (pool.count === 0 || others.pool.count === 0) return contacts;
    this.gridOf(first).isUsed = true;
    pool.settleSpawns();
    others.pool.settleSpawns();
    const most = listLength(pool.capacity, others.pool.capacity);
    const { a, b, time } = contacts;
    const sides = [
      pool.storage.address,
      pool.count,
      others.pool.storage.address,
      others.updateFor(pool.count),
    ] as const;
    contacts.count = this.profile.span('contacts', () =>
      kernels.findContacts(...sides, a.byteOffset, b.byteOffset, time.byteOffset, most, scratch),
    );
    this.profile.count('contacts', contacts.count);
    this.overflow += kernels.secondResult();
    return contacts;
  }

  /**
   * Pushes overlapping circles apart, each by half the overlap times `strength`: within one kind, or between two. With
   * `byMass`, the lighter gives way more.
   */
  separate(
    kind: Kind,
    { from = kind, strength = 1, byMass = false }: { from?: Kind; strength?: number; byMass?: boolean } = {},
  ): void {
    const [a, b] = [kind, from].map((each) => {
      if (each.body?.shape === 'box')
        throw new Error(`separate takes circles, and ${each.name} is a box. Use pushOut.`);
      return this.gridOf(each);
    });
    const { kernels, scratch } = this.heap;
    a.isSeparated ||= a === b;
    for (const { pool } of [a, b]) beginPushing(pool);
    a.update(false);
    if (b !== a) b.update(false);
    const anyDestroyed = a.pool.destroyedCount + b.pool.destroyedCount > 0;
    this.profile.span('separation', () =>
      kernels.separate(
        a.pool.storage.address,
        a.address,
        b.pool.storage.address,
        b.address,
        strength / 2,
        byMass ? a.pool.storage.density / b.pool.storage.density : 0,
        anyDestroyed,
        scratch,
      ),
    );
    a.pool.moved();
    b.pool.moved();
  }

  /** Moves each entity of `kind` out of every `solid` by their overlap, so that it slides along them. */
  pushOut(kind: Kind, solid: Kind): void {
    if (kind === solid) throw new Error(`${kind.name} can't be pushed out of itself. Use separate.`);
    const { pool } = this.gridOf(kind);
    const solids = this.gridOf(solid);
    beginPushing(pool);
    solids.pool.settleSpawns();
    const grid = solids.update();
    this.heap.kernels.pushOut(pool.storage.address, pool.count, solids.pool.storage.address, grid, this.heap.scratch);
  }

  /**
   * Stops a kind's bodies at solid tiles, along the whole of this tick's movement, and lets them slide. What it stops loses its
   * velocity on that axis. List it after all that moves them.
   */
  stopAtWalls(kind: Kind): void {
    const { pool } = this.gridOf(kind);
    const { address, solids } = this.tiles;
    pool.beginWrite(true);
    pool.settleSpawns();
    if (solids.length > 0)
      this.profile.span('walls', () => this.heap.kernels.stopAtWalls(pool.storage.address, pool.count, address));
  }

  /** The entities whose bodies overlap a circle. A radius of 0 asks what covers a point. */
  within(kind: Kind, x: number, y: number, radius: number): Found {
    return this.overlapping(kind, x, y, 0, 0, radius);
  }

  /** The entities whose bodies overlap a rectangle, such as a selection box. Its sides may come in either order. */
  inside(kind: Kind, { left, top, right, bottom }: Rectangle): Found {
    const [x, y, otherX, otherY] = [left, top, right, bottom].map((side) => clamp(side, -FARTHEST_SIDE, FARTHEST_SIDE));
    return this.overlapping(
      kind,
      (x + otherX) / 2,
      (y + otherY) / 2,
      Math.abs(otherX - x) / 2,
      Math.abs(otherY - y) / 2,
      0,
    );
  }

  /**
   * Writes into a field of each seeker the handle of the target whose body's centre is nearest to its own, or 0. It is never
   * the seeker itself. Of two as near, it takes the lower row, as `nearest` does.
   */
  nearestEach<Seekers, Targets>(
    seekers: Kind<Seekers>,
    targets: Kind<Targets>,
    options: NoInfer<NearestOptions<Seekers, Targets>>,
  ): void {
    const [own, others] = [seekers as Kind, targets as Kind].map((kind) => this.entities.of(kind));
    this.profile.span('nearest', () =>
      findNearestEach(this.heap, own, others, options, this.entities.setting.clock.ticks),
    );
  }

  /** The row whose body's centre is nearest to a point and within `reach`, or −1. It is never the row `except`. */
  nearest(kind: Kind, x: number, y: number, reach = Infinity, except = -1): number {
    const grid = this.gridOf(kind);
    return this.heap.kernels.findNearest(
      grid.pool.storage.address,
      grid.updateIfStale(),
      x,
      y,
      reach,
      except,
      this.heap.scratch,
    );
  }

  /** The first body on the straight way between two points, unless a solid tile comes before it. */
  ray(kind: Kind, from: { x: number; y: number }, to: { x: number; y: number }, except = -1): RayHit | undefined {
    const grid = this.gridOf(kind);
    const { kernels, scratch } = this.heap;
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const row = kernels.castRay(
      grid.pool.storage.address,
      grid.updateIfStale(),
      from.x,
      from.y,
      dx,
      dy,
      except,
      scratch,
    );
    if (row < 0) return undefined;
    const share = kernels.secondResult();
    if ((this.tiles.ray(from, to)?.distance ?? Infinity) < hypot(dx, dy) * share) return undefined;
    return { row, x: from.x + dx * share, y: from.y + dy * share, distance: hypot(dx, dy) * share };
  }

  /** @internal A row's body, as the kernels see it. */
  shapeOf({ storage }: Pool, row: number): BodyShape {
    const { heap } = this;
    heap.kernels.shapeOfRow(storage.address, row, heap.scratch);
    const [x, y, halfWidth, halfHeight, radius] = heap.view({
      type: f64,
      address: heap.scratch,
      length: ShapeValue.length,
    });
    return { x, y, halfWidth, halfHeight, radius };
  }

  /** @internal */
  beginTick(): void {
    for (const grid of this.grids.values()) grid.isUsed = false;
  }

  /** @internal Runs queries that are no part of a tick, such as `draw`'s or the editor's, and leaves no trace of them. */
  withoutCounting<Result>(query: () => Result): Result {
    const { overflow } = this;
    try {
      return query();
    } finally {
      this.overflow = overflow;
    }
  }

  /** @internal Re-sorts the pools whose turn it is. */
  resortRows(worldTicks: number): void {
    for (const grid of this.grids.values())
      if (worldTicks % RESORT_PERIOD === (1 + grid.pool.id * RESORT_STAGGER) % RESORT_PERIOD) grid.resortRows();
  }

  /** @internal */
  reserve(heap: Heap): () => void {
    const grids = [...this.grids.values()];
    // This is what `separate` takes for two pools.
    heap.reserveScratch(() => grids.reduce((bytes, { pool }) => bytes + pool.storage.rows * 32, 224));
    const { pools } = this.entities;
    if (pools.some(({ kind }) => Object.values(kind.fields).includes(handle)))
      heap.reserveScratch(
        () => Math.max(...pools.map(({ storage }) => storage.rows)) * TREE_ROW_BYTES + TREE_FIXED_BYTES,
      );
    const openGrids = grids.map((grid) => grid.reserve(heap));
    const openLists = this.pairs.map(({ first, second, contacts }) => {
      const length = () => listLength(this.gridOf(first).pool.storage.rows, this.gridOf(second).pool.storage.rows);
      const [a, b, time] = [heap.reserve(i32, length), heap.reserve(i32, length), heap.reserve(f32, length)];
      return () => Object.assign(contacts, { a: heap.view(a), b: heap.view(b), time: heap.view(time) });
    });
    return () => [...openGrids, ...openLists].forEach((open) => open());
  }

  /** @internal */
  checkpoint(): { overflow: number } {
    return { overflow: this.overflow };
  }

  /** @internal */
  restore({ overflow }: { overflow: number }): void {
    this.overflow = overflow;
  }

  /** @internal */
  gridOf(kind: Kind): Grid {
    const grid = this.grids.get(kind);
    if (!grid) throw new Error(`${kind.name} has no body, or is not among the game's kinds.`);
    return grid;
  }

  private overlapping(kind: Kind, x: number, y: number, halfWidth: number, halfHeight: number, radius: number): Found {
    const grid = this.gridOf(kind);
    const { kernels, scratch } = this.heap;
    const { found, pool } = grid;
    found.count = kernels.findWithin(
      pool.storage.address,
      grid.updateIfStale(),
      x,
      y,
      halfWidth,
      halfHeight,
      radius,
      found.rows.byteOffset,
      scratch,
    );
    return found;
  }
}

function beginPushing(pool: Pool): void {
  pool.beginWrite(true);
  pool.settleSpawns('pushing');
}
