import { readGameFiles } from '../assets/game-files.ts';
import { buildAtlas } from '../render/atlas.ts';
import { startGpu } from '../render/gpu.ts';
import { Renderer } from '../render/renderer.ts';
import { showFailure } from './failure.ts';
import type { MountOptions } from './options.ts';
import { Player } from './player.ts';
import { Stage } from './stage.ts';
import { folderOf, type View } from './view.ts';
import { WorkerClient } from './worker-client.ts';

/**
 * Starts a game inside a container, and resolves once its first frame is drawn. A failure is shown in the container,
 * and also rejects.
 */
export async function mount(container: HTMLElement, view: View, options: MountOptions = {}): Promise<Player> {
  const stage = new Stage(container);
  const client = new WorkerClient(view.worker());
  let renderer: Renderer | undefined;
  try {
    const { files, bytes } = await readGameFiles(folderOf(view), view.assets ?? {});
    const { scene, state, set, seed = crypto.getRandomValues(new Uint32Array(1))[0] } = options;
    const [game, atlas] = await Promise.all([
      client.call('init', files, { scene, state, set, seed }),
      buildAtlas(files.manifest, bytes),
    ]);
    const { gpu, backend } = await startGpu(options.backend);
    renderer = new Renderer(gpu, backend, game.view, atlas);
    stage.show(renderer.canvas, game.view);
    const first = await client.call('nextSnapshot', new ArrayBuffer(0), { zoom: 1 });
    const player = new Player({ client, renderer, stage, game, files, first }, view, options);
    await renderer.warmUp();
    if (!options.paused && !first.fault) await client.call('setPaused', false);
    return player;
  } catch (error) {
    client.end(error as Error);
    renderer?.dispose();
    stage.dispose();
    showFailure(container.appendChild(stage.root), error);
    throw error;
  }
}
