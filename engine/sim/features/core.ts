// The features that every other one builds on: the entities, their layers and spawners, and the world's own size and age.
import type { Digests } from '../../formats/digests.ts';
import type { Entities } from '../entities/entities.ts';
import { followRowCounts, rowCountsOf } from '../entities/pool-state.ts';
import { retire } from '../entities/pool-upkeep.ts';
import { Spawners } from '../entities/spawners.ts';
import { featureOf, sharing, type FeatureWorld } from './feature.ts';

export const entities = featureOf('entities', (world) => world.entities, {
  dispose: ({ pools }) => pools.forEach(retire),
  weight: ({ pools }) => pools.reduce((sum, { count }) => sum + count, 0),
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

export const layers = featureOf('layers', (world) => world.layers);

export class Extent {
  constructor(private readonly world: FeatureWorld) {}

  checkpoint() {
    const { ticks, width, height } = this.world;
    return { ticks, width, height };
  }

  restore(saved: ReturnType<Extent['checkpoint']>): void {
    Object.assign(this.world, saved);
  }

  digest(digests: Digests): void {
    for (const [name, value] of Object.entries(this.checkpoint())) digests.addValue(`world.${name}`, value);
  }
}

export const extent = featureOf('extent', (world) => new Extent(world), {
  watched: { what: "the world's size or age", mark: (state) => state.checkpoint() },
  shared: sharing({ read: (state: Extent) => state.checkpoint(), write: (state, saved) => state.restore(saved) }),
});
