import { arcadeActions, type Tick } from 'emberfield/sim';
import { assets } from './assets.ts';
import { config } from './config.ts';

export const setup = {
  config,
  assets,
  actions: { ...arcadeActions, walk: ['MouseRight'], cast: ['KeyQ'], confirm: ['MouseLeft'] },
  variables: {
    /** The player's handle. */
    player: 0,
    /** With quick-cast off: Q was pressed, and a click will cast. */
    armed: false,
    won: false,
    hits: 0,
    knockouts: 0,
  },
};

export type ArenaTick = Tick<typeof setup>;
