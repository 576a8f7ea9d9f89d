// The public entry `emberfield/editor`. The panel's code and lil-gui load only when it is first opened.
import type { Player } from '../engine/player/index.ts';
import { isTyping } from '../engine/player/input/keyboard.ts';
import type { Dock } from './dock.ts';

/** Where the editor goes. */
export interface EditorOptions {
  /** A flex row that holds the game's container. The panel is added at its end. */
  row: HTMLElement;
  /** A button of the page that opens and closes the panel, as the backquote key does. */
  button?: HTMLElement;
}

/** The editor of one player. */
export interface Editor {
  /** Shows or hides the panel. With no argument, it does whichever is a change. */
  toggle(open?: boolean): Promise<void>;
  dispose(): void;
}

/** Gives a player its editor, closed. */
export function attachEditor(player: Player, { row, button }: EditorOptions): Editor {
  const lifetime = new AbortController();
  const { signal } = lifetime;
  let dock: Dock | undefined;
  let isOpen = false;

  async function toggle(open = !isOpen): Promise<void> {
    isOpen = open;
    button?.setAttribute('aria-pressed', String(open));
    const { Dock } = await import('./dock.ts');
    if (signal.aborted) return;
    if (!dock) row.append((dock = new Dock(player)).root);
    dock.root.hidden = !isOpen;
    player.focus();
  }

  function onKey(event: KeyboardEvent): void {
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
    if (event.code === 'Backquote' && isPlain && !isTyping(event)) void toggle();
    else if (isOpen) dock?.shortcut(event);
  }

  button?.addEventListener('click', () => void toggle(), { signal });
  addEventListener('keydown', onKey, { capture: true, signal }); // lil-gui stops key events from bubbling
  return {
    toggle,
    dispose() {
      lifetime.abort();
      dock?.dispose();
    },
  };
}
