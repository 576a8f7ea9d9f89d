// Plays the server's replays with no picture, and tells it the hashes that they end on.
import { loadFiles } from '../../../engine/player/files/load-files.ts';
import { openReplay } from '../../../engine/runner/recordings.ts';
import kernels from '../../../engine/sim/memory/compiled.wasm?url';
import { useKernels } from '../../../engine/sim/memory/kernel-module.ts';
import { loadReaders } from '../../../engine/sim/scenes/scene-library.ts';

const games = import.meta.glob('../../../games/*/game.ts', { import: 'default' });
const views = import.meta.glob('../../../games/*/game.ts', { query: '?view', import: 'default' });
const hashes = {};
useKernels(new Uint8Array(await (await fetch(kernels)).arrayBuffer()));
await loadReaders();
for (const [name, text] of Object.entries(await (await fetch('/api')).json())) {
  try {
    const [game, view] = await Promise.all(
      [games, views].map((modules) => modules[`../../../games/${name}/game.ts`]()),
    );
    await game.load(async (url) => new Uint8Array(await (await fetch(url)).arrayBuffer()));
    const { files } = await loadFiles(
      view,
      () => game,
      () => {},
    );
    const { runner } = openReplay(game, files, { path: name, text });
    while (runner.timeline.isInPast) runner.tick();
    hashes[name] = runner.simulation.hash();
  } catch (error) {
    hashes[name] = String(error);
  }
}
await fetch('/api', { method: 'POST', body: JSON.stringify(hashes) });
