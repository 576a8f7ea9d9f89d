import type { Pool } from '../entities/pool.ts';

/** What an audit can know of the range that is running. */
export interface RangeHooks {
  deferred: { first: number; end: number; isStaged(pool: Pool, row: number): boolean; onPlace?: () => void };
  onQuery?: (pool: Pool, team?: string) => void;
}

/** Watches a game's code for mistakes that would otherwise be silent. A built game has none: see engine/checks. */
export interface RuleGuard<Context> {
  /** Runs code that changes the state: a tick, an edit, or the loading of a scene. */
  runRules<Result>(work: () => Result): Result;
  /** Runs `hud` or `draw`, which may only read. */
  runReader<Result>(tick: Context, read: (tick: Context) => Result): Result;
  /** Runs all the ranges of an `eachRange`, which may only read the variables. */
  runRanges<Result>(variables: object, work: () => Result): Result;
  /** Gives the function that runs each of this many ranges, and watches which rows it touches. */
  auditRanges?(
    system: object,
    own: Pool,
    pools: readonly Pool[],
    hooks: RangeHooks,
    ranges: number,
  ): (range: number, run: (range: number) => boolean) => boolean;
  /** Throws for a payload that a room would drop. */
  onCommand(name: string, payload: unknown): void;
}
