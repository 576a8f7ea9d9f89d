interface Timer {
  /** Seconds. */
  left: number;
  period: number;
  /** How often it ran out in this tick. */
  fired: number;
}

export type TimersCheckpoint = [string, Timer][];

/** Rounding in a sum of ticks must not make a timer a tick late. */
const EARLY = 1e-9;

/** Named countdowns in world time. They hold no callbacks: a system asks whether one fired. */
export class Timers {
  private timers = new Map<string, Timer>();

  /** Starts a timer, or starts it again. With `repeat` it goes on firing every `seconds`. */
  start(name: string, seconds: number, { repeat = false } = {}): void {
    this.timers.set(name, { left: seconds, period: repeat ? seconds : 0, fired: 0 });
  }

  /** Ends a timer without firing it. */
  stop(name: string): void {
    this.timers.delete(name);
  }

  /** The seconds until it fires, or 0 if it is not running. */
  left(name: string): number {
    return this.timers.get(name)?.left ?? 0;
  }

  /** Whether it has yet to fire. */
  running(name: string): boolean {
    return this.left(name) > 0;
  }

  /** How often it fired in this tick: 0 or 1, or more for one that repeats faster than the ticks. */
  fired(name: string): number {
    return this.timers.get(name)?.fired ?? 0;
  }

  /** @internal */
  advance(dt: number): void {
    for (const [name, timer] of this.timers) {
      if (timer.fired > 0 && timer.period <= 0) this.timers.delete(name);
      timer.left -= dt;
      timer.fired = 0;
      if (timer.left > EARLY) continue;
      timer.fired = timer.period > 0 ? Math.floor((EARLY - timer.left) / timer.period) + 1 : 1;
      timer.left = timer.period > 0 ? timer.left + timer.fired * timer.period : 0;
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
}
