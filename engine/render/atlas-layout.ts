import { MaxRectsPacker } from 'maxrects-packer';
import type { Frame } from '../assets/frames.ts';
import { InputError } from '../config/input-error.ts';

/** The smallest mipmap that is drawn from. One of its texels is 8 pixels of the page. */
export const MAX_MIP_LEVEL = 3;
/** Frames lie on a grid of this step, with this much of their own edge around them, so no mipmap mixes two. */
export const GUTTER = 1 << MAX_MIP_LEVEL;
/** The largest texture that every device of either back end is sure to take in practice. */
const MAX_PAGE = 4096;
/** Each takes 67 MB, on the page and again on the GPU. */
const MAX_PAGES = 12;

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

function checkPages(pages: number): void {
  if (pages > MAX_PAGES)
    throw new InputError(
      `the game's art needs ${pages} atlas pages of ${MAX_PAGE} px, and the most is ${MAX_PAGES}. Use smaller images.`,
    );
}

/** Packs frames onto the smallest single page that takes them, or onto several of the largest. */
export function layOutAtlas(frames: readonly Frame[]): AtlasLayout {
  const sizes = frames.map((frame) => {
    const [width, height] = [frame.width, frame.height].map((side) => Math.max(1, Math.round(side * frame.resolution)));
    if (cellSide(Math.max(width, height)) > MAX_PAGE) {
      const most = MAX_PAGE - 2 * GUTTER;
      throw new InputError(`${frame.file}: a frame of ${width}×${height} px is too large. The most is ${most} a side.`);
    }
    return { frame, width, height };
  });
  const area = sizes.reduce((sum, { width, height }) => sum + cellSide(width) * cellSide(height), 0);
  checkPages(Math.ceil(area / MAX_PAGE ** 2));
  for (let size = 64; ; size *= 2) {
    if (size < MAX_PAGE && area > size ** 2) continue;
    const cells = sizes.map(({ width, height }) => ({ x: 0, y: 0, width: cellSide(width), height: cellSide(height) }));
    if (cells.some(({ width, height }) => Math.max(width, height) > size)) continue;
    const packer = new MaxRectsPacker<(typeof cells)[number]>(size, size, 0, { smart: false, pot: false });
    packer.addArray([...cells]);
    if (size < MAX_PAGE && packer.bins.length > 1) continue;
    checkPages(packer.bins.length);
    const pageOf = new Map(packer.bins.flatMap(({ rects }, page) => rects.map((cell) => [cell, page] as const)));
    const placements = sizes.map(({ frame, width, height }, index): [Frame, Placement] => {
      const cell = cells[index];
      return [frame, { page: pageOf.get(cell) ?? 0, x: cell.x + GUTTER, y: cell.y + GUTTER, width, height }];
    });
    return { size, pages: Math.max(1, packer.bins.length), placements: new Map(placements) };
  }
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
