import { InputError, quote } from '../config/input-error.ts';
import { MAX_CELLS, MAX_SIDE, type TileGrid, type TileMapData } from './tiles.ts';
import { isStaggered, ownCells, sizeOfCells, staggeredBy, type Tiled } from './tiling.ts';

/**
 * Into how many fine cells a staggered map's column and its row are cut, for ways and fog. They are small enough that a gap of one of
 * the map's cells leaves some of them open.
 */
export function finenessOf({ cellWidth, cellHeight, tiling }: Tiled): [number, number] {
  const side = Math.min(tiling!.width, tiling!.height) / 4;
  return [Math.ceil(cellWidth / side - 1e-9), Math.ceil(cellHeight / side - 1e-9)];
}

/** Returns the map. Throws an InputError if it is staggered, and a side would have more than `MAX_SIDE` fine cells. */
export function checkStaggeredSize(map: TileGrid): TileGrid {
  if (!isStaggered(map)) return map;
  const [columns, rows] = finenessOf(map).map((parts) => Math.floor(MAX_SIDE / parts) - 1);
  if (map.columns > columns || map.rows > rows)
    throw new InputError(`a map of such cells has at most ${columns} × ${rows}, and not ${map.columns} × ${map.rows}.`);
  return map;
}

/** The cells of a scene's own map, at another size. */
export function resizedCells({ tiling }: Tiled, size: number): Tiled {
  if (!tiling) return ownCells(size);
  const scaled = (length: number) => (length * size) / tiling.width;
  return staggeredBy({ ...tiling, width: size, height: scaled(tiling.height), side: scaled(tiling.side) });
}

/** A scene's own map, cut or grown from its top left corner. */
export function resizedMap(map: TileMapData, wanted: { size?: number; columns?: number; rows?: number }): TileMapData {
  const { size = sizeOfCells(map) } = wanted;
  const [columns, rows] = [wanted.columns ?? map.columns, wanted.rows ?? map.rows].map(Math.round);
  if (!(Math.min(columns, rows) >= 1 && Math.max(columns, rows) <= MAX_SIDE && size >= 1 && size < Infinity))
    throw new InputError(
      `a map has from 1 to ${MAX_SIDE} columns and rows of at least 1 px, and not ${quote(columns)} × ${quote(rows)} of ${quote(size)}.`,
    );
  if (columns * rows * map.layers.length > MAX_CELLS)
    throw new InputError(`a map holds at most ${MAX_CELLS} cells in all its layers.`);
  const grid = { ...resizedCells(map, size), columns, rows };
  checkStaggeredSize(grid);
  const layers = map.layers.map((layer) => {
    const cells = new Uint16Array(columns * rows);
    for (let row = 0; row < Math.min(rows, layer.rows); row++)
      cells.set(
        layer.cells.subarray(row * layer.columns, row * layer.columns + Math.min(columns, layer.columns)),
        row * columns,
      );
    return { ...layer, ...grid, cells };
  });
  return { ...map, ...grid, layers };
}
