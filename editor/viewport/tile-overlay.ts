// Tiles that are drawn over the picture, before the scene has them.
import { orInputError, InputError } from '../../engine/config/input-error.ts';
import { diamondsOf, pictureOfTile } from '../../engine/formats/tile-pictures.ts';
import { cellAtPoint, centreOfCell, cornerOfCell, extentOf, polygonOfCell } from '../../engine/formats/tiling.ts';
import { FLIPS } from '../../engine/layouts/cells.ts';
import { CENTRED } from '../../engine/protocol/editing.ts';
import type { EditedScene } from '../scene/edited-scene.ts';
import { grown, pointOn } from '../scene/geometry.ts';
import type { Box } from '../scene/spatial-index.ts';
import { figureOfSprite } from '../scene/sprite-figure.ts';
import { boundsOf, cellsBetween, cellsIn, type CellBox } from '../scene/tile-areas.ts';
import { cellsOf, type TileDraft } from '../scene/tile-sheet.ts';
import { drawGrid } from './edit-overlay.ts';
import { INK, type Pen } from './pen.ts';
import type { Pictures } from './pictures.ts';

/** A gesture that changes more cells than this shows only the first of them. */
const MOST_SHOWN = 5000;

export function boxOfCells(work: EditedScene, box: CellBox): Box {
  const cells = cellsOf(work);
  const { column, row, columns, rows } = boundsOf(cells, box);
  const [left, top] = [column * cells.cellWidth, row * cells.cellHeight];
  const { width, height } = extentOf({ ...cells, columns, rows });
  return { left, top, right: left + width, bottom: top + height };
}

/** Adds the edge of some cells to the path. Staggered ones are each outlined, unless they are too many. */
export function traceCells(pen: Pen, work: EditedScene, box: CellBox): void {
  const cells = cellsOf(work);
  if (!cells.tiling || box.columns * box.rows > MOST_SHOWN) return pen.box(boxOfCells(work, box));
  const polygon = polygonOfCell(cells);
  for (const { column, row } of cellsIn(cells, box)) {
    const { x, y } = cornerOfCell(cells, column, row);
    pen.line(...[...polygon, polygon[0]].map(([across, down]) => ({ x: x + across, y: y + down })));
  }
}

/** The cells in view, as lines. */
export function drawCellGrid(pen: Pen, work: EditedScene): void {
  const cells = cellsOf(work);
  if (!cells.tiling) return drawGrid(pen, cells.cellWidth);
  const { left, top, right, bottom } = grown(pen.view, cells.tiling.width + cells.tiling.height);
  const box = cellsBetween(cellAtPoint(cells, { x: left, y: top }), cellAtPoint(cells, { x: right, y: bottom }));
  pen.stroke('#ffffff1c', () => traceCells(pen, work, box));
}

/** What is taken away is red. A draft that is refused shows nothing, and the release says why. */
export function drawTiles(
  pen: Pen,
  work: EditedScene,
  pictures: Pictures,
  make: () => TileDraft,
  erases = false,
): void {
  const draft = orInputError(make);
  if (draft instanceof InputError) return;
  const cells = cellsOf(work);
  let shown = 0;
  for (const { column, row, piece, layer } of draft.changes()) {
    if (shown++ === MOST_SHOWN) return;
    if (!piece || erases) pen.fill(`${INK.bad}66`, () => traceCells(pen, work, { column, row, columns: 1, rows: 1 }));
    const tile = piece && work.game.vocabulary.tiles.get(piece.tile);
    if (!tile) continue;
    const figure = figureOfSprite(work.run.files.manifest, tile.sprite);
    const isometric = cells.tiling ? 0 : work.isometricOn(layer);
    const side = cells.cellWidth;
    const tiling = isometric ? diamondsOf(side, isometric) : (cells.tiling ?? { width: side, height: side, side: 0 });
    const { x, y, width, height, flips, turns } = pictureOfTile(
      { name: piece.tile, ...tile },
      piece.flips,
      tiling,
      figure,
    );
    const box = { ...centreOfCell(cells, column, row), angle: 0, isometric };
    pictures.draw(pen.context, {
      ...{ ...figure, ...box, ...CENTRED, width, height, angle: turns * 2 * Math.PI },
      ...pointOn(box, { x: x - tiling.width / 2, y: y - tiling.height / 2 }),
      flipX: flips & FLIPS.x,
      flipY: flips & FLIPS.y,
    });
  }
}
