// The public entry `emberfield/editor`. Its panels and lil-gui load only when it is first opened.
import type { Player } from '../engine/player/index.ts';
import { isTyping } from '../engine/player/input/keyboard.ts';
import type { Workbench } from './workbench.ts';

/** Where the editor goes. */
export interface EditorOptions {
  /** An element whose one child is the game's container. The editor's panels are laid out around that. */
  row: HTMLElement;
  /** A button of the page that opens and closes the editor, as the backquote key does. */
  button?: HTMLElement;
  /** Hears what is open, so that the page can keep it in its URL. There is no `scene` while it has no file in the game. */
  onChange?(state: { mode: 'closed' | 'play' | 'edit'; scene?: string }): void;
}

/** The editor of one player. */
export interface Editor {
  /** Opens it on the running game, or with `edit` on its scene. */
  open(mode?: 'play' | 'edit'): Promise<void>;
  close(): Promise<void>;
  dispose(): void;
}

/** Gives a player its editor, closed. */
export function attachEditor(player: Player, options: EditorOptions): Editor {
  const lifetime = new AbortController();
  const { signal } = lifetime;
  let loading: Promise<Workbench> | undefined;
  let isOpen = false;

  async function setOpen(open: boolean, mode?: 'play' | 'edit'): Promise<void> {
    const isFirst = !loading;
    if (isFirst && !open) return;
    isOpen = open;
    options.button?.setAttribute('aria-pressed', String(open));
    const bench = await (loading ??= import('./workbench.ts').then(({ Workbench }) =>
      Workbench.create(player, options, signal),
    ));
    await bench.setOpen(isOpen, mode && mode === 'edit');
    if (isFirst) bench.offerDrafts();
  }

  function onKey(event: KeyboardEvent): void {
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
    if (event.code === 'Backquote' && isPlain && !isTyping(event)) void setOpen(!isOpen);
  }

  options.button?.addEventListener('click', () => void setOpen(!isOpen), { signal });
  addEventListener('keydown', onKey, { capture: true, signal }); // lil-gui stops key events from bubbling
  return {
    open: (mode) => setOpen(true, mode),
    close: () => setOpen(false),
    dispose: () => lifetime.abort(),
  };
}
