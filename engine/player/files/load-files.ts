import type { LoadedFiles } from '../../assets/game-files.ts';
import type { GameOutline } from '../../assets/outline.ts';
import { InputError } from '../../config/input-error.ts';
import { hashOf } from '../../formats/hash.ts';
import type { Call } from '../run/worker-link.ts';
import { download, folderOf, type ViewSources } from '../view-sources.ts';

/** A game's files, with the outline that they were read by. */
export type LoadedGame = LoadedFiles & { outline: GameOutline };

export async function outlineOf({ assets }: ViewSources, call: Call): Promise<GameOutline> {
  return { ...(await call('outline')), ...(assets && { assets }) };
}

/** A game's scenes, tuning and art: as its build has read them, or else read now. */
export async function loadFiles(
  view: ViewSources,
  call: Call,
  onProgress: (share: number) => void,
): Promise<LoadedGame> {
  const { built } = view;
  const [outline, loaded] = await Promise.all([outlineOf(view, call), built && loadBuilt(built, onProgress)]);
  // A game may choose its art as it loads, as by the visitor's language.
  if (built?.assets === hashOf(outline.assets)) return { ...loaded!, outline };
  const { readGameFiles } = await import('../../assets/game-files.ts');
  return { ...(await readGameFiles(folderOf(view), outline, onProgress)), outline };
}

async function loadBuilt(
  { url, media }: NonNullable<ViewSources['built']>,
  onProgress: (share: number) => void,
): Promise<LoadedFiles> {
  const bytes: LoadedFiles['bytes'] = new Map();
  const [data] = await Promise.all([
    import(/* @vite-ignore */ url).catch(() =>
      Promise.reject(new InputError("The game's scenes could not be loaded.")),
    ),
    ...media.map(async ([name, own]) => onProgress(bytes.set(name, await download(own, name)).size / media.length)),
  ]);
  return { ...data.default, bytes };
}
