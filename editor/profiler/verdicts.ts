// The profiler's conclusions, in a line each.
import { percentiles } from '../../engine/profile/percentiles.ts';
import { summarize, type SystemSummary, type TickTiming } from '../../engine/profile/timings.ts';
import { ms, percent } from './format.ts';

/** The frame rate that a game should reach, and the share of it that still counts. */
const [FRAME_MS, TOLERANCE] = [1000 / 60, 1.12];

export interface Load {
  timings: readonly TickTiming[];
  /** Milliseconds: what a tick may take, the main thread's script in a frame, and from one frame to the next. */
  budget: number;
  mainMs: number;
  frameMs: number;
  gpuMs?: number;
}

/** A slow frame with little script in it is the GPU's, whether or not the browser gives its time. */
export function limitOf({ timings, budget, mainMs, frameMs, gpuMs }: Load): string {
  const { tickMs, systems, serialShare } = summarize(timings);
  const [heaviest] = systems.sort((a, b) => b.share - a.share);
  if (!heaviest) return 'No tick has been timed yet.';
  const alone = ({ share, parallel }: SystemSummary) => share * (1 - parallel);
  const [serial] = systems.sort((a, b) => alone(b) - alone(a));
  const onOne = serialShare < 1 ? ` ${percent(serialShare)} of it runs on one thread, most in ${serial.name}.` : '';
  if (tickMs.p50 > budget) return `Limited by the tick: ${ms(tickMs.p50)} ms, most of it in ${heaviest.name}.${onOne}`;
  if (!(frameMs > FRAME_MS * TOLERANCE))
    return `Keeping up. The tick uses ${percent(tickMs.p50 / budget)} of its budget, most in ${heaviest.name}.${onOne}`;
  if (mainMs > frameMs / 2) return `Limited by the main thread: ${ms(mainMs)} ms of script in a frame.`;
  return `Limited by the GPU: a frame takes ${ms(frameMs)} ms${gpuMs === undefined ? '' : `, and drawing one takes ${ms(gpuMs)} ms`}.`;
}

/** Whether a tick's time comes back when it is run again, and fits the budget. One from before the editor opened has no `first` time. */
export function judgeRepeats(first: TickTiming | undefined, repeats: readonly TickTiming[], budget: number): string {
  const { p50 } = percentiles(repeats.map((timing) => timing.ms));
  const fit = `${p50 > budget ? 'over' : 'within'} the budget of ${ms(budget)} ms`;
  if (!first) return `${ms(p50)} ms in ${repeats.length} runs, ${fit}. It was not timed when it first ran.`;
  const own = first.ms - (first.parts.get('history') ?? 0);
  const times = `${ms(first.ms)} ms at first, and ${ms(p50)} ms in ${repeats.length} more runs, ${fit}.`;
  if (p50 > budget) return `The cost is real. ${times}`;
  if (own < first.ms / 2) return `Most of it was the checkpoint or hash that history takes. ${times}`;
  return `${p50 > own * 0.6 ? 'The cost is real.' : 'That was a garbage collection, compiling or a busy machine.'} ${times}`;
}

/** The time at the top of the chart. The few slowest ticks do not count, so that one spike can't flatten the rest. */
export function chartTop(times: readonly number[], budget: number): number {
  const sorted = Float64Array.from(times).sort();
  const usual = sorted[Math.floor((sorted.length - 1) * 0.99)] ?? 0;
  const median = sorted[sorted.length >> 1] ?? 0;
  return Math.min(Math.max(usual * 1.5, usual > budget / 3 ? budget * 1.1 : 0.01), Math.max(budget * 2, median * 3));
}
