import { clamp, cos, lerp, sin, TAU } from 'emberfield/sim';
import type { HomesteadTick } from './setup.ts';

export const SEASONS = ['spring', 'summer', 'autumn', 'winter'] as const;
export const WINTER = 3;
const SEASON_DAYS = 3;
export const YEAR_DAYS = SEASON_DAYS * SEASONS.length;

export type Calendar = ReturnType<typeof calendarOf>;

/** The date and the weather. They follow from the time alone. */
export function calendarOf({ world, config: { year } }: HomesteadTick) {
  const days = year.firstDay + world.time / year.day;
  const inYear = days % YEAR_DAYS;
  const daylight = clamp(1.3 - 1.7 * cos(days * TAU), 0, 1);
  // The cold comes late in autumn and is over by spring, so the first days can be spent without a roof.
  const wintriness = clamp(1.25 - Math.abs(inYear - 10.4) / 1.7, 0, 1);
  const summeriness = clamp(1 - Math.abs(inYear - 4.5) / 9, 0, 1);
  const middle = (year.summer + year.winter) / 2;
  return {
    days,
    season: Math.floor(inYear / SEASON_DAYS),
    daysToWinter: WINTER * SEASON_DAYS - inYear,
    daylight,
    isNight: daylight < 0.15,
    outside: lerp(lerp(middle, year.summer, summeriness), year.winter, wintriness) - year.night * (1 - daylight),
    snow: clamp(wintriness * 3 - 1.2, 0, 1),
    /** How far the grass has turned. */
    dryness: clamp(1 - Math.abs(inYear - 8.5) / 3, 0, 1),
    wind: 2 * sin(days * 1.3) + days * 0.4,
  };
}
