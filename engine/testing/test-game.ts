import { describeDifference } from '../formats/digests.ts';
import type { Commanded } from '../formats/events.ts';
import type { RunCheckpoint } from '../history/checkpoints.ts';
import type { EntityRow } from '../protocol/service.ts';
import type { Snapshot } from '../protocol/snapshot.ts';
import type { ViewRequest } from '../protocol/view.ts';
import { openReplay, openSavedGame, replayOf, savedGameOf } from '../runner/recordings.ts';
import type { Runner } from '../runner/runner.ts';
import type { Kind } from '../sim/entities/kind.ts';
import type { Pool } from '../sim/entities/pool.ts';
import type { Tick } from '../sim/game/tick.ts';
import { checkRestore } from './check-restore.ts';
import { TestPlayer } from './test-player.ts';

/** A game with no browser and no clock. It moves only when stepped. */
export class TestGame<Game extends Commanded = Commanded> extends TestPlayer<Game> {
  /** What the player would say on opening the last replay: that it is unchecked, or what of it the game can no longer take. */
  notes: string[] = [];
  private readonly others: TestPlayer<Game>[] = [];
  private buffer = new ArrayBuffer(0);
  /** The game's own files. A replay runs on those that it holds. */
  private readonly files: Runner['files'];

  /** @internal */
  constructor(
    /** @internal */
    public runner: Runner,
  ) {
    super(0, () => this.runner);
    this.files = runner.files;
  }

  /** What the game's systems are handed: `world`, `variables`, `config` and the rest. */
  get context(): Tick {
    return this.runner.simulation.context;
  }

  /** The top state. */
  get state(): string {
    return this.runner.simulation.states.current;
  }

  /** The scene that is loaded. */
  get scene(): string {
    return this.runner.simulation.states.scene;
  }

  /** Runs some ticks. */
  step(ticks = 1): this {
    for (let tick = 0; tick < ticks; tick++) this.runner.tick();
    return this;
  }

  /** Steps until a condition holds, and returns the ticks that took. Throws after `limit`. */
  stepUntil(condition: () => unknown, limit = 36_000): number {
    for (let ticks = 0; ticks <= limit; ticks++) {
      if (condition()) return ticks;
      this.step();
    }
    throw new Error(`${condition} did not hold within ${limit} ticks.`);
  }

  /** The hands of one of its players. The game's own `hold`, `press`, `point` and `send` are those of player 0. */
  player(number: number): TestPlayer<Game> {
    this.runner.simulation.players.at(number);
    return (this.others[number] ??= number === 0 ? this : new TestPlayer(number, () => this.runner));
  }

  /** Changes a config value, as the editor does. */
  set(path: string, value: unknown): this {
    this.runner.patch(path, value);
    return this;
  }

  /** A kind's pool, to arrange a situation. Take it again after a restart. */
  pool<Columns>(kind: Kind<Columns>): Pool<Columns> {
    return this.context.world.entities.named(kind.name) as Pool<Columns>;
  }

  /** A copy of a kind's entities, oldest first. */
  entities(kind: string): EntityRow[] {
    return this.runner.entities(kind);
  }

  /** What the screen would be sent now: the HUD, events since the last snapshot, and what is in view. That is the game's camera, or a `sight` by its centre, through a `team`'s fog, for a `player`. */
  snapshot(view: Pick<ViewRequest, 'sight' | 'team' | 'layers' | 'across' | 'others' | 'player'> = {}): Snapshot {
    const snapshot = this.runner.snapshot(this.buffer, { zoom: 1, ...view });
    this.buffer = snapshot.buffer;
    return snapshot;
  }

  /** A hash of all that the game's rules can read of its state. */
  hash(): string {
    return this.runner.hash();
  }

  /** Goes to an earlier or later tick of this run. Steps from there play what was logged, until a key is pressed. */
  seek(tick: number): this {
    for (const steps = this.runner.seek(tick); !steps.next().done;);
    return this;
  }

  /** A copy of the whole state. */
  checkpoint(): RunCheckpoint {
    return this.runner.checkpoint();
  }

  /** Goes back to a checkpoint. */
  restore(checkpoint: RunCheckpoint): this {
    this.runner.restore(checkpoint);
    return this;
  }

  /** The text of a saved game: the whole world as it is now. */
  save(): string {
    return savedGameOf(this.runner);
  }

  /** Resumes a saved game, also one of an earlier version of the game. Throws, and changes nothing, unless all of it fits. */
  load(text: string, name = 'the saved game'): this {
    const { game, start } = this.runner;
    return this.switchTo(openSavedGame(game, this.files, { path: name, text }, start.seed), []);
  }

  /** The text of a replay file of the run so far. */
  replay(): string {
    return replayOf(this.runner);
  }

  /** Makes a replay the run, at its beginning. Steps play its log, until a key is pressed. */
  openReplay(text: string, name = 'the replay'): this {
    const { runner, problems } = openReplay(this.runner.game, this.files, { path: name, text });
    return this.switchTo(runner, problems);
  }

  /** The last tick of the run, or of the replay that was opened. */
  get end(): number {
    return this.runner.timeline.end;
  }

  /** Where the run has first come out otherwise than its replay, such as `tick 60: enemy.x`, if it has so far. */
  get difference(): string | undefined {
    const { difference } = this.runner.timeline;
    return difference && describeDifference(difference);
  }

  /**
   * Runs `ticks` ticks, then runs them again in a new simulation restored from a checkpoint, and throws if the two
   * differ. That catches state in module variables, which no checkpoint holds, and a `hud` or `draw` that changes state.
   */
  checkRestore(ticks = 120): void {
    checkRestore(this.runner, ticks);
  }

  /** Ends its helper threads, if it has any. */
  dispose(): void {
    this.runner.simulation.threadPool?.stop('asked');
  }

  private switchTo(runner: Runner, notes: string[]): this {
    const { simulation } = this.runner;
    simulation.retire();
    [this.runner, this.notes] = [runner.useThreadPool(simulation.threadPool), notes];
    return this;
  }
}
