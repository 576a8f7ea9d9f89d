import type { Assets } from '../assets/definition.ts';
import { withPlace } from '../config/input-error.ts';
import type { LiveConfig } from '../config/live-config.ts';
import type { Digests } from '../formats/digests.ts';
import type { SceneSolid } from '../formats/outlines.ts';
import type { Look } from '../formats/resolved-look.ts';
import type { Scene } from '../formats/scene.ts';
import { Collisions, type KindPair } from './collision/collisions.ts';
import type { Dresser } from './drawing/dresser.ts';
import type { KindLook } from './drawing/look-of.ts';
import { Layers } from './drawing/layer.ts';
import { layerIndex, layerNames } from './drawing/look.ts';
import { SpriteTable } from './drawing/sprite-table.ts';
import type { Sprites } from './drawing/sprites.ts';
import { Camera } from './effects/camera.ts';
import { Entities } from './entities/entities.ts';
import { ANIMATION_FIELDS, TRAIL_FIELDS } from './entities/fields.ts';
import type { KindIds } from './entities/handles.ts';
import type { Kind } from './entities/kind.ts';
import type { Lexicon } from './entities/lexicon.ts';
import type { Pool } from './entities/pool.ts';
import { Spawners } from './entities/spawners.ts';
import { checkpointAll, digestAll, restoreAll, type CheckpointOf, type Feature } from './feature.ts';
import type { GameFog } from './fog/define-fog.ts';
import type { Fog, FogCheckpoint } from './fog/fog.ts';
import type { Heap } from './memory/heap.ts';
import type { RuleGuard } from './rules/guard.ts';
import type { Profile } from './rules/profile.ts';
import type { Random } from './rules/random.ts';
import type { Rectangle } from './rules/rectangle.ts';
import { Timers } from './rules/timers.ts';
import { Steering } from './steering/steering.ts';
import { TileMap } from './tiles/tile-map.ts';
import { Tweens } from './tweens/tweens.ts';

/** What outlives a world, and a new one is built from. */
export interface WorldSources {
  game: {
    view: { width: number; height: number };
    tickRate: number;
    assets: Assets;
    kinds: readonly Kind[];
    contacts: readonly KindPair[];
    flowFields: readonly string[];
    timers?: readonly string[];
    ranges: readonly object[];
    looks: readonly KindLook[];
    fog?: GameFog;
  };
  heap: Heap;
  config: LiveConfig;
  random: Random;
  profile: Profile;
  sprites: Sprites;
  lexicon: Lexicon;
  guard?: Omit<RuleGuard<never>, 'runReader'>;
}

/** What is particular to one world. */
export interface WorldPlan {
  scene: Scene;
  look: Look;
  kindIds: KindIds;
  firstGeneration: number;
  capacityOf(kind: Kind): number | undefined;
}

/** @internal */
export type WorldCheckpoint = CheckpointOf<World['features']>;

/** One loaded scene: its entities, its clock and its camera. It is a rectangle from (0, 0) to its size. */
export class World<Timer extends string = string> implements Rectangle {
  readonly left = 0;
  readonly top = 0;
  /** The world's size, in world pixels. A game may change it. */
  width: number;
  height: number;
  /** The ticks in which the world has run. They stand still in a state that freezes it. */
  ticks = 0;
  readonly camera: Camera;
  readonly timers: Timers<Timer>;
  readonly tweens: Tweens;
  readonly tiles: TileMap;
  /** @internal */
  readonly scene: Scene;
  /** @internal */
  readonly entities: Entities;
  /** @internal */
  readonly layers: Layers;
  /** @internal */
  readonly spawners: Spawners;
  /** @internal */
  readonly collisions: Collisions;
  /** @internal */
  readonly steering: Steering;
  /** @internal */
  readonly spriteTable: SpriteTable;
  /** @internal */
  readonly ownFog?: Fog;
  /** @internal There is one only in a game with looks or fog. */
  readonly dresser?: Dresser;
  /** @internal Everything that has state. A difference between two runs is named in this order. */
  readonly features;

  /** @internal Lays out the heap anew. The world that had it before must not be used again. */
  constructor(
    /** @internal */
    readonly sources: WorldSources,
    /** @internal */
    readonly plan: WorldPlan,
  ) {
    const { game, heap, config, profile, sprites } = sources;
    const scene = (this.scene = plan.scene);
    this.width = config.resolve(scene.world?.width ?? game.view.width);
    this.height = config.resolve(scene.world?.height ?? game.view.height);
    const layers = (this.layers = new Layers(heap, layerNames(game.assets)));
    const entities = (this.entities = this.createEntities(plan));
    const tiles = (this.tiles = new TileMap(layerNames(game.assets), scene, this));
    const collisions = (this.collisions = new Collisions(heap, profile, entities, tiles, game.contacts));
    const fog = (this.ownFog = game.fog?.create({ heap, config, entities, tiles, size: this }, (name) =>
      layerIndex(game.assets, name),
    ));
    const { looks } = game;
    this.dresser = (game.fog ?? looks[0])?.createDresser({
      heap,
      config,
      sprites,
      entities,
      layers: layers.all,
      looks,
      fog,
    });
    this.features = {
      entities,
      layers,
      tiles,
      collisions,
      spawners: (this.spawners = new Spawners(entities, scene, this, sources)),
      steering: (this.steering = new Steering(heap, profile, entities, collisions, tiles, game.flowFields)),
      timers: (this.timers = new Timers(game.timers)),
      camera: (this.camera = new Camera(game.view, this)),
      tweens: (this.tweens = new Tweens(heap, entities, this.camera)),
      extent: this.extent(),
      fog: (fog ?? { checkpoint() {}, restore() {} }) as Feature<FogCheckpoint | undefined>,
    } satisfies Record<string, Feature>;
    this.spriteTable = new SpriteTable(sprites);
    withPlace(
      () => scene.path,
      () => heap.assign([...Object.values<Feature>(this.features), this.spriteTable, this.dresser ?? {}]),
    );

    const { x = this.width / 2, y = this.height / 2, zoom = 1 } = scene.camera;
    this.camera.zoom = config.resolve(zoom);
    this.camera.jumpTo(config.resolve(x), config.resolve(y));
    this.followConfig();
  }

