import { arcadeActions, array, defineSetup, f32, u8, type EntityOf, type Tick } from 'emberfield/sim';
import { assets } from './assets.ts';
import { config } from './config.ts';
import { MOST_COMPANIES, type Company } from './kinds.ts';

/** The actions that select a group each. */
export const GROUPS = ['spearmen', 'archers', 'riders', 'all', 'fifth', 'sixth'] as const;

export const setup = defineSetup({
  config,
  assets,
  actions: {
    ...arcadeActions,
    ...{
      spearmen: ['Digit1'],
      archers: ['Digit2'],
      riders: ['Digit3'],
      all: ['Digit4'],
      fifth: ['Digit5'],
      sixth: ['Digit6'],
    },
    keep: ['ShiftLeft', 'ShiftRight'],
  },
  variables: {
    /** By a company's number, its row in this tick. */
    companyRows: array(u8, MOST_COMPANIES),
    /** These two are by side. */
    timber: array(f32, 2),
    slain: array(f32, 2),
    won: false,
    /** What the player has done so far, for the hints. */
    orders: 0,
    lines: 0,
    built: 0,
  },
});

export type LegionsTick = Tick<typeof setup>;
export type CompanyEntity = EntityOf<typeof Company>;
