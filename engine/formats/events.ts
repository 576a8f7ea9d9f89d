// Everything that reaches a simulation from outside. With the scene and the seed, these decide a run.
import type { Override, Overrides } from '../config/overrides.ts';
import type { CellStroke } from './cells.ts';
import type { FieldValue, LiveValue } from './field-values.ts';

/** The most players that a game can take. */
export const MAX_PLAYERS = 8;

/** The name of a player who has given none. */
export const usualName = (number: number) => `Player ${number + 1}`;

interface ByPlayer {
  /** Default: 0. */
  player?: number;
}

/** A player comes, takes another name, or goes. */
export type SeatEvent = ByPlayer & ({ type: 'join'; name: string } | { type: 'leave' });

/** One key, button or stick changed, and with it these actions. `value` is from 0 to 1. */
export interface ActionEvent extends ByPlayer {
  type: 'action';
  actions: string[];
  value: number;
}

export interface PointerEvent extends ByPlayer {
  type: 'pointer';
  x: number;
  y: number;
}

export interface CommandEvent extends ByPlayer {
  type: 'command';
  name: string;
  payload?: unknown;
}

export interface PatchEvent {
  type: 'patch';
  path: string;
  value: Override;
}

/** Where some data begins: a variable, a feature's state, or a field of one entity. */
export type DataRoot = { variable: string } | { feature: string } | { field: string; handle: number };

/** A key, an index, or the place of an entry in a Set or in a Map whose key is no text or number. */
export type DataStep = string | number | { at: number };

/** `add` puts a value at the end of a list or a Set, or an object's entries into an object or a Map. */
export interface DataChange {
  root: DataRoot;
  path: DataStep[];
  change: 'set' | 'add' | 'remove';
  json?: string;
}

/** The hand that drags an entity: where it is in the world, and where it holds that, from its place as if it were not turned. */
export interface Grip {
  x: number;
  y: number;
  across: number;
  down: number;
}

/** A change that the editor makes to a running game. */
export type EditEvent = { type: 'edit' } & (
  | { action: 'set'; handle: number; values: Record<string, LiveValue>; sprite?: string }
  | {
      action: 'spawn';
      kind: string;
      values: Record<string, FieldValue>;
      json?: Record<string, string>;
      sprite?: string;
    }
  | { action: 'destroy'; handle: number }
  | ({ action: 'paint'; grid: string } & CellStroke)
  | { action: 'drag'; handle: number; grip?: Grip }
  | ({ action: 'data' } & DataChange)
);

export type InputEvent = ActionEvent | PointerEvent;

/** What waits for the next tick. */
export type TickEvent = InputEvent | CommandEvent | SeatEvent;

/** What acts between two ticks. */
export type ChangeEvent = PatchEvent | EditEvent;

/** `tick` is how many ticks had run when the event was applied. */
export type LogEntry = (TickEvent | ChangeEvent) & ByPlayer & { tick: number };

/** How a run starts. With the game, its files and the log, this decides every tick. */
export interface Start {
  scene: string;
  state?: string;
  seed: number;
  overrides: Overrides;
}

/** A game, as far as its commands go. */
export interface Commanded {
  commands: unknown;
}

/** What `send` takes for a game: a command's name, and the payload that the command declares. */
export type CommandCall<Game extends Commanded, Commands = Game['commands']> = unknown extends Commands
  ? [name: string, payload?: unknown]
  : {
      [Name in keyof Commands & string]: Commands[Name] extends (tick: never, payload: infer Payload) => void
        ? undefined extends Payload
          ? [name: Name, payload?: Payload]
          : [name: Name, payload: Payload]
        : never;
    }[keyof Commands & string];
