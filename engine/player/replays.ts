import type { TimedSnapshot } from '../protocol/snapshot.ts';
import type { Player } from './player.ts';
import { readUpload, watchDrops } from './uploads.ts';

async function formatOf(upload: File): Promise<string | undefined> {
  return /"format"\s*:\s*"emberfield-(replay|save)"/.exec(await upload.slice(0, 65_536).text())?.[1];
}

export async function isRecording(upload: File): Promise<boolean> {
  return (await formatOf(upload)) !== undefined;
}

/** Plays a replay, or resumes a saved game, from a picker or a drop. */
export async function openRecording(player: Player, upload: File): Promise<void> {
  const { path, text } = await readUpload(upload);
  await ((await formatOf(upload)) === 'save' ? player.load(text, path) : player.openReplay(text, path));
  await player.resume();
}

/** Takes files that are dropped on the game, and says when a replay comes out otherwise than it was recorded. */
export function watchReplays(player: Player, signal: AbortSignal): void {
  const { stage } = player.parts;
  const target = player.parts.options.keys === 'page' ? document.documentElement : stage.root;
  const warn = (error: Error) => stage.notify(error.message, 12, 'alert');
  watchDrops(target, (upload) => void openRecording(player, upload).catch(warn), { signal });

  let last: TimedSnapshot['history'] | undefined;
  player.onFrame(({ snapshot: { history } }) => {
    const { differsAt, run } = history;
    if (differsAt !== undefined && (differsAt !== last?.differsAt || run !== last.run))
      stage.notify(
        `Tick ${differsAt} is the first checked tick that differs from the recording. The game has changed since.`,
        Infinity,
      );
    last = history;
  });
}
