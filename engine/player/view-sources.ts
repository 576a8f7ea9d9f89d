import type { Assets } from '../assets/definition.ts';
import type { GameFolder } from '../assets/game-files.ts';
import { InputError } from '../config/input-error.ts';
import type { Material, Pass } from '../render/material.ts';

/** Shows what the game's `hud` function returned. It is called for each new snapshot. */
export type HudUpdate<Data> = (data: Data, state: string) => void;

/** Where a game's worker and files come from. Importing the game with `?view` gives these, and a view may give its own. */
export interface GameSources {
  /** Starts a worker that calls `serve`. Write it out as `new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' })`, so Vite finds it. */
  worker(): Worker;
  /** The URL of each scene, tuning and art file by its path in the game's folder, as `import.meta.glob` gives them. */
  files: Record<string, unknown>;
}

/** What a view has beside its HUD. */
export interface ViewOptions extends Partial<GameSources> {
  /** The title of the engine's own page. Default: the game's name. */
  title?: string;
  /** Art and sounds in place of the game's own, as for the visitor's language. It then needs `files` too. */
  assets?: Assets;
  /** @internal The game's folder, from the root of the dev server, which then tells of each file that comes or goes there. */
  folder?: string;
  /** @internal What a build adds: a hash of the assets that it read, the URL of the files as it has read them, and that of each picture, sound and font. */
  built?: { assets: string; url: string; media: [name: string, url: string][] };
  /** By layer: a TSL function that colours its sprites. */
  materials?: Record<string, Material>;
  /** Passes over the whole picture, in their order, after `post`. */
  passes?: readonly Pass[];
  /** False for a game whose rules never read `input.pointer`, which then stays out of the log. */
  sendsPointer?: boolean;
  /** False for a game whose players each need a screen of their own. Its gamepads then join nobody. */
  sharesScreen?: boolean;
  /** By action, the keys of a second player who shares the keyboard. The first then loses those. */
  secondKeys?: Record<string, readonly string[]>;
  /** Hears each of the game's `effects.emit` calls, once. */
  onEvent?(name: string, payload: unknown): void;
}

/** A view's options, with its worker and files. */
export type ViewSources = ViewOptions & GameSources;

/**
 * A view's files as a folder. Only the dev server's URLs say where it lies; in a build its prefix is empty. A small file's
 * URL may hold the file itself, as it was when the page loaded, so `fromDisk` asks the dev server by path, as does an empty URL.
 */
export function folderOf({ files = {}, folder }: ViewOptions, fromDisk = false): GameFolder {
  const urls = new Map(Object.entries(files).map(([path, url]) => [path.replace(/^\.\//, ''), String(url)]));
  const [path, url] = [...urls].find(([file]) => file.endsWith('.json')) ?? ['', ''];
  const served = decodeURI(url.split('?')[0]);
  const base = import.meta.env.BASE_URL;
  const prefix = folder ?? (served.endsWith(`/${path}`) ? served.slice(decodeURI(base).length, -path.length) : '');
  return {
    prefix,
    files: [...urls.keys()],
    read: (file) =>
      download(
        (!fromDisk && urls.get(file)) || base + (prefix + file).split('/').map(encodeURIComponent).join('/'),
        prefix + file,
      ),
  };
}

export async function download(url: string, name: string): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) throw new InputError(`${name} could not be loaded (${response?.status ?? 'no connection'}).`);
  return new Uint8Array(await response.arrayBuffer());
}
