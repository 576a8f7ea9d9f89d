import { FLIPS } from '../../engine/layouts/cells.ts';
import { element } from '../../engine/page/element.ts';
import { button, select, setPressed } from '../ui/buttons.ts';
import type { ToolSettings } from '../viewport/tool-settings.ts';

/** A quarter turn clockwise of a tile that may be flipped already. */
function turned(flips: number): number {
  return (~flips & FLIPS.d) | (flips & FLIPS.y ? 0 : FLIPS.x) | (flips & FLIPS.x ? FLIPS.y : 0);
}

/** The choices of the tile tool. Returns them, and the function that shows what is chosen. */
export function createTileBar(settings: ToolSettings, layers: readonly string[]): [HTMLElement, () => void] {
  const modes = (['brush', 'rectangle', 'fill'] as const).map((tileMode) =>
    button(tileMode, () => settings.change({ tileMode })),
  );
  const erase = button(
    'erase',
    () => settings.change({ erases: !settings.erases }),
    'Take the topmost tiles away, by brush, rectangle or fill',
  );
  const options = Object.fromEntries(layers.map((name) => [name, `on ${name}`]));
  const layer = select('Tile layer', options, layers[0], (tileLayer) => settings.change({ tileLayer }));
  const root = element(
    'span',
    { class: 'ef-group' },
    layer,
    ...modes,
    erase,
    button('flip', () => settings.change({ tileFlips: settings.tileFlips ^ FLIPS.x }), 'Mirror the tile'),
    button(
      'turn',
      () => settings.change({ tileFlips: turned(settings.tileFlips) }),
      'Turn the tile a quarter clockwise',
    ),
  );
  function refresh(): void {
    root.hidden = settings.tool !== 'tiles';
    for (const mode of modes) setPressed(mode, mode.textContent === settings.tileMode);
    layer.disabled = settings.erases;
    setPressed(erase, settings.erases);
  }
  return [root, refresh];
}
