// Plays every large scene in its worker on each number of threads, with no picture, and posts the hashes to the server.
import { wrap } from 'comlink';
import { loadFiles } from '../../../engine/player/files/load-files.ts';
import { catalog } from '../../../games/gallery/catalog.ts';
import { LARGE_SCENES } from '../../large-scenes.js';

const VIEW = { zoom: 1 };

async function play(service, files, { scene, set }, threads, earlier) {
  await service.init(files, { scene, state: 'play', seed: 1, set: Object.entries(set).map((pair) => pair.join('=')) });
  await service.keepHistory(1e8);
  do await service.setView(VIEW);
  while ((await service.nextSnapshot(new ArrayBuffer(0), VIEW)).threads.running < threads);
  await service.step(10);
  const saved = threads === 1 && (await service.save());
  await service.step(10);
  const hashes = [await service.hash()];
  if (threads === 1) Object.assign(earlier, { saved, replay: await service.replay() });
  if (threads === 2) await service.seek(10);
  if (threads === 3) await service.load(files, { path: 'saved', text: earlier.saved });
  if (threads === 8) await service.openReplay(files, { path: 'replay', text: earlier.replay });
  await service.step({ 1: 0, 2: 10, 3: 10, 8: 20 }[threads]);
  return [...hashes, await service.hash()];
}

async function playAll() {
  const results = {};
  for (const game of new Set(LARGE_SCENES.map(({ game }) => game))) {
    const view = await catalog.get(game).loadView();
    const scenes = LARGE_SCENES.filter((each) => each.game === game).map((each) => [each, {}]);
    for (const threads of [1, 2, 3, 8]) {
      const worker = view.worker();
      await new Promise((ready) => worker.addEventListener('message', ready, { once: true }));
      const service = wrap(worker);
      const { files } = await loadFiles(
        view,
        () => service.outline(),
        () => {},
      );
      await service.setThreads(threads);
      for (const [each, earlier] of scenes)
        (results[`${game}/${each.scene}`] ??= []).push(...(await play(service, files, each, threads, earlier)));
      worker.terminate();
    }
  }
  return results;
}

const report = await playAll().catch((error) => ({ error: `${error}\n${error.stack}` }));
await fetch('report', { method: 'POST', body: JSON.stringify(report) });
