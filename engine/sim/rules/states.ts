import { InputError, unknownName } from '../../config/input-error.ts';
import type { Digests } from '../../formats/digests.ts';

export type Transition =
  | { type: 'change' | 'push'; state: string }
  | { type: 'pop' }
  | { type: 'load'; scene?: string; state?: string; keep: readonly string[] };

/** The stack of states. Only the top one ticks. Changes wait for the end of the tick, and then go in order. */
export class States<Variable extends string = string> {
  /** @internal The states, bottom first. */
  stack: string[] = [];
  /** @internal */
  readonly pending: Transition[] = [];

  /** @internal The tick in which a state was last entered, from which the arcade's `over` waits. That puts it off while the firing goes on. */
  enteredAt = 0;

  /** The name of the scene that is loaded. */
  scene = '';

  /** @internal */
  constructor(private readonly names: readonly string[]) {}

  /** The state that ticks. */
  get current(): string {
    return this.stack[this.stack.length - 1];
  }

  /** Leaves the top state and enters another. */
  change(state: string): void {
    this.pending.push({ type: 'change', state: this.checked(state) });
  }

  /** Enters a state on top of this one, which is not left and stays drawn. */
  push(state: string): void {
    this.pending.push({ type: 'push', state: this.checked(state) });
  }

  /** Leaves the top state. The one below goes on without being entered again. */
  pop(): void {
    this.pending.push({ type: 'pop' });
  }

  /** Leaves every state, loads the run's first scene afresh and enters `state`. Default: the state that it starts in. */
  restart(state?: string): void {
    this.pending.push({ type: 'load', state: state && this.checked(state), keep: [] });
  }

  /** The same with another scene, such as the next level. Variables are reset, except those named in `keep`. */
  loadScene(scene: string, { state, keep = [] }: { state?: string; keep?: readonly Variable[] } = {}): void {
    this.pending.push({ type: 'load', scene, state: state && this.checked(state), keep });
  }

  /** @internal */
  checkpoint(): string[] {
    return [...this.stack];
  }

  /** @internal */
  restore(stack: string[]): void {
    this.stack = [...stack];
    this.pending.length = 0;
  }

  /** @internal */
  digest(digests: Digests): void {
    digests.addValue('states', this.stack);
  }

  /** @internal */
  checked(state: string): string {
    if (!this.names.includes(state)) throw new InputError(unknownName('state', state, this.names));
    return state;
  }
}
