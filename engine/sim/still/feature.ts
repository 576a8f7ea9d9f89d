import type { Feature } from '../features/feature.ts';
import type { StillKinds } from './still-kinds.ts';

let loaded: typeof import('./still-kinds.ts') | undefined;

/** It is loaded only for a game with a still kind. All that it keeps follows from the pools, so it saves nothing. */
export const still: Feature<StillKinds | undefined, undefined> = {
  name: 'still',
  async load(read, { kinds }) {
    if (!kinds.some((kind) => kind.still)) return;
    loaded = await import('./still-kinds.ts');
    await loaded.loadKernels(read);
  },
  create: (world) => loaded && new loaded.StillKinds(world),
  reserve: (state, heap) => state?.reserve(heap),
  save: () => undefined,
  restore: (_, state) => state,
  digest() {},
};
