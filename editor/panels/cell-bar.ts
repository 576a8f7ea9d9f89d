import { element } from '../../engine/page/element.ts';
import type { EditedScene } from '../scene/edited-scene.ts';
import { button, select } from '../ui/buttons.ts';
import type { ToolSettings } from '../viewport/tool-settings.ts';

/** The choices of the cells tool, with `fields` for its value and its brush. Returns them, and the function that shows what is chosen. */
export function createCellBar(
  settings: ToolSettings,
  work: () => EditedScene,
  fields: HTMLElement[],
): [HTMLElement, () => void] {
  const chosen = () => settings.gridIn(work().game.vocabulary);
  const grid = select('Grid to paint', {}, '', (cellGrid) => settings.change({ cellGrid }));
  const clear = button(
    'clear',
    () => work().document.setSetting(['grids', chosen()], undefined),
    "Take this grid's strokes out of the scene",
  );
  clear.dataset.mode = 'edit';
  const root = element('span', { class: 'ef-group' }, grid, ...fields, clear);
  function refresh(): void {
    root.hidden = settings.tool !== 'cells';
    if (root.hidden) return;
    const names = [...work().game.vocabulary.grids.keys()];
    if (String(names) !== String(Array.from(grid.options, ({ value }) => value)))
      grid.replaceChildren(...names.map((name) => new Option(name, name)));
    grid.value = chosen();
    clear.disabled = !work().document.scene.grids?.[chosen()];
  }
  return [root, refresh];
}
