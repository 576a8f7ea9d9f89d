import { withPacking } from '../profile/pending-timings.ts';
import type { TickTiming } from '../profile/timings.ts';
import type { ViewRequest } from '../protocol/view.ts';
import { packPicture, timePacking } from './packer.ts';
import type { Runner } from './runner.ts';

const RUNS = 40;
/** A slow tick is run only until this time is spent, though at least five times. */
const MOST_MS = 2000;

/** Runs one tick again and again from a checkpoint, each time with its packing. The world is left just after it. */
export function* measureTick(runner: Runner, tick: number, view: ViewRequest): Generator<void, TickTiming[]> {
  yield* runner.seek(tick);
  yield* runner.seek(tick - 1);
  const before = runner.checkpoint();
  const timings: TickTiming[] = [];
  let buffer = new ArrayBuffer(0);
  for (let spent = 0; timings.length < RUNS && (spent < MOST_MS || timings.length < 5);) {
    runner.goTo(before);
    const timing = runner.advance();
    const { packed, timing: packing } = timePacking(runner.simulation, () =>
      packPicture(runner.simulation, view, buffer),
    );
    ({ buffer } = packed);
    timings.push(withPacking(timing, packing));
    spent += timing.ms + packing.ms;
    runner.simulation.effects.clearPending();
    yield;
  }
  return timings;
}
