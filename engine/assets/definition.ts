import type { EmitterDefinition, LayerDefinition } from '../formats/look.ts';

/** An image file, or a sheet of equal cells whose frames are named `name/0`, `name/1`, … row by row. */
export interface ImageDefinition {
  /** A PNG or SVG file, relative to the game's folder. */
  file: string;
  columns?: number;
  rows?: number;
  /** Atlas pixels for each pixel of an SVG's own size. Default 2, which stays sharp on dense screens. */
  resolution?: number;
}

/** A game's art, layers and emitters, as plain data that both threads read. */
export interface Assets {
  images?: Record<string, string | ImageDefinition>;
  /** Bottom first. Default: one layer, `main`. */
  layers?: Record<string, LayerDefinition>;
  emitters?: Record<string, EmitterDefinition>;
}
