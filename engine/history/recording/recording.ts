import type { Start } from '../../formats/events.ts';
import type { PackedLog } from './event-log.ts';
import type { PackedHashes } from './hash-log.ts';

/** What anyone may know of a saved state. engine/history/saves has the rest. */
export interface StoredState {
  /** The version of the saved game's format that the rest is in. */
  version: number;
  game: string;
  /** Who saved it, if that was not the first player. */
  player?: number;
  checkpoint: { ticks: number; scenes: { first: string } };
}

/** A run so far, as plain data. */
export interface Recording {
  start: Start;
  /** Where it began, if not at tick 0: a saved game, or the world at a hot reload. */
  origin?: StoredState;
  /** The number that each kind has in its handles. Default: its place in the game's list. */
  kindIds?: Record<string, number>;
  log: PackedLog;
  /** The furthest tick that it reached. */
  end: number;
  hashes: PackedHashes;
}

/** The most ticks in a replay or a command line's run: 46 hours at 60 a second. */
export const MAX_TICKS = 10_000_000;
/** The highest number that a tick can have, after any number of saves: over two years at 60 a second. */
export const LAST_TICK = 0xffffffff;
