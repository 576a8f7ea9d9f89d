// The fog's cells, and which of them block sight.
import type { TileGrid } from '../../formats/tiles.ts';
import { TILE_MASK } from '../../layouts/cells.ts';
import type { TileMap } from '../tiles/tile-map.ts';

/** Each snapshot holds a team's cells, so a larger map has several of its own in one. */
const MOST_LINES = 512;

/** The cells that flow fields go by, `stride` by `stride` of them in one. A scene without those is covered by cells of `size`. */
export function fogGridOf(tiles: TileMap, world: { width: number; height: number }, size: number) {
  const cover = {
    ...{ cellWidth: size, cellHeight: size },
    ...{ columns: Math.ceil(world.width / size), rows: Math.ceil(world.height / size) },
  };
  const { columns, rows, cellWidth, cellHeight } = tiles.solids.grid.columns > 0 ? tiles.solids.grid : cover;
  const stride = Math.ceil(Math.max(columns, rows) / MOST_LINES);
  return {
    ...{ cellWidth: cellWidth * stride, cellHeight: cellHeight * stride },
    ...{ columns: Math.ceil(columns / stride), rows: Math.ceil(rows / stride), stride },
  };
}

export function isWall(tiles: TileMap, { columns, stride }: TileGrid & { stride: number }, cell: number): boolean {
  const { grid } = tiles.solids;
  const [left, top] = [(cell % columns) * stride, Math.floor(cell / columns) * stride];
  for (let row = top; row < Math.min(top + stride, grid.rows); row++)
    for (let column = left; column < Math.min(left + stride, grid.columns); column++)
      if (blocksSight(tiles, row * grid.columns + column)) return true;
  return false;
}

function blocksSight({ data, solids }: TileMap, place: number): boolean {
  const own = solids.fine?.mapPlaceAt(place) ?? place;
  for (const { cells, isAligned } of data.layers) {
    const tile = isAligned && cells[own] ? data.palette[(cells[own] & TILE_MASK) - 1] : undefined;
    if (tile?.opaque) return true;
  }
  return solids.closed[place] > solids.clearAt(place);
}
