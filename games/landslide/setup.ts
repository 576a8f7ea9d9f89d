import { arcadeActions, defineSetup, type Tick } from 'emberfield/sim';
import { assets } from './assets.ts';
import { config } from './config.ts';

export const setup = defineSetup({
  config,
  assets,
  actions: { ...arcadeActions, dig: ['MouseLeft', 'Touch'], retry: ['KeyR'] },
  variables: {
    /** The gems that the level began with, and those in the carts. */
    gems: 0,
    loaded: 0,
    /** Of all levels so far, and of those before this one. */
    score: 0,
    scoreBefore: 0,
    /** The cells that were dug, and where the spade last was. */
    dug: 0,
    isDigging: false,
    spadeX: 0,
    spadeY: 0,
    /** The last time at which the spade was not worn out, or a gem was loaded. */
    hopeAt: 0,
    endsAt: 0,
    outcome: 'open' as 'open' | 'won' | 'buried' | 'stuck',
  },
});

export type LandslideTick = Tick<typeof setup>;
