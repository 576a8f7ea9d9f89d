import type { Assets } from '../../assets/definition.ts';
import { DEFAULT_SCENE } from '../../formats/source-file.ts';
import type { Amount } from '../../config/amount.ts';
import { defineConfig } from '../../config/define-config.ts';
import { checkKeys, InputError, withPlace } from '../../config/input-error.ts';
import type { ConfigSchema } from '../../config/schema.ts';
import type { PayloadShape } from '../../formats/payloads.ts';
import type { KindLook } from '../drawing/look-of.ts';
import type { Projection } from '../drawing/isometric.ts';
import type { Sketch } from '../effects/sketch.ts';
import { MAX_KINDS } from '../entities/handles.ts';
import type { Scene } from '../../formats/scene.ts';
import type { Kind, KindPair } from '../entities/kind.ts';
import { featuresOf, type OptionalFeatures } from '../feature-list.ts';
import type { Declarations, Feature } from '../features/feature.ts';
import type { FileReader } from '../memory/kernel-module.ts';
import type { JobBoard, Work } from '../threads/job-board.ts';
import { checkControls, type CheckedActions } from '../rules/controls.ts';
import type { RuleGuard } from '../features/guard.ts';
import type { Migration } from '../rules/migration.ts';
import type { Setup, Tick } from './tick.ts';
import { prepareVariables, type Variables } from '../rules/variables.ts';

/** A function that runs once a tick. The profiler shows its name. */
export type System<Context = Tick> = (tick: Context) => void;

/** @internal The function of an `eachRange`, with the way in which a helper thread gets ready for it. */
export interface RangeSystem {
  /** With none, each range is one part of a job. */
  kind?: Kind;
  /** It is the engine's own, so development does not run it again to look for mistakes. */
  isTrusted?: boolean;
  run(tick: Tick, first: number, end: number): void;
  createMirror(game: Game, board: JobBoard, lane: number): RangeMirror;
}

/** @internal */
export interface RangeMirror {
  follow(sharedState: object, news: object): void;
  begin(system: RangeSystem): Work;
}

/** @internal The system that `eachRange` gives. */
export type RangedSystem = System<never> & { '@range'?: RangeSystem };

/** @internal The systems that a game's own features add: as a scene starts, and before and after those of each tick. */
export type FeatureSystems = Record<'start' | 'first' | 'last', System[]>;

/** @internal One from `defineFeature`. */
export interface OwnFeature extends Feature {
  systems?: Partial<FeatureSystems>;
  hooks?: readonly Hook[];
}

/** One state of a game, such as a menu or play. */
export interface State<Context = Tick> {
  enter?: System<Context>;
  leave?: System<Context>;
  systems?: readonly System<Context>[];
  /** World time stands still, and with it movement, timers, spawners and particles. */
  freezesWorld?: boolean;
}

/** What `onSpawn` and `onDestroy` give. It is a function, because only then do the types wait for the rest of the game before they check it. */
export type Hook<Context = Tick> = () => KindHook<Context>;

/** A function that runs for each entity of a kind as it comes or goes. */
export interface KindHook<Context = Tick> {
  on: 'onSpawn' | 'onDestroy';
  kind: Kind;
  run: (tick: Context, row: number) => void;
}

/** Runs for each new entity of a kind, once the values from its scene or from `add` are in place. */
export function onSpawn<Context = Tick>(kind: Kind, run: KindHook<Context>['run']): Hook<Context> {
  return () => ({ on: 'onSpawn', kind, run });
}

/** Runs for each destroyed entity of a kind as the tick ends, while its row can still be read. */
export function onDestroy<Context = Tick>(kind: Kind, run: KindHook<Context>['run']): Hook<Context> {
  return () => ({ on: 'onDestroy', kind, run });
}

/** A scene in the game's code, with the keys that docs/files.md lists. It is named `classic`, and a file of that name replaces it. */
export interface InlineScene {
  world?: { width: Amount; height: Amount };
  background?: Amount;
  playerZoom?: boolean;
  [key: string]: unknown;
}

/** What `defineGame` takes beside the setup. */
export interface Rules<
  Context = Tick,
  Sendable = Commands<Context>,
  Old extends string = string,
  Variable = string,
