// Saved states of earlier formats, in today's. Nothing outside this folder knows an earlier format.
import type { StoredState } from '../recording/recording.ts';
import type { SavedState } from '../saves/saved-state.ts';
import { fromVersion1, onePlayer } from './saved-game-1.ts';

export function upToDate(stored: StoredState): SavedState {
  if (stored.version === 1) return fromVersion1(stored);
  const saved = stored as SavedState;
  const { checkpoint } = saved;
  // Some of version 2 list no players, such as the one in each project that 0.2.0 made.
  const { input, players = onePlayer(input) } = checkpoint.run;
  return { ...saved, checkpoint: { ...checkpoint, run: { ...checkpoint.run, players } } };
}
