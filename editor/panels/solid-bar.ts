import { element } from '../../engine/page/element.ts';
import type { EditedScene } from '../scene/edited-scene.ts';
import { mapOf, ShapedTile } from '../scene/tile-shapes.ts';
import { button, setPressed } from '../ui/buttons.ts';
import type { ToolSettings } from '../viewport/tool-settings.ts';

/** The choices of the solids tool. Returns them, and the function that shows what is chosen. */
export function createSolidBar(settings: ToolSettings, work: () => EditedScene): [HTMLElement, () => void] {
  const shaped = () => settings.shapedCell && ShapedTile.at(work(), settings.shapedCell);
  const onScene = button('scene', () => settings.change({ shapesTiles: false }), "Draw the scene's own solids");
  const onTile = button(
    'tile',
    () => settings.change({ shapesTiles: true }),
    "Shape a tile's solid part, for every cell of this scene that has the tile",
  );
  const oneWay = button(
    'one-way',
    () => settings.change({ drawsOneWay: !settings.drawsOneWay }),
    'What you draw next stops only what comes down on it',
  );
  const clear = button('clear', () => shaped()?.write([]), 'Make nothing of the tile solid');
  const revert = button('revert', () => shaped()?.write(), 'Give the tile the shape that the game or its tileset says');
  const root = element('span', { class: 'ef-group' }, onScene, onTile, oneWay, clear, revert);
  function refresh(): void {
    root.hidden = settings.tool !== 'solid';
    if (root.hidden) return;
    setPressed(onScene, !settings.shapesTiles);
    setPressed(onTile, settings.shapesTiles);
    setPressed(oneWay, settings.drawsOneWay);
    onTile.disabled = !mapOf(work());
    clear.hidden = revert.hidden = !settings.shapesTiles;
    clear.disabled = !shaped()?.outlines.length;
    revert.disabled = !shaped()?.isReplaced;
  }
  return [root, refresh];
}
