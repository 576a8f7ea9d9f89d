// The rest of the list of features: what only a saved game or the editor needs of each. A build loads it when one of those does.
import { fitCollisions } from './collision/migrate.ts';
import { drawCollisions } from './collision/overlays.ts';
import type { WorldCheckpoint } from './feature-list.ts';
import type { FeatureTools } from './features/tools.ts';
import { drawWays } from './steering/overlays.ts';
import { fitTileChanges, fitTileMap } from './tiles/migrate.ts';
import { drawSolids } from './tiles/overlays.ts';
import { fitTimers } from './timers/migrate.ts';
import { fitTweens } from './tweens/migrate.ts';

/** @internal */
export const FEATURE_TOOLS: Record<string, FeatureTools | undefined> = {
  tiles: { migrate: fitTileChanges, migrateScene: fitTileMap, overlay: drawSolids },
  collisions: { migrate: fitCollisions, overlay: drawCollisions },
  steering: { overlay: drawWays },
  timers: { migrate: fitTimers },
  tweens: { migrate: fitTweens },
} satisfies { [Name in keyof WorldCheckpoint]?: FeatureTools<never, WorldCheckpoint[Name]> };
