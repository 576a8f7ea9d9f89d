import { arcadeActions, array, defineSetup, f64, u32, u8, type Tick } from 'emberfield/sim';
import { assets } from './assets.ts';
import { config } from './config.ts';

export const PLAYERS = 4;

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
    won: false,
    // The rest are by player.
    /** Their fighter's handle. */
    fighters: array(f64, PLAYERS),
    /** With quick-cast off: Q was pressed, and a click will cast. */
    armed: array(u8, PLAYERS),
    hits: array(u32, PLAYERS),
    knockouts: array(u32, PLAYERS),
  },
});

export type ArenaTick = Tick<typeof setup>;
