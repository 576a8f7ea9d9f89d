import { arcadeActions, defineSetup, directionActions, type Tick } from 'emberfield/sim';
import { assets } from './assets.ts';
import { config } from './config.ts';

export const setup = defineSetup({
  config,
  assets,
  actions: { ...arcadeActions, ...directionActions },
  variables: { caught: 0 },
});

/** What every system is handed. */
export type GameTick = Tick<typeof setup>;
