import { readGameFiles } from '../assets/game-files.ts';
import type { Commanded } from '../formats/events.ts';
import type { Renderer } from '../render/renderer.ts';
import { showFailure } from './failure.ts';
import { openRenderer } from './graphics.ts';
import { learnKeyboard } from './input/control-names.ts';
import type { MountOptions } from './options.ts';
import { Player } from './player.ts';
import { loadSounds } from './sound/synth.ts';
import { Stage } from './stage.ts';
import { folderOf } from './view-sources.ts';
import type { View } from './view.ts';
import { WorkerClient } from './worker-client.ts';
import { WorkerLink } from './worker-link.ts';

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
  const client = new WorkerClient(new WorkerLink(view.worker()));
  let renderer: Renderer | undefined;
  let player: Player<Game> | undefined;
  try {
    const { assets = {} } = view;
    const { files, bytes } = await readGameFiles(
      folderOf(view),
      assets,
      (share) => (stage.progress.value = share * 0.8),
    );
    const { scene, state, set, seed = crypto.getRandomValues(new Uint32Array(1))[0] } = options;
    const [game, sounds] = await Promise.all([
      client.call('init', files, { scene, state, set, seed }),
      loadSounds(assets.sounds ?? {}, bytes),
      learnKeyboard(),
    ]);
    stage.progress.value = 0.95;
    renderer = await openRenderer(view, game, files.manifest, bytes, options.backend);
    stage.show(renderer.canvas, game);
    const first = await client.call('nextSnapshot', new ArrayBuffer(0), { zoom: 1 });
    await renderer.prepare(first, first.tuning!.look);
    stage.progress.remove();
    player = new Player({ client, renderer, stage, game, files, bytes, sounds, view, options }, first, (root, own) =>
      view.hud?.(root, own),
    );
    if (options.history) await player.keepHistory();
    await renderer.warmUp();
    if (!options.paused && !first.fault) await client.call('setPaused', false);
    return player;
  } catch (error) {
    player?.dispose();
    client.end(error as Error);
    if (!player) renderer?.dispose();
    stage.dispose();
    showFailure(container.appendChild(stage.root), error);
    throw error;
  }
}
