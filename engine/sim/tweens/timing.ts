// A tween's options, checked and turned into ticks.
import { lookUp, quote } from '../../config/input-error.ts';
import { CURVES, type Easing } from './easings.ts';
import { ENDLESS } from './layout.ts';

/** How a tween runs. Times are in world seconds, and are rounded to whole ticks. */
export interface TweenOptions {
  /** How long one leg takes. */
  seconds: number;
  /** Default: `linear`. */
  ease?: Easing;
  /** How long it waits before it reads where it starts from. */
  delay?: number;
  /** How many more times it runs, which may be Infinity. */
  repeat?: number;
  /** Each time, it also goes back, in as long again. */
  yoyo?: boolean;
  /** It waits for the tween with this id to end, and is stopped with it. */
  after?: number;
}

/** How an entity follows a path. It takes `seconds` for the whole, or goes at `speed` pixels a second. */
export type FollowOptions = Omit<TweenOptions, 'seconds'> & {
  /** Its `angle` follows the way that it goes. */
  turns?: boolean;
} & ({ seconds: number; speed?: undefined } | { speed: number; seconds?: undefined });

export interface Timing {
  start: number;
  ticks: number;
  end: number;
  curve: number;
}

function checked(name: string, value: number, isFit: boolean, wanted: string): number {
  if (isFit && value >= 0) return value;
  throw new RangeError(`a tween takes ${wanted} of 0 or more as "${name}", not ${quote(value)}.`);
}

/** `begins` is the tick from which its delay counts. */
export function timingOf(options: TweenOptions, begins: number, tickRate: number): Timing {
  const { seconds, ease = 'linear', delay = 0, repeat = 0, yoyo = false } = options;
  const ticksIn = (name: string, value: number) =>
    Math.round(checked(name, value, Number.isFinite(value), 'a number') * tickRate);
  const [family, way] = lookUp('easing', ease, CURVES);
  const start = Math.min(begins + ticksIn('delay', delay), ENDLESS);
  const ticks = Math.min(Math.max(ticksIn('seconds', seconds), 1), ENDLESS);
  const legs = (checked('repeat', repeat, Math.floor(repeat) === repeat, 'a whole number') + 1) * (yoyo ? 2 : 1);
  return { start, ticks, end: Math.min(start + ticks * legs, ENDLESS), curve: family * 4 + way };
}
