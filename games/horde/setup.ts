import { arcadeActions, array, defineSetup, directionActions, f32, f64, i8, u8, type Tick } from 'emberfield/sim';
import { assets } from './assets.ts';
import { config } from './config.ts';
import { UPGRADES } from './upgrades.ts';

/** The most leaps of lightning that are drawn at once. */
export const MAX_ARCS = 256;

export const setup = defineSetup({
  config,
  assets,
  actions: { ...arcadeActions, ...directionActions, first: ['Digit1'], second: ['Digit2'], third: ['Digit3'] },
  timers: ['bolts', 'lance', 'nova', 'nova glow', 'chain', 'chain glow', 'hurt', 'slam', 'slam rest'],
  variables: {
    won: false,
    kills: 0,
    level: 1,
    /** Gathered towards the next level, and earned by kills but not yet dropped as a gem. */
    gathered: 0,
    undropped: 0,
    ranks: array(u8, UPGRADES.length),
    /** Places in `UPGRADES`, or −1; and which of them the keys have chosen. */
    offers: array(i8, 3),
    chosen: 0,
    /** The part of an enemy that the spawn rate has earned so far. */
    owed: 0,
    bossesSent: 0,
    bosses: array(f64, 40),
    /** Where a boss's blow will fall. */
    slamX: 0,
    slamY: 0,
    /** Both ends of each leap of the last lightning. */
    arcs: array(f32, MAX_ARCS, 4),
    arcCount: 0,
    /** The way that the roaming script has taken. */
    heading: 0,
  },
});

export type HordeTick = Tick<typeof setup>;
