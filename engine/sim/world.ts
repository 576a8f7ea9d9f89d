import { withPlace } from '../config/input-error.ts';
import type { Digests } from '../formats/digests.ts';
import type { SceneSolid } from '../formats/outlines.ts';
import type { Look } from '../formats/resolved-look.ts';
import type { Scene } from '../formats/scene.ts';
import type { Collisions } from './collision/collisions.ts';
import type { Cover, StylePass } from './drawing/style-pass.ts';
import type { KindLook } from './drawing/look-of.ts';
import { Layers } from './drawing/layer.ts';
import { layerIndex, layerNames } from './drawing/look.ts';
import { SpriteTable } from './drawing/sprite-table.ts';
import type { Camera } from './camera/camera.ts';
import { Entities } from './entities/entities.ts';
import { ANIMATION_FIELDS, TRAIL_FIELDS } from './entities/fields.ts';
import type { KindIds } from './entities/handles.ts';
import type { Kind } from './entities/kind.ts';
import type { StringTable } from './entities/string-table.ts';
import type { Pool } from './entities/pool.ts';
import type { Spawners } from './entities/spawners.ts';
import { BUILT_IN, featuresOf, type WorldCheckpoint } from './feature-list.ts';
import type { Declarations, Feature, FeatureSources, FeatureWorld } from './features/feature.ts';
import type { GameFog } from './fog/define-fog.ts';
import type { Fog } from './fog/fog.ts';
import type { Variables } from './rules/variables.ts';
import type { RuleGuard } from './features/guard.ts';
import type { Timers } from './timers/timers.ts';
import type { Steering } from './steering/steering.ts';
import type { TileMap } from './tiles/tile-map.ts';
import type { Tweens } from './tweens/tweens.ts';

/** What outlives a world, and a new one is built from. */
export interface WorldSources extends FeatureSources {
  game: Declarations & {
    tickRate: number;
    variables: Variables;
    features: readonly Feature[];
    kinds: readonly Kind[];
    ranges: readonly object[];
    looks: readonly KindLook[];
    fog?: GameFog;
  };
  strings: StringTable;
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

/** One loaded scene: its entities, its clock and its camera. It is a rectangle from (0, 0) to its size. */
export class World<Timer extends string = string> implements FeatureWorld {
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
  /** @internal What a feature hides from a team's view. */
  readonly cover?: Cover;
  /** @internal There is one only in a game with looks or a cover. */
  readonly stylePass?: StylePass;
  /** @internal Each feature with its state, in the order of the game's list. */
  readonly features = new Map<Feature, unknown>();
  private readonly lastFirst: Feature[];

  /** @internal Lays out the heap anew. The world that had it before must not be used again. */
  constructor(
    /** @internal */
    readonly sources: WorldSources,
    /** @internal */
    readonly plan: WorldPlan,
  ) {
    const { game, heap, config, sprites } = sources;
    const scene = (this.scene = plan.scene);
    this.width = config.resolve(scene.world?.width ?? game.view.width);
    this.height = config.resolve(scene.world?.height ?? game.view.height);
    this.layers = new Layers(heap, layerNames(game.assets));
    const entities = (this.entities = this.createEntities(plan));
    for (const feature of featuresOf(game, heap.isOwner)) this.features.set(feature, feature.create(this));
    this.lastFirst = [...this.features.keys()].reverse();
    this.camera = this.use(BUILT_IN.camera);
    this.timers = this.use(BUILT_IN.timers);
    this.tweens = this.use(BUILT_IN.tweens);
    this.tiles = this.use(BUILT_IN.tiles);
    this.spawners = this.use(BUILT_IN.spawners);
    this.collisions = this.use(BUILT_IN.collisions);
    this.steering = this.use(BUILT_IN.steering);
    const [cover] = [...this.features].flatMap(([feature, state]) => feature.cover?.(state) ?? []);
    this.cover = cover;
    const [{ looks }, layers] = [game, this.layers.all];
    this.stylePass = (cover ?? looks[0])?.createStylePass({ heap, config, sprites, entities, layers, looks, cover });
    this.spriteTable = new SpriteTable(sprites);
    const users = Array.from(this.features, ([feature, state]) => ({
      reserve: () => feature.reserve?.(state, heap, this),
    }));
    // A helper thread makes none of the game's own features, so their regions come last.
    withPlace(
      () => scene.path,
      () => heap.assign([this.spriteTable, this.stylePass ?? {}, ...users]),
    );
    this.followConfig();
  }

  /** The scene's own solid polygons and lines, as for drawing them. */
  get solids(): readonly SceneSolid[] {
    return this.scene.solids;
  }

  /** What each team sees, in a game that has `fog`. */
  get fog(): Fog {
    const { fog } = this.sources.game;
    if (!fog) throw new Error('the game has no "fog". Give it one from defineFog.');
    return this.use(fog);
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

  /** The state of one of the game's `features` in this world. Take it anew in each tick. */
  use<State>(feature: Feature<State>): State {
    if (!this.features.has(feature))
      throw new Error(
        `${feature?.name ?? 'What world.use was given'} is not among the game's "features", or comes after the one that uses it.`,
      );
    return this.features.get(feature) as State;
  }

  /** @internal Works out again all that may name a config path. */
  followConfig(): void {
    this.spriteTable.followConfig(this.sources.config);
    this.entities.followConfig(this.sources.config);
  }

  /** @internal `dt` is 0 in a frozen world. */
  beginTick(dt: number): void {
    if (dt > 0) this.ticks++;
    for (const [feature, state] of this.features) feature.beginTick?.(state, this, dt);
  }

  /** @internal */
  removeDestroyed(): void {
    this.entities.removeDestroyed();
    for (const layer of this.layers.all) layer.closeTicketGaps();
    this.followRows();
  }

  /** @internal */
  endTick(dt: number, look: Look): void {
    if (dt > 0) this.layers.all.forEach((layer, index) => layer.followTrails(look.layers[index], dt));
    for (const feature of this.lastFirst) feature.endTick?.(this.features.get(feature), this, dt);
    this.followRows();
  }

  /** @internal Entity objects that a game kept from this world then stop it, and never write to a world that is gone. */
  retire(): void {
    for (const feature of this.lastFirst.splice(0)) feature.dispose?.(this.features.get(feature));
  }

  /** @internal */
  checkpoint(): WorldCheckpoint {
    const saved = Array.from(this.features, ([feature, state]) => [feature.name, feature.save(state)]);
    return Object.fromEntries(saved);
  }

  /** @internal */
  restore(saved: WorldCheckpoint): void {
    // A field that the checkpoint lacks takes its default, and a default's text must be in the restored string table.
    this.entities.setting.strings.restore(saved.entities.lexicon);
    this.followConfig();
    for (const [feature, state] of this.features)
      this.features.set(feature, feature.restore(saved[feature.name as keyof WorldCheckpoint], state, this));
  }

  /** @internal */
  digest(digests: Digests): void {
    for (const [feature, state] of this.features) feature.digest(state, digests);
  }

  private followRows(): void {
    for (const feature of this.lastFirst) feature.followRows?.(this.features.get(feature), this);
  }

  private createEntities({ scene, look, kindIds, firstGeneration, capacityOf }: WorldPlan): Entities {
    const { game, heap, sprites, strings } = this.sources;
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
        strings,
        clock: this,
        firstGeneration,
        aliveBySpawner: new Int32Array(scene.spawners.length + 1),
      },
    );
    for (const pool of entities.pools) this.layers.all[layerOf(pool.kind)].pools.push(pool);
    return entities;
  }
}
