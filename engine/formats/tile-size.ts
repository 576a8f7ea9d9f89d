import { InputError, quote } from '../config/input-error.ts';
import { MAX_CELLS, MAX_SIDE, type TileMapData } from './tiles.ts';

/** A scene's own map, cut or grown from its top left corner. */
export function resizedMap(map: TileMapData, wanted: { size?: number; columns?: number; rows?: number }): TileMapData {
  const { size = map.cellWidth } = wanted;
  const [columns, rows] = [wanted.columns ?? map.columns, wanted.rows ?? map.rows].map(Math.round);
  if (!(Math.min(columns, rows) >= 1 && Math.max(columns, rows) <= MAX_SIDE && size >= 1 && size < Infinity))
    throw new InputError(
      `a map has from 1 to ${MAX_SIDE} columns and rows of at least 1 px, and not ${quote(columns)} × ${quote(rows)} of ${quote(size)}.`,
    );
  if (columns * rows * map.layers.length > MAX_CELLS)
    throw new InputError(`a map holds at most ${MAX_CELLS} cells in all its layers.`);
  const grid = { cellWidth: size, cellHeight: size, columns, rows };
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
