// Tile maps: as a scene writes them, and as the engine holds them.
import * as v from 'valibot';
import { InputError, lookUp, quote, unknownName } from '../config/input-error.ts';
import { FLIPS, TILE_MASK } from '../layouts/cells.ts';
import type { JsonDocument } from './json-document.ts';
import { boxOutline, checkOutline, cornersOf, withCorners, type Corner, type Outline } from './outlines.ts';
import { finite, list, named, only, text, whole } from './shapes.ts';

/** The most cells along a map's side, and in all its layers together. */
export const [MAX_SIDE, MAX_CELLS] = [4096, 1 << 26];

/** Left, top, right and bottom, as shares of a cell. */
export type CellBox = readonly [number, number, number, number];

/** One sort of tile. */
export interface TileDefinition {
  /** A frame or an animation. */
  sprite: string;
  /** What of it stops bodies and rays: all of its cell, a box, or any boxes, polygons and lines. All are in shares of a cell, and flip with the tile. */
  solid?: boolean | CellBox | readonly (CellBox | Outline)[];
  /** Its solid part stops only what comes down on it. */
  oneWay?: boolean;
  /** How many times as long a way across it counts, from 0.1 to 25 in tenths. The topmost tile that has one decides. Default 1. */
  cost?: number;
}

/** The engine keeps a cost in tenths, in a byte. */
export const PLAIN_COST = 10;

/** Throws an InputError unless a tile's cost is one that the engine can keep. */
export function checkCost(cost: unknown): number | undefined {
  if (cost === undefined || (typeof cost === 'number' && cost >= 0.1 && cost <= 25)) return cost;
  throw new InputError(`a tile's cost is a number from 0.1 to 25, not ${quote(cost)}.`);
}

export interface Tile extends TileDefinition {
  name: string;
  /** Pixels by which its picture is wider and higher than a cell, to the right and upwards, and by which it is moved. */
  overhang?: readonly [number, number, number, number];
}

/** A tile's solid part may reach this many cells past its own. */
const MAX_OVERHANG = 64;

/** A tile's solid part, in shares of a cell. */
export function outlinesOf({ solid, oneWay }: Pick<TileDefinition, 'solid' | 'oneWay'>): Outline[] {
  const given = solid === true || (solid === undefined && oneWay) ? [[0, 0, 1, 1]] : solid || [];
  const parts = (typeof given[0] === 'number' ? [given] : given) as (CellBox | Outline)[];
  return parts.map((part) => ({ ...(oneWay && { oneWay }), ...('length' in part ? boxOutline(part) : part) }));
}

/** A tile with the outlines that a scene gives it, if that does. */
export function withReplacedSolid(tile: Tile, replaced: Record<string, Outline[]>): Tile {
  return Object.hasOwn(replaced, tile.name) ? { ...tile, solid: replaced[tile.name], oneWay: false } : tile;
}

export function checkTileOutline(given: Parameters<typeof checkOutline>[0]): Outline {
  const outline = checkOutline(given);
  if (
    cornersOf(outline)
      .flat()
      .some((share) => share < -MAX_OVERHANG || share > MAX_OVERHANG + 1)
  )
    throw new InputError(
      `a tile's solid part is in shares of a cell, and reaches at most ${MAX_OVERHANG} cells past its own.`,
    );
  return outline;
}

/** Where a point of a tile lies in a cell with these flips, in pixels from its corner. It flips with the picture, which may overhang. */
export function placeInCell(
  { overhang = [0, 0, 0, 0] }: Pick<Tile, 'overhang'>,
  cell: number,
  { cellWidth, cellHeight }: TileGrid,
  corner: Corner,
): Corner {
  const [width, height, left, top] = [
    cellWidth + overhang[0],
    cellHeight + overhang[1],
    overhang[2],
    overhang[3] - overhang[1],
  ];
  let [x, y] = [corner[0] * cellWidth - left, corner[1] * cellHeight - top];
  if (cell & FLIPS.d) [x, y] = [y * (width / height), x * (height / width)];
  return [left + (cell & FLIPS.x ? width - x : x), top + (cell & FLIPS.y ? height - y : y)];
}

/** The solid part of what a cell holds, in pixels from its corner. */
export function outlinesInCell(tile: Tile, cell: number, grid: TileGrid): Outline[] {
  return outlinesOf(tile).map((outline) =>
    withCorners(
      outline,
      cornersOf(outline).map((corner) => placeInCell(tile, cell, grid, corner)),
    ),
  );
}

export interface TileGrid {
  cellWidth: number;
  cellHeight: number;
  columns: number;
  rows: number;
}

export interface TileLayer extends TileGrid {
  name: string;
  /** In an imported map, the names of this layer and of the groups around it, innermost first. */
  within?: string[];
  /** The game's layer under whose sprites it is drawn. */
  layer: string;
  cells: Uint16Array;
  /** Whether it lies on the map's own grid, so that its tiles can be solid. */
  isAligned: boolean;
  x: number;
  y: number;
  /** On each axis: how far it moves with the camera, and where the camera is when it is not shifted. */
  parallax: readonly [number, number, number, number];
  tint: number;
  alpha: number;
}

export interface TileMapData extends TileGrid {
  palette: Tile[];
  layers: TileLayer[];
}

const PLAIN_LAYER = { isAligned: true, x: 0, y: 0, parallax: [1, 1, 0, 0], tint: 0xffffff, alpha: 1 } as const;

export const tilesShape = only({
  size: v.pipe(finite, v.minValue(1, 'a tile must be at least 1 px.')),
  columns: whole(1, MAX_SIDE),
  rows: whole(1, MAX_SIDE),
  palette: v.optional(v.pipe(list(text), v.maxLength(TILE_MASK, `a palette holds at most ${TILE_MASK} tiles.`)), []),
  layers: v.optional(named(list(text)), {}),
});

export type SceneTiles = v.InferOutput<typeof tilesShape>;

/** Checks a scene's `tiles` against the game's tiles and layers. Its palette gains the game's other tiles. */
export function readTiles(
  document: JsonDocument,
  raw: SceneTiles,
  tiles: ReadonlyMap<string, TileDefinition>,
  layers: readonly string[],
): TileMapData {
  const grid = { cellWidth: raw.size, cellHeight: raw.size, columns: raw.columns, rows: raw.rows };
  if (grid.columns * grid.rows * Object.keys(raw.layers).length > MAX_CELLS)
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
    layers: Object.entries(raw.layers).map(([name, rows]) => {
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
