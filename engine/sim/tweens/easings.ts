import { ease } from './easing.both.ts';

/** Saved games hold a place in this list, so only add to its end. */
const FAMILIES = ['Quad', 'Cubic', 'Quart', 'Quint', 'Sine', 'Expo', 'Circ', 'Back', 'Elastic', 'Bounce'] as const;
const WAYS = ['in', 'out', 'inOut'] as const;

/** `linear`, or `in`, `out` or `inOut` and then `Quad`, `Cubic`, `Quart`, `Quint`, `Sine`, `Expo`, `Circ`, `Back`, `Elastic` or `Bounce`. */
export type Easing = 'linear' | `${(typeof WAYS)[number]}${(typeof FAMILIES)[number]}`;

/** Each easing's family and way. */
export const CURVES = new Map<string, [number, number]>([
  ['linear', [0, 0]],
  ...FAMILIES.flatMap((family, index) =>
    WAYS.map((way, at): [string, [number, number]] => [way + family, [index, at + 1]]),
  ),
]);

/** The easings by name, as functions of a share from 0 to 1: `easings.outBack(0.5)`. */
export const easings = Object.fromEntries(
  [...CURVES].map(([name, [family, way]]) => [name, (share: number) => ease(family, way, share)]),
) as Readonly<Record<Easing, (share: number) => number>>;
