import { transfer } from 'comlink';
import type { TickEvent } from '../engine/formats/events.ts';
import type { HistoryStatus, JournalUpdate, Progress, WorkerSettings } from '../engine/protocol/history.ts';
import { roomIn, type RoomStatus } from '../engine/protocol/room.ts';
import type { Fault, Snapshot, TimedSnapshot } from '../engine/protocol/snapshot.ts';
import { sightOf, type ViewRequest } from '../engine/protocol/view.ts';
import type { RunCheckpoint } from '../engine/history/checkpoints.ts';
import type { Branches, Ghosts, Preview, Retune } from '../engine/runner/editing.ts';
import type { Runner } from '../engine/runner/runner.ts';
import { loadReaders } from '../engine/sim/scenes/scene-library.ts';
import { ThreadPool, type Platform } from '../engine/sim/threads/thread-pool.ts';
import { Clock, type Scheduler } from './clock.ts';
import { Tasks } from './tasks.ts';
import type { SourceFile } from '../engine/formats/source-file.ts';
import type { Watch } from '../engine/protocol/probes.ts';
import type { Watcher } from '../engine/runner/watcher.ts';

/** With a clock slower than this, a change does not wait for the next tick to be shown. */
const PROMPT_MS = 50;
/** While history is kept, the main thread gets a checkpoint this many ticks apart, to restore a dead worker from. */
const FALLBACK_PERIOD = 1800;

interface SnapshotRequest {
  buffer: ArrayBuffer;
  resolve(snapshot: TimedSnapshot): void;
  reject(error: unknown): void;
}

/** The worker's run with its clock: when it ticks, when it stops, and when the main thread gets a snapshot of it. */
export class Session {
  runner!: Runner;
  preview?: Preview;
  /** Changes to the past that are not yet kept, with how the present looked before them. */
  retune?: { changes: Retune; ghosts?: Ghosts };
  /** There is one only for an editor. */
  branches?: Branches;
  watcher?: Watcher;
  editing!: typeof import('../engine/runner/editing.ts');
  settings: WorkerSettings = {
    paused: true,
    hidden: false,
    timeScale: 1,
    historyBudget: 0,
    isEditing: false,
    revision: 0,
    runs: 0,
  };
  fault?: Fault;
  view: ViewRequest = { zoom: 1 };
  readonly tasks: Tasks;
  /** A room puts its own here. */
  clock: Pick<Clock, 'running' | 'dueAt' | 'period' | 'pace' | 'setRunning' | 'setPeriod'>;
  room?: RoomStatus;
  /** The person plays against others through a fog, so the editor may not look into the game. */
  isVeiled = false;
  private threadPool?: ThreadPool;
  private request?: SnapshotRequest;
  /** Whether the main thread should hear before the next tick. */
  private urgent = true;
  private journalled?: { run: number; tick: number };
  /** The journal has yet to hear of a scene's new file. */
  private hasOtherScenes = false;
  private goal = 0;
  private answers = 0;
  /** Buffers that further views have had. */
  private readonly spares: ArrayBuffer[] = [];
  /** A replay's end stopped the clock, and a press starts it again. */
  private isHeldAtEnd = false;

  constructor(
    private readonly tickRate: number,
    private readonly scheduler: Scheduler,
    private readonly platformFor?: (threads?: number) => Platform,
  ) {
    this.tasks = new Tasks(() => scheduler.now());
    this.clock = new Clock(1000 / tickRate, scheduler, () => {
      if (this.attempt(() => this.tick())) this.setPaused(true);
      else if (this.runner.timeline.verdict) this.holdAtEnd();
      else this.ticked();
    });
  }

  /** Runs a tick, and returns whether that met a watch's condition to pause. */
  tick(): boolean {
    const { runner, watcher } = this;
    if (watcher) return watcher.pausesAfter(() => runner.tick());
    runner.tick();
    return false;
  }

  ticked(): void {
    this.followPace();
    this.settings.revision++;
    this.answer();
  }

  get progress(): Progress | undefined {
    return this.tasks.isBusy ? { tick: this.runner.simulation.ticks, goal: this.goal } : undefined;
  }

  /** Whether the run came from a file or a room, so that its tuning is not the person's own. */
  get isForeign(): boolean {
    return this.settings.ownOverrides !== undefined;
  }

