// The `migrate` of the engine's own features. They stand apart from their list, so that only a page that opens a saved game downloads them.
import { fitCollisions } from './collision/migrate.ts';
import type { WorldCheckpoint } from './feature-list.ts';
import type { Feature } from './features/feature.ts';
import { fitTileChanges } from './tiles/migrate.ts';
import { fitTimers } from './timers/migrate.ts';
import { fitTweens } from './tweens/migrate.ts';

/** @internal */
export const MIGRATIONS: Record<string, Feature['migrate']> = {
  tiles: fitTileChanges,
  collisions: fitCollisions,
  timers: fitTimers,
  tweens: fitTweens,
} satisfies { [Name in keyof WorldCheckpoint]?: Feature<never, WorldCheckpoint[Name]>['migrate'] } as never;
