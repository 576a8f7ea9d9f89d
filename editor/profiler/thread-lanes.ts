import type { ThreadLimit, ThreadStatus } from '../../engine/formats/threads.ts';
import { LARGE_SCENE } from '../../engine/formats/threads.ts';
import { element } from '../../engine/page/element.ts';
import type { TickTiming } from '../../engine/profile/timings.ts';
import { colorOf, count, ms, percent } from './format.ts';

const REASONS: Record<ThreadLimit, string> = {
  small: `the scene has fewer than ${count(LARGE_SCENE)} entities`,
  unisolated: 'the page is not cross-origin isolated',
  cores: 'one core is left for the page',
  asked: 'as was asked for',
  loading: 'the others have not loaded',
  resting: 'only one works for now, because no other core is free',
  memory: 'the browser gave no shared memory',
  lost: 'the others stopped',
};

export const describeThreads = ({ running, limit }: ThreadStatus) => `${running}${limit ? `: ${REASONS[limit]}` : ''}`;

/** The mean of some ticks as a lane for each thread. Time runs across, and a gap is time with no work. */
export class ThreadLanes {
  readonly root = element('div', { class: 'ef-lanes', role: 'img', 'data-readout': 'lanes' });

  show(timings: readonly TickTiming[]): void {
    const parts = new Map<string, { wall: number; busy: number[] }>();
    for (const { parts: own, shared } of timings)
      for (const [name, wall] of own) {
        const part = parts.get(name) ?? { wall: 0, busy: [] };
        const { waiting = 0, busy = [0] } = shared?.get(name) ?? {};
        parts.set(name, part);
        part.wall += wall;
        busy.forEach(
          (time, thread) => (part.busy[thread] = (part.busy[thread] ?? 0) + (thread > 0 ? time : wall - waiting)),
        );
      }
    const threads = Math.max(0, ...[...parts.values()].map(({ busy }) => busy.length));
    const total = timings.reduce((sum, timing) => sum + timing.ms, 0);
    this.root.hidden = threads < 2;
    const lanes = Array.from({ length: threads < 2 ? 0 : threads }, (_, thread) => {
      let [at, worked] = [0, 0];
      const slices = [...parts].flatMap(([name, { wall, busy }]) => {
        const [left, own] = [at, busy[thread] ?? 0];
        [at, worked] = [at + wall, worked + own];
        const style = `left: ${(left / total) * 100}%; width: ${(own / total) * 100}%; background: ${colorOf(name)}`;
        return own > total / 1000 ? element('i', { style, title: `${name}: ${ms(own / timings.length)} ms` }) : [];
      });
      return { label: `${thread > 0 ? `helper ${thread}` : 'tick'} ${percent(worked / total)}`, slices };
    });
    this.root.ariaLabel = `The share of a tick in which each thread works: ${lanes.map(({ label }) => label).join(', ')}`;
    this.root.replaceChildren(
      ...lanes.map(({ label, slices }) =>
        element('div', {}, element('span', {}, label), element('div', {}, ...slices)),
      ),
    );
  }
}
