import { InputError, quote, unknownName } from '../../config/input-error.ts';
import type { Digests } from '../../formats/digests.ts';

interface Timer {
  /** The seconds until it fires. */
  left: number;
  /** The seconds between two firings, if it repeats. */
  period?: number;
  /** How often it ran out in this tick. */
  fired: number;
}

export type TimersCheckpoint = [string, Timer][];

/** Rounding in a sum of ticks must not make a timer a tick late. */
const EARLY = 1e-9;

/** Named countdowns in world time. They hold no callbacks: a system asks whether one fired. */
export class Timers<Name extends string = string> {
  private timers = new Map<string, Timer>();

  /** @internal With no `declared` names, any will do. */
  constructor(private readonly declared?: readonly string[]) {}

  /** Starts a timer, or starts it again. With `repeat` it goes on firing every `seconds`, or at 0, once in every tick. */
  start(name: Name, seconds: number, { repeat = false } = {}): void {
    this.check(name);
    if (typeof seconds !== 'number' || Number.isNaN(seconds))
      throw new RangeError(`the timer ${quote(name)} needs a number of seconds, not ${quote(seconds)}.`);
    this.timers.set(name, { left: seconds, period: repeat ? Math.max(seconds, 0) : undefined, fired: 0 });
  }

  /** Ends a timer without firing it. */
  stop(name: Name): void {
    this.check(name);
    this.timers.delete(name);
  }

  /** The seconds until it fires, or 0 if it is not running. */
  left(name: Name): number {
    return this.ask(name)?.left ?? 0;
  }

  /** Whether it has yet to fire, or repeats. */
  running(name: Name): boolean {
    const timer = this.ask(name);
    return timer !== undefined && (timer.left > 0 || timer.period !== undefined);
  }

  /** How often it fired in this tick: 0 or 1, or more for one that repeats faster than the ticks. */
  fired(name: Name): number {
    return this.ask(name)?.fired ?? 0;
  }

  /** @internal `dt` is 0 in a frozen world, where no timer fires. */
  advance(dt: number): void {
    for (const [name, timer] of this.timers) {
      const { period, fired } = timer;
      if (fired > 0 && period === undefined) this.timers.delete(name);
      timer.left -= dt;
      timer.fired = 0;
      if (dt === 0 || timer.left > EARLY) continue;
      timer.fired = period ? Math.floor((EARLY - timer.left) / period) + 1 : 1;
      timer.left = period ? timer.left + timer.fired * period : 0;
    }
  }

  /** @internal */
  checkpoint(): TimersCheckpoint {
    return [...this.timers].map(([name, timer]) => [name, { ...timer }]);
  }

  /** @internal */
  restore(timers: TimersCheckpoint): void {
    this.timers = new Map(timers.map(([name, timer]) => [name, { ...timer }]));
  }

  /** @internal */
  digest(digests: Digests): void {
    const timers = [...this.timers].map(([name, { left, period, fired }]) => [name, [left, period ?? -1, fired]]);
    digests.addValue('world.timers', Object.fromEntries(timers));
  }

  private ask(name: string): Timer | undefined {
    this.check(name);
    return this.timers.get(name);
  }

  private check(name: string): void {
    if (this.declared && !this.declared.includes(name))
      throw new InputError(`${unknownName('timer', name, this.declared)} The game lists its own under "timers".`);
  }
}
