import type { GameFiles } from '../assets/game-files.ts';
import { InputError, quote } from '../config/input-error.ts';
import { parseAssignments } from '../config/typed-text.ts';
import { checkPatch, type ConfigValues } from '../config/values.ts';
import type { EditEvent, LogEntry, Recording, SavedState, Start, TickEvent } from '../formats/events.ts';
import { Stopwatch } from '../profile/stopwatch.ts';
import type { TickTiming } from '../profile/timings.ts';
import type { EntityRow, RunOptions } from '../protocol/service.ts';
import type { Snapshot, Tuning } from '../protocol/snapshot.ts';
import type { ViewRequest } from '../protocol/view.ts';
import type { Game } from '../sim/rules/game.ts';
import { restoreState } from '../history/saved-state.ts';
import { Simulation } from '../sim/simulation.ts';
import { CHECKPOINT_PERIOD, Checkpoints, type RunCheckpoint } from '../history/checkpoints.ts';
import { listEntities } from './describe.ts';
import { LiveInput } from '../history/live-input.ts';
import { packSnapshot } from './packer.ts';
import { Timeline } from '../history/timeline.ts';

/** At least this many tick timings wait for a snapshot. A longer step reports its last ones. */
const MAX_TIMINGS = 8192;
/** A hash is noted this many ticks apart, or ten times that where there are so many entities that it costs a tick. */
const [HASH_PERIOD, FEW_ENTITIES] = [60, 5000];
/** About what an entry of the log takes. */
const ENTRY_BYTES = 190;

const isBetweenTicks = ({ type }: LogEntry) => type === 'patch' || type === 'edit';

/** A running game on any thread: it logs what comes in, times the ticks, packs snapshots, and goes back in time. */
export class Runner {
  simulation: Simulation;
  start!: Start;
  readonly origin?: SavedState;
  readonly timeline: Timeline;
  readonly checkpoints = new Checkpoints();
  readonly input = new LiveInput();
  /** The scenes that it has loaded. */
  readonly visited = new Set<string>();
  private timings: TickTiming[] = [];
  /** A tick's first timing stands, so that going back to a spike does not erase it. */
  private timedUntil = 0;
  private sentRevision = -1;
  /** A tick or an edit threw, and is half done. */
  isBroken = false;

  /** Takes up a recorded run at its beginning. */
  static of(game: Game, files: GameFiles, recording: Recording): Runner {
    return new Runner(game, files, recording.start, recording.start.overrides, recording);
  }

  /** `overrides` are config values on top of the options' own, as after a restart in the editor. */
  constructor(
    readonly game: Game,
    readonly files: GameFiles,
    options: RunOptions,
    overrides: ConfigValues = {},
    recording?: Recording,
  ) {
    const { scene = game.scene, state, seed, set = [] } = options;
    this.simulation = new Simulation(game, files, ({ vocabulary }) => {
      return (this.start = {
        scene,
        state,
        seed,
        overrides: { ...parseAssignments(vocabulary.settings, set), ...overrides },
      });
    });
    this.origin = recording?.origin;
    if (this.origin) restoreState(this.simulation, this.origin);
    this.timeline = new Timeline(recording ?? { log: [], end: 0, hashes: [] });
    this.input.isOutOfStep = recording !== undefined;
    this.visited.add(scene).add(this.simulation.states.scene);
    this.arrive();
  }

  /** The earliest tick that it can go back to. */
  get firstTick(): number {
    return this.origin?.checkpoint.ticks ?? 0;
  }

  get isInPast(): boolean {
    return this.simulation.ticks < this.timeline.end;
  }

  /** Of the checkpoints and the log. */
  get historyBytes(): number {
    return this.checkpoints.bytes + this.timeline.log.length * ENTRY_BYTES;
  }

  /** A new run from tick 0, with the same scene and seed and the config as it is now. */
  restarted(): Runner {
    return new Runner(this.game, this.files, this.start, this.simulation.config.checkpoint().overrides);
  }

  recording(): Recording {
    const { log, end, hashes } = this.timeline;
    return { start: this.start, origin: this.origin, log: [...log], end, hashes: [...hashes] };
  }

  /** Holds an event for the next tick. */
  queue(event: TickEvent): void {
    this.input.add(event);
  }

