import type { Digests } from '../../formats/digests.ts';
import type { Heap } from '../memory/heap.ts';

/** One of the engine's own classes that has state, and restores it in place. */
export interface StatePart<Saved = unknown> {
  /** Reserves its regions. The function that it returns takes views of them, and runs whenever the heap was laid out. */
  reserve?(heap: Heap): () => void;
  /** A copy of its state, as plain data and typed arrays, with everything named that a later game may reorder. */
  checkpoint(): Saved;
  restore(saved: Saved): void;
  /** Adds what rules can read of it. */
  digest?(digests: Digests): void;
}

export type CheckpointOf<Parts extends Record<string, StatePart>> = {
  [Name in keyof Parts]: ReturnType<Parts[Name]['checkpoint']>;
};

export function checkpointAll<Parts extends Record<string, StatePart>>(parts: Parts): CheckpointOf<Parts> {
  return Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, part.checkpoint()])) as never;
}

export function restoreAll<Parts extends Record<string, StatePart>>(parts: Parts, saved: CheckpointOf<Parts>): void {
  for (const [name, part] of Object.entries(parts)) part.restore(saved[name]);
}

export function digestAll(parts: Record<string, StatePart>, digests: Digests): void {
  for (const part of Object.values(parts)) part.digest?.(digests);
}
