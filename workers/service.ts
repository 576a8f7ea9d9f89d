import type { RoomService } from '../engine/protocol/room.ts';
import type { EditingService, GameService } from '../engine/protocol/service.ts';
import { Runner } from '../engine/runner/runner.ts';
import type { Game } from '../engine/sim/game/game.ts';
import type { FileReader } from '../engine/sim/memory/kernel-module.ts';
import { loadReaders, needsReaders, scenesReadAlready } from '../engine/sim/scenes/scene-library.ts';
import type { Platform } from '../engine/sim/threads/thread-pool.ts';
import type { Scheduler } from './clock.ts';
import type { Network } from './room-calls.ts';
import { Session } from './session.ts';
import { Tasks } from './tasks.ts';

const WRITING_SLICE_MS = 4;

/** The calls that the main thread can make. With `read`, the game has yet to load what its scenes need. */
export function createService(
  game: Game,
  scheduler: Scheduler,
  platformFor?: (threads?: number) => Platform,
  network?: Network,
  read?: FileReader,
): GameService {
  let isLoaded = false;
  /** Whatever reads a file may meet any scene. */
  async function withReaders<Module>(module?: Promise<Module>): Promise<Module> {
    if (!isLoaded) await Promise.all([module, loadReaders(), read && game.load(read)]);
    isLoaded = true;
    return module!;
  }
  const loadRecordings = () => withReaders(import('../engine/runner/recordings.ts'));
  const loadHandover = () => withReaders(import('../engine/runner/handover.ts'));
  const session = new Session(game.tickRate, scheduler, platformFor);
  const { tasks } = session;
  /** Saved games are written in short slices, between which the game plays on. */
  const writing = new Tasks(() => scheduler.now(), WRITING_SLICE_MS);
  const describe = () => session.runner.describe();
  const revisionOf = async (travel: Promise<{ revision: number }>) => (await travel).revision;
  const change = (work: () => void) => tasks.whenIdle(() => (session.attempt(work), session.changed()));
  function set(changes: Partial<Session['settings']>): number {
    Object.assign(session.settings, changes);
    return session.changed();
  }

  let rooms: Promise<void> | undefined;
  let editing: Omit<EditingService, 'prepareEditing'> | undefined;
  async function prepareEditing(): Promise<void> {
    const [{ editingCalls }] = await Promise.all([withReaders(import('./editing-calls.ts')), session.prepareEditing()]);
    // They go behind the service's own, so that a room's refusals stay in front.
    Object.setPrototypeOf(service, (editing ??= editingCalls(game, session)));
  }

  const service: GameService = {
    // The calls of an editor and of a room are added when they are first prepared.
    ...({} as EditingService & RoomService),
    prepareEditing,
    initEmpty: async (files, options) => (await prepareEditing(), editing!.initEmpty(files, options)),
    prepareRooms: () =>
      (rooms ??= withReaders(import('./room-calls.ts')).then(
        ({ roomCalls }) => void Object.assign(service, roomCalls(service, session, scheduler, network)),
      )),
    ping: () => session.progress,
    outline: () => ({ assets: game.assets, scene: game.scene, inlineScene: game.inlineScene }),
    init(files, options) {
      const start = () => (session.begin(Runner.start(game, files, options)), describe());
      if (needsReaders(files)) return withReaders().then(start);
      return read ? game.load(read, scenesReadAlready(files)).then(start) : start();
    },
    nextSnapshot: (buffer, view, spares) => session.nextSnapshot(buffer, view, spares),
    setView(view) {
      session.view = view;
      session.changed();
    },
    resend() {
      session.runner.resend();
      return session.changed();
    },
    queue: (events) => session.queue(events),
    patch: (path, value) => change(() => session.runner.patch(path, value)),
    patchPresent: (path, value) => change(() => session.runner.patchPresent(path, value)),
    setPaused: (paused) => tasks.whenIdle(() => session.setPaused(paused)),
    setThreads: (threads) => void (session.settings.threads = threads),
    setHidden: (hidden) => void set({ hidden }),
    setTimeScale: (timeScale) => void set({ timeScale }),
    step(ticks) {
      function* run() {
        const { runner } = session;
        session.refuseAfterFault();
        for (let left = ticks; left > 0; left--) {
          const isStopped = session.tick();
          // After a long step, its sounds would all play at once.
          if (ticks > 1) runner.simulation.effects.clearPendingSounds();
          if (isStopped) return;
          yield;
        }
      }
      return revisionOf(session.travel('step', () => session.runner.simulation.ticks + ticks, run));
    },
    restart: () => session.begin(session.runner.restarted(), { isForeign: session.isForeign }),
    newGame(files, state, seed) {
      const { runner, settings } = session;
      if (!session.isForeign) return session.begin(runner.restarted({ state, seed }));
      const scene = files.scenes.has(runner.start.scene) ? runner.start.scene : undefined;
      return session.begin(
        Runner.start(game, files, { scene, state, seed }, { ...settings.ownOverrides, ...runner.tuned }),
      );
    },
    entities: (kind) => tasks.whenIdle(() => session.runner.entities(kind)),
    async look(at) {
      const { look } = await import('../engine/runner/pick.ts');
      return tasks.whenIdle(() => look(session.runner.simulation, at, session.runner.viewingTeam));
    },
    hash: () => tasks.whenIdle(() => session.runner.hash()),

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
      return { revision: session.begin(runner, { isForeign: true }), problems };
    },
    async save() {
      const { savedGameSteps, stateToSave } = await loadRecordings();
      const state = await tasks.whenIdle(() => {
        if (!session.runner.beforeFault) session.refuseAfterFault();
        return stateToSave(session.runner);
      });
      return (await writing.run('save', () => savedGameSteps(state)))!;
    },
    async load(files, file) {
      const runner = (await loadRecordings()).openSavedGame(game, files, file, session.runner.start.seed);
      return session.begin(runner, { isForeign: true });
    },
    async handOver(keepsWorld, released) {
      const { handOver } = await loadHandover();
      return tasks.whenIdle(() => {
        const settings = { ...session.settings };
        set({ paused: true });
        return {
          settings: { ...settings, revision: session.settings.revision },
          ...handOver(session.runner, keepsWorld && !session.preview, released),
        };
      });
    },
    async takeOver(handover) {
      const { runner, restarted, dropped } = (await loadHandover()).takeOver(game, handover);
      if (handover.settings.isEditing) await prepareEditing();
      session.settings = { ...handover.settings, paused: true };
      session.begin(runner, { isForeign: session.isForeign });
      if (!restarted) await service.seek(handover.tick);
      set({ paused: handover.settings.paused });
      return { game: describe(), restarted, dropped };
    },
  };
  return service;
}
