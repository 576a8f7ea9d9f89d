import type { CellPicture, CellStroke } from '../../formats/cells.ts';
import type { Point } from '../basics/point.ts';
import type { Rectangle } from '../basics/rectangle.ts';

/** Lets the engine draw a feature's cells, and the editor read, paint and plot them. Only `paint` may change the state. */
export interface CellAccess<State> {
  /** The least and the most that a cell can hold. */
  range: readonly [number, number];
  valueAt(state: State, point: Point): number | undefined;
  sum(state: State): number;
  /** The strokes of a scene's `grids` come as it starts, and the editor's between ticks. */
  paint(state: State, stroke: CellStroke): void;
  /** `sightsOf` gives what the views show of a layer. It may leave out what `delivered` has confirmed. */
  picture(state: State, sightsOf: (layer: string) => Rectangle[]): CellPicture | undefined;
  /** The last picture has reached the page. */
  delivered(state: State): void;
  /** The page has lost all that it had. */
  resend(state: State): void;
}
