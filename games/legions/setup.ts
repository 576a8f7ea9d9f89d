import { arcadeActions, array, defineSetup, f32, u32, u8, type EntityOf, type Tick } from 'emberfield/sim';
import { assets } from './assets.ts';
import { config } from './config.ts';
import { BLUE, MOST_COMPANIES, type Company } from './kinds.ts';

/** The actions that select a group each. Shift adds one of the first four to the selection, and keeps that as one of the rest. */
export const GROUPS = ['spearmen', 'archers', 'riders', 'all', 'fifth', 'sixth'] as const;
export const FIXED_GROUPS = 4;

export const setup = defineSetup({
  config,
  assets,
  actions: {
    ...arcadeActions,
    spearmen: ['Digit1'],
    archers: ['Digit2'],
    riders: ['Digit3'],
    all: ['Digit4'],
    fifth: ['Digit5'],
    sixth: ['Digit6'],
    keep: ['ShiftLeft', 'ShiftRight'],
  },
  variables: {
    /** By a company's number, its row in this tick. */
    companyRows: array(u8, MOST_COMPANIES),
    /** These two are by side. */
    timber: array(f32, 2),
    slain: array(f32, 2),
    winner: 0,
    /** What each player has done so far, for the hints. */
    ...{ orders: array(u32, 2), lines: array(u32, 2), built: array(u32, 2) },
  },
});

export type LegionsTick = Tick<typeof setup>;
export type CompanyEntity = EntityOf<typeof Company>;

/** The side that a player leads. By default that is the one who sent the command, or who looks. */
export const sideOf = (tick: LegionsTick, { number } = tick.player) => (tick.config.together ? BLUE : number);

/** Plays a sound for a side's own players, and perhaps another for the rest. */
export function signal(tick: LegionsTick, side: number, ...sounds: (keyof typeof assets.sounds)[]): void {
  for (const player of tick.players.all) {
    const sound = sounds[sideOf(tick, player) === side ? 0 : 1];
    if (sound) tick.effects.sound(sound, { player: player.number });
  }
}
