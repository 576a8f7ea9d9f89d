import type { GameFiles } from '../assets/game-files.ts';
import { InputError, quote } from '../config/input-error.ts';
import { checkOverride, type Overrides } from '../config/overrides.ts';
import type { Digests } from '../formats/digests.ts';
import type { ChangeEvent, EditEvent, LogEntry, Start } from '../formats/events.ts';
import { PendingTimings } from '../profile/pending-timings.ts';
import { Stopwatch } from '../profile/stopwatch.ts';
import type { TickTiming } from '../profile/timings.ts';
import { assignKindIds, type KindIds } from '../sim/entities/handles.ts';
import type { Game } from '../sim/game/game.ts';
import { SceneLibrary } from '../sim/scenes/scene-library.ts';
import { ARITHMETIC, Simulation, type Checkpoint } from '../sim/simulation.ts';
import type { ThreadPool } from '../sim/threads/thread-pool.ts';
import { inArena } from '../sim/memory/checkpoint-arena.ts';
import { CHECKPOINT_PERIOD, Checkpoints, type RunCheckpoint } from './checkpoints.ts';
import type { PackedLog } from './recording/event-log.ts';
import type { NotedHash } from './recording/hash-log.ts';
import type { Recording, StoredState } from './recording/recording.ts';
import { Timeline, type Position } from './timeline.ts';

/** A hash is noted this many ticks apart, or ten times that where there are so many entities that it costs a tick. */
const [HASH_PERIOD, FEW_ENTITIES] = [60, 5000];

/** A simulation with its history: it logs what comes in, keeps checkpoints, and goes back in time. */
export class Run {
  simulation: Simulation;
  readonly library: SceneLibrary;
  readonly timeline: Timeline;
  readonly checkpoints = new Checkpoints();
  readonly timings = new PendingTimings();
  readonly start: Start;
  /** It fits this game as it is. */
  readonly origin?: StoredState;
  readonly kindIds: KindIds;
  readonly arithmetic = ARITHMETIC;
  /** The scenes that it has loaded. */
  readonly visited = new Set<string>();
  /** The last value that was set for each path while it ran. These outlast a future that is dropped. */
  tuned: Overrides = {};
  /** Runs just before the person's input drops the future. */
  onTakeover?: () => void;
  /** Hears of each tick that has run, in the present or the past. */
  onTick?: (timing: TickTiming) => void;
  /** The game's code threw, and may have left the state half changed. */
  isBroken = false;
  /** While it is broken: the state just before the tick that failed, if that was kept. */
  beforeFault?: RunCheckpoint;
  /** The ticks up to here were timed and hashed. A tick's first timing stands, so that going back to a spike does not erase it. */
  private measuredUntil = 0;
  /** How many scenes had been loaded when it was last tuned, edited or rewound. */
  private alteredIn = 0;

  /** Begins a new run, or takes up a recorded one at its beginning. */
  constructor(
    readonly game: Game,
    files: GameFiles,
    beginning: { start: Start } | Recording,
  ) {
    const recording = 'log' in beginning ? beginning : undefined;
    this.library = new SceneLibrary(game, files);
    this.start = beginning.start;
    this.origin = recording?.origin;
    this.kindIds = this.firstCheckpoint?.kindIds ?? assignKindIds(game.kinds, recording?.kindIds);
    this.simulation = this.begin();
    this.timeline = new Timeline(this.simulation.ticks, recording);
    this.visited.add(this.start.scene).add(this.simulation.states.scene);
    this.arrive();
  }

  get files(): GameFiles {
    return this.library.files;
  }

  /** Lets it run on a thread pool's threads from now on. */
  useThreadPool(threadPool?: ThreadPool): this {
    this.simulation.threadPool = threadPool;
    this.simulation.shareIfLarge();
    return this;
  }

  hash(): string {
    return this.digests().hash;
  }

  digests(): Digests {
    return this.simulation.digests();
  }

  get isAltered(): boolean {
    const { simulation, timeline } = this;
    return (
      timeline.isInPast ||
      timeline.replay !== undefined ||
      simulation.config.isTuned ||
      this.alteredIn === simulation.loads
    );
  }

  /** The bytes that the checkpoints and the log take. */
  get historyBytes(): number {
    return this.checkpoints.bytes + this.timeline.bytes;
  }

