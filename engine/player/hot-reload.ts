// Takes in the files that change while the dev server runs. Only that server's event loads this.
import { readGameFiles, type GameFiles } from '../assets/game-files.ts';
import { sceneNameOf, TUNING_FILE } from '../formats/source-file.ts';
import type { FileChange } from '../protocol/file-change.ts';
import type { Takeover } from '../protocol/history.ts';
import type { PlayerHost } from './player-parts.ts';
import { loadSounds } from './sound/synth.ts';
import { folderOf } from './view-sources.ts';
import { WorkerLink } from './worker-link.ts';

export async function takeChange(player: PlayerHost, { path, workers, error, byEditor }: FileChange): Promise<void> {
  const { stage, view } = player.parts;
  const { prefix, files } = folderOf(view);
  const file = path.slice(prefix.length);
  const isOwn = workers
    ? workers.some((worker) => worker.startsWith(prefix))
    : path.startsWith(prefix) && files.includes(file);
  if (!isOwn || (byEditor && file === TUNING_FILE)) return;
  try {
    if (error !== undefined) throw new Error(error);
    const { restarted, dropped } = await (workers ? swapWorker(player, {}) : takeFile(player, file));
    const loss = restarted ? `restarted: ${restarted}` : dropped && `dropped what no longer fits: ${dropped}.`;
    stage.notify(loss ? `Reloaded ${path}, and ${loss}` : `Reloaded ${path}.`, loss ? 12 : 2.5);
  } catch (failure) {
    stage.notify(`${(failure as Error).message}\n\nThe game goes on as it was.`, Infinity, 'alert');
  }
}

async function takeFile(player: PlayerHost, file: string): Promise<Takeover> {
  const { parts, loop } = player;
  const { assets = {} } = parts.view;
  const { files, bytes } = await readGameFiles(folderOf(parts.view, true), assets);
  const scene = sceneNameOf(file);
  const changed: Partial<GameFiles> =
    scene === undefined ? { manifest: files.manifest, tuning: files.tuning } : { scenes: files.scenes };
  const placed = ({ maps }: GameFiles['manifest']) =>
    JSON.stringify(Object.values(maps).map(({ objects, columns, rows }) => [objects, columns, rows]));
  const isRunning = scene === loop.tuning.scene || placed(files.manifest) !== placed(parts.files.manifest);
  const isArt = scene === undefined && file !== TUNING_FILE;
  const sounds = isArt ? await loadSounds(assets.sounds ?? {}, bytes) : [];
  const renderer = isArt ? await player.openRenderer(files.manifest, bytes) : undefined;
  try {
    const takeover = await swapWorker(player, changed, !isRunning, () => {
      Object.assign(parts.files, changed);
      parts.bytes = bytes;
      for (const [name, sound] of sounds) parts.sounds.set(name, sound);
      if (renderer) player.useRenderer(renderer);
    });
    return isRunning ? { restarted: 'it holds what the world starts with.' } : takeover;
  } catch (error) {
    renderer?.dispose();
    throw error;
  }
}

/** Starts a new worker beside the old, and gives it the world. */
async function swapWorker(
  player: PlayerHost,
  changed: Partial<GameFiles>,
  keepsWorld = true,
  adopt = () => {},
): Promise<Takeover> {
  const { client, view } = player.parts;
  const next = new WorkerLink(view.worker());
  await next.call('ping').catch((error: Error) => {
    next.end(error);
    throw error;
  });
  const { game, ...takeover } = await client.replace(next, async (old) => {
    const handover = await old.call('handOver', keepsWorld);
    try {
      return await next.call('takeOver', { ...handover, files: { ...handover.files, ...changed } });
    } catch (error) {
      if (!handover.settings.paused) void old.call('setPaused', false).catch(() => {});
      throw error;
    }
  });
  adopt();
  player.adopt(game);
  return takeover;
}
