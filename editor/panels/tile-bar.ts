import type { Vocabulary } from '../../engine/formats/scene.ts';
import { FLIPS } from '../../engine/layouts/cells.ts';
import { element } from '../../engine/page/element.ts';
import type { Symmetry } from '../scene/tile-areas.ts';
import { button, select, setPressed } from '../ui/buttons.ts';
import type { ToolSettings } from '../viewport/tool-settings.ts';

/** A quarter turn clockwise of a tile that may be flipped already. */
function turned(flips: number): number {
  return (~flips & FLIPS.d) | (flips & FLIPS.y ? 0 : FLIPS.x) | (flips & FLIPS.x ? FLIPS.y : 0);
}

const SYMMETRY_NAMES: Record<Symmetry, string> = {
  none: 'No symmetry',
  across: 'Mirror across',
  down: 'Mirror down',
  quarters: 'Mirror both ways',
  turn: 'Half a turn',
};

/** The choices of the tile tool, with `size` as the field for its brush. Returns them, and the function that shows what is chosen. */
export function createTileBar(
  settings: ToolSettings,
  vocabulary: () => Vocabulary,
  size: HTMLElement,
): [HTMLElement, () => void] {
  const modes = (['brush', 'rectangle', 'fill'] as const).map((tileMode) =>
    button(tileMode, () => settings.change({ tileMode })),
  );
  const erase = button(
    'erase',
    () => settings.change({ erases: !settings.erases }),
    'Take the chosen terrain away, or else the topmost tiles',
  );
  const options = Object.fromEntries(vocabulary().layers.map((name) => [name, `on ${name}`]));
  const layer = select('Tile layer', options, '', (tileLayer) => settings.change({ tileLayer }));
  const flips = [
    button('flip', () => settings.change({ tileFlips: settings.tileFlips ^ FLIPS.x }), 'Mirror the tile'),
    button(
      'turn',
      () => settings.change({ tileFlips: turned(settings.tileFlips) }),
      'Turn the tile a quarter clockwise',
    ),
  ];
  const symmetry = select('Symmetry', SYMMETRY_NAMES, settings.symmetry, (choice) =>
    settings.change({ symmetry: choice as Symmetry }),
  );
  const root = element('span', { class: 'ef-group' }, layer, symmetry, ...modes, erase, size, ...flips);
  function refresh(): void {
    root.hidden = settings.tool !== 'tiles';
    if (root.hidden) return;
    const chosen = settings.paintIn(vocabulary());
    for (const mode of modes) setPressed(mode, mode.textContent === settings.tileMode);
    layer.value = chosen.layer;
    layer.disabled = settings.erases && !chosen.terrain;
    size.hidden = settings.tileMode !== 'brush';
    for (const flip of flips) flip.hidden = chosen.terrain !== undefined;
    setPressed(erase, settings.erases);
  }
  return [root, refresh];
}
