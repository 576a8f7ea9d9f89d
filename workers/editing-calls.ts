import { InputError } from '../engine/config/input-error.ts';
import { EMPTY_SCENE_SETTINGS } from '../engine/protocol/editing.ts';
import { offInRoom } from '../engine/protocol/room.ts';
import type { EditingService } from '../engine/protocol/service.ts';
import { Runner } from '../engine/runner/runner.ts';
import type { Settling } from '../engine/runner/settling.ts';
import type { Trial } from '../engine/runner/trial.ts';
import type { Game } from '../engine/sim/game/game.ts';
import type { Session } from './session.ts';

/** The calls that only an editor makes. */
export function editingCalls(game: Game, session: Session): Omit<EditingService, 'prepareEditing'> {
  const { tasks } = session;
  const present = () => session.runner.timeline.end;
  let trial: Trial | undefined;
  let settling: Settling | undefined;
  const endSettling = () => void (settling?.retire(), (settling = undefined));

  return {
    async initEmpty(files, { scene = game.scene, ...options }) {
      const request = { name: scene, settings: EMPTY_SCENE_SETTINGS, placements: [], overrides: {} };
      const preview = new session.editing.Preview(game, { ...files, tuning: undefined }, request, options);
      session.begin(preview.runner, { preview });
      return preview.runner.describe();
    },
    checkLoad: (files, scene) => session.editing.checkLoad(game, files, scene, session.runner.start.seed),
    play: (files, scene, overrides) =>
      session.begin(Runner.start(game, files, { ...session.runner.start, scene }, overrides)),

    preview(files, request) {
      const preview = new session.editing.Preview(game, files, request, session.runner.start);
      const placed = preview.place(request.placements);
      preview.trial = session.preview?.trial;
      session.settings.paused = !preview.trial;
      return { ...placed, revision: session.begin(preview.runner, { preview }) };
    },
    place: (placements) => ({ ...session.preview?.place(placements), revision: session.changed() }),
    foresee: (placements) => session.preview?.foresee(placements) ?? [],

    tryPlacement(files, request) {
      const preview = new session.editing.Preview(game, files, request, session.runner.start);
      const { effects } = preview.place(request.placements);
      preview.retire();
      return effects?.get(request.placements[0].itemIndex);
    },
    bake: (files, scene, overrides) =>
      session.editing.bake(game, files, { scene, seed: session.runner.start.seed }, overrides),
    cellsAt: (point) =>
      tasks.whenIdle(() => (session.isVeiled ? [] : session.editing.cellsAt(session.runner.simulation, point))),
    beginSettling(files, scene, overrides) {
      endSettling();
      settling = new session.editing.Settling(game, files, { scene, seed: session.runner.start.seed }, overrides);
    },
    continueSettling() {
      const outcome = settling!.proceed();
      if (outcome) endSettling();
      return outcome;
    },
    tryEmitter(trial) {
      if (!session.preview) return;
      session.preview.trial = trial;
      if (!trial) session.runner.simulation.effects.clearBursts();
      session.setPaused(!trial);
    },

    pick: (request) =>
      tasks.whenIdle(() => (session.isVeiled ? [] : session.editing.pick(session.runner.simulation, request))),
    fieldsOf: (handle) =>
      tasks.whenIdle(() =>
        session.isVeiled ? undefined : session.editing.look(session.runner.simulation, handle)?.fields,
      ),
    edit: (event, branch) =>
      tasks.whenIdle(() => {
        session.refuseAfterFault();
        if (branch !== undefined && !session.branches!.has(branch)) session.branches!.keep(branch);
        return { handle: session.attempt(() => session.runner.edit(event)) ?? 0, revision: session.changed() };
      }),
    async measure(tick) {
      const work = () => session.editing.measureTick(session.runner, tick, session.view);
      const { result = [], revision } = await session.travel('measure', () => tick, work);
      return { timings: result, revision };
    },

    async retune(branch, tick, path, value) {
      const { runner, editing, branches } = session;
      runner.checkTick(tick);
      const retune = (session.retune ??= { changes: new editing.Retune(runner) });
      retune.changes.want(tick, path, value);
      function* run() {
        if (!retune.ghosts) {
          yield* runner.seek(runner.timeline.end);
          branches!.keep(branch);
          retune.ghosts = new editing.Ghosts(runner.simulation);
        }
        yield* retune.changes.apply();
      }
      tasks.cancel('seek', 'measure', 'retune');
      return (await session.travel('retune', present, run)).revision;
    },
    keepRetune() {
      session.retune = undefined;
      return tasks.whenIdle(() => session.changed());
    },
    async swap(branch) {
      const { branches } = session;
      function* run() {
        if (!branches?.has(branch)) return false;
        yield* branches.swap(branch);
        return true;
      }
      session.retune = undefined;
      tasks.cancel('seek', 'measure');
      const { result, revision } = await session.travel('swap', present, run);
      return result ? revision : undefined;
    },

    setWatches: (watches) => session.setWatches(watches),
    async findChange(probe, tick) {
      tasks.cancel('seek', 'measure');
      const work = () => session.editing.findChange(session.runner, probe, tick);
      const { result, revision } = await session.travel('seek', () => tick, work);
      return { finding: result, revision };
    },
    excerpt: (tick) =>
      tasks.whenIdle(() => {
        if (session.isVeiled) throw new InputError(offInRoom('Looking through the fog'));
        return session.editing.excerptOf(session.runner, tick);
      }),
    beginTrial(excerpt, plan) {
      trial?.retire();
      trial = new session.editing.Trial(game, excerpt, plan);
    },
    continueTrial: () => trial!.proceed(),
    useScene: (name, file) =>
      tasks.whenIdle(() => {
        const { runner, settings, isForeign } = session;
        // A replay plays the scenes that it was recorded with.
        if (runner.timeline.replay || session.preview) return session.changed();
        if (!runner.visited.has(name)) return session.useScene(name, file);
        const handover = { settings, ...session.editing.handOver(runner, true) };
        const files = { ...runner.files, scenes: new Map(runner.files.scenes).set(name, file) };
        return session.begin(session.editing.takeOver(game, { ...handover, files }).runner, { isForeign });
      }),
  };
}
