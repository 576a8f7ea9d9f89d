// A tile map's cell is 16 bits: three flips, above its tile's place in the palette, counted from 1.

/** The diagonal flip is done first. */
export const FLIPS = { x: 0x8000, y: 0x4000, d: 0x2000 } as const;
export const TILE_MASK = 0x1fff;

/** A quarter turn clockwise of a tile that may be flipped already. */
export function turnedFlips(flips: number): number {
  return (~flips & FLIPS.d) | (flips & FLIPS.y ? 0 : FLIPS.x) | (flips & FLIPS.x ? FLIPS.y : 0);
}

/** The cost of plain ground. The engine keeps a cost in tenths, in a byte. */
export const PLAIN_COST = 10;
