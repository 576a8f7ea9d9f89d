import type { EditedScene } from '../scene/edited-scene.ts';
import { pathsOf } from '../scene/paths.ts';
import type { ToolSettings } from './tool-settings.ts';

const POINTS = 'Drag a point to move it, or a dot to add one. Ctrl+click removes one.';
const DRAWING = 'Drag a box, or click points: the first again makes a polygon, the last again a line.';

/** What the mouse does now, where the viewport does not show that by itself. */
export function hintOf(
  work: EditedScene,
  { tool, stamp, tileMode, field, shapesTiles, shapedCell }: ToolSettings,
): string | undefined {
  if (tool === 'place' && stamp && work.kindOf(work.dataOfStamp(stamp)).spans) return 'Drag from one end to the other.';
  if (tool === 'link') return `Click the entity for "${field}". Escape cancels.`;
  if (tool === 'path') return `Click to add points to "${field}". Escape, or the last point again, ends it.`;
  if (tool === 'tiles' && tileMode === 'pick') return 'Click a tile to paint with it, or drag for a stamp of several.';
  if (tool === 'tiles' && tileMode === 'select') return 'Drag to select, and again to move. With Ctrl, it is copied.';
  if (tool === 'solid')
    return !shapesTiles
      ? DRAWING
      : shapedCell
        ? `${POINTS} Draw in the cell to add a part.`
        : 'Click a tile to shape it.';
  if (tool === 'select' && work.mirror.generated && work.selection.size === 0)
    return "The game's start generates this world.";
  const [itemIndex] = tool === 'select' && work.selection.size === 1 ? work.selection : [];
  const list = work.document.items[itemIndex]?.list;
  return list === 'solids' || (list === 'entities' && pathsOf(work, itemIndex).length > 0) ? POINTS : undefined;
}
