import type { Assets } from '../assets/definition.ts';
import type { GameFolder } from '../assets/game-files.ts';
import { InputError } from '../config/input-error.ts';
import type { Material } from '../render/material.ts';

/** Shows what the game's `hud` function returned. It is called for each new snapshot. */
export type HudUpdate<Data> = (data: Data, state: string) => void;

/** What a view has beside its HUD. */
export interface ViewSources {
  /** Write it out as `new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' })`, so Vite finds it. */
  worker(): Worker;
  /** The URL of each scene, tuning and art file by its path in the game's folder, as `import.meta.glob` gives them. */
  files: Record<string, unknown>;
  assets?: Assets;
  /** @internal What a build adds: a hash of the assets that it read, the URL of the files as it has read them, and that of each picture, sound and font. */
  built?: { assets: string; url: string; media: [name: string, url: string][] };
  /** By layer: a TSL function that colours its sprites. */
  materials?: Record<string, Material>;
  /** False for a game whose rules never read `input.pointer`, which then stays out of the log. */
  sendsPointer?: boolean;
  /** False for a game whose players each need a screen of their own. Its gamepads then join nobody. */
  sharesScreen?: boolean;
  /** By action, the keys of a second player who shares the keyboard. The first then loses those. */
  secondKeys?: Record<string, readonly string[]>;
  /** Hears each of the game's `effects.emit` calls, once. */
  onEvent?(name: string, payload: unknown): void;
}

/**
 * A view's files as a folder. Only the dev server's URLs say where it lies; in a build its prefix is empty. A small file's
 * URL may hold the file itself, as it was when the page loaded, so `fromDisk` asks the dev server by path.
 */
export function folderOf({ files }: ViewSources, fromDisk = false): GameFolder {
  const urls = new Map(Object.entries(files).map(([path, url]) => [path.replace(/^\.\//, ''), String(url)]));
  const [path, url] = [...urls].find(([file]) => file.endsWith('.json')) ?? ['', ''];
  const served = decodeURI(url.split('?')[0]);
  const base = import.meta.env.BASE_URL;
  const prefix = served.endsWith(`/${path}`) ? served.slice(decodeURI(base).length, -path.length) : '';
  return {
    prefix,
    files: [...urls.keys()],
    read: (file) =>
      download(
        fromDisk ? base + (prefix + file).split('/').map(encodeURIComponent).join('/') : (urls.get(file) ?? ''),
        prefix + file,
      ),
  };
}

export async function download(url: string, name: string): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) throw new InputError(`${name} could not be loaded (${response?.status ?? 'no connection'}).`);
  return new Uint8Array(await response.arrayBuffer());
}
