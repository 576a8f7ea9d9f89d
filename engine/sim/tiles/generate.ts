// Making a world's map in code.
import { checkKeys, InputError, quote } from '../../config/input-error.ts';
import { TerrainPainter, type TerrainSheet } from '../../formats/terrain-painter.ts';
import { Terrain } from '../../formats/terrain.ts';
import { resizedMap } from '../../formats/tile-size.ts';
import { extentOf, isStaggered, sizeOfCells } from '../../formats/tiling.ts';
import { TILE_MASK } from '../../layouts/cells.ts';
import type { FeatureWorld } from '../features/feature.ts';
import { OtherScene } from '../features/other-scene.ts';
import type { TileMap } from './tile-map.ts';

/** A world, as far as its map goes. */
export interface MappedWorld extends FeatureWorld {
  readonly tiles: TileMap;
  readonly isBaked: boolean;
  /** @internal */
  readonly isStarting: boolean;
}

/** What `resizeWorld` takes. */
export interface WorldSize {
  /** The map's cells, and a cell's side in pixels. Default: the scene's. */
  columns?: number;
  rows?: number;
  size?: number;
  /** The world's pixels. Default: the map's, if any of the three above is given. */
  width?: number;
  height?: number;
}

/** What `fillTiles` puts where. It has a `tile`, `tiles` or a `terrain`, and with none of those it empties the cells. */
export interface TileFill {
  /** Default: the whole map. What lies outside that is left out. */
  area?: { column: number; row: number; columns: number; rows: number };
  /** A number for each cell of the area, row by row. A `tile` or a `terrain` goes only where that is not 0. */
  values?: ArrayLike<number>;
  tile?: string;
  /** The tile for each whole value from 0. With `undefined`, the cell is emptied. */
  tiles?: readonly (string | undefined)[];
  /** It covers those cells whole, and its edges lie in the cells around them. */
  terrain?: string;
}

function checkCall(call: string, world: MappedWorld, given: object, known: string[]): void {
  checkKeys(given, known);
  if (world.isStarting && world.isBaked)
    throw new InputError(
      `this scene is baked, and ${call} would make it again. Leave that out where \`world.isBaked\`.`,
    );
}

/** Sets the size of the world and of its map. Call it first in `start`, which is then run again in a world of that size. */
export function resizeWorld(world: MappedWorld, wanted: WorldSize): void {
  checkCall('resizeWorld', world, wanted, ['columns', 'rows', 'size', 'width', 'height']);
  const { scene, tiles } = world;
  if (!world.isStarting)
    throw new InputError(
      'resizeWorld works only in start. Later, set world.width and world.height, which leave the map as it is.',
    );
  const isMapped = [wanted.columns, wanted.rows, wanted.size].some((value) => value !== undefined);
  if (isMapped && (!scene.tiles || scene.map !== undefined))
    throw new InputError(
      'resizeWorld needs a scene with tiles of its own, such as "tiles": { "size": 32, "columns": 1, "rows": 1 }.',
    );
  const { size = sizeOfCells(tiles.data) } = wanted;
  const [columns, rows] = [wanted.columns ?? tiles.columns, wanted.rows ?? tiles.rows].map(Math.round);
  const isSameMap = columns === tiles.columns && rows === tiles.rows && size === sizeOfCells(tiles.data);
  const map = isSameMap ? scene.tiles : resizedMap(scene.tiles!, { columns, rows, size });
  const covered = isMapped ? extentOf(map!) : world;
  const { width = covered.width, height = covered.height } = wanted;
  if (!(Math.min(width, height) >= 1 && width + height < Infinity))
    throw new InputError(`a world is at least 1 px each way, and not ${quote(width)} × ${quote(height)}.`);
  if (isSameMap && width === world.width && height === world.height) return;
  if (scene.isResized)
    throw new InputError('start gave the world two sizes. It must give one, and the same each time that it runs.');
  throw new OtherScene({ ...scene, tiles: map, world: { width, height }, isResized: true });
}

