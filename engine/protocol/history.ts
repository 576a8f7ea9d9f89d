// What the two threads share about a run's past.
import type { GameFiles } from '../assets/game-files.ts';
import type { Overrides } from '../config/overrides.ts';
import type { ConfigValues } from '../config/values.ts';
import type { Difference } from '../formats/digests.ts';
import type { TickEvent } from '../formats/events.ts';
import type { PackedLog } from '../history/recording/event-log.ts';
import type { PackedHashes } from '../history/recording/hash-log.ts';
import type { Recording } from '../history/recording/recording.ts';
import type { Watch } from './probes.ts';

/** How a replay came out. One of format version 1 is unchecked. */
export type ReplayVerdict = 'matches' | 'differs' | 'unchecked';

export interface HistoryStatus {
  /** Rises with each new run. */
  run: number;
  /** The ticks that a seek can go to. */
  first: number;
  end: number;
  /** How many of the patches and edits that were made at this tick have been applied. */
  applied: number;
  bytes: number;
  budget: number;
  /** The first checked tick that came out with another hash than was recorded, and in what. */
  difference?: Difference;
  /** The tick at which the past was retuned, while the earlier outcome is still kept. */
  retunedAt?: number;
  /** The last time that input dropped a future while an editor was there, and the branch that still holds it. */
  takeover?: { branch: string; tick: number };
  /** The run is a replay, and stands at its end. */
  verdict?: ReplayVerdict;
  /** That end stopped the clock, and a press starts it again. */
  isHeldAtEnd: boolean;
  /** Since its scene was loaded, the game has had other values than its files give, an edit, or a rewind, or it is a replay. */
  isAltered: boolean;
  /** The last value that was set for each path in this run. */
  tuned: Overrides;
}

/** The events that wait for a tick, and by player, the actions that are held. */
export interface WaitingInput {
  queued: TickEvent[];
  held: (Set<string> | undefined)[];
}

/** What has changed in a run's log and hashes. */
export interface LogUpdate {
  /** How many of the copy's entries still stand, and those that follow. */
  keptEntries: number;
  entries?: PackedLog;
  /** Hashes and the checkpoint after this tick are no longer true. */
  keptUntil: number;
  hashes?: PackedHashes;
}

/** Brings the main thread's copy of the run up to date. With that, the run outlives its worker. */
export interface JournalUpdate extends LogUpdate {
  /** For a new run: how it began. */
  run?: Pick<Recording, 'start' | 'origin' | 'kindIds'> & { sources: Omit<GameFiles, 'manifest'>; arithmetic: number };
  /** Its scenes, if one that it has not been in is another by now. */
  scenes?: GameFiles['scenes'];
  checkpoint?: { ticks: number };
}

/** How a worker is set, apart from its run. */
export interface WorkerSettings {
  paused: boolean;
  hidden: boolean;
  timeScale: number;
  historyBudget: number;
  /** The threads that were asked for, in place of the default. */
  threads?: number;
  isEditing: boolean;
  watches?: Watch[];
  /** While the run is a replay, a saved game or a room's: the overrides of the person's own run before it. */
  ownOverrides?: Overrides;
  revision: number;
  runs: number;
}

/** All that a new worker needs to go on from an old one. */
export interface Handover {
  settings: WorkerSettings;
  files: GameFiles;
  /** The values of the tuning file, in its place. New code takes those that it still has a setting for. */
  tuning?: ConfigValues;
  tuned: Overrides;
  recording: Recording;
  /** Where to stand, and a checkpoint on the way there. */
  tick: number;
  checkpoint?: { ticks: number };
  input?: WaitingInput;
  /** The player at this screen. */
  player: number;
}

/** What a new worker could not keep of the world that it was handed. */
export interface Takeover {
  /** Why the run started again. */
  restarted?: string;
  /** What it left out, because the game no longer has a place for that. */
  dropped?: string;
}

/** How far a long step or seek has come. */
export interface Progress {
  tick: number;
  goal: number;
}
