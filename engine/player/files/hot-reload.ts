// Takes in the files that change while the dev server runs. Only that server's event, or the playground, loads this.
import { readGameFiles, type GameFiles, type GameFolder } from '../../assets/game-files.ts';
import type { GameOutline } from '../../assets/outline.ts';
import { hashOf } from '../../formats/hash.ts';
import { DEFAULT_SCENE, sceneNameOf, TUNING_FILE, type SourceFile } from '../../formats/source-file.ts';
import { readUncheckedTuning } from '../../formats/tuning.ts';
import type { FileChange } from '../../protocol/file-change.ts';
import type { Takeover } from '../../protocol/history.ts';
import type { Recovery } from '../recovery/recovery.ts';
import type { GameRun } from '../run/game-run.ts';
import type { WorkerClient } from '../run/worker-client.ts';
import { WorkerLink } from '../run/worker-link.ts';
import type { Graphics } from '../screen/graphics.ts';
import type { Stage } from '../screen/stage.ts';
import type { Mixer } from '../sound/mixer.ts';
import { loadSounds } from '../sound/synth.ts';
import { folderOf, type ViewSources } from '../view-sources.ts';
import { outlineOf } from './load-files.ts';

/** What a changed file may reach. */
export interface Reloadable {
  readonly view: ViewSources;
  readonly client: WorkerClient;
  readonly run: GameRun;
  readonly stage: Stage;
  readonly graphics: Graphics;
  readonly sound: Mixer;
  readonly recovery: Recovery;
}

/** The players whose last reload failed, perhaps for a file that is yet to come. */
const failed = new WeakSet<Reloadable>();

/** `isTaken` says that an editor has dealt with it. */
export async function takeChange(target: Reloadable, change: FileChange, isTaken: boolean): Promise<void> {
  const { path, workers, error, isDeleted } = change;
  const { stage, view, graphics } = target;
  const { prefix } = folderOf(view);
  const file = path.slice(prefix.length);
  if (!workers && view.folder !== undefined && path.startsWith(prefix)) {
    if (isDeleted) delete view.files[file];
    else view.files[file] = '';
  }
  const isUsed = file === TUNING_FILE || sceneNameOf(file) !== undefined || graphics.art.bytes.has(file);
  const isOwn = workers
    ? workers.some((worker) => worker.startsWith(prefix))
    : path.startsWith(prefix) && folderOf(view).files.includes(file) && (isUsed || failed.has(target));
  if (!isOwn || isDeleted || isTaken) return;
  try {
    if (error !== undefined) throw new Error(error);
    const loss = describeLoss(await reload(target, folderOf(view, true), workers ? undefined : file));
    failed.delete(target);
    stage.notify(loss ? `Reloaded ${path}, and ${loss}` : `Reloaded ${path}.`, loss ? 12 : 2.5);
  } catch (failure) {
    failed.add(target);
    stage.notify(`${(failure as Error).message}\n\nThe game goes on as it was.`, Infinity, 'alert');
  }
}

const describeLoss = ({ restarted, dropped }: Takeover) =>
  restarted ? `restarted: ${restarted}` : dropped && `dropped what no longer fits: ${dropped}.`;

/** Starts the game's code as it is now in a new worker, and gives that the world. `file` has changed too. If it fails, all stays as it was. */
export async function reload(
  target: Reloadable,
  folder: GameFolder,
  file?: string,
  signal?: AbortSignal,
): Promise<Takeover> {
  const next = new WorkerLink(target.view.worker());
  const giveUp = () => target.client.link !== next && next.end(signal!.reason);
  signal?.addEventListener('abort', giveUp);
  try {
    const outline = await outlineOf(target.view, next.call);
    const isSame = file === undefined && hashOf(outline) === hashOf(target.graphics.art.outline);
    return await (isSame ? swapWorker(target, next, {}) : takeFiles(target, next, folder, outline, file));
  } catch (error) {
    next.end(error as Error);
    throw error;
  } finally {
    signal?.removeEventListener('abort', giveUp);
  }
}

async function takeFiles(
  target: Reloadable,
  next: WorkerLink,
  folder: GameFolder,
  outline: GameOutline,
  file = '',
): Promise<Takeover> {
  const { run, graphics, sound } = target;
  const { files, bytes, layout } = await readGameFiles(folder, outline);
  const { manifest, unfiled } = files;
  const before = graphics.art.outline;
  const scene =
    sceneNameOf(file) ?? (hashOf([outline.inlineScene]) === hashOf([before.inlineScene]) ? undefined : DEFAULT_SCENE);
  const hasNewArt =
    hashOf(outline.assets) !== hashOf(before.assets) || (file !== '' && file !== TUNING_FILE && !sceneNameOf(file));
  const changed = {
    ...(file === TUNING_FILE && { tuning: files.tuning }),
    ...(scene !== undefined && { scenes: files.scenes, unfiled }),
    ...(hasNewArt && { manifest }),
  };
  const placed = ({ maps }: GameFiles['manifest']) =>
    JSON.stringify(Object.values(maps).map(({ objects, columns, rows }) => [objects, columns, rows]));
  const keepsWorld = scene !== run.config.scene && placed(manifest) === placed(run.files.manifest);

  const art = { manifest, bytes, layout, outline };
  const sounds = hasNewArt && (await loadSounds(outline.assets.sounds ?? {}, bytes));
  const renderer = hasNewArt && (await graphics.open(art));
  try {
    const takeover = await swapWorker(target, next, changed, keepsWorld, () => {
      if (sounds) sound.replace(sounds);
      if (renderer) graphics.use(renderer, art);
      else graphics.art = { ...graphics.art, outline };
    });
    return keepsWorld ? takeover : { restarted: 'it holds what the world starts with.' };
  } catch (error) {
    if (renderer) renderer.dispose();
    throw error;
  }
}

/** The config paths that a new tuning file gives another value. The file then wins over what the run has set. */
function changedPaths(before?: SourceFile, after?: SourceFile): string[] {
  if (!after) return [];
  const [old, now] = [before ? readUncheckedTuning(before) : {}, readUncheckedTuning(after)];
  return Object.keys({ ...old, ...now }).filter((path) => old[path] !== now[path]);
}

async function swapWorker(
  { client, run }: Reloadable,
  next: WorkerLink,
  changed: Partial<GameFiles>,
  keepsWorld = true,
  adopt = () => {},
): Promise<Takeover> {
  const released = changedPaths(run.files.tuning, changed.tuning);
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
