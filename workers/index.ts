// The public entry `emberfield/worker`.
import { expose } from 'comlink';
import { withChecks } from '../engine/checks/index.ts';
import { NO_GAME } from '../engine/config/no-game.ts';
import { READY } from '../engine/protocol/ready.ts';
import { useKernels } from '../engine/sim/memory/kernel-module.ts';
import type { Game } from '../engine/sim/game/game.ts';
import { Helper } from '../engine/sim/helper.ts';
import { createScheduler } from './scheduler.ts';
import { createService } from './service.ts';
import { browserPlatform, HELPER_NAME } from './threads.ts';

const KERNELS = new URL('../engine/sim/memory/compiled.wasm', import.meta.url);

/** Runs a game in this worker. The game's modules may await as they load. */
export function serve(game: Game<unknown>): void;
/** @internal A sandboxed frame can start only classic workers. */
export function serve(game: Game<unknown>, type: WorkerType): void;
export function serve(game: Game<unknown>, type: WorkerType = 'module'): void {
  if (import.meta.env.DEV && !game?.load) throw new Error(NO_GAME);
  const own = (import.meta.env.DEV ? withChecks(game) : game) as Game;
  // The game's worker loads the rest once it knows its scenes.
  Promise.all([download(KERNELS).then(useKernels), own.load(download, self.name === HELPER_NAME ? undefined : [])])
    .then(() => {
      listen(own, type);
      postMessage(READY);
    })
    .catch(reportError);
}

async function download(url: URL): Promise<Uint8Array> {
  const response = await fetch(url).catch(() => undefined);
  const bytes = new Uint8Array(response?.ok ? await response.arrayBuffer() : []);
  if (!WebAssembly.validate(bytes))
    throw new Error(`${url} did not load. The host must serve it, and the browser needs WebAssembly SIMD.`);
  return bytes;
}

function listen(game: Game, type: WorkerType): void {
  const helper = self.name === HELPER_NAME ? new Helper(game, performance.now.bind(performance)) : undefined;
  self.onmessage = helper ? ({ data }) => helper.receive(data) : null;
  const platformFor = (threads?: number) => browserPlatform(type, threads);
  if (!helper) expose(createService(game, createScheduler(), platformFor, undefined, download));
}
