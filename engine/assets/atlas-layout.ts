import type * as Library from 'maxrects-packer';
// @ts-expect-error This file has no types of its own. Node finds no names in the library's main one.
import * as library from 'maxrects-packer/dist/maxrects-packer.mjs';
import { InputError } from '../config/input-error.ts';
import { cellSide, GUTTER, type AtlasLayout, type Placement } from './atlas-cells.ts';
import type { Frame } from './frames.ts';

const { MaxRectsPacker } = library as typeof Library;

/** The largest texture that every device of either back end is sure to take in practice. */
const MAX_PAGE = 4096;
/** Each takes 67 MB, on the page and again on the GPU. */
const MAX_PAGES = 12;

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
