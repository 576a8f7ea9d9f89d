import { percentiles, type Percentiles } from './percentiles.ts';

/** What one tick cost, in milliseconds: in all, and by system or engine stage in the order they ran. */
export interface TickTiming {
  tick: number;
  ms: number;
  parts: Map<string, number>;
}

export interface TimingSummary {
  tickMs: Percentiles;
  systems: ({ name: string } & Percentiles)[];
}

/** Each system is summarised over the ticks in which it ran. */
export function summarize(timings: readonly TickTiming[]): TimingSummary {
  const bySystem = new Map<string, number[]>();
  for (const { parts } of timings) {
    for (const [name, ms] of parts) {
      if (!bySystem.has(name)) bySystem.set(name, []);
      bySystem.get(name)?.push(ms);
    }
  }
  return {
    tickMs: percentiles(timings.map(({ ms }) => ms)),
    systems: [...bySystem].map(([name, samples]) => ({ name, ...percentiles(samples) })),
  };
}
