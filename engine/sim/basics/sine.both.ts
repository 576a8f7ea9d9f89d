// The sine and the cosine, with the same bits in every JavaScript engine and in the kernels. This file is compiled as both.
// Where no type is given, the kernels' compiler divides whole numbers as such.

/** A full turn, in radians. */
export const TAU = 6.283185307179586;

// π/2, as a short head whose whole multiples are exact, and the rest.
const QUARTER_HEAD = 1.5707963267341256;
const QUARTER_REST = 6.077100506506192e-11;

/** The sine of `angle` plus some quarter turns, by Taylor series around the nearest quarter turn. */
function sineAhead(angle: number, ahead: number): number {
  const reduced = Math.abs(angle) > 1e6 ? angle % TAU : angle;
  const quarters = Math.round(reduced * (2 / Math.PI));
  const x = reduced - quarters * QUARTER_HEAD - quarters * QUARTER_REST;
  const s = x * x;
  const quadrant = quarters + ahead - 4 * Math.floor((quarters + ahead) / 4);
  let value: number;
  if (quadrant === 1 || quadrant === 3) {
    const tail: number =
      1 / 40320 - s * (1 / 3628800 - s * (1 / 479001600 - s * (1 / 87178291200 - s * (1 / 20922789888000))));
    value = 1 - s * (1 / 2 - s * (1 / 24 - s * (1 / 720 - s * tail)));
  } else {
    const tail: number = 1 / 362880 - s * (1 / 39916800 - s * (1 / 6227020800 - s * (1 / 1307674368000)));
    value = x - x * s * (1 / 6 - s * (1 / 120 - s * (1 / 5040 - s * tail)));
  }
  return quadrant >= 2 ? 0 - value : value;
}

/** The sine of an angle in radians. */
export function sin(angle: number): number {
  return sineAhead(angle, 0);
}

/** The cosine of an angle in radians. */
export function cos(angle: number): number {
  return sineAhead(angle, 1);
}
