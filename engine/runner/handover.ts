// Passing a run from one worker to the next: to new code on a hot reload, or to the same code after a worker died.
import { InputError } from '../config/input-error.ts';
import { fittingValues } from '../config/overrides.ts';
import { listSettings } from '../config/schema.ts';
import type {} from '../config/values.ts';
import { TUNING_FILE } from '../formats/source-file.ts';
import { tuningFileOf } from '../formats/tuning.ts';
import type { RunCheckpoint } from '../history/checkpoints.ts';
import { emptyLog } from '../history/recording/event-log.ts';
import { noHashes } from '../history/recording/hash-log.ts';
import { fitSavedState, listIncompatibilities } from '../history/saves/fit.ts';
import { savedStateOf } from '../history/saves/saved-state.ts';
import type { Handover, Takeover } from '../protocol/history.ts';
import type { Game } from '../sim/game/game.ts';
import { SceneLibrary } from '../sim/scenes/scene-library.ts';
import { Runner } from './runner.ts';

/** There is none of a world whose own data can't be kept, so mended code starts again. */
function soundWorldOf(runner: Runner) {
  try {
    if (runner.isBroken) for (const steps = runner.seek(runner.simulation.ticks); !steps.next().done;);
    return runner.simulation.checkpoint();
  } catch {
    return undefined;
  }
}

/**
 * After a fault, the world is that before the tick that failed, which mended code can then run. The files decide the
 * `released` config paths again, whatever the run had set.
 */
export function handOver(runner: Runner, keepsWorld: boolean, released: string[] = []): Omit<Handover, 'settings'> {
  // A fault ends a room, and its other players have yet to leave. A seek would drop that.
  const leavings = runner.timeline.waitingInput.queued.filter(({ type }) => type === 'leave');
  const world = soundWorldOf(runner);
  const { files, start, library, timeline } = runner;
  const overrides = Object.fromEntries(Object.entries(runner.overrides).filter(([path]) => !released.includes(path)));
  const origin =
    world && keepsWorld ? savedStateOf(library, { ...world, config: { ...world.config, overrides } }) : undefined;
  const tick = origin?.checkpoint.ticks ?? 0;
  return {
    files,
    tuning: library.tuning,
    tuned: {},
    tick,
    recording: { start: { ...start, overrides }, origin, log: emptyLog(), end: tick, hashes: noHashes() },
    input: { ...timeline.waitingInput, queued: [...new Set([...timeline.waitingInput.queued, ...leavings])] },
    player: runner.player,
  };
}

/** The runner is at the checkpoint, or at its beginning. */
export function takeOver(game: Game, handover: Handover): Takeover & { runner: Runner } {
  const { recording, checkpoint, input, tuning } = handover;
  const { state, overrides } = recording.start;
  const settings = listSettings(game.config);
  const files = tuning
    ? { ...handover.files, tuning: tuningFileOf(TUNING_FILE, fittingValues(settings, tuning)) }
    : handover.files;
  const start = {
    ...recording.start,
    state: state !== undefined && Object.hasOwn(game.states, state) ? state : undefined,
    overrides: fittingValues(settings, overrides),
  };
  try {
    const fitted = recording.origin && fitSavedState(new SceneLibrary(game, files), recording.origin);
    const runner = new Runner(game, files, { ...recording, start, origin: fitted?.state });
    if (checkpoint) runner.goTo(checkpoint as RunCheckpoint);
    if (handover.player < game.players) runner.player = handover.player;
    runner.tuned = fittingValues(settings, handover.tuned);
    runner.timeline.waitingInput = {
      held: input?.held ?? [],
      queued: (input?.queued ?? []).filter(
        (event) =>
          (event.player ?? 0) < game.players &&
          (event.type === 'pointer' ||
            event.type === 'leave' ||
            (event.type === 'action' && event.actions.every((action) => action in game.actions))),
      ),
    };
    return {
      runner,
      dropped: fitted?.incompatibilities.length ? listIncompatibilities(fitted.incompatibilities) : undefined,
    };
  } catch (error) {
    if (!(error instanceof InputError) || !recording.origin) throw error;
    return { runner: new Runner(game, files, { start }), restarted: error.message };
  }
}
