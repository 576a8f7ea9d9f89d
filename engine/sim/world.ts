import { InputError, unknownName, withPlace } from '../config/input-error.ts';
import type { LiveConfig } from '../config/live-config.ts';
import type { Scene } from '../formats/scene.ts';
import { Camera } from './effects/camera.ts';
import { Collisions } from './collision/collisions.ts';
import { ANIMATION_FIELDS, TRAIL_FIELDS } from './entities/fields.ts';
import { FlowField } from './steering/flow-field.ts';
import type { Game } from './rules/game.ts';
import type { Heap } from './memory/heap.ts';
import { CROWDING_BITS, MAX_GENERATION, RECORD_BYTES, RowFlag } from './entities/layout.ts';
import type { Kind } from './entities/kind.ts';
import { Layer } from './drawing/layer.ts';
import { layerIndex, type Look } from './drawing/look.ts';
import { PoolStorage } from './entities/pool-storage.ts';
import { kindIndexOf, MAX_CAPACITY, Pool } from './entities/pool.ts';
import type { Profile } from './rules/profile.ts';
import type { Random } from './rules/random.ts';
import type { Rectangle } from './rules/rectangle.ts';
import { Spawners } from './entities/spawners.ts';
import type { Sprites } from './drawing/sprites.ts';
import { Steering } from './steering/steering.ts';
import { refuseStrays } from './entities/finite-positions.ts';
import { TileMap } from './tiles/tile-map.ts';
import { Timers } from './rules/timers.ts';

/** What outlives a world, and a new one is built from. */
export interface WorldSources {
  game: Game;
  heap: Heap;
  config: LiveConfig;
  random: Random;
  profile: Profile;
  sprites: Sprites;
}

export type WorldCheckpoint = ReturnType<World['checkpoint']>;

/** Ticks between two re-sorts of a pool's rows. */
const RESORT_PERIOD = 60;

/** One loaded scene: its entities, its clock and its camera. It is a rectangle from (0, 0) to its size. */
export class World implements Rectangle {
  readonly left = 0;
  readonly top = 0;
  /** In world pixels. A game may change them. */
  width: number;
  height: number;
  /** The ticks in which the world has run. They stand still in a state that freezes it. */
  ticks = 0;
  readonly camera: Camera;
  readonly timers = new Timers();
  readonly tiles: TileMap;
  /** @internal */
  readonly steering: Steering;
  /** @internal */
  readonly collisions: Collisions;
  /** @internal */
  readonly pools: Pool[];
  /** @internal */
  readonly layers: Layer[];
  /** @internal */
  readonly spawners: Spawners;
  /** @internal */
  readonly aliveBySpawner: Int32Array;
  /** @internal Address of the table that packing reads. */
  readonly spriteTable: number;
  private readonly poolOfKind: Map<Kind, Pool>;

