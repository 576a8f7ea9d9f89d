import { isTyping } from '../../engine/page/typing.ts';
import type { GamePort } from '../../engine/player/game-port.ts';
import { askForId } from '../panels/naming.ts';
import type { TopBar } from '../panels/top-bar.ts';
import { duplicate, paste, reorder } from '../scene/commands.ts';
import { transformSelection } from '../scene/transforms.ts';
import type { FileActions } from '../session/file-actions.ts';
import type { Session } from '../session/session.ts';
import type { SceneView } from '../viewport/scene-view.ts';
import type { ToolSettings } from '../viewport/tool-settings.ts';
import type { SceneEditor } from './scene-editor.ts';
import type { SelectionCommands } from './selection-commands.ts';
import { findShortcut, listShortcuts, type Shortcut } from './shortcuts.ts';

/** What the keys act on. */
export interface KeyTarget {
  readonly port: GamePort;
  readonly session: Session;
  readonly actions: FileActions;
  readonly commands: SelectionCommands;
  readonly view: SceneView;
  readonly topBar: TopBar;
  readonly scene: SceneEditor;
  readonly isOpen: boolean;
}

export function shortcutsOf(bench: KeyTarget): Shortcut[] {
  const { session, actions, commands, view } = bench;
  const { settings, viewport } = view;
  const work = () => session.scene;
  const solids = () => bench.scene.tools.solid;
  const tiles = () => bench.scene.tools.tiles.selector;
  const paintTiles = (choice: Partial<ToolSettings>) =>
    session.run.game.vocabulary.tiles.size > 0 && settings.change({ tool: 'tiles', ...choice });
  const remove = () => {
    if (!session.isEditing) view.live.destroy();
    else if (solids().isDrafting) solids().takeBackPoint();
    else if (tiles().selection) tiles().remove();
    else commands.remove();
  };
  // By a pixel, or by a cell with Shift or while snapping. Holding the key is one step.
  const nudge = ({ key, shiftKey }: KeyboardEvent) => {
    const step = shiftKey || settings.snapping !== 'off' ? settings.gridSize : 1;
    const way = (back: string, on: string) => (Number(key === on) - Number(key === back)) * step;
    const by = { x: way('ArrowLeft', 'ArrowRight'), y: way('ArrowUp', 'ArrowDown') };
    if (tiles().selection) tiles().nudge({ column: Math.sign(by.x), row: Math.sign(by.y) });
    else transformSelection(work(), 'nudge', { by }, work().selection);
  };
  const escape = () => {
    if (viewport.isDragging) viewport.cancelDrag();
    else if (solids().isDrafting) solids().cancel();
    else if (tiles().selection) settings.change({ tileSelection: undefined });
    else if (settings.tool !== 'select') settings.change({ tool: 'select' });
    else work().select([]);
  };
  const shortcuts: Shortcut[] = [
    {
      keys: 'Ctrl+Enter',
      does: 'Play, or stop and edit',
      when: 'also typing',
      run: () => session.setEditing(!session.isEditing),
    },
    { keys: 'Ctrl+S', does: 'Save', when: 'also typing', run: () => actions.save() },
    { keys: 'Ctrl+Shift+S', does: 'Save as', when: 'also typing', run: () => actions.save(true) },
    { keys: 'Ctrl+O', does: 'Open a file', when: 'also typing', run: () => bench.topBar.picker.click() },
    { keys: 'Ctrl+Z', does: 'Undo', when: 'also typing', run: () => session.undo() },
    { keys: 'Ctrl+Shift+Z or Ctrl+Y', does: 'Redo', when: 'also typing', run: () => session.redo() },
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
      run: remove,
    },
    { keys: 'F2', does: 'Rename', run: () => askForId(work()) },
    { keys: 'Arrows', does: 'Nudge; with Shift, by a cell', run: nudge },
    { keys: ']', does: 'Bring to front', run: () => reorder(work(), 'front') },
    { keys: '[', does: 'Send to back', run: () => reorder(work(), 'back') },
    { keys: 'V', does: 'Select tool', run: () => settings.change({ tool: 'select' }) },
    { keys: 'A', does: 'Place tool', run: () => settings.change({ tool: 'place' }) },
    { keys: 'B', does: 'Scatter brush', run: () => settings.change({ tool: 'brush' }) },
    { keys: 'N', does: 'New spawner', run: () => settings.change({ tool: 'spawner' }) },
    { keys: 'T', does: 'Paint tiles', run: () => paintTiles({ tileMode: 'brush' }) },
    { keys: 'I', does: 'Pick tiles; also with Alt held', run: () => paintTiles({ tileMode: 'pick' }) },
    { keys: 'M', does: 'Select and move tiles', run: () => paintTiles({ tileMode: 'select' }) },
    { keys: 'C', does: 'Draw solids', run: () => settings.change({ tool: 'solid' }) },
    { keys: 'F', does: 'Frame the selection or the world', run: () => view.frame() },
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
    { keys: 'Ctrl+click a point', does: 'Remove it from its path or solid' },
    { keys: 'Right click', does: 'All that can be done with the selection' },
    { keys: 'Wheel', does: 'Zoom at the pointer' },
    { keys: 'Right, middle or Space+drag', does: 'Pan' },
    { keys: '`', does: 'Close the editor' },
    { keys: '?', does: 'This list', when: 'always', run: () => listShortcuts(shortcuts) },
  ];
  return shortcuts;
}

/** Listens in the capture phase, because lil-gui stops key events from bubbling. */
export function watchKeys(bench: KeyTarget, signal: AbortSignal): void {
  const { session, commands } = bench;
  const { viewport } = bench.view;
  const { screen } = bench.port;
  const { attempt } = session.notices;
  const shortcuts = shortcutsOf(bench);
  const options = { capture: true, signal };

  addEventListener(
    'keydown',
    (event) => {
      if (!bench.isOpen) return;
      if (event.code === 'Space' && session.isEditing && event.target === screen.keyTarget) {
        viewport.isPanKeyDown = true;
        event.preventDefault();
      }
      const shortcut = findShortcut(shortcuts, event, session.isEditing, isTyping(event));
      if (!shortcut || (viewport.isDragging && event.key !== 'Escape')) return;
      event.preventDefault();
      if (isTyping(event)) screen.focus(); // which commits the field
      void attempt(() => shortcut.run?.(event));
    },
    options,
  );
  addEventListener(
    'keyup',
    ({ code }) => {
      if (code === 'Space') viewport.isPanKeyDown = false;
      if (code.startsWith('Arrow')) session.history.finish();
    },
    options,
  );

  for (const type of ['copy', 'cut', 'paste'] as const) {
    const handle = (event: ClipboardEvent) => {
      const { scene: work } = session;
      const { selector: tiles } = bench.scene.tools.tiles;
      if (!bench.isOpen || !session.isEditing || document.activeElement instanceof HTMLInputElement) return;
      if (type === 'paste' && bench.view.settings.tool === 'tiles') return void attempt(() => tiles.paste());
      if (tiles.selection) return void attempt(() => (tiles.copy(), type === 'cut' && tiles.remove()));
      if (type !== 'paste' && work.selection.size === 0) return;
      event.preventDefault();
      if (type === 'paste')
        return void attempt(() => paste(work, event.clipboardData?.getData('text/plain') ?? '', viewport.pointer));
      const text = commands[type]();
      if (text !== undefined) event.clipboardData?.setData('text/plain', text);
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
        !document.querySelector('dialog[open], .ef-context')
      )
        returnFocus();
    };
    root.addEventListener(type, handle, { signal });
  }
}
