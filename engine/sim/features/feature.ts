// The one interface of all that has state in a world. Checkpoints, hashes, checks, saved games and helper threads loop over a
// game's list of these, and name none.
import type { Assets } from '../../assets/definition.ts';
import type { LiveConfig } from '../../config/live-config.ts';
import type { Digests } from '../../formats/digests.ts';
import type { Look } from '../../formats/resolved-look.ts';
import type { Scene, Vocabulary } from '../../formats/scene.ts';
import type { Cover } from '../drawing/style-pass.ts';
import type { Layers } from '../drawing/layer.ts';
import type { Sprites } from '../entities/sprites.ts';
import type { Entities, EntitiesCheckpoint } from '../entities/entities.ts';
import type { Kind, KindPair } from '../entities/kind.ts';
import type { Pool } from '../entities/pool.ts';
import type { Projected } from '../../layouts/projection.ts';
import type { Heap } from '../memory/heap.ts';
import type { FileReader } from '../memory/kernel-module.ts';
import type { Profile } from '../basics/profile.ts';
import type { Random } from '../basics/random.ts';
import type { Rectangle } from '../basics/rectangle.ts';
import type { Renames } from '../rules/renames.ts';
import type { Indexes } from './indexes.ts';
import type { StatePart } from './state-part.ts';
import type { CellAccess } from './cells.ts';
import type { Handling } from './handling.ts';

/** @internal What a game has declared for the engine's own features. */
export interface Declarations {
  view: Projected & { width: number; height: number };
  assets: Assets;
  contacts: readonly KindPair[];
  flowFields: readonly string[];
  timers?: readonly string[];
}

/** @internal What outlives a world. */
export interface FeatureSources {
  game: Declarations;
  heap: Heap;
  config: LiveConfig;
  random: Random;
  profile: Profile;
  sprites: Sprites;
  /** A build has none. */
  guard?: object;
}

/** The world, as a feature sees it. */
export interface FeatureWorld extends Rectangle {
  width: number;
  height: number;
  /** The ticks in which the world has run. */
  ticks: number;
  readonly tickRate: number;
  pool<Columns>(kind: Kind<Columns>): Pool<Columns>;
  /** The state of a feature. As a world is made, only those earlier in the list have one. */
  use<State>(feature: Feature<State>): State;
  /** @internal */
  readonly scene: Scene;
  /** @internal */
  readonly entities: Entities;
  /** @internal */
  readonly layers: Layers;
  /** @internal */
  readonly plan: { look: Look };
  /** @internal */
  readonly sources: FeatureSources;
}

/** @internal What a saved state is fitted to, and the entities as they were saved. */
export interface Fitting {
  game: Declarations;
  vocabulary: Vocabulary;
  scene: Scene;
  renames: Renames;
  entities: EntitiesCheckpoint;
}

/** @internal Some of a feature's state, as a helper thread gets it. With neither `revision` nor `changes`, it goes with every job, and must be small. */
export interface Shared<State, Value = unknown> {
  /** It is sent as a message whenever this changes. */
  revision?(state: State): number;
  /** It is sent as a message once, and after that only these go, through shared memory. */
  changes?: {
    /** Those since the last call, or nothing if it must be sent whole. */
    take(state: State): unknown[] | undefined;
    apply(state: State, changes: never[]): void;
  };
  read(state: State): Value;
  write(state: State, value: Value): void;
}

/** Whom a picture is for. */
export interface Viewer {
  /** The part of the world that it shows, by its centre. */
  sight: { x: number; y: number; width: number; height: number };
  player: number;
  /** The team through whose fog it looks, if any. */
  team?: number;
}

/** @internal Where the game's own picture is taken from, and sounds are heard. */
export interface Viewpoint {
  readonly x: number;
  readonly y: number;
  readonly sight: Viewer['sight'] & Projected;
  readonly zoom: number;
  /** Where it was a tick before. */
  readonly previous: { x: number; y: number; zoom: number };
  /** How far the picture is shaken, in pixels. */
  readonly shaking: number;
}

/** The members of a feature's state that a range may read. */
export type Reads<Whole, Names extends readonly string[]> = Readonly<Pick<Whole, Names[number] & keyof Whole>>;

/** @internal What a feature sends to the page. It lies in each snapshot under the feature's name. */
export interface Channel<State> {
  /** For each view. Code of the game's own must run inside `read`, which gives nothing while that has failed. */
  pack?(
    state: State,
    viewer: Viewer,
    world: FeatureWorld,
    read: (name: string, work: () => unknown) => unknown,
  ): unknown;
  /** For all views together: what has changed since `delivered`, or all of it after `resend`. */
  changes?(state: State, world: FeatureWorld): unknown;
  delivered?(state: State): void;
  resend?(state: State): void;
}

