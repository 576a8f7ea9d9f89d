import type { Digests } from '../../formats/digests.ts';
import { featureOf, sharing, type FeatureWorld } from './feature.ts';

/** The world's own size and age. */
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
