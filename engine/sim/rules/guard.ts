import type { Tick } from './tick.ts';
import type { TimerListener } from './timers.ts';

/** Watches a game's code for mistakes that would otherwise be silent. A built game has none: see engine/checks. */
export interface RuleGuard {
  /** Runs code that changes the state: a tick, an edit, or the loading of a scene. */
  runRules<Result>(work: () => Result): Result;
  /** Runs `hud` or `draw`, which may only read. */
  runReader<Result>(tick: Tick, read: (tick: Tick) => Result): Result;
  onTimer: TimerListener;
}
