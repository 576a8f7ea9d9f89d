// Aseprite's blend modes, by their numbers in its files. But for the last three, they are those of the W3C's Compositing and Blending.

/** Red, green and blue from 0 to 1. */
type Color = number[];
type Blend = (below: Color, above: Color) => Color;

const each =
  (mix: (below: number, above: number) => number): Blend =>
  (below, above) =>
    below.map((level, channel) => mix(level, above[channel]));

const screen = (a: number, b: number) => a + b - a * b;
const hardLight = (a: number, b: number) => (b <= 0.5 ? 2 * a * b : screen(a, 2 * b - 1));
const divide = (a: number, b: number) => (a === 0 ? 0 : Math.min(a / b, 1));
const softLight = (a: number, b: number) =>
  a + (2 * b - 1) * (b <= 0.5 ? a * (1 - a) : (a <= 0.25 ? ((16 * a - 12) * a + 4) * a : Math.sqrt(a)) - a);

const lightOf = ([red, green, blue]: Color) => 0.3 * red + 0.59 * green + 0.11 * blue;
const spreadOf = (color: Color) => Math.max(...color) - Math.min(...color);
const withSpread = (color: Color, spread: number) =>
  color.map((level) => ((level - Math.min(...color)) * spread) / (spreadOf(color) || 1));

function withLight(color: Color, light: number): Color {
  const around = color.map((level) => level - lightOf(color));
  const share = Math.min(1, ...around.map((by) => (by === 0 ? 1 : (by < 0 ? -light : 1 - light) / by)));
  return around.map((by) => light + by * share);
}

export const BLENDS: Blend[] = [
  (_, above) => above,
  each((a, b) => a * b),
  each(screen),
  each((a, b) => hardLight(b, a)),
  each(Math.min),
  each(Math.max),
  each((a, b) => divide(a, 1 - b)),
  each((a, b) => 1 - divide(1 - a, b)),
  each(hardLight),
  each(softLight),
  each((a, b) => Math.abs(a - b)),
  each((a, b) => a + b - 2 * a * b),
  (below, above) => withLight(withSpread(above, spreadOf(below)), lightOf(below)),
  (below, above) => withLight(withSpread(below, spreadOf(above)), lightOf(below)),
  (below, above) => withLight(above, lightOf(below)),
  (below, above) => withLight(below, lightOf(above)),
  each((a, b) => Math.min(a + b, 1)),
  each((a, b) => Math.max(a - b, 0)),
  each(divide),
];

/** Lays the RGBA pixel at `from` in `source` over the one at `to` in `target`. Neither is premultiplied. */
export function layOver(
  target: Uint8ClampedArray,
  to: number,
  source: ArrayLike<number>,
  from: number,
  opacity: number,
  mode: number,
): void {
  const [top, bottom] = [(source[from + 3] / 255) * opacity, target[to + 3] / 255];
  if (top === 0) return;
  const colorAt = (pixels: ArrayLike<number>, at: number) => [0, 1, 2].map((channel) => pixels[at + channel] / 255);
  const mixed = mode > 0 && bottom > 0 ? BLENDS[mode](colorAt(target, to), colorAt(source, from)) : undefined;
  const alpha = top + bottom * (1 - top);
  for (let channel = 0; channel < 3; channel++) {
    const own = source[from + channel];
    const level = mixed ? own * (1 - bottom) + mixed[channel] * 255 * bottom : own;
    target[to + channel] = (level * top + target[to + channel] * bottom * (1 - top)) / alpha;
  }
  target[to + 3] = alpha * 255;
}