  begin(runner: Runner, { preview, isForeign }: { preview?: Preview; isForeign?: boolean } = {}): number {
    const { settings } = this;
    settings.ownOverrides = isForeign ? (settings.ownOverrides ?? this.runner.overrides) : undefined;
    if (this.isHeldAtEnd && !preview) settings.paused = false;
    this.tasks.cancel();
    (this.preview ?? this.runner?.simulation)?.retire();
    this.threadPool ??= this.platformFor && new ThreadPool(this.platformFor(this.settings.threads));
    [this.runner, this.preview] = [runner.useThreadPool(preview ? undefined : this.threadPool), preview];
    this.fault = this.retune = this.branches = undefined;
    this.isHeldAtEnd = false;
    if (settings.isEditing) this.branches = new this.editing.Branches(runner);
    settings.runs++;
    return this.setWatches(settings.watches);
  }

  setWatches(watches?: Watch[]): number {
    const { runner } = this;
    this.settings.watches = watches;
    runner.onTick = undefined;
    this.watcher = watches?.length && !this.preview ? new this.editing.Watcher(runner, watches) : undefined;
    return this.changed();
  }

  useScene(name: string, file: SourceFile): number {
    this.runner.library.useScene(name, file);
    this.hasOtherScenes = true;
    return this.changed();
  }

  async prepareEditing(): Promise<void> {
    [this.editing] = await Promise.all([import('../engine/runner/editing.ts'), loadReaders()]);
    this.settings.isEditing = true;
    if (this.runner) this.branches ??= new this.editing.Branches(this.runner);
  }

  queue(events: TickEvent[]): void {
    const { timeline, player } = this.runner;
    for (const event of events) timeline.queue({ player, ...event });
    if (this.isHeldAtEnd && timeline.verdict && timeline.hasPress) this.setPaused(false);
  }

  setPaused(paused: boolean): number {
    if (!paused) this.refuseAfterFault();
    [this.settings.paused, this.isHeldAtEnd] = [paused, false];
    return this.changed();
  }

  nextSnapshot(buffer: ArrayBuffer, view: ViewRequest, spares: ArrayBuffer[] = []): Promise<TimedSnapshot> {
    this.view = view;
    this.spares.push(...spares);
    return new Promise((resolve, reject) => {
      this.request = { buffer, resolve, reject };
      if (this.urgent) this.answer();
    });
  }

  /** Stops the clock for a task that moves the world to `goal`. Resolves when it, and any that cancelled it, has ended. */
  async travel<Result>(sort: string, goal: () => number, work: () => Generator<void, Result>) {
    [this.settings.paused, this.isHeldAtEnd] = [true, false];
    this.clock.setRunning(false);
    try {
      const result = await this.tasks.run(sort, () => {
        this.goal = goal();
        if (sort !== 'step') this.fault = undefined;
        return work();
      });
      return { result, revision: await this.tasks.whenIdle(() => this.changed()) };
    } catch (error) {
      if (this.runner.isBroken) this.fail(error);
      void this.tasks.whenIdle(() => this.changed());
      throw error;
    }
  }

