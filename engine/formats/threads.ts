// How many threads run a game, and why no more do.
import { InputError, quote } from '../config/input-error.ts';

/** The most threads for one game, with the tick's own. */
export const MAX_THREADS = 16;
/** A scene with fewer entities than this runs on one thread. */
export const LARGE_SCENE = 10_000;

export type ThreadLimit = 'small' | 'unisolated' | 'cores' | 'asked' | 'loading' | 'resting' | 'memory' | 'lost';

export interface ThreadStatus {
  running: number;
  limit?: ThreadLimit;
}

export function checkThreads(name: string, threads: unknown): number {
  if (Number.isInteger(threads) && Number(threads) >= 1 && Number(threads) <= MAX_THREADS) return threads as number;
  throw new InputError(`${name} takes a whole number from 1 to ${MAX_THREADS}, not ${quote(threads)}.`);
}
