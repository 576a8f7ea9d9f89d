import type { Amount } from '../config/amount.ts';
import { withPlace } from '../config/input-error.ts';
import type { Digests } from '../formats/digests.ts';
import type { SceneSolid } from '../formats/outlines.ts';
import type { Look } from '../formats/resolved-look.ts';
import type { Scene } from '../formats/scene.ts';
import type { Cover, StylePass, Styling } from './drawing/style-pass.ts';
import type { KindLook } from './drawing/look-of.ts';
import { Layers } from './drawing/layer.ts';
import { layerIndex, layerNames } from './drawing/look.ts';
import { SpriteTable } from './drawing/sprite-table.ts';
import { Entities } from './entities/entities.ts';
import { ANIMATION_FIELDS, HEIGHT_FIELDS, TRAIL_FIELDS } from './entities/fields.ts';
import type { KindIds } from './entities/handles.ts';
import type { Kind } from './entities/kind.ts';
import type { StringTable } from './entities/string-table.ts';
import type { Pool } from './entities/pool.ts';
import type { Spawners } from './entities/spawners.ts';
import {
  engineFeaturesOf,
  OPTIONAL,
  type OptionalFeatures,
  type WorldCheckpoint,
  type WorldFeatures,
} from './feature-list.ts';
import type { Declarations, Feature, FeatureSources, FeatureWorld, Viewpoint } from './features/feature.ts';
import { ownNameOf } from './features/own-names.ts';
import type { Indexes } from './features/indexes.ts';
import type { Variables } from './rules/variables.ts';
import type { RuleGuard } from './features/guard.ts';

