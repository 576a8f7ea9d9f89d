import type { Column } from '../basics/number-types.ts';
import type { Pool } from '../entities/pool.ts';

/** One call of an `eachRange`, for a check that runs its ranges itself. */
export interface RangeJob {
  /** A job in parts has none, and writes `written` in place of rows. */
  own?: Pool;
  written: readonly Column[];
  /** The arrays that features let it read, by name. */
  readOnly: ReadonlyMap<string, Column>;
  /** How many ranges there are, and the rows in each. */
  ranges: number;
  rows: number;
  /** The kind's own fields that its queries have gone by so far. */
  queried: Set<string>;
  /** Runs a range, and gives what it left for later, which is never carried out. Gives nothing if it threw. */
  run(range: number): Float64Array | undefined;
}

/** Watches a game's code for mistakes that would otherwise be silent. A built game has none: see engine/checks. */
export interface RuleGuard<Context> {
  /** Runs code that changes the state: a tick, an edit, or the loading of a scene. */
  runRules<Result>(work: () => Result): Result;
  /** Runs `hud` or `draw`, which may only read. */
  runReader<Result>(tick: Context, read: (tick: Context) => Result): Result;
  /** Runs all the ranges of an `eachRange`, which may only read the variables. */
  runRanges<Result>(variables: object, work: () => Result): Result;
  /** Now and then, gives a check to make before a function's ranges run. */
  rangeCheck(system: object, pools: readonly Pool[]): ((job: RangeJob) => void) | undefined;
  /** Throws for a payload that a room would drop. */
  onCommand(name: string, payload: unknown): void;
}
