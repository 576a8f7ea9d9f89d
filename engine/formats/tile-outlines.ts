// The solid parts of a map's tiles where they lie in the world, for showing them.
import { TILE_MASK } from '../layouts/cells.ts';
import { mapCorners, type Outline } from './outlines.ts';
import { outlinesInCell } from './cell-outlines.ts';
import { withReplacedSolid, type Tile, type TileGrid, type TileLayer } from './tiles.ts';
import { cornerOfCell, isStaggered } from './tiling.ts';

export interface SolidMap extends TileGrid {
  palette: Tile[];
  layers: Pick<TileLayer, 'cells' | 'isAligned'>[];
}

/** The outlines of the cells in a box. `replaced` has the scene's own outlines for some tiles. */
export function* tileOutlinesIn(
  map: SolidMap,
  replaced: Record<string, Outline[]>,
  box: { left: number; top: number; right: number; bottom: number },
): Generator<Outline> {
  const { columns, rows, cellWidth, cellHeight } = map;
  const known = new Map<number, Outline[]>([[0, []]]);
  const layers = map.layers.filter(({ isAligned }) => isAligned);
  // A staggered cell reaches into the next column or row, so the one before the box may show too.
  const before = Number(isStaggered(map));
  for (
    let row = Math.max(Math.floor(box.top / cellHeight) - before, 0);
    row < Math.min(box.bottom / cellHeight, rows);
    row++
  )
    for (
      let column = Math.max(Math.floor(box.left / cellWidth) - before, 0);
      column < Math.min(box.right / cellWidth, columns);
      column++
    )
      for (const { cells } of layers) {
        const cell = cells[row * columns + column];
        if (!known.has(cell))
          known.set(cell, outlinesInCell(withReplacedSolid(map.palette[(cell & TILE_MASK) - 1], replaced), cell, map));
        const corner = cornerOfCell(map, column, row);
        for (const outline of known.get(cell)!) yield mapCorners(outline, ([x, y]) => [x + corner.x, y + corner.y]);
      }
}
