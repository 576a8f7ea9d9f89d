import type { Run } from '../history/run.ts';
import type { TickTiming } from '../profile/timings.ts';
import type { Watch, Readings } from '../protocol/probes.ts';
import { numberOf } from './probes.ts';

function pauses({ pausesAt }: Watch, from: number, to: number): boolean {
  if (pausesAt === 'change') return !Object.is(from, to);
  return pausesAt !== undefined && ((from < pausesAt && to >= pausesAt) || (from > pausesAt && to <= pausesAt));
}

/** Reads some probes after each tick of a run, and says when one should pause it. */
export class Watcher {
  private samples: number[] = [];
  private last?: { tick: number; values: number[] };
  private pause: Readings['pause'];

  constructor(
    private readonly run: Run,
    private readonly watches: readonly Watch[],
  ) {
    run.onTick = (timing) => this.samples.push(timing.tick, ...this.read(timing));
  }

  /** Runs a tick, and returns whether a watch's condition was met in it. */
  pausesAfter(tick: () => void): boolean {
    const { watches, run } = this;
    if (watches.every(({ pausesAt }) => pausesAt === undefined)) return (tick(), false);
    // A seek or an edit may have come between. A counter is known only from the tick that counted it.
    const counted = this.last?.tick === run.simulation.ticks ? this.last.values : [];
    const before = watches.map(({ probe, pausesAt }, index) =>
      probe.of === 'counter' || pausesAt === undefined ? counted[index] : numberOf(run.simulation, probe),
    );
    tick();
    const after = this.last!.values;
    const met = watches.findIndex(
      (watch, index) => before[index] !== undefined && pauses(watch, before[index], after[index]),
    );
    if (met >= 0) this.pause = { id: watches[met].id, from: before[met], to: after[met] };
    return met >= 0;
  }

  take(): Readings {
    const readings = {
      ids: this.watches.map(({ id }) => id),
      samples: Float64Array.from(this.samples),
      pause: this.pause,
    };
    [this.samples, this.pause] = [[], undefined];
    return readings;
  }

  private read(timing: TickTiming): number[] {
    const values = this.watches.map(({ probe }) => numberOf(this.run.simulation, probe, timing));
    this.last = { tick: timing.tick, values };
    return values;
  }
}