> extends OptionalFeatures {
  name: string;
  /** What the camera shows at zoom 1, in world pixels. The picture keeps this aspect, unless the person moves the camera. Default: 1280 × 720. */
  view?: { width: number; height: number };
  /** How the flat world is shown, from `isometric`. Default: from above. */
  projection?: Projection;
  /** Ticks a second. Default 60. */
  tickRate?: number;
  /** The most players that it takes, up to 8. Default 1. */
  players?: number;
  /** The scene to start with: a name, or what a scene's file would hold. Default: `classic`, which is empty in a game with no scenes. */
  scene?: string | InlineScene;
  kinds?: readonly Kind[];
  /** The pairs of kinds that `collisions.contacts` is asked for. */
  contacts?: readonly KindPair[];
  /** The names that `steering.seek` is given as `flow`. With this list, any other is refused. */
  flowFields?: readonly string[];
  hooks?: readonly Hook<Context>[];
  /** State that is no plain data, from `defineFeature`. Each may use those before it. */
  features?: readonly Feature[];
  /** The systems from `eachRange` that no state lists, because other systems or hooks call them. Without this, those run on one thread. */
  ranges?: readonly System<Context>[];
  /** Runs once as each scene starts, after its entities are placed and before its first state is entered. A saved game does not run it. */
  start?: System<Context>;
  /** How whole kinds are shown, from `lookOf`. */
  looks?: readonly KindLook[];
  /** The team through whose fog the person looks, or nothing to lift it. Default: team 0. It must change nothing. */
  viewer?: (tick: Context) => number | undefined;
  /** The handle of the entity on which a player's picture is centred, or 0 for the game's camera. It must change nothing. */
  focus?: (tick: Context) => number;
  /** The first is where a scene starts, unless it names another. */
  states?: Record<string, State<Context>>;
  /** In place of `states`, for a game with one. That is named `play`. */
  systems?: readonly System<Context>[];
  /** Makes the small, plain object that the view's HUD shows, or a text, which needs no view. It must change nothing. */
  hud?: (tick: Context) => unknown;
  /** Draws shapes, labels and lights that are no entities, for each snapshot. It must change nothing. */
  draw?: (tick: Context, sketch: Sketch) => void;
  /** What `player.send(name, payload)` runs at the start of the next tick, by name. Each takes the tick and the payload. */
  commands?: Sendable;
  /** With several players: the shape of each command's payload. One from another machine that does not fit is dropped. */
  payloads?: { [Name in keyof NoInfer<Sendable>]?: PayloadShape };
  /** What has changed since its first release, oldest first, so that its players' saved games still open. Only add to it. */
  migrations?: readonly Migration<Old, NoInfer<Old | (Variable & string)>>[];
}

/** What `player.send(name, payload)` runs, at the start of the next tick. Each may name its payload's type. */
export type Commands<Context = Tick> = Record<string, { run(tick: Context, payload: unknown): void }['run']>;

/** A game, ready to run. Its type knows its commands, so that `send` can check their payloads. */
export interface Game<Sendable = Commands>
  extends
    Required<
      Omit<
        Setup & Rules,
        | 'timers'
        | 'projection'
        | keyof OptionalFeatures
        | 'scene'
        | 'systems'
        | 'hooks'
        | 'ranges'
        | 'commands'
        | 'payloads'
        | 'migrations'
      >
    >,
    Pick<Setup & Rules, 'timers' | 'projection' | keyof OptionalFeatures> {
  view: Declarations['view'];
  scene: string;
  hooks: readonly KindHook[];
  /** @internal */
  inlineScene?: InlineScene;
  commands: Sendable;
  payloads: Record<string, PayloadShape>;
  migrations: readonly Migration[];
  /** @internal Each thread finds these in the same order. */
  ranges: readonly RangeSystem[];
  /** @internal */
  around: FeatureSystems;
  /** @internal Each thread must wait for this before it starts the game. */
  load(read: FileReader, scenes?: readonly Scene[]): Promise<unknown>;
  /** @internal */
  createGuard?(): RuleGuard<Tick>;
}

/** The same commands, by their payloads alone. */
type AnyTick<Given> = {
  [Name in keyof Given]: Given[Name] extends (tick: never, ...payload: infer Payload) => void
    ? { run(tick: Tick, ...payload: Payload): void }['run']
    : never;
};

type Empty = Record<never, never>;
type ActionList = Record<string, readonly string[]>;

/** A setup as it is written. */
interface GivenSetup<Config, Art, Actions extends ActionList, Declared, Timer> {
  /** The values that can be tuned, from `defineConfig` or as an object of settings. */
  config?: Config;
  /** Its art, layers, emitters and sounds, as `Assets`. */
  assets?: Art;
  /** By each action's name, the controls that do it. */
  actions?: Actions & NoInfer<CheckedActions<Actions>>;
  /** State that belongs to no entity, with its first values. */
  variables?: Declared;
  /** The names of its timers. */
  timers?: readonly Timer[];
}

/** A setup with its defaults. */
type FullSetup<Config, Art, Actions, Declared, Timer> = {
  config: Config;
  assets: Art;
  actions: Actions;
  variables: Declared;
  timers?: readonly Timer[];
};

/** Declares the parts of a game from which its systems take their types, and has the types check its controls and timers. */
export function defineSetup<
  Config extends ConfigSchema = Empty,
  Art extends Assets = Empty,
  const Actions extends ActionList = Empty,
  Declared extends Variables = Empty,
  const Timer extends string = string,
>(setup: GivenSetup<Config, Art, Actions, Declared, Timer>): FullSetup<Config, Art, Actions, Declared, Timer> {
  return { config: {}, assets: {}, actions: {}, variables: {}, ...setup } as never;
}

/** Declares a game. */
export function defineGame<
  Config extends ConfigSchema = Empty,
  Art extends Assets = Empty,
  const Actions extends ActionList = Empty,
  Declared extends Variables = Empty,
  const Timer extends string = string,
  Sendable extends Commands<Tick<FullSetup<Config, Art, Actions, Declared, Timer>>> = Commands<
    Tick<FullSetup<Config, Art, Actions, Declared, Timer>>
  >,
  const OldVariable extends string = never,
