// A stretch of a run that the editor has another worker simulate.

import type { GameFiles } from '../assets/game-files.ts';
import type { Override } from '../config/overrides.ts';
import type { Recording } from '../history/recording/recording.ts';
import type { Probe, Samples } from './probes.ts';
import type { Snapshot } from './snapshot.ts';
import type { ViewRequest } from './view.ts';

/** A run, and a checkpoint to take it up from. */
export interface Excerpt {
  files: GameFiles;
  recording: Recording;
  checkpoint?: { ticks: number };
  player: number;
}

export interface TrialPlan {
  probes: Probe[];
  /** The last tick. Past the end of the log, what is held stays held. */
  end: number;
  /** A config value that is another from a tick on. */
  patch?: { tick: number; path: string; value: Override };
  /** How to picture its last tick, if at all. */
  view?: ViewRequest;
}

export interface TrialProgress {
  tick: number;
  samples: Samples;
  /** It is over: with its figures since the patch and its picture, or with the error that stopped it. */
  outcome?: { measures: Record<string, number>; snapshot?: Snapshot; error?: string };
}
