import type { GameFiles } from '../assets/game-files.ts';
import { InputError } from '../config/input-error.ts';
import { parseAssignments } from '../config/typed-text.ts';
import type { Commanded } from '../formats/events.ts';
import { checkThreads } from '../formats/threads.ts';
import { element, setText } from '../page/element.ts';
import { showFailure } from '../page/failure.ts';
import { lossesOf } from '../protocol/losses.ts';
import type { GameDescription } from '../protocol/service.ts';
import { loadFiles } from './files/load-files.ts';
import { watchRecordings } from './files/recordings.ts';
import { reloadWhenMended, watchFiles } from './files/watch-files.ts';
import { learnKeyboard } from './input/control-names.ts';
import type { MountOptions } from './options.ts';
import { Player } from './player.ts';
import { Recovery } from './recovery/recovery.ts';
import { GameRun } from './run/game-run.ts';
import { SnapshotFeed } from './run/snapshot-feed.ts';
import { WorkerClient } from './run/worker-client.ts';
import { WorkerLink } from './run/worker-link.ts';
import { FrameLoop } from './screen/frame-loop.ts';
import { Graphics } from './screen/graphics.ts';
import { Screen } from './screen/screen.ts';
import { Stage } from './screen/stage.ts';
import { Viewpoint } from './screen/viewpoint.ts';
import { Mixer } from './sound/mixer.ts';
import { loadSounds } from './sound/synth.ts';
import { folderOf, type GameSources } from './view-sources.ts';
import type { View } from './view.ts';

/**
 * Starts a game inside a container, and resolves once its first frame is drawn. A failure is shown in the container,
 * and also rejects.
 */
export async function mount<Game extends Commanded = Commanded>(
  container: HTMLElement,
  view: View<never, Game>,
  options: MountOptions = {},
): Promise<Player<Game>> {
  const stage = new Stage(container);
  const lifetime = new AbortController();
  lifetime.signal.addEventListener('abort', () => stage.dispose());
  try {
    if (!view.worker) throw new InputError("mount takes a whole game, as from: import view from './game.ts?view'.");
    return await assemble(stage, view as View<never, Game> & GameSources, options, lifetime);
  } catch (error) {
    lifetime.abort(error);
    showFailure(container.appendChild(stage.root), error);
    if (import.meta.env.DEV)
      reloadWhenMended(folderOf(view).prefix, () => container.isConnected && !container.querySelector('canvas'));
    throw error;
  }
}

/** Makes a player's parts and joins them. Each is freed when `lifetime` aborts. */
async function assemble<Game extends Commanded>(
  stage: Stage,
  view: View<never, Game> & GameSources,
  options: MountOptions,
  lifetime: AbortController,
): Promise<Player<Game>> {
  const { signal } = lifetime;
  const { keys: scope = 'focus', paused = false } = options;
  const client = new WorkerClient(new WorkerLink(view.worker()));
  signal.addEventListener('abort', () => client.end(signal.reason));
  const tree = stage.root.getRootNode();
  if (tree instanceof ShadowRoot) (await import('./screen/shadow-styles.ts')).copyStylesInto(tree, signal);
  const { files, ...art } = await loadFiles(view, client.call, (share) => (stage.progress.value = share * 0.8));
  const [{ game, problem }, sounds] = await Promise.all([
    startGame(client, files, options),
    loadSounds(art.outline.assets.sounds ?? {}, art.bytes),
    learnKeyboard(),
  ]);
  stage.progress.value = 0.95;
  const graphics = new Graphics(view, game, { ...art, manifest: files.manifest }, options.backend);
  signal.addEventListener('abort', () => graphics.dispose());
  graphics.use(await graphics.open());
  stage.show(graphics.renderer.canvas, game);
  const viewpoint = new Viewpoint(game.view);
  viewpoint.across = stage.bounds().width;
  const feed = new SnapshotFeed(await client.call('nextSnapshot', new ArrayBuffer(0), viewpoint.request));
  signal.addEventListener('abort', () => feed.stop(signal.reason));
  await graphics.renderer.prepare(feed.snapshot, feed.config.look);
  stage.progress.remove();

  const overrides = parseAssignments(game.settings, options.set ?? []);
  const run = new GameRun(
    client.call,
    feed,
    game,
    files,
    { overrides, paused, problem },
    () => new WorkerLink(view.worker()),
  );
  const loop = new FrameLoop(client.call, feed, graphics, stage, viewpoint);
  const screen = new Screen(run, stage, graphics, viewpoint, loop, { scope, signal });
  screen.controls.sendsPointer = view.sendsPointer ?? true;
  const sound = new Mixer(sounds, signal);
  const recovery = new Recovery(client, feed, run, stage, () => view.worker());
  for (const part of [loop, graphics]) part.onFailure.add(recovery.halt);
  graphics.onFault.add((message) => {
    console.error(message);
    const box = showFailure(stage.root, message, { 'Play on': () => (box.remove(), screen.focus()) });
  });
  const player = new Player<Game>(run, screen, loop, stage, sound, lifetime, view, options);
  present(player, view, stage.hud);
  watchRecordings(run, stage, scope === 'page' ? document.documentElement : stage.root, signal);
  if (import.meta.env.DEV) tellLosses(run, stage);
  if (import.meta.env.DEV) watchFiles((player.parts = { view, client, run, stage, graphics, sound, recovery }), signal);
  const tellHidden = () => void client.call('setHidden', document.hidden).catch(() => {});
  document.addEventListener('visibilitychange', tellHidden, { signal });
  tellHidden();

  loop.start();
  if (options.history) await run.keepHistory();
  await graphics.renderer.warmUp();
  if (!paused && !run.snapshot.fault && problem === undefined) await client.call('setPaused', false);
  if (game.players > 1) await (await import('./party/party.ts')).startParty(player);
  return player;
}

