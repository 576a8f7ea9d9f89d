// Takes in the files that change while the dev server runs. Only that server's event loads this.
import { readGameFiles, type GameFiles } from '../../assets/game-files.ts';
import { sceneNameOf, TUNING_FILE, type SourceFile } from '../../formats/source-file.ts';
import { readUncheckedTuning } from '../../formats/tuning.ts';
import type { FileChange } from '../../protocol/file-change.ts';
import type { Takeover } from '../../protocol/history.ts';
import type { GameRun } from '../run/game-run.ts';
import type { WorkerClient } from '../run/worker-client.ts';
import { WorkerLink } from '../run/worker-link.ts';
import type { Graphics } from '../screen/graphics.ts';
import type { Stage } from '../screen/stage.ts';
import type { Mixer } from '../sound/mixer.ts';
import { loadSounds } from '../sound/synth.ts';
import { folderOf, type ViewSources } from '../view-sources.ts';

/** What a changed file may reach. */
export interface Reloadable {
  readonly view: ViewSources;
  readonly client: WorkerClient;
  readonly run: GameRun;
  readonly stage: Stage;
  readonly graphics: Graphics;
  readonly sound: Mixer;
}

export async function takeChange(target: Reloadable, { path, workers, error, isDeleted }: FileChange): Promise<void> {
  const { stage, view } = target;
  const { prefix, files } = folderOf(view);
  const file = path.slice(prefix.length);
  const isOwn = workers
    ? workers.some((worker) => worker.startsWith(prefix))
    : path.startsWith(prefix) && files.includes(file);
  if (!isOwn || isDeleted) return;
  try {
    if (error !== undefined) throw new Error(error);
    const { restarted, dropped } = await (workers ? swapWorker(target, {}) : takeFile(target, file));
    const loss = restarted ? `restarted: ${restarted}` : dropped && `dropped what no longer fits: ${dropped}.`;
    stage.notify(loss ? `Reloaded ${path}, and ${loss}` : `Reloaded ${path}.`, loss ? 12 : 2.5);
  } catch (failure) {
    stage.notify(`${(failure as Error).message}\n\nThe game goes on as it was.`, Infinity, 'alert');
  }
}

async function takeFile(target: Reloadable, file: string): Promise<Takeover> {
  const { view, run, graphics, sound } = target;
  const { assets = {} } = view;
  const { files, bytes, layout } = await readGameFiles(folderOf(view, true), assets);
  if (file === TUNING_FILE) return swapWorker(target, { tuning: files.tuning });
  const scene = sceneNameOf(file);
  const restart = { restarted: 'it holds what the world starts with.' };
  if (scene !== undefined) {
    const isRunning = scene === run.config.scene;
    const takeover = await swapWorker(target, { scenes: files.scenes }, !isRunning);
    return isRunning ? restart : takeover;
  }

  const art = { manifest: files.manifest, bytes, layout };
  const placed = ({ maps }: GameFiles['manifest']) =>
    JSON.stringify(Object.values(maps).map(({ objects, columns, rows }) => [objects, columns, rows]));
  const keepsWorld = placed(art.manifest) === placed(run.files.manifest);
  const sounds = await loadSounds(assets.sounds ?? {}, bytes);
  const renderer = await graphics.open(art);
  try {
    const takeover = await swapWorker(target, { manifest: art.manifest }, keepsWorld, () => {
      sound.replace(sounds);
      graphics.use(renderer, art);
    });
    return keepsWorld ? takeover : restart;
  } catch (error) {
    renderer.dispose();
    throw error;
  }
}

/** The config paths that a new tuning file gives another value. The file then wins over what the run has set. */
function changedPaths(before?: SourceFile, after?: SourceFile): string[] {
  if (!after) return [];
  const [old, now] = [before ? readUncheckedTuning(before) : {}, readUncheckedTuning(after)];
  return Object.keys({ ...old, ...now }).filter((path) => old[path] !== now[path]);
}

/** Starts a new worker beside the old, and gives it the world. */
async function swapWorker(
  { client, view, run }: Reloadable,
  changed: Partial<GameFiles>,
  keepsWorld = true,
  adopt = () => {},
): Promise<Takeover> {
  const released = changedPaths(run.files.tuning, changed.tuning);
  const next = new WorkerLink(view.worker());
  await next.call('ping').catch((error: Error) => {
    next.end(error);
    throw error;
  });
  const { game, ...takeover } = await client.replace(next, async (old) => {
    const handover = await old.call('handOver', keepsWorld, released);
    const tuning = changed.tuning ? undefined : handover.tuning;
    try {
      return await next.call('takeOver', { ...handover, tuning, files: { ...handover.files, ...changed } });
    } catch (error) {
      if (!handover.settings.paused) void old.call('setPaused', false).catch(() => {});
      throw error;
    }
  });
  run.noteFiles(changed);
  adopt();
  run.adopt(game);
  return takeover;
}
