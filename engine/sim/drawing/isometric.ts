import { InputError, quote } from '../../config/input-error.ts';
import { toGround, toPicture } from '../../layouts/projection.ts';
import type { Point } from '../basics/point.ts';
import { STYLING, type Styling } from './style-pass.ts';

/** A game's `projection`. The rules stay flat, and ask it only where the picture matters to them. */
export interface Projection extends Styling {
  /** How many times as wide as high a square of the world is drawn. */
  readonly aspect: number;
  /** A way on the screen, such as a stick's, as a way in the world. */
  toWorld(way: Point): Point;
  /** A point or a way of the world, in the picture's pixels. */
  toPicture(point: Point): Point;
  /** The point of the ground that is drawn so many pixels above another, for a text or a burst over someone's head. */
  above(point: Point, pixels: number): Point;
}

/** Shows the world from a corner: x runs down to the right, and y down to the left. A square is drawn as high as its side, and `aspect` times as wide. */
export function isometric({ aspect = 2 }: { aspect?: number } = {}): Projection {
  if (!(aspect >= 1 && aspect <= 4)) throw new InputError(`an isometric aspect is from 1 to 4, not ${quote(aspect)}.`);
  const view = { isometric: aspect };
  return {
    ...STYLING,
    aspect,
    toWorld: (way) => toGround(view, way),
    toPicture: (point) => toPicture(view, point),
    above: ({ x, y }, pixels) => ({ x: x - pixels, y: y - pixels }),
  };
}