/** @internal What the editor shows of a state, as plain data. `write` takes a changed copy of that, and returns the state from now on. */
export interface Inspector<State> {
  read(state: State): unknown;
  write?(data: never, state: State, world: FeatureWorld): State;
}

/** A part of a world that has state of its own. */
export interface Feature<State = unknown, Saved = unknown, Readable = unknown> {
  /** What its state is kept under, in checkpoints and saved games. */
  readonly name: string;
  /** Never set: it carries the state's type. */
  readonly state?: State;
  /** Never set: it carries the names of what a range can read of that. */
  readonly readable?: Readable;
  /** @internal Each thread waits for it before a game starts. With `scenes`, it may leave out what those do not need, until it is called again. */
  load?(read: FileReader, game: { kinds: readonly Kind[]; view: Projected; scenes?: readonly Scene[] }): Promise<void>;
  /** @internal It runs for each scene, before the heap is laid out. */
  create(world: FeatureWorld): State;
  /** @internal Its world has ended. */
  dispose?(state: State): void;
  /** @internal */
  reserve?(state: State, heap: Heap, world: FeatureWorld): (() => void) | undefined;
  /** @internal */
  save(state: State): Saved;
  /** @internal Returns the state from now on, which may be `earlier`. */
  restore(saved: Saved, earlier: State, world: FeatureWorld): State;
  /** @internal */
  digest(state: State, digests: Digests): void;
  /** @internal Fits what an earlier version of the game saved, and adds to `renames.incompatibilities` what does not fit. */
  migrate?(saved: Saved, fitting: Fitting): Saved;
  /** @internal These run in the list's order, and `endTick` in reverse. `dt` is 0 in a frozen world. */
  beginTick?(state: State, world: FeatureWorld, dt: number): void;
  /** @internal */
  endTick?(state: State, world: FeatureWorld, dt: number): void;
  /** @internal It runs at each point between systems at which rows may have moved. */
  followRows?(state: State, world: FeatureWorld): void;
  /** @internal What `hud` and `draw` must not change, with a small value that shows it if they do. */
  watched?: { what: string; mark(state: State): unknown };
  /** @internal What `eachRange` can read of it, beyond its regions of the heap. */
  shared?: Shared<State>;
  /** @internal The members of its state that a range may use, and the methods that a range's call of waits until all have run. */
  inRange?: { reads: readonly string[]; defers?: readonly string[] };
  /** @internal */
  channel?: Channel<State>;
  /** @internal One feature gives this. */
  viewpoint?(state: State): Viewpoint;
  /** @internal One feature gives these. */
  indexes?(state: State): Indexes;
  /** @internal What it hides from a team's view. */
  cover?(state: State): Cover;
  /** @internal What a game's own draws over the editor's viewport. */
  overlays?: Record<string, (state: never, pen: never) => void>;
  /** @internal */
  handling?: Handling<unknown, unknown>;
  /** @internal */
  cells?: CellAccess<State>;
  /** @internal What `world.use` gives in a range. A game's own feature that has it is made on helper threads too. */
  forRanges?(state: State): object;
  /** @internal How many entities its work counts as, towards a scene that is large enough for threads. */
  weight?(state: State): number;
  /** @internal The scene that a world is to be made of, with the config as it is. */
  shapeScene?(scene: Scene, config: LiveConfig): Scene;
  /** @internal Once `start` has run: the scene that this world goes by from now on, if that is another. */
  madeScene?(state: State, world: FeatureWorld): Scene | undefined;
  /** @internal */
  inspector?: Inspector<State>;
}

/** @internal The feature of a class that checkpoints and restores itself. */
export function featureOf<State extends StatePart<Saved>, Saved = ReturnType<State['checkpoint']>>(
  name: string,
  create: (world: FeatureWorld) => State,
  more: Partial<Feature<State, NoInfer<Saved>>> = {},
): Feature<State, Saved> {
  return {
    name,
    create,
    reserve: (state, heap) => state.reserve?.(heap),
    save: (state) => state.checkpoint(),
    restore: (saved, state) => (state.restore(saved), state),
    digest: (state, digests) => state.digest?.(digests),
    ...more,
  };
}

/** @internal It only lets the types check that the two functions agree. */
export const sharing = <State, Value>(shared: Shared<State, Value>): Shared<State> => shared;