  /** In the past, the value holds from here on, and the input that followed is kept. */
  patch(path: string, value: unknown): void {
    const stored = checkPatch(this.simulation.config.settings, path, value);
    this.intervene((entry) => entry.type !== 'patch' || entry.path !== path);
    // The input of a tick that failed lies before the cursor, and a patch must come before that.
    if (this.isBroken)
      while (this.applied > 0 && !isBetweenTicks(this.timeline.log[this.timeline.cursor - 1])) this.timeline.cursor--;
    this.timeline.insert({ type: 'patch', tick: this.simulation.ticks, path, value: stored });
    this.guarded(() => this.simulation.patch(path, stored));
  }

  /** Returns the handle of the entity that it changed or made, or 0. */
  edit(event: EditEvent): number {
    const written: EditEvent = JSON.parse(JSON.stringify(event)); // as a replay file will hold it
    this.intervene(() => true);
    this.timeline.insert({ tick: this.simulation.ticks, ...written });
    return this.guarded(() => this.simulation.edit(written));
  }

  /** In the past it plays what was logged, unless the person takes over, which drops the future. */
  tick(): void {
    const { simulation, timeline } = this;
    if (this.isInPast && this.input.takesOver) this.rewriteFuture([], simulation.ticks);
    if (!this.isInPast) timeline.append(simulation.ticks, this.input.take(simulation.context.input));
    this.advance();
  }

  /** Runs the next tick from the log alone, and returns what that cost. */
  advance(): TickTiming {
    const { simulation, timeline } = this;
    this.applyBetweenTicks();
    const events: TickEvent[] = [];
    for (let entry; (entry = timeline.next(simulation.ticks));)
      if (!isBetweenTicks(entry)) events.push(entry as TickEvent);
    const stopwatch = new Stopwatch(simulation.ticks + 1);
    const { timing } = stopwatch;
    this.guarded(() => simulation.tick(events, stopwatch));
    const { ticks, world } = simulation;
    timeline.end = Math.max(timeline.end, ticks);
    this.visited.add(simulation.states.scene);
    for (const { count } of world.pools) timing.entities += count;

    const isHashed =
      timeline.hashes.has(ticks) || ticks % (HASH_PERIOD * (timing.entities > FEW_ENTITIES ? 10 : 1)) === 0;
    const isKept = this.checkpoints.budget > 0 && ticks % CHECKPOINT_PERIOD === CHECKPOINT_PERIOD / 2;
    const isNew = ticks > this.timedUntil;
    if ((isHashed && isNew) || isKept) {
      stopwatch.enter('history');
      if (isHashed && isNew) timeline.check(ticks, simulation.hash());
      if (isKept) this.keepCheckpoint();
      stopwatch.leave();
    }
    if (isNew && this.timings.push(timing) > 2 * MAX_TIMINGS) this.timings.splice(0, MAX_TIMINGS);
    this.timedUntil = Math.max(this.timedUntil, ticks);
    this.arrive();
    return timing;
  }

  checkTick(tick: number): void {
    const [first, { end }] = [this.firstTick, this.timeline];
    if (!Number.isInteger(tick) || tick < first || tick > end)
      throw new InputError(`seek takes a tick from ${first} to ${end}, not ${quote(tick)}.`);
  }

  /**
   * Puts the world as it was just after a tick, and yields after each one that it re-simulates. Patches and edits belong
   * to the tick that follows them, so only the present includes those at its own tick.
   */
  *seek(tick: number): Generator<void> {
    const { timeline, checkpoints } = this;
    this.checkTick(tick);
    const isUsable = ({ ticks, applied }: { ticks: number; applied: number }) =>
      ticks < tick || (ticks === tick && (applied === 0 || tick === timeline.end));
    const here = { ticks: this.simulation.ticks, applied: this.applied };
    if (!this.isInPast && tick < timeline.end && !this.isBroken && checkpoints.budget > 0) this.keepCheckpoint();
    const nearest = checkpoints.latest(isUsable);
    if (this.isBroken || !isUsable(here) || (nearest && nearest.ticks > here.ticks)) {
      if (nearest) this.goTo(nearest);
      else this.goToBeginning();
    }
    this.input.isOutOfStep ||= tick !== here.ticks;
    while (this.simulation.ticks < tick) {
      this.advance();
      this.simulation.effects.hush();
      yield;
    }
    this.arrive();
  }