  /** The run so far. Its last hash is that of its end, unless that was left by a fault. */
  recording(): Recording {
    this.noteEnding();
    return { start: this.start, origin: this.origin, kindIds: this.kindIds, ...this.timeline.recording() };
  }

  /** Changes a config value. In the past, the value holds from here on, and the input that followed is kept. */
  patch(path: string, given: unknown): void {
    const value = checkOverride(this.library.vocabulary.settings, path, given);
    this.intervene({ type: 'patch', path, value }, (later) => later.type !== 'patch' || later.path !== path);
    this.tuned = { ...this.tuned, [path]: value };
  }

  /** Changes a config value at the present, wherever the run stands. The past stays as it was. */
  patchPresent(path: string, given: unknown): void {
    if (!this.timeline.isInPast) return this.patch(path, given);
    const value = checkOverride(this.library.vocabulary.settings, path, given);
    this.timeline.logChangeAtEnd({ type: 'patch', path, value });
    this.tuned = { ...this.tuned, [path]: value };
  }

  /** What a run that goes on from this one has on top of its files, wherever this one stands. */
  get overrides(): Overrides {
    return { ...this.simulation.config.checkpoint().overrides, ...this.tuned };
  }

  /** Returns the handle of the entity that it changed or made, or 0. */
  edit(event: EditEvent): number {
    return this.intervene(event, () => true);
  }

  /** Runs one tick. In the past it plays what was logged, unless the person takes over, which drops the future. */
  tick(): void {
    if (this.timeline.isTakenOver) this.takeOver();
    this.timeline.logWaitingInput(() => this.simulation.players.seats.map(({ input }) => input.heldActions()));
    this.advance();
  }

  /** Runs the next tick from the log alone, and returns what that cost. */
  advance(): TickTiming {
    const { simulation, timeline } = this;
    this.applyChanges();
    const events = timeline.comingInput();
    const stopwatch = new Stopwatch(simulation.ticks + 1, simulation.threadPool?.meter);
    const { timing } = stopwatch;
    this.mayBreak(() => simulation.tick(events, stopwatch));
    timeline.passTick();
    const { ticks, world } = simulation;
    this.visited.add(simulation.states.scene);
    for (const { count } of world.entities.pools) timing.entities += count;

    const isNew = ticks > this.measuredUntil;
    const isDue = ticks % (HASH_PERIOD * (timing.entities > FEW_ENTITIES ? 10 : 1)) === 0;
    // In the past, a tick with no hash of its own may have one from after its edits, which must stay.
    const isHashed = isNew && (timeline.hasHashHere || (isDue && !timeline.hasHashAfterEdits));
    const isKept = this.checkpoints.budget > 0 && ticks % CHECKPOINT_PERIOD === CHECKPOINT_PERIOD / 2;
    if (isHashed || isKept) {
      stopwatch.enter('history');
      // The game's own data and features are first looked at here.
      if (isHashed) this.mayBreak(() => timeline.checkHash(simulation.digests()));
      if (isKept) this.mayBreak(() => this.keepCheckpoint());
      stopwatch.leave();
    }
    if (isNew) this.timings.add(timing);
    this.measuredUntil = Math.max(this.measuredUntil, ticks);
    this.onTick?.(timing);
    this.arrive();
    return timing;
  }

  checkTick(tick: number): void {
    const { first, end } = this.timeline;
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
    const isUsable = ({ ticks, applied }: Position) =>
      ticks < tick || (ticks === tick && (applied === 0 || tick === timeline.end));
    const here = timeline.position;
    if (tick < timeline.end) this.noteEnding();
    if (tick < timeline.end && !timeline.isInPast && !this.isBroken && checkpoints.budget > 0) this.keepCheckpoint();
    if (tick !== here.ticks) timeline.leave();
    const nearest = checkpoints.latest(isUsable);
    if (this.isBroken || !isUsable(here) || (nearest && nearest.ticks > here.ticks)) {
      if (nearest) this.goTo(nearest);
      else this.goToBeginning();
    }
    while (this.simulation.ticks < tick) {
      this.advance();
      this.simulation.effects.clearPending();
      yield;
    }
    this.arrive();
  }

