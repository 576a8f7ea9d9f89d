// Tiles that are drawn over the picture, before the scene has them.
import { orInputError, InputError } from '../../engine/config/input-error.ts';
import { FLIPS } from '../../engine/layouts/cells.ts';
import type { EditedScene } from '../scene/edited-scene.ts';
import type { Box } from '../scene/spatial-index.ts';
import { figureOfSprite } from '../scene/sprite-figure.ts';
import type { CellBox } from '../scene/tile-areas.ts';
import { type TileDraft, tilesOf } from '../scene/tile-sheet.ts';
import { Pen, INK } from './pen.ts';
import type { Pictures } from './pictures.ts';

/** A gesture that changes more cells than this shows only the first of them. */
const MOST_SHOWN = 5000;

export function boxOfCells(work: EditedScene, { column, row, columns, rows }: CellBox): Box {
  const { size } = tilesOf(work);
  return { left: column * size, top: row * size, right: (column + columns) * size, bottom: (row + rows) * size };
}

/** What is taken away is red. A draft that is refused shows nothing, and the release says why. */
export function drawTiles(
  { context }: Pen,
  work: EditedScene,
  pictures: Pictures,
  make: () => TileDraft,
  erases = false,
): void {
  const draft = orInputError(make);
  if (draft instanceof InputError) return;
  const { size } = tilesOf(work);
  let shown = 0;
  context.fillStyle = `${INK.bad}66`;
  for (const { column, row, piece } of draft.changes()) {
    if (shown++ === MOST_SHOWN) return;
    context.save();
    context.translate((column + 0.5) * size, (row + 0.5) * size);
    if (!piece || erases) context.fillRect(-size / 2, -size / 2, size, size);
    const tile = piece && work.game.vocabulary.tiles.get(piece.tile);
    if (tile) {
      context.scale(piece.flips & FLIPS.x ? -1 : 1, piece.flips & FLIPS.y ? -1 : 1);
      if (piece.flips & FLIPS.d) context.transform(0, 1, 1, 0, 0, 0);
      const figure = figureOfSprite(work.run.files.manifest, tile.sprite);
      pictures.draw(context, { ...figure, width: size, height: size, pivotX: 0.5, pivotY: 0.5 });
    }
    context.restore();
  }
}
