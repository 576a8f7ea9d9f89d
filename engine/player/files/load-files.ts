import { parse } from 'devalue';
import type { LoadedFiles } from '../../assets/game-files.ts';
import { hashOf } from '../../formats/hash.ts';
import { download, folderOf, type ViewSources } from '../view-sources.ts';

/** A view's scenes, tuning and art: as its build has read them, or else read now. */
export async function loadFiles(view: ViewSources, onProgress: (share: number) => void): Promise<LoadedFiles> {
  const { built, assets = {} } = view;
  // A view may choose its art as it loads, as by the visitor's language.
  if (built?.assets !== hashOf(assets))
    return (await import('../../assets/game-files.ts')).readGameFiles(folderOf(view), assets, onProgress);
  const { url, media } = built;
  const bytes: LoadedFiles['bytes'] = new Map();
  const [text] = await Promise.all([
    download(url, "The game's scenes"),
    ...media.map(async ([name, own]) => onProgress(bytes.set(name, await download(own, name)).size / media.length)),
  ]);
  return { ...parse(new TextDecoder().decode(text)), bytes };
}
