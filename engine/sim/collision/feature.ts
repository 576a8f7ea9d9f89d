import { featureOf, type FeatureWorld } from '../features/feature.ts';
import { still } from '../still/feature.ts';
import { tiles } from '../tiles/feature.ts';
import { Collisions } from './collisions.ts';

export const COLLISION_READS = ['within', 'inside', 'nearest', 'nearestFew', 'ray', 'rayAll'] as const;

function create(world: FeatureWorld): Collisions {
  const { heap, profile, game } = world.sources;
  return new Collisions(heap, profile, world.entities, world.use(tiles), game.contacts, world.use(still));
}

export const collisions = featureOf('collisions', create, {
  inRange: { reads: COLLISION_READS },
  indexes: (state) => state,
  beginTick: (state) => state.beginTick(),
  endTick: (state, { ticks }, dt) => state.endTick(dt > 0 ? ticks : undefined),
});
