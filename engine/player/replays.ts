import { describeDifference } from '../formats/digests.ts';
import type { TimedSnapshot } from '../protocol/snapshot.ts';
import type { PlayerHost } from './player-parts.ts';
import { formatOf, readUpload, watchDrops } from './uploads.ts';

export async function isRecording(upload: File): Promise<boolean> {
  return (await formatOf(upload)) !== undefined;
}

/** Plays a replay, or resumes a saved game, from a picker or a drop. */
export async function openRecording(player: PlayerHost, upload: File): Promise<void> {
  const { path, text } = await readUpload(upload);
  await ((await formatOf(upload)) === 'save' ? player.load(text, path) : player.openReplay(text, path));
  await player.resume();
}

/** Takes files that are dropped on the game, and says when a replay comes out otherwise than it was recorded. */
export function watchReplays(player: PlayerHost, signal: AbortSignal): void {
  const { stage } = player.parts;
  const target = player.parts.options.keys === 'page' ? document.documentElement : stage.root;
  const warn = (error: Error) => stage.notify(error.message, 12, 'alert');
  watchDrops(target, (upload) => void openRecording(player, upload).catch(warn), { signal });

  let last: TimedSnapshot['history'] | undefined;
  player.onFrame(({ snapshot: { history } }) => {
    const { difference, run } = history;
    if (difference && (difference.tick !== last?.difference?.tick || run !== last.run))
      stage.notify(`The run differs from the recording, first in ${describeDifference(difference)}.`, Infinity);
    last = history;
  });
}
