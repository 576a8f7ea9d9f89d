import { sceneNameOf } from '../../engine/formats/source-file.ts';
import { FILE_EVENT, type FileChange } from '../../engine/protocol/file-change.ts';
import type { SceneFiles } from './scene-files.ts';

/** Takes the dev server's news of this game's scene files, which the player would otherwise reload by itself. */
export function watchSceneFiles(
  scenes: SceneFiles,
  attempt: (action: () => unknown) => void,
  signal: AbortSignal,
): void {
  function take(event: Event): void {
    const { path } = (event as CustomEvent<FileChange>).detail;
    const name = path.startsWith(scenes.folder) ? sceneNameOf(`scenes/${path.slice(scenes.folder.length)}`) : undefined;
    if (name === undefined) return;
    event.preventDefault();
    attempt(() => scenes.followDisk(name));
  }
  addEventListener(FILE_EVENT, take, { signal });
}
