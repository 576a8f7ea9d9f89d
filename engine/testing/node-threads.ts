// Helper threads in Node. Each runs the same bundle as the tick's thread.
import { Worker } from 'node:worker_threads';
import type { Platform } from '../sim/threads/thread-pool.ts';
import { KERNEL_FILE } from './kernel-file.ts';

const HELPER = `
  const { parentPort, workerData: { source, kernels, isChecked } } = require('node:worker_threads');
  import('data:text/javascript;base64,' + Buffer.from(source).toString('base64')).then(async (bundle) => {
    bundle.useKernels(kernels);
    await bundle.game.load(require('node:fs/promises').readFile);
    const game = isChecked ? bundle.withChecks(bundle.game) : bundle.game;
    const helper = new bundle.Helper(game, performance.now.bind(performance));
    parentPort.on('message', (message) => helper.receive(message));
  });`;

/** `code` is a bundle that exports a game and ./engine.ts. */
export function nodePlatform(code: string, threads: number, isChecked: boolean): Platform {
  // A library in the bundle may want a file's address, and a stack trace should not hold the whole text as one.
  const source = `import.meta.url = ${JSON.stringify(import.meta.url)};${code}\n//# sourceURL=game.mjs`;
  const workerData = { source, kernels: KERNEL_FILE, isChecked };
  return {
    threads,
    limit: threads === 1 ? 'asked' : undefined,
    isPatient: true,
    now: performance.now.bind(performance),
    launch(onGone) {
      const worker = new Worker(HELPER, { eval: true, execArgv: [], workerData })
        .on('error', onGone)
        .on('exit', onGone);
      worker.unref();
      return { post: (message) => worker.postMessage(message), stop: () => void worker.terminate() };
    },
  };
}
