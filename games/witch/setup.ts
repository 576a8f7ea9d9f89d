import { arcadeActions, defineSetup, directionActions, type Tick } from 'emberfield/sim';
import { assets } from './assets.ts';
import { config } from './config.ts';

export const setup = defineSetup({
  config,
  assets,
  actions: { ...arcadeActions, ...directionActions, cast: ['Space', 'PadA', 'TouchA'] },
  timers: ['cast', 'safe'],
  variables: {
    won: false,
    score: 0,
    /** Herbs gathered and monsters shot since she was last hurt. */
    streak: 0,
    gathered: 0,
    /** Whether any herb has grown yet. Until then there is nothing to win. */
    sown: false,
    /** The part of a monster that the spawn rate has earned so far. */
    monstersOwed: 0,
    /** The `light.trees` that the obstacles were last given. */
    treeLight: -1,
  },
});

export type WitchTick = Tick<typeof setup>;
