// What the two threads share about a run's past.
import type { GameFiles } from '../assets/game-files.ts';
import type { LogEntry, Recording, SavedState, Start, TickEvent } from '../formats/events.ts';

export interface HistoryStatus {
  /** Rises with each new run. */
  run: number;
  /** The ticks that a seek can go to. */
  first: number;
  end: number;
  bytes: number;
  budget: number;
  /** The first checked tick that came out with another hash than was recorded. */
  differsAt?: number;
  /** The tick at which the past was retuned, while the earlier outcome is still kept. */
  retunedAt?: number;
}

/** Brings the main thread's copy of the run up to date. With that, the run outlives its worker. */
export interface JournalUpdate {
  /** For a new run. */
  run?: { sources: Omit<GameFiles, 'manifest'>; start: Start; origin?: SavedState };
  /** How many of the copy's entries still stand, and those that follow. */
  keptEntries: number;
  entries: LogEntry[];
  /** Hashes and the checkpoint after this tick are no longer true. */
  keptUntil: number;
  hashes: [number, string][];
  checkpoint?: { ticks: number };
}

/** How a worker is set, apart from its run. */
export interface WorkerSettings {
  paused: boolean;
  hidden: boolean;
  timeScale: number;
  historyBudget: number;
  isEditing: boolean;
  revision: number;
  runs: number;
}

/** All that a new worker needs to go on from an old one. */
export interface Handover {
  settings: WorkerSettings;
  files: GameFiles;
  recording: Recording;
  /** Where to stand, and a checkpoint on the way there. */
  tick: number;
  checkpoint?: { ticks: number };
  input?: { queued: TickEvent[]; held: Set<string> };
}

/** How far a long step or seek has come. */
export interface Progress {
  tick: number;
  goal: number;
}
