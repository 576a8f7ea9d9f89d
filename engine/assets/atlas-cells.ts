// How frames lie on the pages of the GPU's atlas.
import type { Frame } from './frames.ts';

/** The smallest mipmap that is drawn from. One of its texels is 8 pixels of the page. */
export const MAX_MIP_LEVEL = 3;
/** Frames lie on a grid of this step, with this much of their own edge around them, so no mipmap mixes two. */
export const GUTTER = 1 << MAX_MIP_LEVEL;

/** Where a frame's pixels lie, without its gutter. */
export interface Placement {
  page: number;
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface AtlasLayout {
  /** Each page is a square of this side. */
  size: number;
  pages: number;
  placements: Map<Frame, Placement>;
}

/** The side of the cell that holds this many pixels and their gutters. */
export function cellSide(pixels: number): number {
  return Math.ceil(pixels / GUTTER) * GUTTER + 2 * GUTTER;
}

/**
 * Copies a frame's straight RGBA pixels onto its page, premultiplied, so that filtering never draws in the colour of
 * transparent pixels. Its edge pixels are repeated across its gutter.
 */
export function paintFrame(pages: Uint8Array, size: number, place: Placement, pixels: Uint8ClampedArray): void {
  const { page, width, height } = place;
  for (let y = -GUTTER; y < cellSide(height) - GUTTER; y++) {
    const sourceRow = Math.min(Math.max(y, 0), height - 1) * width;
    let to = ((page * size + place.y + y) * size + place.x - GUTTER) * 4;
    for (let x = -GUTTER; x < cellSide(width) - GUTTER; x++, to += 4) {
      const from = (sourceRow + Math.min(Math.max(x, 0), width - 1)) * 4;
      const alpha = (pages[to + 3] = pixels[from + 3]);
      for (let channel = 0; channel < 3; channel++) pages[to + channel] = (pixels[from + channel] * alpha + 127) / 255;
    }
  }
}
