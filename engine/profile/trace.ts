// Chrome's trace event format, which Perfetto and DevTools open. Its times are microseconds.
import { INSIDE, type TickTiming } from './timings.ts';

export interface TraceExtras {
  patches?: readonly { tick: number; label: string }[];
  /** The main thread's frames. */
  frames?: readonly { at: number; parts: Record<string, number> }[];
}

const [WORKER, MAIN] = [1, 2];

/** A span that ran several times in a tick is one slice of their sum, and slices lie end to end inside their parent. */
export function toTrace(timings: readonly TickTiming[], { patches = [], frames = [] }: TraceExtras = {}): string {
  const zero = Math.min(timings[0]?.at ?? Infinity, frames[0]?.at ?? Infinity);
  const events: object[] = [
    { ph: 'M', pid: 1, tid: WORKER, name: 'process_name', args: { name: 'Emberfield' } },
    { ph: 'M', pid: 1, tid: WORKER, name: 'thread_name', args: { name: 'Simulation' } },
    { ph: 'M', pid: 1, tid: MAIN, name: 'thread_name', args: { name: 'Main thread' } },
  ];
  const micros = (ms: number) => Math.floor(ms * 1000);
  const add = (ph: string, tid: number, name: string, ts: number, rest: object) =>
    events.push({ ph, pid: 1, tid, cat: 'emberfield', name, ts, ...rest });
  const starts = new Map<number, number>();

  /** Returns where the slice ends. */
  function addSlices(tid: number, name: string, from: number, parts: [string, number][], own = 0, args = {}): number {
    const index = add('X', tid, name, from, { args }) - 1;
    let at = from;
    for (const [path, ms] of parts.filter(([path]) => !path.includes(INSIDE))) {
      const inner = parts.filter(([other]) => other.startsWith(path + INSIDE));
      at = addSlices(
        tid,
        path,
        at,
        inner.map(([other, ms]) => [other.slice((path + INSIDE).length), ms]),
        ms,
      );
    }
    Object.assign(events[index], { dur: at + micros(own) - from });
    return at + micros(own);
  }

  let free = 0;
  for (const { tick, at, parts, entities, counts, levels } of timings) {
    const from = Math.max(micros(at - zero), free);
    starts.set(tick, from);
    free = addSlices(WORKER, 'tick', from, [...parts], 0, { tick });
    for (const [name, value] of [['entities', entities] as const, ...counts, ...levels])
      add('C', WORKER, name, from, { args: { value } });
  }
  for (const { tick, label } of patches)
    if (starts.has(tick + 1)) add('I', WORKER, label, starts.get(tick + 1)!, { s: 'p' });
  for (const { at, parts } of frames) addSlices(MAIN, 'frame', micros(at - zero), Object.entries(parts));
  return `{"displayTimeUnit":"ms","traceEvents":[\n${events.map((event) => JSON.stringify(event)).join(',\n')}\n]}\n`;
}
