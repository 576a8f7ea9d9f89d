import type { RuleGuard } from '../features/guard.ts';

/** How browsers word a write to a property that is locked, which they do with no way out. */
const REFUSED_WRITE = /read.?only|not extensible/i;
const WRITE_ADVICE =
  ". Is it misspelt? Rules can't change config or a path's points. Keep what changes in a variable or a field that the game declares.";

/** An exception in a game's code, with the system and the tick in which it was thrown. */
class SystemError extends Error {
  override name = 'SystemError';

  constructor(system: string, tick: number, cause: unknown) {
    const message = cause instanceof Error ? cause.message : String(cause);
    const advice = cause instanceof TypeError && REFUSED_WRITE.test(message) ? WRITE_ADVICE : '';
    super(`${system} failed in tick ${tick}: ${message}${advice}`, { cause });
    // Only the message and the stack reach the page.
    if (cause instanceof Error) this.stack += `\nCaused by: ${cause.stack}`;
  }
}

/** Calls a game's own code, under the checks if there are any, and knows which of its functions is running. */
export class RuleCalls<Context> {
  /** Hears the name of each of the game's functions as that ends, or as it calls a hook. */
  onTurn?: (name: string) => void;
  running = 'the scene';

  constructor(
    private readonly tickNow: () => number,
    private readonly guard?: RuleGuard<Context>,
  ) {}

  turnTo(name: string): void {
    this.onTurn?.(this.running);
    this.running = name;
  }

  /** Runs code that changes the state. */
  runRules<Result>(name: string, work: () => Result): Result {
    const result = this.namingErrors(name, () => (this.guard ? this.guard.runRules(work) : work()));
    this.onTurn?.(this.running);
    return result;
  }

  /** Runs code that may only read. */
  runReader<Result>(name: string, tick: Context, read: (tick: Context) => Result): Result {
    return this.namingErrors(name, () => (this.guard ? this.guard.runReader(tick, read) : read(tick)));
  }

  /** An exception gains the name of the game's function that was running, or else `name`. */
  private namingErrors<Result>(name: string, work: () => Result): Result {
    this.turnTo(name);
    try {
      return work();
    } catch (error) {
      throw new SystemError(this.running, this.tickNow(), error);
    }
  }
}
