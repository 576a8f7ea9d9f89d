// `Math.sin` and its like give different bits in different JavaScript engines. These use only + − × ÷ and the square
// root, which IEEE 754 fixes exactly, so a run has the same hash everywhere.

import type { Point } from './point.ts';

export { cos, sin, TAU } from './sine.both.ts';

// ln 2, as a short head whose whole multiples are exact, and the rest.
const LN2_HEAD = 0.6931471803691238;
const LN2_REST = 1.9082149292705877e-10;

const bits = new DataView(new ArrayBuffer(8));

/** x + x·s/3 + x·s²/5 + …: the series of atan for s = −x², and of artanh for s = x². Good for |x| up to 0.2. */
function oddSeries(x: number, s: number): number {
  const tail = 1 / 13 + s * (1 / 15 + s * (1 / 17 + s * (1 / 19 + s * (1 / 21))));
  return x + x * s * (1 / 3 + s * (1 / 5 + s * (1 / 7 + s * (1 / 9 + s * (1 / 11 + s * tail)))));
}

/** The direction of (x, y), from −π to π. It is 0 for (0, 0). */
export function atan2(y: number, x: number): number {
  const across = Math.abs(x);
  const down = Math.abs(y);
  if (across === 0 && down === 0) return 0;
  const slope = across === down ? 1 : Math.min(across, down) / Math.max(across, down);
  const halved = slope / (1 + Math.sqrt(1 + slope * slope));
  const quartered = halved / (1 + Math.sqrt(1 + halved * halved));
  let angle = 4 * oddSeries(quartered, -quartered * quartered);
  if (down > across) angle = Math.PI / 2 - angle;
  if (x < 0) angle = Math.PI - angle;
  return y < 0 ? -angle : angle;
}

function twoTo(exponent: number): number {
  bits.setUint32(0, (exponent + 1023) << 20);
  bits.setUint32(4, 0);
  return bits.getFloat64(0);
}

/** e to the power of x. */
export function exp(x: number): number {
  if (x > 710) return Infinity;
  if (x < -746) return 0;
  const doublings = Math.round(x * Math.LOG2E);
  const rest = x - doublings * LN2_HEAD - doublings * LN2_REST;
  let sum = 1;
  for (let term = 13; term > 0; term--) sum = 1 + (sum * rest) / term;
  return sum * twoTo(doublings >> 1) * twoTo(doublings - (doublings >> 1));
}

/** The natural logarithm. */
export function log(x: number): number {
  if (!(x > 0 && x < Infinity)) return x === 0 ? -Infinity : x === Infinity ? x : NaN;
  if (x < 1e-300) return log(x * twoTo(200)) - 200 * Math.LN2;
  bits.setFloat64(0, x);
  let doublings = (bits.getUint32(0) >>> 20) - 1023;
  let mantissa = x / twoTo(doublings);
  if (mantissa > Math.SQRT2) {
    mantissa /= 2;
    doublings++;
  }
  const ratio = (mantissa - 1) / (mantissa + 1);
  return doublings * LN2_HEAD + (2 * oddSeries(ratio, ratio * ratio) + doublings * LN2_REST);
}

/** `base` to the power of `exponent`. Whole exponents are multiplied out, so `pow(10, 2)` is exactly 100. */
export function pow(base: number, exponent: number): number {
  if (!Number.isInteger(exponent)) return exp(exponent * log(base));
  let result = 1;
  for (let left = Math.abs(exponent), factor = base; left > 0; left = Math.floor(left / 2), factor *= factor) {
    if (left % 2 === 1) result *= factor;
  }
  return exponent < 0 ? 1 / result : result;
}

/** The length of (x, y). */
export function hypot(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

/** @internal */
export const apart = (a: Point, b: Point) => hypot(a.x - b.x, a.y - b.y);

/** `value`, held between `min` and `max`. */
export function clamp(value: number, min: number, max: number): number {
  return value < min ? min : value > max ? max : value;
}
