import { parseNumber } from '../../engine/config/typed-text.ts';
import { element, setText } from '../../engine/page/element.ts';
import { OVERLAYS, type Overlay } from '../../engine/formats/overlays.ts';
import { align, distribute, type Edge } from '../scene/commands.ts';
import type { ToolDefinition } from '../extensions.ts';
import type { EditedScene } from '../scene/edited-scene.ts';
import type { Symmetry } from '../scene/symmetry.ts';
import { button, iconButton, showIcon, select, setPressed } from '../ui/buttons.ts';
import { TextField } from '../ui/text-field.ts';
import { hintOf } from '../viewport/hints.ts';
import { OWN_BUTTONS, type ToolButton } from '../viewport/own-tools.ts';
import type { ToolSettings } from '../viewport/tool-settings.ts';
import { createCellBar } from './cell-bar.ts';
import { createSolidBar } from './solid-bar.ts';
import { createTileBar } from './tile-bar.ts';

const OVERLAY_HINTS: Partial<Record<Overlay, string>> = {
  shapes: 'Show collision shapes. A selected one can be reshaped.',
  ways: "Show the picked entity's route, the regions that are joined on foot, and who is held up",
};

export interface BarHost {
  settings: ToolSettings;
  tools: readonly ToolDefinition[];
  work(): EditedScene;
  frame(): void;
  settle(): Promise<unknown>;
  bake(): Promise<unknown>;
  showGameCamera(): void;
  returnFocus(): void;
  warn(message: string): void;
}

const ARRANGEMENTS = {
  '': 'Arrange…',
  ...Object.fromEntries(['left', 'centre', 'right', 'top', 'middle', 'bottom'].map((edge) => [edge, `Align ${edge}`])),
  x: 'Distribute across',
  y: 'Distribute down',
};

const SYMMETRY_NAMES: Record<Symmetry, string> = {
  none: 'No symmetry',
  across: 'Mirror across',
  down: 'Mirror down',
  quarters: 'Mirror both ways',
  turn: 'Half a turn',
};

const NUMBERS = {
  gridSize: 'Grid size',
  brushRadius: 'Brush radius',
  brushCount: 'Entities in a dab',
  tileBrush: 'Cells across the brush',
  cellValue: 'Value to paint',
  cellRadius: 'Radius to paint',
};

/** It can't be pressed again until its work has ended. */
function slowButton(label: string, work: () => Promise<unknown>, hint: string): HTMLButtonElement {
  const made = button(label, () => ((made.disabled = true), void work().finally(() => (made.disabled = false))), hint);
  return made;
}

/** Above the viewport: the tools, the grid and the overlays, and below them the chosen tool's options. */
export class ViewportBar {
  readonly root: HTMLElement;
  private readonly refreshers: (() => void)[] = [];

