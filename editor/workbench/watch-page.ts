import { readUpload, watchDrops } from '../../engine/page/uploads.ts';
import { FILE_EVENT, type FileChange } from '../../engine/protocol/file-change.ts';
import type { FileActions } from '../session/file-actions.ts';
import type { Session } from '../session/session.ts';

/** Takes the dev server's news of the game's scenes and tuning, which the player would otherwise reload by itself. */
export function watchProjectFiles({ project, notices }: Session, actions: FileActions, signal: AbortSignal): void {
  function take(event: Event): void {
    const { path } = (event as CustomEvent<FileChange>).detail;
    if (!project.owns(path)) return;
    event.preventDefault();
    void notices.attempt(() => actions.followDisk(path));
  }
  addEventListener(FILE_EVENT, take, { signal });
}

/** In the capture phase, so that the editor comes before the player, which lies inside the row. */
export function watchFileDrops(
  row: HTMLElement,
  { notices }: Session,
  actions: FileActions,
  isWanted: () => boolean,
  signal: AbortSignal,
): void {
  const take = (upload: File) => void notices.attempt(async () => actions.openUpload(await readUpload(upload)));
  watchDrops(row, take, { isWanted, capture: true, signal });
}
