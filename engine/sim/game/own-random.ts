import { digestOf } from '../../formats/hash.ts';
import { Random } from '../basics/random.ts';
import type { Feature } from '../features/feature.ts';
import { defineFeature } from './define-feature.ts';

/** A generator whose numbers follow from these values alone, such as `world.seed` and a name. It is no state: use it up within one system. */
export function createRandom(...seeds: (number | string)[]): Random {
  return new Random(digestOf(seeds));
}

/** A further generator that is state, so that one part of a game leaves the numbers of another alone. Each scene begins it from the run's seed and its name. */
export function defineRandom(name: string): Feature<Random> {
  return defineFeature(name, {
    create: (world) => createRandom(world.seed, name),
    save: (random) => random.checkpoint(),
    restore: (saved, random) => (random.restore(saved), random),
  });
}