  /** @internal Lays out the heap anew. The world that had it before must not be used again. */
  constructor(
    private readonly sources: WorldSources,
    /** @internal */
    readonly scene: Scene,
    look: Look,
    /** Above every generation of the scene before, so that a handle carried over from it names nothing. */
    readonly firstGeneration: number,
    saved?: WorldCheckpoint,
  ) {
    const { game, heap, config, sprites } = sources;
    const capacities = new Map(
      game.kinds.map((kind) => [kind, saved?.pools[kind.name].capacity ?? capacityOf(kind, scene, config)]),
    );
    const layerOf = (kind: Kind) => (kind.layer === undefined ? 0 : layerIndex(game.assets, kind.layer));
    const capacityIn = (kinds: readonly Kind[]) => kinds.reduce((sum, kind) => sum + (capacities.get(kind) ?? 0), 0);

    heap.reset();
    this.layers = look.layers.map(
      (_, index) => new Layer(heap, capacityIn(game.kinds.filter((kind) => layerOf(kind) === index))),
    );
    const storages = [...capacities].map(([kind, capacity]) =>
      PoolStorage.reserve(
        heap,
        { ...kind, body: kind.body && { ...kind.body, ...scene.bodies[kind.name] } },
        capacity,
        {
          ...(sprites.anyAnimated && ANIMATION_FIELDS),
          ...(look.layers[layerOf(kind)].trailFade !== undefined && TRAIL_FIELDS),
        },
        Object.values(game.assets.layers ?? {})[layerOf(kind)]?.value,
      ),
    );
    const openCollisions = Collisions.reserve(heap, sources.profile, capacities, game.contacts);
    const openSprites = sprites.reserve(heap);
    const openTiles = TileMap.reserve(heap, scene.tiles);
    const flows = game.flowFields.map(
      (name) => [name, FlowField.reserve(heap, scene.tiles ? scene.tiles.columns * scene.tiles.rows : 0)] as const,
    );
    heap.reserveScratch(2 << (CROWDING_BITS * 2));
    heap.reserveScratch(capacityIn(game.kinds) * (RECORD_BYTES + 4)); // a snapshot's records, and one layer's sort keys
    withPlace(
      () => scene.path,
      () => heap.commit(),
    );

    const aliveBySpawner = (this.aliveBySpawner = new Int32Array(scene.spawners.length + 1));
    this.pools = game.kinds.map((kind, index) => {
      const layer = this.layers[layerOf(kind)];
      const pool = new Pool(kind, {
        heap,
        storage: storages[index](),
        index,
        layer,
        sprites,
        aliveBySpawner,
        world: this,
      });
      layer.pools.push(pool);
      return pool;
    });
    this.poolOfKind = new Map(this.pools.map((pool) => [pool.kind, pool]));
    this.tiles = openTiles();
    this.collisions = openCollisions((kind) => this.pool(kind), this.tiles);
    this.steering = new Steering(
      this,
      heap,
      sources.profile,
      new Map(flows.map(([name, open]) => [name, open(this.tiles)])),
    );
    this.spriteTable = openSprites();
    this.spawners = new Spawners(this, scene, sources);
    this.width = config.resolve(scene.world?.width ?? game.view.width);
    this.height = config.resolve(scene.world?.height ?? game.view.height);
    this.camera = new Camera(game.view, this);
    const { x = this.width / 2, y = this.height / 2, zoom = 1 } = scene.camera;
    this.camera.zoom = config.resolve(zoom);
    this.camera.jumpTo(config.resolve(x), config.resolve(y));
    this.followConfig();
  }

  get right(): number {
    return this.width;
  }

  get bottom(): number {
    return this.height;
  }

  /** The seconds for which the world has run. */
  get time(): number {
    return this.ticks / this.tickRate;
  }

  /** Ticks a second. */
  get tickRate(): number {
    return this.sources.game.tickRate;
  }

  /** The entities of a kind. */
  pool<Columns>(kind: Kind<Columns>): Pool<Columns> {
    const pool = this.poolOfKind.get(kind as Kind);
    if (!pool) throw new Error(`${kind.name} is not among the game's kinds. Add it to "kinds".`);
    pool.isHandedOut = true;
    return pool as Pool<Columns>;
  }

  /** @internal */
  poolNamed(name: string): Pool {
    const pool = this.pools.find(({ kind }) => kind.name === name);
    if (!pool)
      throw new InputError(
        unknownName(
          'kind',
          name,
          this.pools.map(({ kind }) => kind.name),
        ),
      );
    return this.pool(pool.kind);
  }

  /** @internal Works out again all that may name a config path: defaults, bodies and the lengths of animations. */
  followConfig(): void {
    const { config, sprites, heap } = this.sources;
    sprites.retime(heap, this.spriteTable, config);
    for (const { kind, storage } of this.pools) {
      withPlace(
        () => `kind "${kind.name}"`,
        () => {
          storage.describeShape(config);
          const sprite = sprites.idOf(kind.sprite ?? 'disc');
          const defaults = {
            ...kind.defaults,
            sprite,
            flags: RowFlag.fresh,
            size: kind.size ?? sprites.sizeOf(sprite).width,
          };
          for (const [name, amount] of Object.entries(defaults))
            storage.template.get(name)?.fill(config.resolve(amount ?? 0));
        },
      );
    }
  }

  /** @internal `dt` is 0 in a frozen world. */
  beginTick(dt: number): void {
    for (const { storage, count } of this.pools) this.sources.heap.kernels.beginTick(storage.address, count);
    for (const grid of this.collisions.grids.values()) grid.used = false;
    for (const pool of this.pools) pool.isHandedOut = false;
    this.camera.beginTick(1 / this.tickRate);
    if (dt === 0) return;
    this.ticks++;
    this.timers.advance(dt);
    for (const { storage, count } of this.pools) this.sources.heap.kernels.countDownBlinks(storage.address, count);
  }

