import type { Amount } from '../config/amount.ts';
import type { Corner } from './outlines.ts';

/** A body's offset and lengths, as shares of its entity's size. */
export type BodyShares = { [Key in 'x' | 'y' | 'width' | 'height' | 'diameter']?: Amount };

/** A convex part of a body. Places and lengths are shares of its entity's size, from the entity's place. */
export type BodyPart =
  | { shape: 'circle'; x?: number; y?: number; diameter?: number }
  | { shape: 'box' | 'capsule'; x?: number; y?: number; width?: number; height?: number; angle?: number }
  | { shape: 'polygon'; points: readonly Corner[] };

/** A finer shape than a body's circle or box, for a feature that goes by one. */
export interface FineShape {
  /** The editor shows them in the body's place. */
  parts?: readonly BodyPart[];
  /** A scene's own points for those parts that are polygons, in their order. */
  polygons?: readonly (readonly Corner[])[];
}

export type BodyForm = BodyShares & FineShape & { shape: 'circle' | 'box'; turns?: boolean; rigid?: boolean };

/** A body's parts, as its scene has reshaped them. */
export function partsIn({ parts, polygons = [] }: FineShape = {}): BodyPart[] | undefined {
  let next = 0;
  return parts?.map((part) => (part.shape === 'polygon' ? { ...part, points: polygons[next++] ?? part.points } : part));
}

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
