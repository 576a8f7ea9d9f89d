import { featureOf, sharing } from '../features/feature.ts';
import type { Entities } from './entities.ts';
import { followRowCounts, rowCountsOf } from './pool-state.ts';
import { retire } from './pool-upkeep.ts';
import { Spawners } from './spawners.ts';

export const entities = featureOf('entities', (world) => world.entities, {
  dispose: ({ pools }) => pools.forEach(retire),
  beginTick: (state, _, dt) => state.beginTick(dt > 0),
  shared: sharing({
    read: ({ pools }: Entities) => pools.map(rowCountsOf),
    write: ({ pools }, rowCounts) => pools.forEach((pool, index) => followRowCounts(pool, rowCounts[index])),
  }),
});

export const spawners = featureOf(
  'spawners',
  (world) => new Spawners(world.entities, world.scene, world, world.sources),
);
