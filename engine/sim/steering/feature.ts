import { collisions } from '../collision/feature.ts';
import { featureOf, sharing, type FeatureWorld } from '../features/feature.ts';
import { tiles } from '../tiles/feature.ts';
import { loadOwnWays, loadWays } from './load-ways.ts';
import { Steering } from './steering.ts';

export const STEERING_READS = ['goalOf', 'route', 'wayTo', 'canReach'] as const;

function create(world: FeatureWorld): Steering {
  const { heap, profile, game } = world.sources;
  return new Steering(heap, profile, world.entities, world.use(collisions), world.use(tiles), game.flowFields);
}

export const steering = featureOf('steering', create, {
  load: async (read, { kinds, scenes }) => void (await Promise.all([loadWays(read, scenes), loadOwnWays(kinds)])),
  beginTick: (state) => state.beginTick(),
  endTick: (state) => state.endTick(),
  inRange: { reads: STEERING_READS },
  watched: { what: "an order's goal", mark: ({ orders }) => orders.checkpoint() },
  shared: sharing({
    revision: ({ orders }: Steering) => orders.revision,
    read: ({ orders }) => orders.checkpoint(),
    write: ({ orders }, goals) => orders.restore(goals),
  }),
});
