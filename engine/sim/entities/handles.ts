// A handle is one number. From the top, it has 25 bits of generation, 6 of its kind's id and 22 of slot.
import type { Kind } from './kind.ts';
import { KIND_BITS, SLOT_BITS } from './layout.ts';

export const MAX_CAPACITY = 1 << SLOT_BITS;
export const MAX_KINDS = 1 << KIND_BITS;

export function handleOf(generation: number, kindId: number, slot: number): number {
  return (generation * MAX_KINDS + kindId) * MAX_CAPACITY + slot;
}

export function kindIdOf(handle: number): number {
  return (handle >>> SLOT_BITS) & (MAX_KINDS - 1);
}

export function slotOf(handle: number): number {
  return handle & (MAX_CAPACITY - 1);
}

/** Each kind's id, by its name. */
export type KindIds = Record<string, number>;

/**
 * A handle may lie in any number that a game keeps, so a kind has the same id for a whole run, however the game has changed
 * since the run began. Kinds that are new take free ids, in the order of the list.
 */
export function assignKindIds(kinds: readonly Kind[], earlier: KindIds = {}): KindIds {
  const kept = new Map(Object.entries(earlier));
  const living = kinds.map(({ name }) => kept.get(name));
  const wasUsed = (id: number) => Number(Object.values(earlier).includes(id));
  const free = Array.from({ length: MAX_KINDS }, (_, id) => id)
    .filter((id) => !living.includes(id))
    .sort((a, b) => wasUsed(a) - wasUsed(b));
  return Object.fromEntries(kinds.map(({ name }) => [name, kept.get(name) ?? free.shift()!]));
}
