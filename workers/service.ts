import { transfer } from 'comlink';
import type { Inspection } from '../engine/protocol/editing.ts';
import type { GameService, RunOptions } from '../engine/protocol/service.ts';
import type { Fault, Snapshot, TimedSnapshot } from '../engine/protocol/snapshot.ts';
import { sightOf, type ViewRequest } from '../engine/protocol/view.ts';
import type { Preview } from '../engine/runner/preview.ts';
import { Runner } from '../engine/runner/runner.ts';
import type { Game } from '../engine/sim/game.ts';
import { Clock, type Scheduler } from './clock.ts';

/** A long step lets other calls in this often. */
const STEP_SLICE_MS = 50;

interface SnapshotRequest {
  buffer: ArrayBuffer;
  resolve(snapshot: TimedSnapshot): void;
  reject(error: unknown): void;
}

/** A runner with a clock, which answers the main thread's calls. */
export class Service implements GameService {
  private runner!: Runner;
  private clock!: Clock;
  private paused = true;
  private hidden = false;
  private fault?: Fault;
  private view: ViewRequest = { zoom: 1 };
  private request?: SnapshotRequest;
  private revision = 0;
  /** Whether the main thread should hear before the next tick. */
  private urgent = true;
  private options!: RunOptions;
  private editing!: typeof import('../engine/runner/editing.ts');
  private shownScene?: Preview;
  private stepping: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly game: Game,
    private readonly scheduler: Scheduler,
  ) {}

  init: GameService['init'] = (files, options) => {
    this.options = options;
    this.runner = new Runner(this.game, files, options);
    this.clock = new Clock(1000 / this.game.tickRate, this.scheduler, () => {
      this.tick();
      this.answer();
    });
    return this.runner.describe();
  };

  nextSnapshot(buffer: ArrayBuffer, view: ViewRequest): Promise<TimedSnapshot> {
    this.view = view;
    return new Promise((resolve, reject) => {
      this.request = { buffer, resolve, reject };
      if (this.urgent) this.answer();
    });
  }

  setView(view: ViewRequest): void {
    this.view = view;
    this.changed();
  }

  queue: GameService['queue'] = (events) => {
    for (const event of events) this.runner.queue(event);
  };

  patch(path: string, value: unknown): number {
    this.runner.patch(path, value);
    return this.changed();
  }

  setPaused(paused: boolean): number {
    if (!paused) this.refuseAfterFault();
    this.paused = paused;
    return this.changed();
  }

  setHidden(hidden: boolean): void {
    this.hidden = hidden;
    this.changed();
  }

  setTimeScale(scale: number): void {
    this.clock.setPeriod(1000 / this.game.tickRate / scale);
  }

  /** Steps take turns, so that two at once add up. */
  step(ticks: number): Promise<number> {
    this.paused = true;
    this.clock.setRunning(false);
    const done = this.stepping.then(() => this.runSteps(ticks));
    this.stepping = done.catch(() => {});
    return done;
  }

  restart(): number {
    return this.replaceRunner(this.runner.restarted());
  }

  entities: GameService['entities'] = (kind) => this.runner.entities(kind);

  hash(): string {
    return this.runner.simulation.hash();
  }

  async prepareEditing(): Promise<void> {
    this.editing = await import('../engine/runner/editing.ts');
  }

  play: GameService['play'] = (files, scene, overrides) => {
    return this.replaceRunner(new Runner(this.game, files, { ...this.options, scene, set: [] }, overrides));
  };

  preview: GameService['preview'] = (files, request) => {
    const preview = new this.editing.Preview(this.game, files, request);
    const figures = preview.place(request.placements);
    preview.trial = this.shownScene?.trial;
    this.paused = !preview.trial;
    return { figures, revision: this.replaceRunner(preview.runner, preview) };
  };

  place: GameService['place'] = (placements) => ({
    figures: this.shownScene?.place(placements),
    revision: this.changed(),
  });

  tryEmitter: GameService['tryEmitter'] = (trial) => {
    if (!this.shownScene) return;
    this.shownScene.trial = trial;
    if (!trial) this.runner.simulation.effects.clearBursts();
    this.setPaused(!trial);
  };

  pick: GameService['pick'] = (request) => this.editing.pick(this.runner.simulation, request);

  edit: GameService['edit'] = (event) => {
    this.refuseAfterFault();
    try {
      return { handle: this.runner.edit(event), revision: this.changed() };
    } catch (error) {
      this.fail(error);
      return { handle: 0, revision: this.changed() };
    }
  };

  private replaceRunner(runner: Runner, preview?: Preview): number {
    this.runner = runner;
    this.shownScene = preview;
    this.fault = undefined;
    return this.changed();
  }

  private async runSteps(ticks: number): Promise<number> {
    const { runner } = this;
    for (let left = ticks, sliceEnd = this.scheduler.now() + STEP_SLICE_MS; left > 0 && !this.fault; left--) {
      this.tick();
      if (ticks > 1) runner.dropSounds();
      if (this.scheduler.now() < sliceEnd) continue;
      await new Promise((resolve) => setTimeout(resolve));
      if (runner !== this.runner) break; // restarted meanwhile
      sliceEnd = this.scheduler.now() + STEP_SLICE_MS;
    }
    const revision = this.changed();
    this.refuseAfterFault();
    return revision;
  }

  private tick(): void {
    try {
      this.runner.tick();
      this.revision++;
    } catch (error) {
      this.fail(error);
    }
  }

  /** The tick is half done, so only a restart can go on from here. */
  private fail(error: unknown): void {
    const { message, cause, stack } = error as Error;
    this.fault ??= { message, stack: cause instanceof Error ? cause.stack : stack };
    this.urgent = true;
    this.clock.setRunning(false);
  }

  private refuseAfterFault(): void {
    if (this.fault) throw new Error(this.fault.message);
  }

  /** While the clock runs, the next tick's snapshot shows the change soon enough. */
  private changed(): number {
    this.clock.setRunning(!this.paused && !this.hidden && !this.fault);
    this.revision++;
    this.urgent = true;
    if (!this.clock.running || this.clock.period > STEP_SLICE_MS) this.answer();
    return this.revision;
  }

  private answer(): void {
    const { request, revision } = this;
    if (!request) return;
    this.request = undefined;
    try {
      const snapshot = this.pack(request.buffer);
      const { running, dueAt, period, pace } = this.clock;
      this.urgent = false;
      const extras = {
        revision,
        fault: this.fault,
        isPreview: this.shownScene !== undefined,
        inspection: this.inspect(snapshot),
      };
      request.resolve(transfer({ ...snapshot, ...extras, running, dueAt, period, pace }, [snapshot.buffer]));
    } catch (error) {
      this.fail(error);
      request.reject(error);
    }
  }

  private inspect({ camera, world }: Snapshot): Inspection | undefined {
    const { view } = this;
    return (
      view.inspection &&
      this.editing.inspect(this.runner.simulation, view.inspection, sightOf(this.game.view, camera, view, world))
    );
  }

  /** The game's `hud` may be what throws, or may not bear a half-done tick. The picture is still worth sending. */
  private pack(buffer: ArrayBuffer): Snapshot {
    try {
      if (!this.fault) return this.runner.snapshot(buffer, this.view);
    } catch (error) {
      this.fail(error);
    }
    return this.runner.snapshot(buffer, this.view, false);
  }
}
