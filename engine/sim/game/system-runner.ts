import type { States, Transition } from '../rules/states.ts';
import type { World } from '../world.ts';
import type { Game, System } from './game.ts';
import type { RuleCalls } from './rule-calls.ts';
import type { Tick } from './tick.ts';

export const UNNAMED = 'an unnamed system';

/** Calls a game's systems, hooks and readers, and those of a state as it is entered and left. */
export class SystemRunner {
  constructor(
    private readonly game: Game,
    private readonly calls: RuleCalls<Tick>,
    private readonly context: Tick,
    private readonly states: States,
  ) {}

  run(system: System | undefined, name = system?.name || UNNAMED): void {
    const { context } = this;
    this.calls.turnTo(name);
    context.world.entities.invalidateIndexes();
    if ((system?.(context) as unknown) instanceof Promise)
      throw new Error(
        'it is async, so the rest of it would run outside the tick. Keep what it waits for in a variable.',
      );
    context.world.entities.assertFinitePositions();
  }

  /** Runs code that may only read. */
  read<Result>(name: string, read: (tick: Tick) => Result): Result {
    this.context.world.entities.invalidateIndexes();
    return this.calls.runReader(name, this.context, read);
  }

  enter(state: string): void {
    this.states.stack.push(state);
    this.states.enteredAt = this.context.tick;
    this.run(this.game.states[state].enter, `${state}.enter`);
  }

  leaveAll(): void {
    while (this.states.stack.length > 0) this.leave();
  }

  changeState(transition: Exclude<Transition, { type: 'load' }>): void {
    const { stack } = this.states;
    if (transition.type === 'pop' && stack.length === 1)
      throw new Error(`"${stack[0]}" is the only state, so it can't be popped.`);
    if (transition.type !== 'push') this.leave();
    if (transition.type !== 'pop') this.enter(transition.state);
  }

  attachHooks(world: World): void {
    const { calls, context } = this;
    for (const { on, kind, run } of this.game.hooks) {
      const pool = world.pool(kind);
      const earlierHook = pool[on];
      const name = run.name || `${kind.name} ${on}`;
      pool[on] = (row) => {
        earlierHook?.(row);
        const caller = calls.running;
        calls.turnTo(name);
        run(context, row);
        calls.turnTo(caller);
      };
    }
  }

  private leave(): void {
    const { current } = this.states;
    this.run(this.game.states[current].leave, `${current}.leave`);
    this.states.stack.pop();
  }
}
