import { featureOf, sharing } from '../features/feature.ts';
import type { Entities } from './entities.ts';
import { Spawners } from './spawners.ts';

export const entities = featureOf('entities', (world) => world.entities, {
  beginTick: (state, _, dt) => state.beginTick(dt > 0),
  shared: sharing({
    read: ({ pools }: Entities) => pools.map((pool) => pool.rowCounts()),
    write: ({ pools }, rowCounts) => pools.forEach((pool, index) => pool.followRowCounts(rowCounts[index])),
  }),
});

export const spawners = featureOf(
  'spawners',
  (world) => new Spawners(world.entities, world.scene, world, world.sources),
);
