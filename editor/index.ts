// The public entry `emberfield/editor`. Its panels and lil-gui load only when it is first opened.
import type { Player } from '../engine/player/index.ts';
import { isTyping } from '../engine/page/typing.ts';
import type { EditorExtensions } from './extensions.ts';
import type { Workbench, WorkbenchOptions } from './workbench/workbench.ts';

export type {
  Drag,
  EditorAccess,
  EditorExtensions,
  EntityData,
  Panel,
  PanelDefinition,
  Tool,
  ToolDefinition,
  TurnedBox,
} from './extensions.ts';
export type { Pen } from './viewport/pen.ts';

/** Where the editor goes, and what the project adds to it. */
export interface EditorOptions extends EditorExtensions {
  /** An element whose one child is the game's container. The editor's panels are laid out around that. */
  row: HTMLElement;
  /** A button of the page that opens and closes the editor, as the backquote key does. */
  button?: HTMLElement;
  /** @internal In place of the page's own disk and drafts. */
  surroundings?: WorkbenchOptions['surroundings'];
}

/** The editor of one player. */
export interface Editor {
  /** Opens it on the running game, or with `edit` on its scene. */
  open(mode?: 'play' | 'edit'): Promise<void>;
  close(): Promise<void>;
  /** Opens it if the page's URL has `editor` or `editor=edit`, and from then on keeps the mode and the scene there. */
  followUrl(): Promise<void>;
  /** Takes it off the page. Disposing of the player does so too. */
  dispose(): void;
}

/** Gives a player its editor, closed. */
export function attachEditor(player: Player, options: EditorOptions): Editor {
  const lifetime = new AbortController();
  const { signal } = lifetime;
  let loading: Promise<Workbench> | undefined;
  let isOpen = false;
  let followsUrl = false;
  const onChange: WorkbenchOptions['onChange'] = (state) => followsUrl && keepInUrl(state);
  player.port.lifetime.addEventListener('abort', () => lifetime.abort(), { signal });

  async function setOpen(open: boolean, mode?: 'play' | 'edit'): Promise<void> {
    const isFirst = !loading;
    if (isFirst && !open) return;
    isOpen = open;
    options.button?.setAttribute('aria-pressed', String(open));
    const bench = await (loading ??= import('./workbench/workbench.ts').then(({ Workbench }) =>
      Workbench.create(player.port, { ...options, onChange }, signal),
    ));
    await bench.setOpen(isOpen, mode && mode === 'edit');
    options.button?.setAttribute('aria-pressed', String((isOpen = bench.isOpen)));
    if (isFirst) void bench.session.notices.attempt(() => bench.actions.offerDrafts());
  }

  function onKey(event: KeyboardEvent): void {
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
    if (event.code === 'Backquote' && isPlain && !event.defaultPrevented && !isTyping(event)) void setOpen(!isOpen);
  }

  options.button?.addEventListener('click', () => void setOpen(!isOpen), { signal });
  addEventListener('keydown', onKey, { capture: true, signal }); // lil-gui stops key events from bubbling
  return {
    open: (mode) => setOpen(true, mode),
    close: () => setOpen(false),
    async followUrl() {
      const mode = new URLSearchParams(location.search).get('editor');
      followsUrl = true;
      if (mode !== null) await setOpen(true, mode === 'edit' ? 'edit' : 'play');
    },
    dispose: () => lifetime.abort(),
  };
}

/** Keeps the address up to date, so that a reload comes back to the same scene, in the same mode. */
function keepInUrl({ mode, scene }: { mode: string; scene?: string }): void {
  const query = new URLSearchParams(location.search);
  const before = String(query);
  if (scene !== undefined) query.set('scene', scene);
  if (mode === 'closed') query.delete('editor');
  else query.set('editor', mode === 'edit' ? 'edit' : '');
  if (String(query) !== before) history.replaceState(null, '', `?${query}${location.hash}`);
}
