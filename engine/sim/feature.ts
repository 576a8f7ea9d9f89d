import type { Digests } from '../formats/digests.ts';
import type { Heap } from './memory/heap.ts';

/** A part of the simulation that has state. It implements the methods that it needs. */
export interface Feature<State = unknown> {
  /** Reserves its regions. The function that it returns takes views of them, and runs whenever the heap was laid out. */
  reserve?(heap: Heap): () => void;
  /** A copy of its state, as plain data and typed arrays, with everything named that a later game may reorder. */
  checkpoint(): State;
  restore(saved: State): void;
  /** Adds what rules can read of it. */
  digest?(digests: Digests): void;
}

export type CheckpointOf<Features extends Record<string, Feature>> = {
  [Name in keyof Features]: ReturnType<Features[Name]['checkpoint']>;
};

export function checkpointAll<Features extends Record<string, Feature>>(features: Features): CheckpointOf<Features> {
  const states = Object.entries(features).map(([name, feature]) => [name, feature.checkpoint()]);
  return Object.fromEntries(states);
}

export function restoreAll<Features extends Record<string, Feature>>(
  features: Features,
  saved: CheckpointOf<Features>,
): void {
  for (const [name, feature] of Object.entries(features)) feature.restore(saved[name]);
}

export function digestAll(features: Record<string, Feature>, digests: Digests): void {
  for (const feature of Object.values(features)) feature.digest?.(digests);
}
