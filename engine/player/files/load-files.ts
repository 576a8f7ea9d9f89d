import { parse } from 'devalue';
import type { GameFiles, readGameFiles } from '../../assets/game-files.ts';
import { download, folderOf, type ViewSources } from '../view-sources.ts';

/** A view's scenes, tuning and art: as its build has read them, or else read now. */
export async function loadFiles(
  view: ViewSources,
  onProgress: (share: number) => void,
): ReturnType<typeof readGameFiles> {
  const [folder, { built, assets = {} }] = [folderOf(view), view];
  if (!built) return (await import('../../assets/game-files.ts')).readGameFiles(folder, assets, onProgress);
  const media = Object.entries(built.media);
  const bytes = new Map<string, Uint8Array<ArrayBuffer>>();
  const [text] = await Promise.all([
    download(built.url, "The game's scenes"),
    ...media.map(async ([name, file]) => onProgress(bytes.set(name, await folder.read(file)).size / media.length)),
  ]);
  return { files: parse(new TextDecoder().decode(text)) as GameFiles, bytes };
}
