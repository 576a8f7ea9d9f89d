// Passing a run from one worker to the next: to new code on a hot reload, or to the same code after a worker died.
import { InputError } from '../config/input-error.ts';
import { listSettings } from '../config/schema.ts';
import { fittingValues } from '../config/values.ts';
import type { Handover } from '../protocol/history.ts';
import type { Game } from '../sim/rules/game.ts';
import { saveState } from '../history/saved-state.ts';
import type { RunCheckpoint } from '../history/checkpoints.ts';
import { Runner } from './runner.ts';

/** After a fault, the world is that before the tick that failed, which mended code can then run. */
export function handOver(runner: Runner, keepsWorld: boolean): Omit<Handover, 'settings'> {
  if (runner.isBroken) for (const steps = runner.seek(runner.simulation.ticks); !steps.next().done;);
  const { files, start, simulation, input } = runner;
  const origin = keepsWorld ? saveState(simulation) : undefined;
  const tick = origin?.checkpoint.ticks ?? 0;
  const { overrides } = simulation.config.checkpoint();
  return {
    files,
    tick,
    recording: { start: { ...start, overrides }, origin, log: [], end: tick, hashes: [] },
    input: { queued: input.queued, held: input.held },
  };
}

/** The runner is at the checkpoint, or at its beginning. `restarted` says why it has not the world that it was handed. */
export function takeOver(
  game: Game,
  { files, recording, checkpoint, input }: Handover,
): { runner: Runner; restarted?: string } {
  const { state, overrides } = recording.start;
  const start = {
    ...recording.start,
    state: state !== undefined && Object.hasOwn(game.states, state) ? state : undefined,
    overrides: fittingValues(listSettings(game.config), overrides),
  };
  try {
    const runner = Runner.of(game, files, { ...recording, start });
    if (checkpoint) runner.goTo(checkpoint as RunCheckpoint);
    runner.input.held = input?.held ?? new Set();
    runner.input.queued = (input?.queued ?? []).filter(
      (event) =>
        event.type === 'pointer' ||
        (event.type === 'action' && event.actions.every((action) => action in game.actions)),
    );
    return { runner };
  } catch (error) {
    if (!(error instanceof InputError) || !recording.origin) throw error;
    return { runner: new Runner(game, files, start, start.overrides), restarted: error.message };
  }
}