function sheetOf(tiles: TileMap, index: number): TerrainSheet {
  const { palette, layers } = tiles.data;
  const { columns, rows, cells } = layers[index];
  return {
    ...{ columns, rows, before: cells.slice() },
    pieceOf: (cell) =>
      cell === 0 ? undefined : { tile: palette[(cell & TILE_MASK) - 1].name, flips: cell & ~TILE_MASK },
    cellOf: (piece) => (piece ? tiles.numberOf(piece.tile) | piece.flips : 0),
    put: (place, cell) => tiles.write(index, place, cell),
  };
}

/** Fills a rectangle of a layer of tiles: with one tile, by an array, or with a terrain. */
export function fillTiles(world: MappedWorld, layer: string, fill: TileFill): void {
  checkCall('fillTiles', world, fill, ['area', 'values', 'tile', 'tiles', 'terrain']);
  const { tiles } = world;
  const index = tiles.indexOf(layer);
  const { columns, rows } = tiles.data.layers[index];
  const { area = { column: 0, row: 0, columns, rows }, values, tile, terrain } = fill;
  if (![area.column, area.row, area.columns, area.rows].every(Number.isInteger))
    throw new InputError(`"area" takes whole numbers as its column, row, columns and rows, not ${quote(area)}.`);
  if ([tile, fill.tiles, terrain].filter((value) => value !== undefined).length > 1 || (fill.tiles && !values))
    throw new InputError('fillTiles takes a "tile", a "terrain", or "tiles" with "values".');
  if (values && values.length !== area.columns * area.rows)
    throw new InputError(
      `"values" has ${values.length} numbers, and the area has ${area.columns} × ${area.rows} cells.`,
    );
  tiles.isGenerated ||= world.isStarting;

  const [left, right] = [Math.max(area.column, 0), Math.min(area.column + area.columns, columns)];
  /** Each row's run of cells in the map, with the index of its first in `values`. */
  const runs = Array.from({ length: Math.min(area.row + area.rows, rows) - Math.max(area.row, 0) }, (_, at) => {
    const row = Math.max(area.row, 0) + at;
    return { row, first: (row - area.row) * area.columns + left - area.column };
  });
  if (terrain !== undefined) {
    const { tiles: known = {}, terrains = {} } = world.sources.game.assets;
    const vocabulary = { tiles: new Map(Object.entries(known)), terrains: new Map(Object.entries(terrains)) };
    const painter = new TerrainPainter(sheetOf(tiles, index), new Terrain(vocabulary, terrain));
    const marks = new Uint8Array(painter.columns * painter.rows);
    const hasEdges = painter.columns > columns;
    if (hasEdges && isStaggered(tiles.data))
      throw new InputError(`the terrain ${terrain} has edges, which need square cells.`);
    for (const { row, first } of runs)
      for (let line = row; line <= row + Number(hasEdges); line++)
        markRun(marks, line * painter.columns + left, right - left, Number(hasEdges), values, first);
    return painter.paint(marks, false);
  }
  const cells = (fill.tiles ?? [tile]).map((name) => (name === undefined ? 0 : tiles.numberOf(name)));
  for (const { row, first } of runs)
    for (let column = left; column < right; column++) {
      const value = values ? values[first + column - left] : 1;
      if (!fill.tiles && !value) continue;
      const cell = cells[fill.tiles ? value : 0];
      if (cell === undefined)
        throw new InputError(`"tiles" has none for the value ${value}, in column ${column} of row ${row}.`);
      tiles.write(index, row * columns + column, cell);
    }
}

/** Marks a place, and the one `further` on, for each value that is not 0. */
function markRun(
  marks: Uint8Array,
  start: number,
  length: number,
  further: number,
  values: ArrayLike<number> | undefined,
  first: number,
): void {
  for (let at = 0; at < length; at++)
    if (!values || values[first + at]) marks[start + at] = marks[start + at + further] = 1;
}
