// The public entry `emberfield/worker`.
import { expose } from 'comlink';
import { withChecks } from '../engine/checks/index.ts';
import type { Game } from '../engine/sim/rules/game.ts';
import { Helper } from '../engine/sim/threads/helper.ts';
import { createScheduler } from './scheduler.ts';
import { createService } from './service.ts';
import { browserPlatform, HELPER_NAME } from './threads.ts';

/** Runs a game in this worker. Call it at the top of the worker's file: a call that arrives earlier is lost. */
export function serve(game: Game<unknown>): void {
  const own = (import.meta.env.DEV ? withChecks(game) : game) as Game;
  if (self.name !== HELPER_NAME) return expose(createService(own, createScheduler(), browserPlatform));
  const helper = new Helper(own, performance.now.bind(performance));
  self.onmessage = ({ data }) => helper.receive(data);
}
