// What the engine knows of a feature that has a value in each cell of the world.

/** Cells that are laid over the world from its top left corner. */
export interface CellLayout {
  columns: number;
  rows: number;
  /** A cell's size, in world pixels. */
  cellWidth: number;
  cellHeight: number;
}

/** The cells within `radius` pixels of a line of one or more points take a value. */
export interface CellStroke {
  value: number;
  radius: number;
  line: (readonly [x: number, y: number])[];
}

/** A picture's cells come in squares with this side. */
export const PATCH_SIDE = 64;
/** The most colours of a ramp or a palette, and the level that stands for a ramp's end. */
export const MOST_COLORS = 256;
export const TOP_LEVEL = 0xffff;

/** How to draw some cells, with those in sight that have changed. */
export interface CellPicture extends CellLayout {
  /** The layer that it is drawn on. With `tints`, it is not drawn, and colours that layer's tiles. */
  layer: string;
  tints: boolean;
  /** Red, green, blue and alpha for each colour, from 0 to 1. */
  colors: number[];
  /** A level is a colour's number. Otherwise levels from 0 to 65,535 run through all the colours. */
  isPalette: boolean;
  /** The values at level 0 and level 1, for a material. */
  origin: number;
  step: number;
  smooth: boolean;
  wraps: boolean;
  /** For each stretch of squares side by side: its first square's column and row, and how many it has. */
  stretches: number[];
  /** The levels of all the stretches, each row by row. */
  levels: Uint16Array<ArrayBuffer>;
}