  /** An exception leaves its tick half done, so only a restart or a seek can go on from it. */
  attempt<Result>(work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      this.fail(error);
      return undefined;
    }
  }

  refuseAfterFault(): void {
    if (this.fault) throw new Error(this.fault.message);
  }

  /** Makes the settings act, and returns the revision that will show whatever changed. */
  changed(): number {
    const { clock, settings } = this;
    const period = this.followPace();
    clock.setRunning(!settings.paused && !settings.hidden && !this.fault && !this.tasks.isBusy);
    this.runner.checkpoints.budget = this.preview ? 0 : settings.historyBudget;
    if (settings.historyBudget === 0) this.runner.checkpoints.drop(() => true);
    settings.revision++;
    this.urgent = true;
    if (!clock.running || period > PROMPT_MS) this.answer();
    return settings.revision;
  }

  /** Gives the clock the milliseconds to the next tick, and returns them. In a room, the relay sets the pace. */
  private followPace(): number {
    const stretch = roomIn(this) ? 1 : this.runner.simulation.effects.pace.stretch;
    const period = (1000 * stretch) / this.tickRate / this.settings.timeScale;
    if (period !== this.clock.period) this.clock.setPeriod(period);
    return period;
  }

  private holdAtEnd(): void {
    [this.settings.paused, this.isHeldAtEnd] = [true, true];
    this.changed();
  }

  fail(error: unknown): void {
    const { message, cause, stack } = error as Error;
    this.fault ??= { message, stack: cause instanceof Error ? cause.stack : stack, canSave: !!this.runner.beforeFault };
    this.urgent = true;
    this.clock.setRunning(false);
  }

  private answer(): void {
    const { request, runner, view, settings } = this;
    if (!request || this.tasks.isBusy) return;
    this.request = undefined;
    try {
      const snapshot = this.pack(request.buffer);
      const { running, dueAt, period, pace } = this.clock;
      const sight = sightOf(runner.game.view, snapshot.camera, view, snapshot.world);
      const journal = this.journal();
      this.urgent = false;
      this.isVeiled = roomIn(this) !== undefined && snapshot.team !== undefined;
      const readings = this.watcher?.take();
      const timed: TimedSnapshot = {
        ...snapshot,
        ...{
          running,
          dueAt,
          period,
          pace,
          journal,
          settings: { ...settings },
          revision: settings.revision,
          fault: this.fault,
        },
        // Only the profiler wants them all, and the main thread pays for each.
        timings: settings.isEditing ? snapshot.timings : snapshot.timings.slice(-1),
        sentAt: this.scheduler.now(),
        room: this.room,
        isPreview: this.preview !== undefined,
        inspection:
          view.inspection && !this.isVeiled
            ? this.editing.inspect(runner.simulation, view.inspection, sight)
            : undefined,
        readings: this.isVeiled ? undefined : readings,
        history: this.history(),
        heapBytes: runner.simulation.heap.bytes,
      };
      // A checkpoint's columns are its own. Its other arrays may be those of the running game.
      const pools = Object.values(journal.checkpoint?.world.entities.pools ?? {});
      const buffers = pools.flatMap(({ columns }) => Object.values(columns).map(({ buffer }) => buffer));
      buffers.push(...snapshot.cells!.map(({ levels }) => levels.buffer));
      request.resolve(transfer(timed, [...[snapshot, ...snapshot.others].map(({ buffer }) => buffer), ...buffers]));
      runner.markDelivered(snapshot, view);
    } catch (error) {
      this.fail(error);
      request.reject(error);
    }
  }

  /** The game's `hud` may be what throws, or may not bear a half-done tick. The picture is still worth sending. */
  private pack(buffer: ArrayBuffer): Snapshot {
    const { runner } = this;
    this.answers++;
    const due = this.view.others?.filter(({ id, every }) => !this.clock.running || (this.answers + id) % every === 0);
    const view = { ...this.view, others: due?.map((other) => ({ ...other, buffer: this.spares.shift() })) };
    const snapshot = (!this.fault && this.attempt(() => runner.pack(buffer, view))) || runner.pack(buffer, view, false);
    return this.retune?.ghosts?.addTo(snapshot) ?? snapshot;
  }

  private history(): HistoryStatus {
    const { timeline, historyBytes: bytes, checkpoints, tuned } = this.runner;
    const { first, end, difference, verdict } = timeline;
    return {
      run: this.settings.runs,
      first,
      end,
      applied: timeline.position.applied,
      bytes,
      budget: checkpoints.budget,
      difference,
      verdict,
      isHeldAtEnd: this.isHeldAtEnd,
      tuned,
      isAltered: this.runner.isAltered,
      takeover: this.branches?.takeover,
      retunedAt: this.retune?.changes.tick,
    };
  }

  private journal(): JournalUpdate & { checkpoint?: RunCheckpoint } {
    const { runner, settings } = this;
    const { files, start, origin, kindIds, arithmetic, simulation } = runner;
    const update: JournalUpdate & { checkpoint?: RunCheckpoint } = runner.timeline.update();
    if (this.journalled?.run !== settings.runs) {
      this.journalled = { run: settings.runs, tick: runner.timeline.first };
      update.run = {
        sources: { scenes: files.scenes, tuning: files.tuning },
        start,
        origin,
        kindIds,
        arithmetic,
      };
    }
    if (this.hasOtherScenes) [update.scenes, this.hasOtherScenes] = [files.scenes, false];
    if (runner.checkpoints.budget > 0 && !this.fault && simulation.ticks - this.journalled.tick >= FALLBACK_PERIOD) {
      const checkpoint = this.attempt(() => runner.checkpoint());
      // A later patch at this tick may take the place of one that it holds.
      if (checkpoint?.applied === 0) [update.checkpoint, this.journalled.tick] = [checkpoint, checkpoint.ticks];
    }
    return update;
  }
}
