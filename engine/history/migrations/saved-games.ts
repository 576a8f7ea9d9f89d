// Saved states of earlier formats, in today's. Nothing outside this folder knows an earlier format.
import type { StoredState } from '../recording/recording.ts';
import type { SavedState } from '../saves/saved-state.ts';
import { fromVersion1 } from './saved-game-1.ts';

export function upToDate(stored: StoredState): SavedState {
  return stored.version === 1 ? fromVersion1(stored) : (stored as SavedState);
}