/** What outlives a world, and a new one is built from. */
export interface WorldSources extends FeatureSources {
  game: Declarations &
    OptionalFeatures & {
      tickRate: number;
      variables: Variables;
      features: readonly Feature[];
      kinds: readonly Kind[];
      ranges: readonly object[];
      looks: readonly KindLook[];
      projection?: Styling;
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

/** The constructor gives a world these members, from the list of features. */
const WithFeatures = class {} as new <Timer extends string>() => WorldFeatures<Timer>;

/** One loaded scene: its entities, its clock and its camera. It is a rectangle from (0, 0) to its size. */
export class World<Timer extends string = string> extends WithFeatures<Timer> implements FeatureWorld {
  readonly left = 0;
  readonly top = 0;
  /** The world's size, in world pixels. A game may change it. */
  width: number;
  height: number;
  /** The ticks in which the world has run. They stand still in a state that freezes it. */
  ticks = 0;
  /** @internal Whether the game's `start` is running. */
  isStarting = false;
  /** @internal */
  scene: Scene;
  /** @internal */
  readonly entities: Entities;
  /** @internal */
  readonly layers: Layers;
  /** @internal */
  declare readonly spawners: Spawners;
  /** @internal */
  readonly viewpoint: Viewpoint;
  /** @internal */
  readonly indexes: Indexes;
  /** @internal */
  readonly spriteTable: SpriteTable;
  /** @internal What a feature hides from a team's view. */
  readonly cover?: Cover;
  /** @internal There is one only in a game with looks, a projection or a cover. */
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
    super();
    const { game, heap, config, sprites } = sources;
    const scene = (this.scene = plan.scene);
    this.width = config.resolve(scene.world?.width ?? game.view.width);
    this.height = config.resolve(scene.world?.height ?? game.view.height);
    this.layers = new Layers(heap, layerNames(game.assets));
    const entities = (this.entities = this.createEntities(plan));
    const create = (feature: Feature) => this.features.set(feature, feature.create(this));
    engineFeaturesOf(game).forEach(create);
    this.nameFeatures();
    // A helper thread has only those of the game's own features that ranges can use.
    game.features.filter(({ forRanges }) => heap.isOwner || forRanges).forEach(create);
    this.lastFirst = [...this.features.keys()].reverse();
    const states = [...this.features];
    [this.viewpoint] = states.flatMap(([feature, state]) => feature.viewpoint?.(state) ?? []);
    [this.indexes] = states.flatMap(([feature, state]) => feature.indexes?.(state) ?? []);
    const cover = (this.cover = states.flatMap(([feature, state]) => feature.cover?.(state) ?? []).at(0));
    const [{ looks, projection, view }, layers] = [game, this.layers.all];
    const setting = { heap, config, sprites, entities, layers, looks, cover, view, look: plan.look };
    this.stylePass = (cover ?? projection ?? looks[0])?.createStylePass(setting);
    this.spriteTable = new SpriteTable(sprites);
    // A helper thread finds its regions by their order, so those that it lacks come last.
    const isUnshared = (feature: Feature) => Number(game.features.includes(feature) && !feature.forRanges);
    const users = states
      .sort(([a], [b]) => isUnshared(a) - isUnshared(b))
      .map(([feature, state]) => ({ reserve: () => feature.reserve?.(state, heap, this) }));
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

  /** Whether the game's `projection` is isometric. */
  get isIsometric(): boolean {
    return Boolean(this.sources.game.view.isometric);
  }

  /** The run's seed. */
  get seed(): number {
    return this.sources.random.seed;
  }

  /** Whether the editor has written what `start` makes into this scene, so that it must not be made again. */
  get isBaked(): boolean {
    return Boolean(this.scene.baked);
  }

  /** A custom property of the scene's Tiled map, or a field of its LDtk level, as that file has it. */
  property(name: string): unknown {
    const { properties = {} } = this.scene;
    return Object.hasOwn(properties, name) ? structuredClone(properties[name]) : undefined;
  }

  /** The game's layers, from the bottom. */
  get layerNames(): string[] {
    return this.layers.all.map(({ name }) => name);
  }

  /** All of the game's kinds. */
  get kinds(): Kind[] {
    return this.entities.pools.map(({ kind }) => kind);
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

  /** A kind's body, with what the scene changes of it. */
  bodyOf(kind: Kind): Kind['body'] {
    return this.pool(kind).storage.body;
  }

  /** An amount's value now. */
  resolve(amount: Amount): number {
    return this.sources.config.resolve(amount);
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

  /** @internal How many entities all of its work counts as. */
  get weight(): number {
    let weight = 0;
    for (const [feature, state] of this.features) weight += feature.weight?.(state) ?? 0;
    return weight;
  }

  /** @internal Paints the scene's strokes. */
  paintCells(): void {
    for (const [{ name, cells }, state] of this.features)
      for (const stroke of (cells && this.scene.grids?.[ownNameOf(name)]) ?? []) cells!.paint(state, stroke);
  }

  /** @internal Takes what `start` has made as a part of its scene, which checkpoints share. */
  endStart(): void {
    for (const [feature, state] of this.features) this.scene = feature.madeScene?.(state, this) ?? this.scene;
    if (this.scene === this.plan.scene) return;
    this.plan.scene = this.scene;
    this.sources.heap.layOut(); // helper threads then make their worlds anew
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

  private nameFeatures(): void {
    const { game } = this.sources;
    for (const feature of engineFeaturesOf(game)) Object.assign(this, { [feature.name]: this.use(feature) });
    for (const [name, declarer] of Object.entries(OPTIONAL)) {
      const get = () => {
        throw new Error(`the game has no "${name}". Give it one from ${declarer}.`);
      };
      if (!(name in this)) Object.defineProperty(this, name, { get });
    }
  }

  private followRows(): void {
    for (const feature of this.lastFirst) feature.followRows?.(this.features.get(feature), this);
  }

  private createEntities({ scene, look, kindIds, firstGeneration, capacityOf }: WorldPlan): Entities {
    const { game, heap, sprites, strings } = this.sources;
    const layerOf = ({ layer }: Kind) => (layer === undefined ? 0 : layerIndex(game.assets, layer));
    const heightOf = (kind: Kind) => game.looks.find((own) => own.kind === kind)?.height;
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
          ...(heightOf(kind) && HEIGHT_FIELDS),
        },
        sprites,
        heightField: heightOf(kind),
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
