// Everything that reaches a simulation from outside. With the scene and the seed, these decide a run.
import type { Amount } from '../config/amount.ts';
import type { ConfigValue, ConfigValues } from '../config/values.ts';

/** One key, button or stick changed, and with it these actions. `value` is from 0 to 1. */
export interface ActionEvent {
  type: 'action';
  actions: string[];
  value: number;
}

export interface PointerEvent {
  type: 'pointer';
  x: number;
  y: number;
}

export interface CommandEvent {
  type: 'command';
  name: string;
  payload?: unknown;
}

export interface PatchEvent {
  type: 'patch';
  path: string;
  value: ConfigValue;
}

/** A change that the editor makes to a running game. */
export type EditEvent = { type: 'edit' } & (
  | { action: 'set'; handle: number; values: Record<string, number>; sprite?: string }
  | { action: 'spawn'; kind: string; values: Record<string, Amount>; sprite?: string }
  | { action: 'destroy'; handle: number }
);

export type InputEvent = ActionEvent | PointerEvent;

/** What waits for the next tick. */
export type TickEvent = InputEvent | CommandEvent;

/** `tick` is how many ticks had run when the event was applied. */
export type LogEntry = (TickEvent | PatchEvent | EditEvent) & { tick: number };

/** How a run starts. With the game, its files and the log, this decides every tick. */
export interface Start {
  scene: string;
  state?: string;
  seed: number;
  overrides: ConfigValues;
}

/** A checkpoint with the names behind its numbers, so that a later version of the game can take it up. */
export interface SavedState<Checkpoint = { ticks: number; scenes: { first: string } }> {
  game: string;
  tickRate: number;
  sprites: string[];
  /** Each kind's name, and as text what its memory was laid out by. */
  kinds: [string, string][];
  spawners: string[];
  checkpoint: Checkpoint;
}

/** A run so far. */
export interface Recording {
  start: Start;
  /** Where it began, if not at tick 0: a saved game, or the world at a hot reload. */
  origin?: SavedState;
  log: LogEntry[];
  /** The furthest tick that it reached. */
  end: number;
  /** The hash after some of its ticks. */
  hashes: [number, string][];
}

/** The most ticks in a replay or a command line's run: 46 hours at 60 a second. */
export const MAX_TICKS = 10_000_000;
