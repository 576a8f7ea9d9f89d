import type { Amount } from '../config/amount.ts';

/** A body's offset and lengths, as shares of its entity's size. */
export type BodyShares = { [Key in 'x' | 'y' | 'width' | 'height' | 'diameter']?: Amount };

export type BodyForm = BodyShares & { shape: 'circle' | 'box'; turns?: boolean; rigid?: boolean };

/** A body in pixels. A circle has only a radius, and a box has none. */
export interface BodyShape {
  x: number;
  y: number;
  halfWidth: number;
  halfHeight: number;
  radius: number;
  angle: number;
}

/** The body of an entity of this size that stands at (0, 0), before it follows its picture. */
export function bodyShape(body: BodyForm, size: number, resolve: (amount: Amount) => number): BodyShape {
  const { shape, x = 0, y = 0, width = 1, height = 1, diameter = 1 } = body;
  const half = (share: Amount) => Math.abs(size * resolve(share)) / 2;
  return {
    x: size * resolve(x),
    y: size * resolve(y),
    halfWidth: shape === 'box' ? half(width) : 0,
    halfHeight: shape === 'box' ? half(height) : 0,
    radius: shape === 'circle' ? half(diameter) : 0,
    angle: 0,
  };
}
