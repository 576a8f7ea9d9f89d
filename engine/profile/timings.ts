import { percentiles, type Percentiles } from './percentiles.ts';

/** What stands between the names of a span and one inside it. */
export const INSIDE = ' › ';

/** What one tick cost, in milliseconds. */
export interface TickTiming {
  /** How many ticks had run after it. */
  tick: number;
  /** When it began, as `performance.timeOrigin + performance.now()`. */
  at: number;
  ms: number;
  /** Each system, stage and span in the order they began, less the time of those inside it. */
  parts: Map<string, number>;
  entities: number;
  /** What was added to each counter in this tick, and where each level stood. */
  counts: Map<string, number>;
  levels: Map<string, number>;
}

export interface TimingSummary {
  tickMs: Percentiles;
  systems: SystemSummary[];
  /** The sum of each counter, and the last value of each level. */
  counters: Record<string, number>;
}

export interface SystemSummary extends Percentiles {
  name: string;
  /** Its share of all the ticks' time, from 0 to 1. */
  share: number;
  /** Its time over the entities of all kinds, in the ticks in which it ran. */
  nsPerEntity: number;
}

/** Gathers ticks one by one, and keeps only their times. Each system is summarised over the ticks in which it ran. */
export class TimingSum {
  private readonly ticks: number[] = [];
  private readonly systems = new Map<string, { samples: number[]; ms: number; entities: number }>();
  private readonly counters = new Map<string, number>();
  private ms = 0;

  add({ ms, parts, entities, counts, levels }: TickTiming): void {
    this.ticks.push(ms);
    this.ms += ms;
    for (const [name, own] of parts) {
      const system = this.systems.get(name) ?? { samples: [], ms: 0, entities: 0 };
      this.systems.set(name, system);
      system.samples.push(own);
      system.ms += own;
      system.entities += entities;
    }
    for (const [name, amount] of counts) this.counters.set(name, (this.counters.get(name) ?? 0) + amount);
    for (const [name, value] of levels) this.counters.set(name, value);
  }

  summary(): TimingSummary {
    return {
      tickMs: percentiles(this.ticks),
      systems: [...this.systems].map(([name, { samples, ms, entities }]) => ({
        name,
        ...percentiles(samples),
        share: ms / this.ms || 0,
        nsPerEntity: entities && (ms * 1e6) / entities,
      })),
      counters: Object.fromEntries(this.counters),
    };
  }
}

export function summarize(timings: readonly TickTiming[]): TimingSummary {
  const sum = new TimingSum();
  for (const timing of timings) sum.add(timing);
  return sum.summary();
}