  constructor(private readonly host: BarHost) {
    const { settings } = host;
    const only = <Part extends HTMLElement>(mode: string, part: Part) => {
      if (mode) part.dataset.mode = mode;
      return part;
    };
    const projectTools = host.tools.map((each): ToolButton => ({ ...each, tool: `project ${each.name}` }));
    const tools = [...OWN_BUTTONS, ...projectTools].map(({ tool, name, hint = name, icon, mode = '' }) => {
      const made = button(name, () => settings.change({ tool }), hint);
      if (icon) showIcon(Object.assign(made, { ariaLabel: name }), icon);
      return only(
        mode,
        this.toggle(made, () => settings.tool === tool),
      );
    });
    const brush = element(
      'span',
      { class: 'ef-group' },
      this.number('radius', 'brushRadius', 1, 1e5),
      this.number('a dab', 'brushCount', 1, 1e4),
    );
    const arrange = select('Arrange the selection', ARRANGEMENTS, '', (choice) => {
      arrange.value = '';
      if (choice === 'x' || choice === 'y') distribute(host.work(), choice);
      else align(host.work(), choice as Edge);
    });
    const settle = slowButton('Settle', host.settle, 'Let all that has weight come to rest');
    const bake = slowButton(
      'Bake',
      host.bake,
      "Write what the game's start generates into the scene, to change it by hand",
    );
    const snapping = select(
      'Snapping',
      { off: 'No snap', lines: 'Snap to lines', cells: 'Snap to cells' },
      settings.snapping,
      (choice) => settings.change({ snapping: choice as ToolSettings['snapping'] }),
    );
    const grid = this.toggle(
      iconButton('grid', 'Grid', () => settings.change({ showsGrid: !settings.showsGrid }), 'Show the grid (G)'),
      () => settings.showsGrid,
    );
    const overlays = [...new Set([...OVERLAYS, ...host.work().game.overlays])].map((overlay) => {
      const flip = () =>
        settings.change({
          overlays: settings.overlays.delete(overlay) ? settings.overlays : settings.overlays.add(overlay),
        });
      const made = button(
        overlay === 'grid' ? 'grid load' : overlay,
        flip,
        OVERLAY_HINTS[overlay] ?? `Show ${overlay}`,
      );
      return only(
        overlay === 'shapes' ? '' : 'play',
        this.toggle(made, () => settings.overlays.has(overlay)),
      );
    });
    const { vocabulary } = host.work().game;
    const [tileBar, refreshTileBar] = createTileBar(
      settings,
      () => host.work().game.vocabulary,
      this.number('wide', 'tileBrush', 1, 64),
    );
    const [solidBar, refreshSolidBar] = createSolidBar(settings, host.work);
    const [cellBar, refreshCellBar] = createCellBar(settings, host.work, [
      this.number('value', 'cellValue', -1e300, 1e300),
      this.number('radius', 'cellRadius', 0, 1e5),
    ]);
    const symmetry = select('Symmetry', SYMMETRY_NAMES, settings.symmetry, (choice) =>
      settings.change({ symmetry: choice as Symmetry }),
    );
    const hint = element('span', { class: 'ef-hint' });
    const gridding = element('span', { class: 'ef-group' }, grid, this.number('', 'gridSize', 0.1, 1e4), snapping);
    const options = element(
      'div',
      { class: 'ef-strip' },
      arrange,
      settle,
      bake,
      brush,
      tileBar,
      cellBar,
      solidBar,
      symmetry,
      hint,
    );
    this.refreshers.push(refreshTileBar, refreshSolidBar, refreshCellBar, () => {
      tools[OWN_BUTTONS.findIndex(({ tool }) => tool === 'cells')].hidden =
        host.work().game.vocabulary.grids.size === 0;
      options.dataset.mode = settings.tool === 'cells' ? '' : 'edit';
      bake.hidden = !host.work().mirror.generated || !['select', 'tiles'].includes(settings.tool);
      tools[OWN_BUTTONS.findIndex(({ tool }) => tool === 'tiles')].hidden = vocabulary.tiles.size === 0;
      gridding.hidden = settings.tool === 'tiles';
      brush.hidden = settings.tool !== 'brush';
      symmetry.hidden = !settings.takesSymmetry;
      setText(
        hint,
        (hint.title =
          projectTools.find(({ tool }) => tool === settings.tool)?.hint ?? hintOf(host.work(), settings) ?? ''),
      );
      arrange.hidden = settings.tool !== 'select';
      settle.hidden = arrange.hidden || host.work().game.pulled.length === 0;
      arrange.disabled = host.work().selection.size < 2;
      snapping.value = settings.snapping;
    });
    const general = [
      element('span', { class: 'ef-group' }, ...tools),
      only('edit', gridding),
      element('span', { class: 'ef-group ef-end' }, ...overlays),
      only('edit', iconButton('frame', 'Frame', host.frame, 'Frame the selection, or the whole world (F)')),
      only('play', iconButton('frame', 'Game camera', host.showGameCamera, "Go back to the game's own camera")),
    ];
    this.root = element(
      'div',
      { class: 'ef-editor ef-viewport-bar', role: 'toolbar', 'aria-label': 'Viewport' },
      element('div', { class: 'ef-strip' }, ...general),
      options,
    );
  }

  refresh(): void {
    for (const refresh of this.refreshers) refresh();
  }

  private toggle(made: HTMLButtonElement, isOn: () => boolean): HTMLButtonElement {
    this.refreshers.push(() => setPressed(made, isOn()));
    return made;
  }

  private number(label: string, key: keyof typeof NUMBERS, min: number, max: number): HTMLElement {
    const { settings, returnFocus, warn } = this.host;
    const name = NUMBERS[key];
    const field = new TextField({
      label: name,
      read: () => String(settings[key]),
      commit(text) {
        const value = parseNumber(text);
        if (value < min || value > max) throw new Error(`${name} must be from ${min} to ${max}.`);
        if (key === 'tileBrush' && !Number.isInteger(value)) throw new Error(`${name} must be a whole number.`);
        settings.change({ [key]: value });
      },
      refuse: (message) => message && warn(message),
      done: returnFocus,
    });
    this.refreshers.push(() => field.refresh());
    return element('label', { title: name }, field.input, label);
  }
}
