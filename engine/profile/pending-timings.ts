import type { TickTiming } from './timings.ts';

/** At least this many timings wait. A longer step reports its last ones. */
const MOST_WAITING = 8192;

/** The timings of the ticks since the last snapshot. */
export class PendingTimings {
  private timings: TickTiming[] = [];

  add(timing: TickTiming): void {
    if (this.timings.push(timing) > 2 * MOST_WAITING) this.timings.splice(0, MOST_WAITING);
  }

  dropAfter(lastTick: number): void {
    this.timings = this.timings.filter(({ tick }) => tick <= lastTick);
  }

  /** A copy, in which the time that packing took counts towards the last tick. */
  withPacking(packing: TickTiming): TickTiming[] {
    return this.timings.map((timing, index, { length }) =>
      index === length - 1 ? withPacking(timing, packing) : timing,
    );
  }

  clear(): void {
    this.timings = [];
  }
}

export function withPacking(timing: TickTiming, { ms, shared }: TickTiming): TickTiming {
  const parts = new Map(timing.parts).set('pack', ms);
  return Object.assign({}, timing, {
    ms: timing.ms + ms,
    parts,
    shared: shared ? new Map([...(timing.shared ?? []), ...shared]) : timing.shared,
  });
}
