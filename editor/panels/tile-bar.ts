import type { Vocabulary } from '../../engine/formats/scene.ts';
import { element } from '../../engine/page/element.ts';
import { TILE_MOVES, movedStamp } from '../scene/tile-stamp.ts';
import { button, select, setPressed } from '../ui/buttons.ts';
import type { TileMode, ToolSettings } from '../viewport/tool-settings.ts';

const MODES: Record<TileMode, string> = {
  brush: 'Paint along the way of the pointer',
  rectangle: 'Paint a rectangle',
  fill: 'Paint all that is alike and joined',
  pick: 'Take a tile or a stamp from the scene (I, or hold Alt)',
  select: 'Select tiles, to move, copy or delete them (M)',
};

/** The choices of the tile tool, with `size` as the field for its brush. Returns them, and the function that shows what is chosen. */
export function createTileBar(
  settings: ToolSettings,
  vocabulary: () => Vocabulary,
  size: HTMLElement,
): [HTMLElement, () => void] {
  const modes = Object.entries(MODES).map(([mode, hint]) =>
    button(mode, () => settings.change({ tileMode: mode as TileMode }), hint),
  );
  const erase = button(
    'erase',
    () => settings.change({ erases: !settings.erases }),
    'Take the chosen terrain away, or else the topmost tiles',
  );
  const options = Object.fromEntries(vocabulary().layers.map((name) => [name, `on ${name}`]));
  const layer = select('Tile layer', options, '', (tileLayer) => settings.change({ tileLayer }));
  const moveButton = (move: keyof typeof TILE_MOVES, hint: string) => {
    const run = ({ paint: { stamp } = {}, tileFlips } = settings) =>
      settings.change(
        stamp ? { paint: { stamp: movedStamp(stamp, move) } } : { tileFlips: TILE_MOVES[move](tileFlips) },
      );
    return button(move, () => run(), hint);
  };
  const moves = [moveButton('flip', 'Mirror the tile or the stamp'), moveButton('turn', 'Turn it a quarter clockwise')];
  const root = element('span', { class: 'ef-group' }, ...modes, erase, layer, size, ...moves);
  function refresh(): void {
    root.hidden = settings.tool !== 'tiles';
    if (root.hidden) return;
    const { tileMode, erases, takesSymmetry: paints } = settings;
    const { terrain, stamp, layer: chosen } = settings.paintIn(vocabulary());
    for (const mode of modes) setPressed(mode, mode.textContent === tileMode);
    erase.hidden = !paints;
    layer.value = chosen;
    layer.hidden = !paints || stamp !== undefined;
    layer.disabled = erases && !terrain;
    size.hidden = tileMode !== 'brush' || (stamp !== undefined && !erases);
    for (const move of moves) move.hidden = !paints || terrain !== undefined;
    setPressed(erase, erases);
  }
  return [root, refresh];
}