  /** @internal A system writes columns unseen, so after each one the grids must check them again. */
  distrustGrids(): void {
    for (const pool of this.pools) pool.stale = true;
  }

  /** @internal */
  refuseStrays(): void {
    for (const pool of this.pools) {
      if (pool.isHandedOut) refuseStrays(this.sources.heap, pool);
      pool.isHandedOut = false;
    }
  }

  /** @internal */
  move(dt: number): void {
    for (const pool of this.pools) {
      this.sources.heap.kernels.move(pool.storage.address, pool.count, dt);
      pool.moved();
    }
  }

  /** @internal A destroy hook may destroy more, so all hooks run before any row moves. */
  removeDestroyed(): void {
    while (this.pools.some((pool) => pool.mourn()));
    for (const pool of this.pools) pool.removeDestroyed();
    for (const layer of this.layers) layer.closeTicketGaps();
  }

  /** @internal */
  endTick(dt: number, look: Look): void {
    const { handle } = this.camera.target;
    this.camera.endTick(dt, this.pools[kindIndexOf(handle)]?.get(handle));
    if (dt === 0) return;
    this.layers.forEach((layer, index) => layer.followTrails(look.layers[index], dt));
    [...this.collisions.grids.values()].forEach((grid, index) => {
      if (this.ticks % RESORT_PERIOD === (1 + index * 7) % RESORT_PERIOD) grid.resortRows();
    });
  }

  /** @internal */
  nextGeneration(): number {
    return (Math.max(this.firstGeneration, ...this.pools.map((pool) => pool.latestGeneration())) % MAX_GENERATION) + 1;
  }

  /** @internal With `shares`, its arrays are the world's own, and good only until something changes. */
  checkpoint(shares = false) {
    return {
      ticks: this.ticks,
      firstGeneration: this.firstGeneration,
      width: this.width,
      height: this.height,
      camera: this.camera.checkpoint(),
      timers: this.timers.checkpoint(),
      spawners: this.spawners.checkpoint(),
      placed: shares ? this.spawners.placed : this.spawners.placed.slice(),
      tiles: this.tiles.checkpoint(),
      flows: Object.fromEntries([...this.steering.flows].map(([name, field]) => [name, field.checkpoint()])),
      overflow: this.collisions.overflow,
      tickets: this.layers.map(({ tickets }) => tickets),
      pools: Object.fromEntries(this.pools.map((pool) => [pool.kind.name, pool.checkpoint(shares)])),
    };
  }

  /** @internal Whether a checkpoint of this scene fits the heap as it is laid out. */
  fits({ firstGeneration, pools }: WorldCheckpoint): boolean {
    return (
      firstGeneration === this.firstGeneration &&
      this.pools.every(({ kind, capacity }) => pools[kind.name].capacity === capacity)
    );
  }

  /** @internal */
  restore(saved: WorldCheckpoint): void {
    this.followConfig();
    ({ ticks: this.ticks, width: this.width, height: this.height, overflow: this.collisions.overflow } = saved);
    this.camera.restore(saved.camera);
    this.timers.restore(saved.timers);
    this.tiles.restore(saved.tiles);
    for (const [name, field] of this.steering.flows) field.restore(saved.flows[name]);
    this.spawners.restore(saved.spawners);
    this.spawners.placed.set(saved.placed);
    this.layers.forEach((layer, index) => (layer.tickets = saved.tickets[index]));
    for (const pool of this.pools) pool.restore(saved.pools[pool.kind.name]);
  }
}

export function capacityOf(kind: Kind, scene: Scene, config: LiveConfig): number {
  return withPlace(
    () => `${scene.path}: the capacity of ${kind.name}`,
    () => {
      const placed = scene.entities.filter((entity) => entity.kind === kind.name).length;
      const given = scene.capacity[kind.name];
      let capacity = Math.ceil(config.resolve(given ?? kind.capacity ?? 1000));
      // Whoever scatters thousands in the editor should be able to play them at once.
      if (given === undefined && placed > capacity) capacity += placed;
      if (!(capacity >= 0 && capacity <= MAX_CAPACITY))
        throw new InputError(`expected 0 to ${MAX_CAPACITY}, not ${capacity}.`);
      if (placed > capacity)
        throw new InputError(`it is ${capacity}, and the scene places ${placed}. Raise it under "capacity".`);
      return capacity;
    },
  );
}
