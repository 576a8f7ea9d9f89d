import type { Player } from '../engine/player/index.ts';
import { isTyping } from '../engine/player/input/keyboard.ts';
import type { History } from './history.ts';
import type { TopBar } from './panels/top-bar.ts';
import type { SceneEditor } from './scene-editor.ts';
import { copy, duplicate, paste } from './scene/commands.ts';
import { findShortcut, listShortcuts, type Shortcut } from './shortcuts.ts';
import type { LiveTool } from './viewport/live-tool.ts';
import type { ToolSettings } from './viewport/tool-settings.ts';
import type { Viewport } from './viewport/viewport.ts';

/** What the keys act on. */
export interface KeyTarget {
  readonly player: Player;
  readonly history: History;
  readonly settings: ToolSettings;
  readonly viewport: Viewport;
  readonly live: LiveTool;
  readonly topBar: TopBar;
  readonly scene: SceneEditor;
  readonly isOpen: boolean;
  readonly isEditing: boolean;
  attempt(action: () => unknown): void;
  toggleMode(): void;
  save(underNewName?: boolean): void;
  frame(): void;
}

export function shortcutsOf(bench: KeyTarget): Shortcut[] {
  const { settings, viewport, history } = bench;
  const work = () => bench.scene.work;
  const escape = () => {
    if (viewport.isDragging) viewport.cancelDrag();
    else if (settings.tool !== 'select') settings.change({ tool: 'select' });
    else work().select([]);
  };
  const shortcuts: Shortcut[] = [
    { keys: 'Ctrl+Enter', does: 'Play, or stop and edit', when: 'also typing', run: () => bench.toggleMode() },
    { keys: 'Ctrl+S', does: 'Save', when: 'also typing', run: () => bench.save() },
    { keys: 'Ctrl+Shift+S', does: 'Save as', when: 'also typing', run: () => bench.save(true) },
    { keys: 'Ctrl+O', does: 'Open a file', when: 'also typing', run: () => bench.topBar.picker.click() },
    { keys: 'Ctrl+Z', does: 'Undo', when: 'also typing', run: () => history.undo() },
    { keys: 'Ctrl+Shift+Z or Ctrl+Y', does: 'Redo', when: 'also typing', run: () => history.redo() },
    { keys: 'Ctrl+C, X, V', does: 'Copy, cut, paste at the pointer' },
    { keys: 'Ctrl+D', does: 'Duplicate', run: () => duplicate(work()) },
    {
      keys: 'Ctrl+A',
      does: 'Select all',
      run: () => work().select([...work().document.items.keys()].filter((itemIndex) => work().isPickable(itemIndex))),
    },
    {
      keys: 'Delete',
      does: 'Delete',
      when: 'always',
      run: () => (bench.isEditing ? work().document.remove(work().selection) : bench.live.destroy()),
    },
    { keys: 'F2', does: 'Rename', run: () => bench.scene.outline.rename() },
    { keys: 'Arrows', does: 'Nudge; with Shift, by a cell', run: (event) => bench.scene.nudge(event, settings) },
    { keys: 'V', does: 'Select tool', run: () => settings.change({ tool: 'select' }) },
    { keys: 'A', does: 'Place tool', run: () => settings.change({ tool: 'place' }) },
    { keys: 'B', does: 'Scatter brush', run: () => settings.change({ tool: 'brush' }) },
    { keys: 'N', does: 'New spawner', run: () => settings.change({ tool: 'spawner' }) },
    {
      keys: 'T',
      does: 'Paint tiles',
      run: () => bench.player.game.vocabulary.tiles.size > 0 && settings.change({ tool: 'tiles' }),
    },
    { keys: 'F', does: 'Frame the selection or the world', run: () => bench.frame() },
    { keys: 'G', does: 'Show the grid', run: () => settings.change({ showsGrid: !settings.showsGrid }) },
    {
      keys: 'S',
      does: 'Snap to the grid',
      run: () => settings.change({ snapping: settings.snapping === 'off' ? 'lines' : 'off' }),
    },
    { keys: 'Escape', does: 'Cancel a drag, leave a tool, deselect', run: escape },
    { keys: 'Click again', does: 'Select what lies beneath' },
    { keys: 'Shift+click or drag', does: 'Add to the selection' },
    { keys: 'Shift while dragging', does: 'Keep to an axis; turn by 15°' },
    { keys: 'Wheel', does: 'Zoom at the pointer' },
    { keys: 'Right, middle or Space+drag', does: 'Pan' },
    { keys: '`', does: 'Close the editor' },
    { keys: '?', does: 'This list', when: 'always', run: () => listShortcuts(shortcuts) },
  ];
  return shortcuts;
}

/** Listens in the capture phase, because lil-gui stops key events from bubbling. */
export function watchKeys(bench: KeyTarget, signal: AbortSignal): void {
  const { viewport, history, player } = bench;
  const shortcuts = shortcutsOf(bench);
  const options = { capture: true, signal };

  addEventListener(
    'keydown',
    (event) => {
      if (!bench.isOpen) return;
      if (event.code === 'Space' && bench.isEditing && event.target === player.parts.stage.box) {
        viewport.isPanKeyDown = true;
        event.preventDefault();
      }
      const shortcut = findShortcut(shortcuts, event, bench.isEditing, isTyping(event));
      if (!shortcut || (viewport.isDragging && event.key !== 'Escape')) return;
      event.preventDefault();
      if (isTyping(event)) player.focus(); // which commits the field
      bench.attempt(() => shortcut.run?.(event));
    },
    options,
  );
  addEventListener(
    'keyup',
    ({ code }) => {
      if (code === 'Space') viewport.isPanKeyDown = false;
      if (code.startsWith('Arrow')) history.finish();
    },
    options,
  );

  for (const type of ['copy', 'cut', 'paste'] as const) {
    const handle = (event: ClipboardEvent) => {
      const { work } = bench.scene;
      if (
        !bench.isOpen ||
        !bench.isEditing ||
        document.activeElement instanceof HTMLInputElement ||
        (type !== 'paste' && work.selection.size === 0)
      )
        return;
      event.preventDefault();
      if (type === 'paste')
        return bench.attempt(() => paste(work, event.clipboardData?.getData('text/plain') ?? '', viewport.pointer));
      event.clipboardData?.setData('text/plain', copy(work));
      if (type === 'cut') work.document.remove(work.selection);
    };
    document.addEventListener(type, handle, { signal });
  }
}

/** A button or switch that kept the focus would take the game's Space. One that was reached by keyboard keeps it. */
export function returnFocusAfterClicks(root: HTMLElement, returnFocus: () => void, signal: AbortSignal): void {
  let byPointer = false;
  root.addEventListener('pointerdown', () => (byPointer = true), { capture: true, signal });
  root.addEventListener('keydown', () => (byPointer = false), { capture: true, signal });
  const keepers = {
    click: 'select, option, input:not([type=checkbox]), label:has([type=text])',
    change: 'input:is([type=text], [type=search])',
  };
  for (const [type, keepsFocus] of Object.entries(keepers)) {
    const handle = (event: Event) => {
      const isInEditor = event
        .composedPath()
        .some((target) => target instanceof Element && target.matches('.ef-editor'));
      if (
        byPointer &&
        isInEditor &&
        !(event.target as Element).matches(keepsFocus) &&
        !document.querySelector('dialog[open]')
      )
        returnFocus();
    };
    root.addEventListener(type, handle, { signal });
  }
}
