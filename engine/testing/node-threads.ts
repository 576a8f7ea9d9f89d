// Helper threads in Node. Each runs the same bundle as the tick's thread.
import { Worker } from 'node:worker_threads';
import type { Platform } from '../sim/threads/thread-pool.ts';
import { KERNEL_FILE } from './kernel-file.ts';

/** `code` is a CommonJS bundle that exports a game and ./engine.ts. */
export function nodePlatform(code: string, threads: number, isChecked: boolean): Platform {
  const source = `${code}
    const { parentPort, workerData } = require('node:worker_threads');
    exports.useKernels(workerData);
    const helper = new exports.Helper(${isChecked ? 'exports.withChecks(exports.game)' : 'exports.game'}, performance.now.bind(performance));
    parentPort.on('message', (message) => helper.receive(message));`;
  return {
    threads,
    limit: threads === 1 ? 'asked' : undefined,
    isPatient: true,
    now: performance.now.bind(performance),
    launch(onGone) {
      const worker = new Worker(`'use strict';{${source}}`, { eval: true, execArgv: [], workerData: KERNEL_FILE })
        .on('error', onGone)
        .on('exit', onGone);
      worker.unref();
      return { post: (message) => worker.postMessage(message), stop: () => void worker.terminate() };
    },
  };
}
