// The easing curves, and a tween's progress, with the same bits in every JavaScript engine and in the kernel. This file is compiled as both.
import { cos, sin, TAU } from '../basics/sine.both.ts';

/** How far `back` overshoots: by a tenth. */
const BACK = 1.70158;

/** 2 to a power from −10 to 0: a series for a 64th of it, squared six times. */
function twoTo(power: number): number {
  const x = power * 0.010830424696249145;
  let value = 1 + x * (1 + x * (0.5 + x * (1 / 6 + x * (1 / 24 + x * (1 / 120 + x * (1 / 720))))));
  for (let squaring = 0; squaring < 6; squaring++) value *= value;
  return value;
}

/** A ball that is dropped, in four parabolas. */
function fall(t: number): number {
  const middle: number = t < 1 / 2.75 ? 0.0 : t < 2 / 2.75 ? 1.5 : t < 2.5 / 2.75 ? 2.25 : 2.625;
  const top: number = t < 1 / 2.75 ? 0.0 : t < 2 / 2.75 ? 0.75 : t < 2.5 / 2.75 ? 0.9375 : 0.984375;
  return (t * 2.75 - middle) * (t * 2.75 - middle) + top;
}

/** The curves that begin slowly, in the order of `FAMILIES` in ./easings.ts. */
function easeIn(family: number, t: number): number {
  if (family < 4) return t * t * (family < 1 ? 1.0 : family < 2 ? t : family < 3 ? t * t : t * t * t);
  if (family < 5) return 1 - cos((t * TAU) / 4);
  if (family < 6) return t > 0 ? twoTo(10 * t - 10) : 0;
  if (family < 7) return 1 - Math.sqrt(1 - t * t);
  if (family < 8) return t * t * ((BACK + 1) * t - BACK);
  if (family < 9) return t > 0 ? -twoTo(10 * t - 10) * sin(((10 * t - 10.75) * TAU) / 3) : 0;
  return 1 - fall(1 - t);
}

/** A `way` of 0 is linear, 1 eases in, 2 out, and 3 both. It is exactly 0 and 1 at the ends. */
export function ease(family: number, way: number, t: number): number {
  if (t >= 1) return 1;
  if (t <= 0) return 0;
  if (way < 1) return t;
  const isIn = way < 2 || (way > 2 && t < 0.5);
  const pace: number = way > 2 ? 2.0 : 1.0;
  const eased = easeIn(family, (isIn ? t : 1 - t) * pace) * (way > 2 ? 0.5 : 1.0);
  return isIn ? eased : 1 - eased;
}

/** The share of its way that a tween has come after `age` ticks, before easing. Each leg takes `ticks`. */
export function progressOf(age: number, ticks: number, isYoyo: boolean): number {
  if (age <= ticks) return age / ticks;
  const leg = Math.floor((age - 1) / ticks);
  const share = (age - leg * ticks) / ticks;
  return isYoyo && leg > Math.floor(leg / 2) * 2 ? 1 - share : share;
}

/** The value a share of the way from `from` to `to`. It is exactly those at 0 and 1. */
export function lerp(from: number, to: number, share: number): number {
  return share === 1 ? to : from + (to - from) * share;
}
