// A tile map's cell, as the renderer gets it. The types hold these to the scene's own layout.
import type * as tiles from '../formats/tiles.ts';

export const FLIPS: typeof tiles.FLIPS = { x: 0x8000, y: 0x4000, d: 0x2000 };
export const TILE_MASK: typeof tiles.TILE_MASK = 0x1fff;
