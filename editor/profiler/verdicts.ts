// The profiler's conclusions, in a line each.
import { percentiles } from '../../engine/profile/percentiles.ts';
import { summarize, type SystemSummary, type TickTiming } from '../../engine/profile/timings.ts';
import { count, ms, percent } from './format.ts';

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

const largestPart = ({ name, share }: SystemSummary) => `Its largest part is ${name}, with ${percent(share)}.`;

/** A slow frame with little script in it is the GPU's, whether or not the browser gives its time. */
export function limitOf({ timings, budget, mainMs, frameMs, gpuMs }: Load): string {
  const { tickMs, systems, serialShare } = summarize(timings);
  const [heaviest] = systems.sort((a, b) => b.share - a.share);
  if (!heaviest) return 'No tick has been timed yet.';
  const alone = ({ share, parallel }: SystemSummary) => share * (1 - parallel);
  const [serial] = systems.sort((a, b) => alone(b) - alone(a));
  const largest = largestPart(heaviest);
  const onOne =
    serialShare < 1 ? ` ${percent(serialShare)} runs on one thread, where ${serial.name} takes longest.` : '';
  if (tickMs.p50 > budget) return `Limited by the tick: ${ms(tickMs.p50)} ms. ${largest}${onOne}`;
  if (!(frameMs > FRAME_MS * TOLERANCE))
    return `Keeping up. The tick uses ${percent(tickMs.p50 / budget)} of its budget. ${largest}${onOne}`;
  if (mainMs > frameMs / 2) return `Limited by the main thread: ${ms(mainMs)} ms of script in a frame.`;
  return `Limited by the GPU: a frame takes ${ms(frameMs)} ms${gpuMs === undefined ? '' : `, and drawing one takes ${ms(gpuMs)} ms`}.`;
}

/** What the chosen ticks cost. Frames are not kept by tick, so it says nothing of them. */
export function judgeRange(timings: readonly TickTiming[], budget: number): string {
  const { tickMs, systems } = summarize(timings);
  const [heaviest] = systems.sort((a, b) => b.share - a.share);
  if (!heaviest) return 'No tick of that range was timed.';
  const subject =
    timings.length === 1 ? `Tick ${count(timings[0].tick)}` : `The median of these ${count(timings.length)} ticks`;
  return `${subject} took ${ms(tickMs.p50)} ms, ${percent(tickMs.p50 / budget)} of the budget. ${largestPart(heaviest)}`;
}

const medianOf = (timings: readonly TickTiming[], part: string) =>
  percentiles(timings.map(({ parts }) => parts.get(part) ?? 0)).p50;

/**
 * Whether the part that made a tick stand out from those `around` it costs as much when it is run again. A tick from before the
 * editor opened has no `first` time.
 */
export function judgeRepeats(
  first: TickTiming | undefined,
  repeats: readonly TickTiming[],
  around: readonly TickTiming[],
  budget: number,
): string {
  const { p50 } = percentiles(repeats.map((timing) => timing.ms));
  const whole = `In ${repeats.length} runs the tick took ${ms(p50)} ms, ${p50 > budget ? 'over' : 'within'} the budget of ${ms(budget)} ms.`;
  if (!first) return `${whole} It was not timed when it first ran.`;
  const excess = ([name, time]: [string, number]) => time - medianOf(around, name);
  const [name, time] = [...first.parts].reduce((most, part) => (excess(part) > excess(most) ? part : most));
  if (name === 'history') return `It stood out for the checkpoint or hash that history takes. ${whole}`;
  const again = medianOf(repeats, name);
  const verdict =
    again > time * 0.6 ? 'The cost is real' : 'That was a garbage collection, compiling or a busy machine';
  return `${verdict}: ${name} took ${ms(time)} ms at first, and ${ms(again)} ms again. ${whole}`;
}

/** The time at the top of the chart. The few slowest ticks do not count, so that one spike can't flatten the rest. */
export function chartTop(times: readonly number[], budget: number): number {
  const sorted = Float64Array.from(times).sort();
  const usual = sorted[Math.floor((sorted.length - 1) * 0.99)] ?? 0;
  const median = sorted[sorted.length >> 1] ?? 0;
  return Math.min(Math.max(usual * 1.5, usual > budget / 3 ? budget * 1.1 : 0.01), Math.max(budget * 2, median * 3));
}
