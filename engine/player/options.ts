import { InputError, unknownName } from '../config/input-error.ts';
import { parseWholeNumber } from '../config/typed-text.ts';
import type { RunOptions } from '../protocol/service.ts';
import { BACKENDS, type Backend } from '../render/gpu.ts';
import type { KeyScope } from './input/keyboard.ts';

/** How `mount` starts a game. With no `seed`, each visit gets another. */
export interface MountOptions extends Partial<RunOptions> {
  /** Default: WebGPU, or WebGL2 where that is missing. */
  backend?: Backend;
  /** How many threads run a large scene, where the page is isolated. Default: all the cores but one. */
  threads?: number;
  /** The address of the relay for its rooms. Default: the one that the page names. */
  relay?: string;
  /** The page that a room's link leads to, for a game in another site's frame. Default: the one that the page names, or else itself. */
  page?: string;
  /** Hold at tick 0. */
  paused?: boolean;
  /** Keep checkpoints from the start, so that `seek` is quick. The editor turns this on. */
  history?: boolean;
  /** `focus` (the default) leaves a page its keys until the game is clicked. `page` is for a game that fills it. */
  keys?: KeyScope;
  /** An editor will open. A scene or tuning that does not load then gives an empty scene and its message, and no rejection. */
  forEditor?: boolean;
}

/** Reads `scene`, `state`, `seed`, `set`, `backend`, `threads`, `paused` and `editor` from a URL's query. */
export function optionsFromUrl(search: string): MountOptions {
  const query = new URLSearchParams(search);
  const [scene, state, seed, backend, threads] = ['scene', 'state', 'seed', 'backend', 'threads'].map(
    (name) => query.get(name) ?? undefined,
  );
  if (backend !== undefined && !BACKENDS.includes(backend as Backend))
    throw new InputError(unknownName('backend', backend, BACKENDS));
  return {
    scene,
    state,
    seed: seed === undefined ? undefined : parseWholeNumber('seed', seed),
    set: query.getAll('set'),
    backend: backend as Backend | undefined,
    threads: threads === undefined ? undefined : parseWholeNumber('threads', threads),
    forEditor: query.has('editor'),
    paused:
      query.get('editor') === 'edit' || (query.has('paused') && !['0', 'false'].includes(query.get('paused') ?? '')),
  };
}
