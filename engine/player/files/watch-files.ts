import { FILE_EVENT, type FileChange } from '../../protocol/file-change.ts';
import type { Reloadable } from './hot-reload.ts';

/** Follows the dev server's news of changed files. An editor that deals with one cancels the event, so this looks afterwards. */
export function watchFiles(target: Reloadable, signal: AbortSignal): void {
  let turn = Promise.resolve();
  function take(event: Event): void {
    turn = turn.then(async () => {
      const { takeChange } = await import('./hot-reload.ts');
      await takeChange(target, (event as CustomEvent<FileChange>).detail, event.defaultPrevented);
    });
  }
  addEventListener(FILE_EVENT, take, { signal });
}

/** After a start that failed, loads the page again once the dev server tells of a change in the game's folder. */
export function reloadWhenMended(prefix: string, isStillWanted: () => boolean): void {
  addEventListener(FILE_EVENT, (event) => {
    const { path, workers = [path] } = (event as CustomEvent<FileChange>).detail;
    if (isStillWanted() && workers.some((file) => file.startsWith(prefix))) location.reload();
  });
}
