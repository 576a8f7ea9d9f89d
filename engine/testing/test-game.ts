import { InputError, unknownName } from '../config/input-error.ts';
import { Bindings } from '../protocol/bindings.ts';
import type { EntityRow } from '../protocol/service.ts';
import type { Snapshot } from '../protocol/snapshot.ts';
import type { RunCheckpoint } from '../history/checkpoints.ts';
import type { Runner } from '../runner/runner.ts';
import type { Tick } from '../sim/rules/game.ts';
import type { Kind } from '../sim/entities/kind.ts';
import type { Pool } from '../sim/entities/pool.ts';

/** A game with no browser and no clock. It moves only when stepped. */
export class TestGame {
  private readonly bindings: Bindings;
  private buffer = new ArrayBuffer(0);

  /** @internal */
  constructor(readonly runner: Runner) {
    this.bindings = new Bindings(runner.simulation.game.actions, (event) => runner.queue(event));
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

  /** Holds a key or button down, by the name that the game's actions bind. */
  hold(control: string, value = 1): this {
    const bound = Object.values(this.runner.simulation.game.actions).flat();
    if (!bound.includes(control)) throw new InputError(unknownName('control', control, bound));
    this.bindings.set(control, value);
    return this;
  }

  /** Lets a key or button go. */
  release(control: string): this {
    return this.hold(control, 0);
  }

  /** Taps a key or button before the next tick. */
  press(control: string): this {
    return this.hold(control).release(control);
  }

  /** Moves the pointer to a point of the world. */
  point(x: number, y: number): this {
    this.runner.queue({ type: 'pointer', x, y });
    return this;
  }

  /** Queues one of the game's commands. */
  send(name: string, payload?: unknown): this {
    this.runner.queue({ type: 'command', name, payload });
    return this;
  }

  /** Changes a config value, as the editor does. */
  set(path: string, value: unknown): this {
    this.runner.patch(path, value);
    return this;
  }

  /** A kind's pool, to arrange a situation. Take it again after a restart. */
  pool<Columns>(kind: Kind<Columns>): Pool<Columns> {
    return this.context.world.poolNamed(kind.name) as Pool<Columns>;
  }

  /** A copy of a kind's entities, oldest first. */
  entities(kind: string): EntityRow[] {
    return this.runner.entities(kind);
  }

  /** What the screen would be sent now: the HUD, events since the last snapshot, and what is in view. */
  snapshot(): Snapshot {
    const snapshot = this.runner.snapshot(this.buffer, { zoom: 1 });
    this.buffer = snapshot.buffer;
    return snapshot;
  }

  /** A digest of the whole state. */
  hash(): string {
    return this.runner.simulation.hash();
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

  /**
   * Runs `ticks` ticks, then runs them again in a new simulation restored from a checkpoint, and throws if the two
   * differ. That catches game state kept in module variables, which no checkpoint holds.
   */
  checkRestore(ticks = 120): void {
    const checkpoint = structuredClone(this.checkpoint());
    const twin = this.runner.restarted();
    const expected = [this.hash(), this.step(ticks).hash()];
    twin.restore(checkpoint);
    const restored = twin.simulation.hash();
    const { timeline } = this.runner;
    for (const event of timeline.log.slice(timeline.indexOf(checkpoint.ticks)))
      if (event.type !== 'patch' && event.type !== 'edit') twin.queue(event);
    const actual = [restored, new TestGame(twin).step(ticks).hash()];
    if (String(actual) === String(expected)) return;
    throw new Error(
      `After a restore at tick ${checkpoint.ticks}, ${ticks} ticks end in another state (${actual[1]}, not ${expected[1]}). ` +
        'The game keeps state outside its pools and variables, such as in a module variable.',
    );
  }
}
