// Plays the server's replays with no picture, and tells it the hashes that they end on.
import { readGameFiles } from '../../../engine/assets/game-files.ts';
import { folderOf } from '../../../engine/player/view-sources.ts';
import { openReplay } from '../../../engine/runner/recordings.ts';
import kernels from '../../../engine/sim/memory/compiled.wasm?url';
import { useKernels } from '../../../engine/sim/memory/kernel-module.ts';
import { loadReaders } from '../../../engine/sim/scenes/scene-library.ts';

const modules = import.meta.glob('../../../games/*/{game,view}.ts', { import: 'default' });
const hashes = {};
useKernels(new Uint8Array(await (await fetch(kernels)).arrayBuffer()));
await loadReaders();
for (const [name, text] of Object.entries(await (await fetch('/api')).json())) {
  try {
    const [game, view] = await Promise.all(
      ['game', 'view'].map((file) => modules[`../../../games/${name}/${file}.ts`]()),
    );
    const { files } = await readGameFiles(folderOf(view), game.assets);
    const { runner } = openReplay(game, files, { path: name, text });
    while (runner.timeline.isInPast) runner.tick();
    hashes[name] = runner.simulation.hash();
  } catch (error) {
    hashes[name] = String(error);
  }
}
await fetch('/api', { method: 'POST', body: JSON.stringify(hashes) });
