import { camera } from './camera/feature.ts';
import { collisions } from './collision/feature.ts';
import { entities, extent, layers, spawners } from './features/core.ts';
import type { Feature } from './features/feature.ts';
import { steering } from './steering/feature.ts';
import { tiles } from './tiles/feature.ts';
import { timers } from './timers/feature.ts';
import { tweens } from './tweens/feature.ts';

/** @internal Each may use those before it. A difference between two runs is named in this order. */
export const BUILT_IN = { entities, layers, tiles, collisions, spawners, steering, timers, camera, tweens, extent };

/** @internal What each feature has saved, under its name. */
export type WorldCheckpoint = { [Name in keyof typeof BUILT_IN]: ReturnType<(typeof BUILT_IN)[Name]['save']> };

/** All of a game's features. A helper thread has none of the game's own, whose state it can't see. */
export function featuresOf(
  { fog, features }: { fog?: Feature; features: readonly Feature[] },
  withOwn = true,
): Feature[] {
  return [...Object.values<Feature>(BUILT_IN), ...(fog ? [fog] : []), ...(withOwn ? features : [])];
}