  /** Replaces the log from here on, and the tick at which it ends. */
  rewriteFuture(future: readonly LogEntry[], end: number): void {
    const { ticks } = this.simulation;
    this.timeline.rewrite(ticks, future, end);
    this.checkpoints.drop((kept) => kept.ticks > ticks || (kept.ticks === ticks && kept.applied > 0));
    this.timings = this.timings.filter(({ tick }) => tick <= ticks);
    this.timedUntil = ticks;
  }

  /** Forgets the sounds that wait for a snapshot. After a long step they would all play at once. */
  dropSounds(): void {
    this.simulation.effects.takeSounds();
  }

  /** Packs what is in view. The time that takes counts towards the last tick. */
  snapshot(recycled: ArrayBuffer, view: ViewRequest, callsGame = true): Snapshot {
    const start = performance.now();
    const { timings } = this;
    const packed = packSnapshot(this.simulation, view, recycled, callsGame);
    this.timings = [];
    const last = timings.at(-1);
    const packing = performance.now() - start;
    last?.parts.set('pack', packing);
    if (last) last.ms += packing;
    return { ...packed, firstScene: this.start.scene, timings, tuning: this.changedTuning() };
  }

  entities(kind: string): EntityRow[] {
    return listEntities(this.simulation, kind);
  }

  checkpoint(): RunCheckpoint {
    return { ...this.simulation.checkpoint(), applied: this.applied };
  }

  /** Goes back to a checkpoint of this run, and keeps the future. */
  goTo(checkpoint: RunCheckpoint): void {
    const { timeline } = this;
    this.simulation.restore(checkpoint);
    timeline.cursor = Math.min(timeline.indexOf(checkpoint.ticks) + checkpoint.applied, timeline.log.length);
    this.isBroken = false;
  }

  /** Goes back to a checkpoint, and makes it the present. */
  restore(checkpoint: RunCheckpoint): void {
    this.goTo(checkpoint);
    this.rewriteFuture([], checkpoint.ticks);
    this.input.queued = [];
  }

  private get applied(): number {
    return this.timeline.cursor - this.timeline.indexOf(this.simulation.ticks);
  }

  private goToBeginning(): void {
    this.simulation = new Simulation(this.game, this.files, () => this.start);
    if (this.origin) restoreState(this.simulation, this.origin);
    this.simulation.effects.hush();
    this.timeline.cursor = 0;
    this.sentRevision = -1;
    this.isBroken = false;
  }

  private keepCheckpoint(): void {
    const { checkpoints, timeline } = this;
    if (!checkpoints.has(this.simulation.ticks, this.applied))
      checkpoints.add(this.checkpoint(), timeline.end, this.historyBytes - checkpoints.bytes);
  }

  private arrive(): void {
    if (!this.isInPast) this.applyBetweenTicks();
  }

  private applyBetweenTicks(): void {
    const { simulation, timeline } = this;
    for (let entry; (entry = timeline.next(simulation.ticks, isBetweenTicks));) {
      const change = entry;
      if (change.type === 'patch') this.guarded(() => simulation.patch(change.path, change.value));
      else if (change.type === 'edit') this.guarded(() => simulation.edit(change));
    }
  }

  /** Before a patch or an edit: what it makes untrue is forgotten. */
  private intervene(keeps: (later: LogEntry) => boolean): void {
    const { timeline } = this;
    const { ticks } = this.simulation;
    if (!this.isInPast) return this.checkpoints.drop((kept) => kept.ticks === ticks && kept.applied > 0);
    this.applyBetweenTicks();
    this.rewriteFuture(timeline.log.slice(timeline.cursor).filter(keeps), timeline.end);
  }

  private guarded<Result>(work: () => Result): Result {
    const wasBroken = this.isBroken;
    this.isBroken = true;
    const result = work();
    this.isBroken = wasBroken;
    return result;
  }

  private changedTuning(): Tuning | undefined {
    const { config, look, states, world } = this.simulation;
    if (config.revision === this.sentRevision) return undefined;
    this.sentRevision = config.revision;
    return {
      scene: states.scene,
      look,
      values: config.chosen(),
      notes: [...this.files.manifest.notes, ...world.scene.notes],
    };
  }
}
