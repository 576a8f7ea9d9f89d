// The public entry `emberfield/worker`.
import { expose } from 'comlink';
import { withChecks } from '../engine/checks/index.ts';
import type { Game } from '../engine/sim/rules/game.ts';
import { createScheduler } from './scheduler.ts';
import { createService } from './service.ts';

/** Runs a game in this worker. Call it at the top of the worker's file: a call that arrives earlier is lost. */
export function serve(game: Game<unknown>): void {
  expose(createService((import.meta.env.DEV ? withChecks(game) : game) as Game, createScheduler()));
}
