import type { Ink, Marks } from '../../formats/marks.ts';

/** What a game's `draw` function draws with, for one snapshot of one view. Marks out of view are left out. */
export interface Sketch extends Marks {
  /** The team through whose fog this view looks, if any. The fog hides no mark, so ask it before drawing one. */
  readonly team?: number;
  /** The marks after this move between ticks as something with this velocity does. With none, they stand still. */
  moveWith(thing?: { vx: number; vy: number }): void;
  /** A text in one of the game's `texts`. `y` is the middle of its lines. `align` and `wrap` replace its own. */
  text(
    style: string,
    x: number,
    y: number,
    text: string | number,
    options?: Ink & { scale?: number; align?: 'left' | 'center' | 'right'; wrap?: number },
  ): void;
}