>(
  definition: GivenSetup<Config, Art, Actions, Declared, Timer> &
    Rules<
      NoInfer<Tick<FullSetup<Config, Art, Actions, Declared, Timer>>>,
      Sendable,
      OldVariable,
      NoInfer<keyof Declared>
    >,
): Game<AnyTick<Sendable>> {
  const { kinds = [], contacts = [], features = [], looks = [], scene = DEFAULT_SCENE, systems } = definition;
  if (typeof EMBERFIELD_BUILD === 'undefined') checkGame(definition as never);
  const { states = { play: { systems } }, projection } = definition;
  const view = { width: 1280, height: 720, ...definition.view, isometric: projection?.aspect };
  // The profiler tells systems apart by their names.
  for (const [state, { systems = [] }] of Object.entries(states))
    systems.forEach(
      (system, index) => system.name || Object.defineProperty(system, 'name', { value: `${state} ${index + 1}` }),
    );
  const defaults = {
    kinds,
    states,
    tickRate: 60,
    players: 1,
    payloads: {},
    contacts,
    looks: [],
    features: [],
    flowFields: [],
    migrations: [],
    commands: {},
  };
  const own: readonly OwnFeature[] = features;
  const systemsOf = (when: keyof FeatureSystems) => own.flatMap(({ systems }) => systems?.[when] ?? []);
  const load = (read: FileReader, scenes?: readonly Scene[]) =>
    Promise.all([
      prepareVariables(
        definition.variables ?? {},
        kinds.some(({ compounds }) => Object.values(compounds).some((field) => 'initial' in field)),
      ),
      ...featuresOf({ ...definition, features }).map((feature) => feature.load?.(read, { kinds, view, scenes })),
      (projection ?? looks[0])?.load(read),
    ]);
  // The simulation builds its Tick from this same setup, so it has the types that the systems were checked against.
  return {
    ...defaults,
    load,
    start() {},
    hud() {},
    draw() {},
    viewer: () => 0,
    focus: () => 0,
    ...defineSetup(definition as Setup),
    view,
    ...(typeof scene === 'string' ? { scene } : { scene: DEFAULT_SCENE, inlineScene: scene }),
    hooks: [...own.flatMap(({ hooks }) => hooks ?? []), ...(definition.hooks ?? [])].map((hook) => hook()),
    around: { start: systemsOf('start'), first: systemsOf('first'), last: systemsOf('last').reverse() },
    ranges: rangesOf({ ...definition, states } as never),
  } as never;
}

function rangesOf({ states = {}, start, ranges = [] }: Rules): RangeSystem[] {
  const listed = Object.values(states).flatMap(({ enter, systems = [], leave }) => [enter, ...systems, leave]);
  const all = new Set<RangedSystem | undefined>([...listed, start, ...ranges]);
  return [...all].flatMap((system) => system?.['@range'] ?? []);
}

function checkGame(definition: Rules & Setup): void {
  const { name, kinds = [], states, systems, contacts = [], features = [], actions = {}, config = {} } = definition;
  if (typeof name !== 'string')
    throw new InputError('defineGame needs a "name". A browser keeps its saved games under that.');
  const fault = (message: string) => new InputError(`game "${name}": ${message}`);
  const duplicate = kinds.find((kind, index) => kinds.findIndex((other) => other.name === kind.name) < index);
  if (duplicate) throw fault(`two kinds are named "${duplicate.name}".`);
  const twice = features.find((feature, index) => features.findIndex((other) => other.name === feature.name) < index);
  if (twice) throw fault(`it has ${twice.name} twice.`);
  if (kinds.length > MAX_KINDS) throw fault(`a game has at most ${MAX_KINDS} kinds.`);
  if (states && systems) throw fault('it has both "states" and "systems". Move the systems into a state.');
  if (states && Object.keys(states).length === 0) throw fault('it needs at least one state.');
  for (const [state, given] of Object.entries(states ?? {})) {
    if (typeof given === 'function' || '0' in given)
      throw fault(`the state "${state}" must be an object, as in { systems: [move] }.`);
    withPlace(
      () => `game "${name}", state "${state}"`,
      () => checkKeys(given, ['enter', 'leave', 'systems', 'freezesWorld']),
    );
  }
  const listed = [systems, ...Object.values(states ?? {}).map((state) => state.systems)].flatMap((list) => list ?? []);
  if (listed.some((system) => typeof system !== 'function'))
    throw fault('each of its systems must be a function. List them by name, as in [move], and do not call them.');
  if (definition.projection && !definition.projection.load) throw fault('its "projection" must come from isometric().');
  defineConfig(config);
  const bodiless = contacts.flat().find((kind) => !kind.body || !kinds.includes(kind));
  if (bodiless) throw fault(`"${bodiless.name}" is in "contacts", so it needs a body and a place in "kinds".`);
  withPlace(
    () => `game "${name}"`,
    () => checkControls(actions),
  );
}
