import { featureOf } from '../features/feature.ts';

export const layers = featureOf('layers', (world) => world.layers);
