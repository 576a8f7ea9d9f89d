import type { Assets } from '../../assets/definition.ts';
import { InputError } from '../../config/input-error.ts';
import type { ConfigOf, ConfigSchema } from '../../config/schema.ts';
import type { Collisions, KindPair } from '../collision/collisions.ts';
import type { Effects } from '../effects/effects.ts';
import type { Input } from './input.ts';
import type { Kind } from '../entities/kind.ts';
import { MAX_KINDS } from '../entities/pool.ts';
import type { Profile } from './profile.ts';
import type { Random } from './random.ts';
import type { Sketch } from '../effects/sketch.ts';
import type { States } from './states.ts';
import type { Steering } from '../steering/steering.ts';
import type { Variables, VariablesOf } from './variables.ts';
import type { World } from '../world.ts';

/** The parts of a game from which its systems take their types. */
export interface Setup {
  config?: ConfigSchema;
  assets?: Assets;
  /** For each action, the controls that do it: keys by `event.code`, and the names in docs/input-and-sound.md. */
  actions?: Record<string, readonly string[]>;
  variables?: Variables;
}

type Part<Whole, Key extends string> = Whole extends { [_ in Key]?: infer Value } ? NonNullable<Value> : never;
type Names<Whole> = keyof Whole & string;
type AssetNames<Game, Sort extends string> = Names<Part<Part<Game, 'assets'>, Sort>>;

/** All that a system can read and change. A game names its own with `type MyTick = Tick<typeof setup>`. */
export interface Tick<Game extends Setup = Setup> {
  readonly world: World;
  readonly collisions: Collisions;
  readonly steering: Steering;
  readonly config: ConfigOf<Part<Game, 'config'>>;
  readonly variables: VariablesOf<Part<Game, 'variables'>>;
  readonly input: Input<Names<Part<Game, 'actions'>>>;
  readonly effects: Effects<AssetNames<Game, 'emitters'>, AssetNames<Game, 'sounds'>, AssetNames<Game, 'texts'>>;
  readonly states: States<Names<Part<Game, 'variables'>>>;
  readonly random: Random;
  readonly profile: Profile;
  /** The seconds of world time in this tick: 1 / tickRate, or 0 in a state that freezes the world. */
  readonly dt: number;
  /** How many ticks ran before this one. Unlike `world.ticks`, it never stands still. */
  readonly tick: number;
}

/** A function that runs once a tick. The profiler shows its name. */
export type System<Context = Tick> = (tick: Context) => void;

/** One state of a game, such as a menu or play. */
export interface State<Context = Tick> {
  enter?: System<Context>;
  leave?: System<Context>;
  systems?: readonly System<Context>[];
  /** World time stands still, and with it movement, timers, spawners and particles. */
  freezesWorld?: boolean;
}

/** A function that runs for each entity of a kind as it comes or goes. */
export interface Hook<Context = Tick> {
  on: 'onSpawn' | 'onDestroy';
  kind: Kind;
  run: (tick: Context, row: number) => void;
}

/** Runs for each new entity of a kind, once the values from its scene or from `add` are in place. */
export function onSpawn<Context>(kind: Kind, run: Hook<Context>['run']): Hook<Context> {
  return { on: 'onSpawn', kind, run };
}

/** Runs for each destroyed entity of a kind as the tick ends, while its row can still be read. */
export function onDestroy<Context>(kind: Kind, run: Hook<Context>['run']): Hook<Context> {
  return { on: 'onDestroy', kind, run };
}

/** What `defineGame` takes beside the setup. */
export interface Rules<Context = Tick> {
  name: string;
  /** What the camera shows at zoom 1, in world pixels. The picture keeps this aspect. */
  view: { width: number; height: number };
  /** Ticks a second. Default 60. */
  tickRate?: number;
  /** The scene to start with. Default: `classic`. */
  scene?: string;
  kinds: readonly Kind[];
  /** The pairs of kinds that `collisions.contacts` is asked for. */
  contacts?: readonly KindPair[];
  /** The names of the flow fields that `steering.seek` is asked for. */
  flowFields?: readonly string[];
  hooks?: readonly Hook<Context>[];
  /** The first is where a scene starts, unless it names another. */
  states: Record<string, State<Context>>;
  /** What `player.send(name, payload)` runs, at the start of the next tick. */
  commands?: Record<string, (tick: Context, payload: unknown) => void>;
  /** Makes the small, plain object that the view's HUD shows. It must change nothing. */
  hud?: (tick: Context) => unknown;
  /** Draws shapes, labels and lights that are no entities, for each snapshot. It must change nothing. */
  draw?: (tick: Context, sketch: Sketch) => void;
}

/** A game, ready to run. */
export type Game = Required<Setup & Rules>;

/** Declares a game. */
export function defineGame<
  Config extends ConfigSchema = Record<never, never>,
  Art extends Assets = Record<never, never>,
  Actions extends Record<string, readonly string[]> = Record<never, never>,
  Declared extends Variables = Record<never, never>,
>(
  definition: { config?: Config; assets?: Art; actions?: Actions; variables?: Declared } & Rules<
    NoInfer<Tick<{ config: Config; assets: Art; actions: Actions; variables: Declared }>>
  >,
): Game {
  const { name, kinds, states, contacts = [] } = definition;
  const fault = (message: string) => new InputError(`game "${name}": ${message}`);
  const twin = kinds.find((kind, index) => kinds.findIndex((other) => other.name === kind.name) < index);
  if (twin) throw fault(`two kinds are named "${twin.name}".`);
  if (kinds.length > MAX_KINDS) throw fault(`a game has at most ${MAX_KINDS} kinds.`);
  if (Object.keys(states).length === 0) throw fault('it needs at least one state.');
  const bodiless = contacts.flat().find((kind) => !kind.body || !kinds.includes(kind));
  if (bodiless) throw fault(`"${bodiless.name}" is in "contacts", so it needs a body and a place in "kinds".`);
  const defaults = {
    config: {},
    assets: {},
    actions: {},
    variables: {},
    hooks: [],
    commands: {},
    hud: () => undefined,
    draw() {},
    flowFields: [],
  };
  // The simulation builds its Tick from this same setup, so it has the types that the systems were checked against.
  return { tickRate: 60, scene: 'classic', contacts, ...defaults, ...definition } as unknown as Game;
}
