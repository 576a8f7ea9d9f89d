import { InputError, unknownName } from '../config/input-error.ts';
import type { CommandCall, Commanded, TickEvent } from '../formats/events.ts';
import { Bindings } from '../protocol/bindings.ts';
import type { Runner } from '../runner/runner.ts';

/** One player's hands in a test. What they do waits for the next tick. */
export class TestPlayer<Game extends Commanded = Commanded> {
  private bindings?: { runner: Runner; own: Bindings };

  /** @internal */
  constructor(
    private readonly number: number,
    private readonly runnerOf: () => Runner,
  ) {}

  /** Holds a key or button down, by the name that the game's actions bind. */
  hold(control: string, value = 1): this {
    const bound = Object.values(this.runnerOf().game.actions).flat();
    if (!bound.includes(control)) throw new InputError(unknownName('control', control, bound));
    const runner = this.runnerOf();
    if (this.bindings?.runner !== runner)
      this.bindings = { runner, own: new Bindings(runner.game.actions, (event) => this.queue(event)) };
    this.bindings.own.set(control, value);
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
    this.queue({ type: 'pointer', x, y });
    return this;
  }

  /** Queues one of the game's commands. The payload goes as JSON. */
  send(...[name, payload]: CommandCall<Game>): this {
    const names = Object.keys(this.runnerOf().game.commands);
    if (!names.includes(name)) throw new InputError(unknownName('command', name, names));
    this.queue({ type: 'command', name, payload });
    return this;
  }

  /** Comes into the game, or takes another name. A press or a command brings a player in too. */
  join(name = ''): this {
    this.queue({ type: 'join', name });
    return this;
  }

  /** Leaves the game, and lets go of all that was held. */
  leave(): this {
    this.bindings?.own.releaseAll();
    this.queue({ type: 'leave' });
    return this;
  }

  private queue(event: TickEvent): void {
    this.runnerOf().timeline.queue({ ...event, player: this.number });
  }
}
