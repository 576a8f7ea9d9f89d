import { camera } from '../camera/feature.ts';
import { featureOf } from '../features/feature.ts';
import { Tweens } from './tweens.ts';

export const tweens = featureOf(
  'tweens',
  (world) => new Tweens(world.sources.heap, world.entities, world.use(camera)),
  {
    beginTick(state, { sources }, dt) {
      if (state.isBusy) sources.profile.span('tweens', () => state.beginTick(dt > 0));
    },
    watched: { what: 'a tween', mark: ({ revision }) => revision },
  },
);
