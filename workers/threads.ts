// Helper threads in a browser. Each is a worker of the game's worker, from the same file, so it ends when that does.
import { MAX_THREADS } from '../engine/formats/threads.ts';
import { postOnceReady } from '../engine/protocol/ready.ts';
import type { Platform } from '../engine/sim/threads/thread-pool.ts';

export const HELPER_NAME = 'Emberfield helper';

/** By default, one core is left for the page. */
export function browserPlatform(type: WorkerType, asked?: number): Platform {
  const threads = asked ?? Math.min(Math.max(navigator.hardwareConcurrency - 1, 1), MAX_THREADS);
  const limit = !crossOriginIsolated ? 'unisolated' : threads > 1 ? undefined : asked ? 'asked' : 'cores';
  return {
    threads: limit ? 1 : threads,
    limit,
    now: performance.now.bind(performance),
    onLost(error) {
      // The page ends a worker that reports an error, and offers Restore. Until then, nothing may run on the broken state.
      reportError(error);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
    },
    launch(onGone) {
      const worker = new Worker(location.href, { type, name: HELPER_NAME });
      worker.onerror = (event) => {
        event.preventDefault(); // or it would rise to the page, as a failure of the game's worker
        onGone();
      };
      return { post: postOnceReady(worker), stop: () => worker.terminate() };
    },
  };
}
