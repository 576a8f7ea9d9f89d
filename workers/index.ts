// The public entry `emberfield/worker`.
import { expose } from 'comlink';
import type { Game } from '../engine/sim/rules/game.ts';
import { createScheduler } from './scheduler.ts';
import { createService } from './service.ts';

/** Runs a game in this worker. Call it at the top of the worker's file: a call that arrives earlier is lost. */
export function serve(game: Game): void {
  expose(createService(game, createScheduler()));
}
