import type { Snapshot } from './snapshot.ts';

const count = (number: number) => number.toLocaleString('en-US');

/** What a game asked for and did not get, as a sentence for each cause. */
export function lossesOf({ kinds, droppedEvents }: Pick<Snapshot, 'kinds' | 'droppedEvents'>): Map<string, string> {
  const losses = new Map<string, string>();
  for (const [kind, { refused, capacity = 0 }] of Object.entries(kinds))
    if (refused > 0)
      losses.set(
        `spawns of ${kind}`,
        `${count(refused)} ${kind} ${refused === 1 ? 'spawn' : 'spawns'} failed: its capacity is ${count(capacity)}.`,
      );
  if (droppedEvents > 0)
    losses.set('events', `${count(droppedEvents)} events were dropped: over 1,024 came between two frames.`);
  return losses;
}
