// A small game with grids, for tests that bring their own.
import fc from 'fast-check';
import { Random } from '../../../engine/sim/basics/random.ts';
import { sandbox } from '../sim/sandbox.js';

/** Starts a game with these grids. `use` gives one's state. */
export async function plot(features, parts, options) {
  const game = await sandbox({ features, ...parts }, options);
  return { game, use: (feature) => game.context.world.use(feature) };
}

/** Sizes on both sides of a chunk's, with both sorts of edge. */
export const sides = fc.constantFrom(1, 2, 7, 63, 64, 65, 130);
export const layouts = fc.record({ columns: sides, rows: sides, edges: fc.constantFrom('closed', 'wrap') });

export function scatter(values, seed, valueOf) {
  const random = new Random(seed);
  for (let at = 0; at < values.length; at++) values[at] = valueOf(random);
  return values.slice();
}

/** The index of a cell's neighbour, or −1 beyond a closed edge. */
export function neighbourOf({ columns, rows, edges }, at, dx, dy) {
  const [column, row] = [(at % columns) + dx, Math.floor(at / columns) + dy];
  if (edges === 'wrap') return ((row + rows) % rows) * columns + ((column + columns) % columns);
  return column < 0 || row < 0 || column >= columns || row >= rows ? -1 : row * columns + column;
}
// prettier-ignore
export const SIDES = [[1, 0], [-1, 0], [0, 1], [0, -1]];
