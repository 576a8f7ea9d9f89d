// A grid as the cost of ways. The tile map keeps the costs, and is told of each tile under a chunk that has changed.
import type { TileMap } from '../sim/index.ts';
import type { Changes } from './changes.ts';
import { CHUNK } from './layout.ts';
import type { Sheet } from './sheet.ts';

/** `told` has the revision of each chunk whose costs the map has. */
export function tellCosts(sheet: Sheet, changes: Changes, tiles: TileMap, told: number[]): void {
  const { values, across } = sheet;
  const { columns, rows, cellWidth, cellHeight } = sheet.layout;
  const [wide, high] = [tiles.cellWidth / cellWidth, tiles.cellHeight / cellHeight];
  /** The first line of tiles whose centre is in or past a line of cells. */
  const tileFrom = (line: number, cells: number) => Math.ceil(line / cells - 0.5);
  changes.refresh();
  sheet.revisions.forEach((revision, chunk) => {
    if (told[chunk] === revision) return;
    told[chunk] = revision;
    const [left, top] = [(chunk % across) * CHUNK, Math.floor(chunk / across) * CHUNK];
    const right = Math.min(tileFrom(Math.min(left + CHUNK, columns), wide), tiles.columns);
    const bottom = Math.min(tileFrom(Math.min(top + CHUNK, rows), high), tiles.rows);
    for (let row = tileFrom(top, high); row < bottom; row++)
      for (let column = tileFrom(left, wide); column < right; column++)
        tiles.setCost(
          column,
          row,
          values[Math.floor((row + 0.5) * high) * columns + Math.floor((column + 0.5) * wide)],
        );
  });
}
