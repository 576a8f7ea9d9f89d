import type { GameService } from '../engine/protocol/service.ts';
import { describeGame } from '../engine/runner/describe.ts';
import { Runner } from '../engine/runner/runner.ts';
import type { Game } from '../engine/sim/rules/game.ts';
import type { Scheduler } from './clock.ts';
import { Session } from './session.ts';

const loadRecordings = () => import('../engine/runner/recordings.ts');
const loadHandover = () => import('../engine/runner/handover.ts');

/** The calls that the main thread can make. */
export function createService(game: Game, scheduler: Scheduler): GameService {
  const session = new Session(game.tickRate, scheduler);
  const { tasks } = session;
  const describe = () => describeGame(session.runner.simulation, session.runner.start);
  const present = () => session.runner.timeline.end;
  const revisionOf = async (travel: Promise<{ revision: number }>) => (await travel).revision;
  function set(changes: Partial<Session['settings']>): number {
    Object.assign(session.settings, changes);
    return session.changed();
  }

  const service: GameService = {
    ping: () => session.progress,
    init(files, options) {
      session.begin(Runner.start(game, files, options));
      return describe();
    },
    nextSnapshot: (buffer, view) => session.nextSnapshot(buffer, view),
    setView(view) {
      session.view = view;
      session.changed();
    },
    resend() {
      session.runner.simulation.world.tiles.unsent = undefined;
      session.changed();
    },
    queue: (events) => events.forEach((event) => session.runner.timeline.queue(event)),
    patch: (path, value) =>
      tasks.whenIdle(() => {
        session.attempt(() => session.runner.patch(path, value));
        return session.changed();
      }),
    setPaused: (paused) =>
      tasks.whenIdle(() => {
        if (!paused) session.refuseAfterFault();
        if (!paused) session.retune = undefined;
        return set({ paused });
      }),
    setHidden: (hidden) => void set({ hidden }),
    setTimeScale: (timeScale) => void set({ timeScale }),
    step(ticks) {
      function* run() {
        const { runner } = session;
        session.refuseAfterFault();
        for (let left = ticks; left > 0; left--) {
          if (!runner.timeline.isInPast || runner.timeline.isTakenOver) session.retune = undefined;
          runner.tick();
          // After a long step, its sounds would all play at once.
          if (ticks > 1) runner.simulation.effects.clearPendingSounds();
          yield;
        }
      }
      return revisionOf(session.travel('step', () => session.runner.simulation.ticks + ticks, run));
    },
    restart: () => session.begin(session.runner.restarted()),
    entities: (kind) => tasks.whenIdle(() => session.runner.entities(kind)),
    hash: () => tasks.whenIdle(() => session.runner.simulation.hash()),

    keepHistory: (historyBudget) => void set({ historyBudget }),
    seek(tick) {
      if (!tasks.isBusy) session.runner.checkTick(tick);
      tasks.cancel('seek', 'measure');
      return revisionOf(
        session.travel(
          'seek',
          () => tick,
          () => session.runner.seek(tick),
        ),
      );
    },
    async replay() {
      const { replayOf } = await loadRecordings();
      return tasks.whenIdle(() => replayOf(session.runner));
    },
    async openReplay(files, file) {
      const { runner, problems } = (await loadRecordings()).openReplay(game, files, file);
      return { revision: session.begin(runner), problems };
    },
    async save() {
      const { savedGameOf } = await loadRecordings();
      return tasks.whenIdle(() => (session.refuseAfterFault(), savedGameOf(session.runner)));
    },
    async load(files, file) {
      return session.begin((await loadRecordings()).openSavedGame(game, files, file, session.runner.start.seed));
    },
    async handOver(keepsWorld) {
      const { handOver } = await loadHandover();
      return tasks.whenIdle(() => {
        const settings = { ...session.settings };
        set({ paused: true });
        return {
          settings: { ...settings, revision: session.settings.revision },
          ...handOver(session.runner, keepsWorld && !session.preview),
        };
      });
    },
    async takeOver(handover) {
      const { runner, restarted, dropped } = (await loadHandover()).takeOver(game, handover);
      if (handover.settings.isEditing) await service.prepareEditing();
      session.settings = { ...handover.settings, paused: true };
      session.begin(runner);
      if (!restarted) await service.seek(handover.tick);
      set({ paused: handover.settings.paused });
      return { game: describe(), restarted, dropped };
    },

    async prepareEditing() {
      session.editing = await import('../engine/runner/editing.ts');
      session.settings.isEditing = true;
    },
    play: (files, scene, overrides) =>
      session.begin(Runner.start(game, files, { ...session.runner.start, scene }, overrides)),
    preview(files, request) {
      const preview = new session.editing.Preview(game, files, request, session.runner.start);
      const figures = preview.place(request.placements);
      preview.trial = session.preview?.trial;
      session.settings.paused = !preview.trial;
      return { figures, revision: session.begin(preview.runner, preview) };
    },
    place: (placements) => ({ figures: session.preview?.place(placements), revision: session.changed() }),
    tryEmitter(trial) {
      if (!session.preview) return;
      session.preview.trial = trial;
      if (!trial) session.runner.simulation.effects.clearBursts();
      set({ paused: !trial });
    },
    pick: (request) => tasks.whenIdle(() => session.editing.pick(session.runner.simulation, request)),
    edit: (event) =>
      tasks.whenIdle(() => {
        session.refuseAfterFault();
        return { handle: session.attempt(() => session.runner.edit(event)) ?? 0, revision: session.changed() };
      }),
    async measure(tick) {
      const work = () => session.editing.measureTick(session.runner, tick, session.view);
      const { result = [], revision } = await session.travel('measure', () => tick, work);
      return { timings: result, revision };
    },
    retune(tick, path, value) {
      session.runner.checkTick(tick);
      const { runner, editing } = session;
      const retune = (session.retune ??= { changes: new editing.Retune(runner) });
      retune.changes.want(tick, path, value);
      function* run() {
        if (!retune.ghosts) yield* runner.seek(retune.changes.earlier.end);
        retune.ghosts ??= new editing.Ghosts(runner.simulation);
        yield* retune.changes.apply();
      }
      tasks.cancel('seek', 'measure', 'retune');
      return revisionOf(session.travel('retune', present, run));
    },
    async endRetune(keeps) {
      const { retune } = session;
      session.retune = undefined;
      if (keeps || !retune) return tasks.whenIdle(() => session.changed());
      tasks.cancel('seek', 'measure', 'retune');
      return revisionOf(session.travel('discard', present, () => retune.changes.discard()));
    },
  };
  return service;
}
