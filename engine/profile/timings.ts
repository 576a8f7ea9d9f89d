import { percentiles, type Percentiles } from './percentiles.ts';

/** What stands between the names of a span and one inside it. */
export const INSIDE = ' › ';

/** The milliseconds of a part that were spent in jobs for all threads, those of them in which the tick's thread only waited, and each thread's work. */
export interface SharedTime {
  parallel: number;
  waiting: number;
  busy: number[];
}

/** What one tick cost, in milliseconds. */
export interface TickTiming {
  /** How many ticks had run after it. */
  tick: number;
  /** When it began, as `performance.timeOrigin + performance.now()`. */
  at: number;
  ms: number;
  /** Each system, stage and span in the order they began, less the time of those inside it. */
  parts: Map<string, number>;
  /** Those of the parts that had work for all threads. */
  shared?: Map<string, SharedTime>;
  entities: number;
  /** What was added to each counter in this tick, and where each level stood. */
  counts: Map<string, number>;
  levels: Map<string, number>;
}

export interface TimingSummary {
  tickMs: Percentiles;
  systems: SystemSummary[];
  /** The share of the ticks' time in which only one thread had work, and the share in which each thread worked on jobs. */
  serialShare: number;
  threadShares: number[];
  /** The sum of each counter, and the last value of each level. */
  counters: Record<string, number>;
}

export interface SystemSummary extends Percentiles {
  name: string;
  /** Its share of all the ticks' time, from 0 to 1. */
  share: number;
  /** Its time over the entities of all kinds, in the ticks in which it ran. */
  nsPerEntity: number;
  /** The shares of its own time that ran on all threads, and in which the tick's thread waited for the others. */
  parallel: number;
  waiting: number;
}

/** Gathers ticks one by one, and keeps only their times. Each system is summarised over the ticks in which it ran. */
export class TimingSum {
  private readonly ticks: number[] = [];
  private readonly systems = new Map<
    string,
    { samples: number[]; ms: number; entities: number; parallel: number; waiting: number }
  >();
  private readonly busy: number[] = [];
  private readonly counters = new Map<string, number>();
  private ms = 0;

  add({ ms, parts, shared, entities, counts, levels }: TickTiming): void {
    this.ticks.push(ms);
    this.ms += ms;
    for (const [name, own] of parts) {
      const system = this.systems.get(name) ?? { samples: [], ms: 0, entities: 0, parallel: 0, waiting: 0 };
      this.systems.set(name, system);
      system.samples.push(own);
      system.ms += own;
      system.entities += entities;
      const { parallel = 0, waiting = 0, busy = [] } = shared?.get(name) ?? {};
      system.parallel += parallel;
      system.waiting += waiting;
      busy.forEach((own, thread) => (this.busy[thread] = (this.busy[thread] ?? 0) + own));
    }
    for (const [name, amount] of counts) this.counters.set(name, (this.counters.get(name) ?? 0) + amount);
    for (const [name, value] of levels) this.counters.set(name, value);
  }

  summary(): TimingSummary {
    return {
      tickMs: percentiles(this.ticks),
      systems: [...this.systems].map(([name, { samples, ms, entities, parallel, waiting }]) => ({
        name,
        ...percentiles(samples),
        share: ms / this.ms || 0,
        nsPerEntity: entities && (ms * 1e6) / entities,
        parallel: parallel / ms || 0,
        waiting: waiting / ms || 0,
      })),
      serialShare: 1 - ([...this.systems.values()].reduce((sum, { parallel }) => sum + parallel, 0) / this.ms || 0),
      threadShares: this.busy.map((own) => own / this.ms),
      counters: Object.fromEntries(this.counters),
    };
  }
}

export function summarize(timings: readonly TickTiming[]): TimingSummary {
  const sum = new TimingSum();
  for (const timing of timings) sum.add(timing);
  return sum.summary();
}

/** The figures by which runs with different settings are compared: the game's own counters, and what a tick costs. */
export const measuresOf = ({ counters, tickMs }: TimingSummary): Record<string, number> => ({
  ...counters,
  'p50 ms': tickMs.p50,
  'p99 ms': tickMs.p99,
});
