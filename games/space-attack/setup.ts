import { arcadeActions, defineSetup, directionActions, type Tick } from 'emberfield/sim';
import { assets } from './assets.ts';
import { config } from './config.ts';

export const setup = defineSetup({
  config,
  assets,
  actions: { ...arcadeActions, ...directionActions, fire: ['Space', 'PadA', 'PadRT', 'TouchA'] },
  timers: ['cooldown', 'shield', 'breather'],
  variables: {
    score: 0,
    lives: 0,
    /** From 1. It is 0 until a game begins. */
    level: 0,
    /** The carriers destroyed since the ship was last hit. Each adds one to the multiplier of all points. */
    streak: 0,
    /** How many aliens the level began with. */
    waveSize: 0,
    /** 1 while the formation marches right, −1 while left. */
    heading: 1,
    /** The wave is cleared or the ship is gone, and only the breather is left. */
    decided: false,
    won: false,
  },
});

export type SpaceTick = Tick<typeof setup>;