  /** The scene's own solid polygons and lines, as for drawing them. */
  get solids(): readonly SceneSolid[] {
    return this.scene.solids;
  }

  /** What each team sees, in a game that has `fog`. */
  get fog(): Fog {
    if (!this.ownFog) throw new Error('the game has no "fog". Give it one from defineFog.');
    return this.ownFog;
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

  /** Above every generation of the scene before, so that a handle carried over from it names nothing. */
  get firstGeneration(): number {
    return this.entities.setting.firstGeneration;
  }

  /** The entities of a kind. */
  pool<Columns>(kind: Kind<Columns>): Pool<Columns> {
    return this.entities.of(kind);
  }

  /** @internal Works out again all that may name a config path. */
  followConfig(): void {
    this.spriteTable.followConfig(this.sources.config);
    this.entities.followConfig(this.sources.config);
  }

  /** @internal `dt` is 0 in a frozen world. */
  beginTick(dt: number): void {
    this.entities.beginTick(dt > 0);
    this.collisions.beginTick();
    this.camera.beginTick(1 / this.tickRate);
    this.timers.advance(dt);
    if (dt > 0) this.steering.beginTick(++this.ticks);
    if (this.tweens.isBusy) this.sources.profile.span('tweens', () => this.tweens.beginTick(dt > 0));
  }

  /** @internal */
  removeDestroyed(): void {
    this.entities.removeDestroyed();
    for (const layer of this.layers.all) layer.closeTicketGaps();
  }

  /** @internal */
  endTick(dt: number, look: Look): void {
    const followed = this.entities.find(this.camera.target.handle);
    this.camera.endTick(dt, followed?.pool.at(followed.row));
    if (dt > 0) this.layers.all.forEach((layer, index) => layer.followTrails(look.layers[index], dt));
    if (this.ownFog) this.sources.profile.span('fog', () => this.fog.endTick(this.ticks, dt > 0));
    this.steering.endTick();
    this.collisions.endTick(dt > 0 ? this.ticks : undefined);
  }

  /** @internal Entity objects that a game kept from this world then stop it, and never write to a world that is gone. */
  retire(): void {
    for (const pool of this.entities.pools) pool.retire();
  }

  /** @internal */
  checkpoint(): WorldCheckpoint {
    return checkpointAll(this.features);
  }

  /** @internal */
  restore(saved: WorldCheckpoint): void {
    // A field that the checkpoint lacks takes its default, and a default's text must be in the restored lexicon.
    this.entities.setting.lexicon.restore(saved.entities.lexicon);
    this.followConfig();
    restoreAll(this.features, saved);
  }

  /** @internal */
  digest(digests: Digests): void {
    digestAll(this.features, digests);
  }

  private createEntities({ scene, look, kindIds, firstGeneration, capacityOf }: WorldPlan): Entities {
    const { game, heap, sprites, lexicon } = this.sources;
    const layerOf = ({ layer }: Kind) => (layer === undefined ? 0 : layerIndex(game.assets, layer));
    const entities = new Entities(
      game.kinds,
      (kind) => ({
        id: kindIds[kind.name],
        capacity: capacityOf(kind),
        layer: this.layers.all[layerOf(kind)],
        body: kind.body && { ...kind.body, ...scene.bodies[kind.name] },
        extraFields: {
          ...(sprites.anyAnimated && ANIMATION_FIELDS),
          ...(look.layers[layerOf(kind)].trailFade !== undefined && TRAIL_FIELDS),
        },
        sprites,
        valueField: Object.values(game.assets.layers ?? {})[layerOf(kind)]?.value,
      }),
      {
        heap,
        sprites,
        lexicon,
        clock: this,
        firstGeneration,
        aliveBySpawner: new Int32Array(scene.spawners.length + 1),
      },
    );
    for (const pool of entities.pools) this.layers.all[layerOf(pool.kind)].pools.push(pool);
    return entities;
  }

  /** The world's own size and age. */
  private extent(): Feature<{ ticks: number; width: number; height: number }> {
    const checkpoint = () => ({ ticks: this.ticks, width: this.width, height: this.height });
    return {
      checkpoint,
      restore: (saved) => Object.assign(this, saved),
      digest(digests) {
        for (const [name, value] of Object.entries(checkpoint())) digests.addValue(`world.${name}`, value);
      },
    };
  }
}
