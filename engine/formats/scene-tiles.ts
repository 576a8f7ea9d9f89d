// A tile map as a scene writes it.
import * as v from 'valibot';
import { InputError, lookUp, quote, unknownName } from '../config/input-error.ts';
import { FLIPS, TILE_MASK } from '../layouts/cells.ts';
import type { JsonDocument } from './json-document.ts';
import { isObject } from './json-edit.ts';
import { amount, finite, list, named, oneOf, only, text, whole } from './shapes.ts';
import { checkStaggeredSize } from './tile-size.ts';
import { MAX_CELLS, MAX_SIDE, type TileDefinition, type TileMapData } from './tiles.ts';
import { LAYOUTS, ownCells } from './tiling.ts';

const PLAIN_LAYER = { isAligned: true, x: 0, y: 0, parallax: [1, 1, 0, 0], tint: 0xffffff, alpha: 1 } as const;

const ASPECTS = "a cell's width over its height is from 0.25 to 4.";

const orPath = (number: v.GenericSchema<number>): typeof amount =>
  v.lazy((input) => (typeof input === 'string' || isObject(input) ? amount : number));

export const tilesShape = only({
  size: orPath(v.pipe(finite, v.minValue(1, 'a tile must be at least 1 px.'))),
  layout: v.optional(oneOf(LAYOUTS)),
  aspect: v.optional(v.pipe(finite, v.minValue(0.25, ASPECTS), v.maxValue(4, ASPECTS))),
  columns: orPath(whole(1, MAX_SIDE)),
  rows: orPath(whole(1, MAX_SIDE)),
  palette: v.optional(v.pipe(list(text), v.maxLength(TILE_MASK, `a palette holds at most ${TILE_MASK} tiles.`)), []),
  layers: v.optional(named(list(text)), {}),
});

export type SceneTiles = v.InferOutput<typeof tilesShape>;

export const hasAmounts = ({ size, columns, rows }: SceneTiles) =>
  [size, columns, rows].some((value) => typeof value !== 'number');

const cellsIn = (row: string) =>
  [...row.matchAll(/\S+/g)].reduce((sum, [run]) => sum + (Number(run.split('*')[1] ?? 1) || 1), 0);

/** Checks a scene's `tiles` against the game's tiles and layers. It gains the game's other tiles, and the layers that they belong on. A side that follows the config is as long as the rows that are listed. */
export function readTiles(
  document: JsonDocument,
  raw: SceneTiles,
  tiles: ReadonlyMap<string, TileDefinition>,
  layers: readonly string[],
): TileMapData {
  const all = Object.values(raw.layers);
  const listed = (lengths: number[]) =>
    Math.min(
      lengths.reduce((most, length) => Math.max(most, length), 1),
      MAX_SIDE,
    );
  const size = typeof raw.size === 'number' ? raw.size : 1;
  const columns = typeof raw.columns === 'number' ? raw.columns : listed(all.flat().map(cellsIn));
  const rows = typeof raw.rows === 'number' ? raw.rows : listed(all.map(({ length }) => length));
  const grid = { ...ownCells(size, raw.layout, raw.aspect), columns, rows };
  if (raw.aspect !== undefined && !raw.layout)
    document.fail(['tiles', 'aspect'], 'only tiles with a "layout" have an aspect.');
  document.at(['tiles'], () => checkStaggeredSize(grid));
  const given = new Map(Object.entries(raw.layers));
  for (const { layer } of tiles.values()) if (layer !== undefined && !given.has(layer)) given.set(layer, []);
  if (grid.columns * grid.rows * given.size > MAX_CELLS)
    document.fail(['tiles'], `a map holds at most ${MAX_CELLS} cells in all its layers.`);
  const names = [...raw.palette, ...[...tiles.keys()].filter((name) => !raw.palette.includes(name))].slice(
    0,
    TILE_MASK,
  );
  return {
    ...grid,
    palette: names.map((name, index) => ({
      name,
      ...document.at(['tiles', 'palette', index], () => lookUp('tile', name, tiles)),
    })),
    layers: [...given].map(([name, rows]) => {
      const at = ['tiles', 'layers', name];
      if (!layers.includes(name)) document.fail(at, unknownName('layer', name, layers));
      if (rows.length > grid.rows) document.fail(at, `it has ${rows.length} rows, and the map ${grid.rows}.`);
      const cells = new Uint16Array(grid.columns * grid.rows);
      rows.forEach((row, index) =>
        document.at([...at, index], () =>
          readRow(row, cells.subarray(index * grid.columns, (index + 1) * grid.columns), raw.palette.length),
        ),
      );
      return { ...grid, ...PLAIN_LAYER, name, layer: name, cells };
    }),
  };
}

/** `2*3 . 1xy` is tile 2 three times, an empty cell, and tile 1 flipped both ways. The rest of the row is empty. */
export function readRow(row: string, cells: Uint16Array, tiles: number): void {
  let column = 0;
  for (const [run] of row.matchAll(/\S+/g)) {
    const [, tile, flips, count = '1'] = /^(\.|\d+)([xyd]*)(?:\*(\d+))?$/.exec(run) ?? [];
    if (!tile) throw new InputError(`expected a run such as 2, 2x*5 or .*5, not ${quote(run)}.`);
    if (Number(tile) > tiles)
      throw new InputError(`the palette has ${tiles} tiles, and no tile ${quote(Number(tile))}.`);
    if (column + Number(count) > cells.length)
      throw new InputError(`this row is longer than the map's ${cells.length} columns.`);
    const cell = [...flips].reduce((bits, flip) => bits | FLIPS[flip as keyof typeof FLIPS], Number(tile));
    cells.fill(Number(tile) > 0 ? cell : 0, column, (column += Number(count)));
  }
}

export function writeRow(cells: Uint16Array): string {
  const runs: string[] = [];
  for (let from = 0, to = 0; from < cells.length; from = to) {
    const cell = cells[from];
    while (cells[to] === cell) to++;
    const flips = Object.entries(FLIPS).map(([letter, bit]) => (cell & bit ? letter : ''));
    if (cell !== 0 || to < cells.length)
      runs.push(`${cell & TILE_MASK || '.'}${flips.join('')}${to - from > 1 ? `*${to - from}` : ''}`);
  }
  return runs.join(' ');
}
