// Symmetry about the middle of the world, for tiles and for what is placed.
import { FLIPS } from '../../engine/layouts/cells.ts';
import { type Point, tidy } from './geometry.ts';
import type { Box } from './spatial-index.ts';
import type { Lattice } from './tile-areas.ts';

/** For each symmetry, the flips that give its copies. */
export const SYMMETRIES = {
  none: [0],
  across: [0, FLIPS.x],
  down: [0, FLIPS.y],
  turn: [0, FLIPS.x | FLIPS.y],
  quarters: [0, FLIPS.x, FLIPS.y, FLIPS.x | FLIPS.y],
};

export type Symmetry = keyof typeof SYMMETRIES;

/** A point and its copies. One on an axis is its own copy. */
export function mirrored({ right, bottom }: Box, symmetry: Symmetry, { x, y }: Point): Point[] {
  const copies = SYMMETRIES[symmetry].map((flips) => ({
    x: flips & FLIPS.x ? tidy(right - x) : x,
    y: flips & FLIPS.y ? tidy(bottom - y) : y,
  }));
  return [...new Map(copies.map((copy) => [`${copy.x} ${copy.y}`, copy])).values()];
}

/** A place's copy among the first `extent` columns and rows of a lattice. One that lies outside them has none. */
export function flipPlace(
  lattice: Lattice,
  extent: { columns: number; rows: number },
  place: number,
  flips: number,
): number | undefined {
  const [column, row] = [place % lattice.columns, Math.floor(place / lattice.columns)];
  const across = flips & FLIPS.x ? extent.columns - 1 - column : column;
  const down = flips & FLIPS.y ? extent.rows - 1 - row : row;
  const isInside = across >= 0 && down >= 0 && across < lattice.columns && down < lattice.rows;
  return isInside ? down * lattice.columns + across : undefined;
}