/** For an editor, a scene that does not start gives an empty one, and the `problem`. */
async function startGame(
  { call }: WorkerClient,
  files: GameFiles,
  { scene, state, set, seed = crypto.getRandomValues(new Uint32Array(1))[0], forEditor, threads }: MountOptions,
): Promise<{ game: GameDescription; problem?: string }> {
  const options = { scene, state, set, seed };
  if (threads !== undefined) await call('setThreads', checkThreads('threads', threads));
  try {
    return { game: await call('init', files, options) };
  } catch (error) {
    const game = forEditor && (await call('initEmpty', files, options).catch(() => undefined));
    if (!game) throw error;
    return { game, problem: (error as Error).message };
  }
}

/** Says once for each cause that spawns or events were lost, or that a map's solids stop nothing. */
function tellLosses(run: GameRun, stage: Stage): void {
  const told = new Set<string>();
  run.onSnapshot.add((snapshot) => {
    const solids = (run.files.manifest.solidFaults ?? []).map((fault) => [fault, fault]);
    const news = [...solids, ...lossesOf(snapshot)].filter(([cause]) => !told.has(cause) && told.add(cause));
    if (news.length === 0) return;
    const text = news.map(([, sentence]) => sentence).join('\n');
    console.warn(text);
    stage.notify(`${text}\nOnly the dev server says this.`, 12);
  });
}

/** The HUD of a game whose view has none. */
function showText(root: HTMLElement): (data: unknown) => void {
  const line = root.appendChild(element('p', { class: 'ef-text' }));
  return (data) => setText(line, typeof data === 'object' ? '' : String(data ?? ''));
}

/** Gives each new snapshot's sounds, HUD and events to the game's view. */
function present<Game extends Commanded>(player: Player<Game>, view: View<never, Game>, hud: HTMLElement): void {
  const told = new Set<string>();
  let last: { hud: unknown } | undefined;
  player.onFrame(({ snapshot, isNew }) => {
    if (!isNew) return;
    for (const note of snapshot.tuning?.notes ?? []) if (!told.has(note) && told.add(note)) console.warn(note);
    player.sound.play(snapshot);
    // A room plays on while `hud` fails, and its menus must still follow the state.
    if (!snapshot.isBare) last = { hud: snapshot.hud };
    if (last && !snapshot.fault && !snapshot.isPreview) updateHud?.(last.hud as never, snapshot.state);
    for (const { name, payload } of snapshot.events) view.onEvent?.(name, payload);
  });
  const updateHud = view.hud ? view.hud(hud, player) : showText(hud); // its own frame listeners come after its update
}
