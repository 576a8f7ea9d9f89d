import { worldInCells } from '../scene/tile-areas.ts';
import { cellsOf } from '../scene/tile-sheet.ts';
import {
  drawBodies,
  drawBounds,
  drawGrid,
  drawMarks,
  drawRefusal,
  drawSelection,
  drawSymmetry,
} from './edit-overlay.ts';
import { drawLevelData, drawSolids } from './level-overlay.ts';
import type { OwnAccess } from './own-access.ts';
import type { SelectTool } from './select-tool.ts';
import { boxOfCells, drawCellGrid } from './tile-overlay.ts';
import type { Backdrop } from './with-tool.ts';

/** What is drawn over a scene that is being edited, whichever tool has the mouse. */
export function createEditBackdrop({ work, settings }: OwnAccess, select: SelectTool): Backdrop {
  const worldOfTiles = () => boxOfCells(work, { column: 0, row: 0, ...worldInCells(work.world, cellsOf(work)) });
  return {
    isLocked: () => Boolean(work.document.refusal()),
    draw(pen) {
      const { tool, overlays } = settings;
      const refusal = work.document.refusal();
      if (refusal) return drawRefusal(pen, refusal);
      if (settings.showsGrid && tool === 'tiles') drawCellGrid(pen, work);
      else if (settings.showsGrid) drawGrid(pen, settings.gridSize);
      drawBounds(pen, work);
      drawSolids(pen, work, tool === 'solid' || overlays.has('shapes'));
      if (select.preview) return select.preview.draw(pen);
      drawLevelData(pen, work);
      if (overlays.has('shapes')) drawBodies(pen, work);
      drawMarks(pen, work);
      drawSelection(pen, work);
      if (settings.isSymmetric) drawSymmetry(pen, settings.symmetry, tool === 'tiles' ? worldOfTiles() : work.world);
    },
  };
}
