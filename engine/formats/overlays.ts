// What the editor can draw over a running game.
import type { Outline } from './outlines.ts';

export const OVERLAYS = ['shapes', 'velocities', 'contacts', 'grid', 'ways'] as const;
/** One of those, or of a game's own features. */
export type Overlay = string;

/** The most things that one overlay shows. */
export const MAX_SHOWN = 4000;

export interface Overlays {
  /** For each body in view: x, y, half width, half height, radius, angle, and its movement since the last tick. */
  shapes: number[];
  solids: Outline[];
  /** For each moving entity in view: x, y, vx, vy. */
  velocities: number[];
  /** For each pair in view: both centres. */
  contacts: number[];
  /** Bodies in each cell of the grid under the view, row by row. Cells are merged when they would be too small to see. */
  grid?: { left: number; top: number; cell: number; columns: number; loads: Uint32Array };
  ways?: {
    /** The picked entity's way, from where it stands, and whether that stops short of its goal. */
    route: { x: number; y: number }[];
    isCutOff: boolean;
    /** For each run of open cells in view: left, top, width, height, and the number of its region. */
    regions: number[];
    /** For each body in view that is held up: x, y and radius. */
    jams: number[];
  };
  /** What a game's own features draw, by colour: lines as both ends, and circles as x, y and radius. */
  strokes?: Map<number, { lines: number[]; circles: number[] }>;
  /** Whether there was more in view than an overlay shows. */
  isCut: boolean;
  /** What a feature's overlay threw. */
  fault?: string;
}
