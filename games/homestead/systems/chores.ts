// The board of work that waits for someone.
import type { Point } from 'emberfield/sim';
import { Chore, type JobName } from '../kinds.ts';
import type { HomesteadTick } from '../setup.ts';

export const TAKEN = 0;
export const URGENT = 1;
export const NEEDED = 2;
export const WANTED = 3;

/** The chores that the player marks have a sign, so many pixels up. */
const SIGNS: Partial<Record<JobName, { sprite: 'signs/0' | 'signs/1'; lift: number }>> = {
  fell: { sprite: 'signs/0', lift: 34 },
  mine: { sprite: 'signs/1', lift: 22 },
};

/** Puts up a chore for a place, unless it has one. Returns whether it did. */
export function callFor(
  { world }: HomesteadTick,
  place: Point & { handle: number; chore: number },
  job: JobName,
  rank: number,
): boolean {
  const chores = world.pool(Chore);
  if (chores.get(place.chore)) return false;
  const chore = chores.add({ x: place.x, y: place.y, job, rank, place: place.handle })!;
  const sign = SIGNS[job];
  if (sign) Object.assign(chore, { alpha: 1, lift: sign.lift }).show(sign.sprite);
  place.chore = chore.handle;
  return true;
}

export function callOff({ world }: HomesteadTick, { chore }: { chore: number }): void {
  world.pool(Chore).get(chore)?.destroy();
}
