// Chrome's trace event format, which Perfetto and DevTools open. Its times are microseconds.
import { INSIDE, type TickTiming } from './timings.ts';

export interface TraceExtras {
  patches?: readonly { tick: number; label: string }[];
  /** The main thread's frames. */
  frames?: readonly { at: number; parts: Record<string, number> }[];
}

/** The helpers' numbers follow these. */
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

  let [shared, threads]: [TickTiming['shared'], number] = [undefined, 1];

  /** A part's own time comes last in its slice, and the helpers' work lies beside that. */
  function addHelpers(path: string, from: number, own: number): object {
    const { parallel, waiting, busy = [] } = shared?.get(path) ?? {};
    threads = Math.max(threads, busy.length);
    busy.forEach(
      (ms, thread) => thread > 0 && ms > 0 && add('X', MAIN + thread, path, from, { dur: micros(Math.min(ms, own)) }),
    );
    return parallel === undefined ? {} : { 'parallel ms': parallel, 'waiting ms': waiting };
  }

  /** Returns where the slice ends. */
  function addSlices(tid: number, path: string[], from: number, parts: [string, number][], own = 0, args = {}): number {
    const index = add('X', tid, path.at(-1)!, from, {}) - 1;
    let at = from;
    for (const [name, ms] of parts.filter(([name]) => !name.includes(INSIDE))) {
      const inner = parts.filter(([other]) => other.startsWith(name + INSIDE));
      at = addSlices(
        tid,
        [...path, name],
        at,
        inner.map(([other, ms]) => [other.slice((name + INSIDE).length), ms]),
        ms,
      );
    }
    Object.assign(events[index], {
      dur: at + micros(own) - from,
      args: { ...args, ...addHelpers(path.slice(1).join(INSIDE), at, own) },
    });
    return at + micros(own);
  }

  let free = 0;
  for (const { tick, at, parts, entities, counts, levels, ...rest } of timings) {
    ({ shared } = rest);
    const from = Math.max(micros(at - zero), free);
    starts.set(tick, from);
    free = addSlices(WORKER, ['tick'], from, [...parts], 0, { tick });
    for (const [name, value] of [['entities', entities] as const, ...counts, ...levels])
      add('C', WORKER, name, from, { args: { value } });
  }
  for (const { tick, label } of patches)
    if (starts.has(tick + 1)) add('I', WORKER, label, starts.get(tick + 1)!, { s: 'p' });
  for (const { at, parts } of frames) addSlices(MAIN, ['frame'], micros(at - zero), Object.entries(parts));
  for (let thread = 1; thread < threads; thread++)
    events.push({ ph: 'M', pid: 1, tid: MAIN + thread, name: 'thread_name', args: { name: `Helper ${thread}` } });
  return `{"displayTimeUnit":"ms","traceEvents":[\n${events.map((event) => JSON.stringify(event)).join(',\n')}\n]}\n`;
}
