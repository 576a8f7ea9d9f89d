import type { Assets } from '../../assets/definition.ts';
import type { ConfigOf, ConfigSchema } from '../../config/schema.ts';
import type { Collisions } from '../collision/collisions.ts';
import type { Effects } from '../effects/effects.ts';
import type { Steering } from '../steering/steering.ts';
import type { World } from '../world.ts';
import type { Input } from '../rules/input.ts';
import type { Players, Seat } from '../rules/players.ts';
import type { Profile } from '../basics/profile.ts';
import type { Random } from '../basics/random.ts';
import type { States } from '../rules/states.ts';
import type { Variables, VariablesOf } from '../rules/variables.ts';

/** The parts of a game from which its systems take their types. */
export interface Setup {
  config?: ConfigSchema;
  assets?: Assets;
  /** For each action, the controls that do it: keys by `event.code`, and the names in docs/input-and-sound.md. */
  actions?: Record<string, readonly string[]>;
  variables?: Variables;
  /** The names of its timers. With this list, any other name is refused, by the types too. */
  timers?: readonly string[];
}

type Part<Whole, Key extends string> = Whole extends { [_ in Key]?: infer Value } ? NonNullable<Value> : never;
type Names<Whole> = keyof Whole & string;
type AssetNames<Game, Sort extends string> = Names<Part<Part<Game, 'assets'>, Sort>>;
type TimerNames<Game> = Game extends { timers?: readonly (infer Name extends string)[] } ? Name : string;

/** All that a system can read and change. A game names its own with `type MyTick = Tick<typeof setup>`. */
export interface Tick<Game extends Setup = Setup> {
  readonly world: World<TimerNames<Game>>;
  readonly collisions: Collisions;
  readonly steering: Steering;
  readonly config: ConfigOf<Part<Game, 'config'>>;
  readonly variables: VariablesOf<Part<Game, 'variables'>>;
  /** With several players, this has everyone's actions as one, which suits a menu. */
  readonly input: Input<Names<Part<Game, 'actions'>>>;
  readonly players: Players<Names<Part<Game, 'actions'>>>;
  /** In a command, the player who sent it. In `hud`, `draw`, `viewer` and `focus`, the one whom it is for. In a system, the first. */
  readonly player: Seat<Names<Part<Game, 'actions'>>>;
  readonly effects: Effects<AssetNames<Game, 'emitters'>, AssetNames<Game, 'sounds'>, AssetNames<Game, 'texts'>>;
  readonly states: States<Names<Part<Game, 'variables'>>>;
  readonly random: Random;
  readonly profile: Profile;
  /** The seconds of world time in this tick: 1 / tickRate, or 0 in a state that freezes the world. */
  readonly dt: number;
  /** How many ticks ran before this one. Unlike `world.ticks`, it never stands still. */
  readonly tick: number;
}
