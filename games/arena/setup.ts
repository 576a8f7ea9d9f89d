import { arcadeActions, defineSetup, type Tick } from 'emberfield/sim';
import { assets } from './assets.ts';
import { config } from './config.ts';

export const setup = defineSetup({
  config,
  assets,
  actions: {
    ...arcadeActions,
    walk: ['MouseRight'],
    cast: ['KeyQ', 'Touch'],
    confirm: ['MouseLeft', 'Touch'],
    // Sticks walk too. A gamepad has no pointer, so it shoots along its right stick, or else at the nearest fighter.
    left: ['StickLeft', 'TouchLeft'],
    right: ['StickRight', 'TouchRight'],
    up: ['StickUp', 'TouchUp'],
    down: ['StickDown', 'TouchDown'],
    shoot: ['PadRT', 'PadA'],
    aimLeft: ['AimLeft'],
    aimRight: ['AimRight'],
    aimUp: ['AimUp'],
    aimDown: ['AimDown'],
  },
  variables: {
    /** The player's handle. */
    player: 0,
    /** With quick-cast off: Q was pressed, and a click will cast. */
    armed: false,
    won: false,
    hits: 0,
    knockouts: 0,
  },
});

export type ArenaTick = Tick<typeof setup>;