  /** Replaces the log from here on, and the tick at which it ends. By default the run ends here. */
  replaceFuture(entries?: PackedLog, end?: number, hashes?: NotedHash[]): void {
    const { ticks } = this.simulation;
    this.timeline.replaceFuture(entries, end, hashes);
    this.checkpoints.drop((kept) => kept.ticks > ticks || (kept.ticks === ticks && kept.applied > 0));
    this.timings.dropAfter(ticks);
    this.measuredUntil = ticks;
  }

  checkpoint(): RunCheckpoint {
    return { ...this.simulation.checkpoint(), applied: this.timeline.position.applied };
  }

  /** Goes to a checkpoint of this run, and keeps the future. */
  goTo(checkpoint: RunCheckpoint): void {
    this.simulation.restore(checkpoint);
    this.timeline.moveTo(checkpoint);
    [this.isBroken, this.beforeFault] = [false, undefined];
  }

  /** Goes to a checkpoint, and makes it the present. */
  restore(checkpoint: RunCheckpoint): void {
    this.goTo(checkpoint);
    this.replaceFuture();
    this.timeline.waitingInput = { ...this.timeline.waitingInput, queued: [] };
  }

  /** Runs code of the game's. If it throws, the run is broken until it goes to a checkpoint or its beginning. */
  protected mayBreak<Result>(work: () => Result): Result {
    const wasBroken = this.isBroken;
    this.isBroken = true;
    const result = work();
    this.isBroken = wasBroken;
    return result;
  }

  private takeOver(): void {
    this.onTakeover?.();
    this.alteredIn = this.simulation.loads;
    this.replaceFuture();
    const { overrides } = this.simulation.config.checkpoint();
    for (const [path, value] of Object.entries(this.tuned))
      if (JSON.stringify(overrides[path]) !== JSON.stringify(value)) this.patch(path, value);
  }

  private get firstCheckpoint(): Checkpoint | undefined {
    return this.origin?.checkpoint as Checkpoint | undefined;
  }

  private begin(): Simulation {
    return new Simulation(this.game, this.library, this.firstCheckpoint ?? { ...this.start, kindIds: this.kindIds });
  }

  private goToBeginning(): void {
    const { threadPool } = this.simulation;
    this.simulation.retire();
    this.simulation = this.begin();
    this.useThreadPool(threadPool);
    this.simulation.effects.clearPending();
    this.timeline.moveTo({ ticks: this.timeline.first, applied: 0 });
    [this.isBroken, this.beforeFault] = [false, undefined];
  }

  private keepCheckpoint(): void {
    const { checkpoints, timeline } = this;
    const { heap, ticks } = this.simulation;
    const take = (kept: () => ArrayBufferView[]) =>
      heap.threadPool
        ? inArena(heap, heap.threadPool, checkpoints.budget, kept(), () => this.checkpoint())
        : this.checkpoint();
    if (!checkpoints.has(timeline.position)) checkpoints.add(ticks, take, timeline.end, timeline.bytes);
  }

  private noteEnding(): void {
    const { timeline } = this;
    if (!timeline.isInPast && !this.isBroken && !timeline.hasHashHere) timeline.checkHash(this.digests());
  }

  private arrive(): void {
    if (!this.timeline.isInPast) this.applyChanges();
  }

  /** Applies the patches and edits that lie before the coming tick. Returns what the last edit gave. */
  private applyChanges(): number {
    const { simulation, timeline } = this;
    let handle = 0;
    for (let change; (change = timeline.passChange());) {
      const event = change;
      if (event.type === 'patch') this.mayBreak(() => simulation.patch(event.path, event.value));
      else handle = this.mayBreak(() => simulation.edit(event));
      if (event.type === 'edit' && timeline.hasHashHere) timeline.checkHash(simulation.digests());
    }
    return handle;
  }

  /** Logs a patch or an edit here and applies it. What that makes untrue is forgotten. */
  private intervene(change: ChangeEvent, keeps: (later: LogEntry) => boolean): number {
    const { timeline } = this;
    const { ticks } = this.simulation;
    if (timeline.isInPast) {
      this.applyChanges();
      this.replaceFuture(timeline.future(keeps), timeline.end);
    } else this.checkpoints.drop((kept) => kept.ticks === ticks && kept.applied > 0);
    this.alteredIn = this.simulation.loads;
    timeline.logChange(change);
    return this.applyChanges();
  }
}
