import { element, setText } from '../../engine/page/element.ts';
import type { GamePort } from '../../engine/player/game-port.ts';
import { percentiles } from '../../engine/profile/percentiles.ts';
import { summarize, type TickTiming } from '../../engine/profile/timings.ts';
import { RECORD_BYTES } from '../../engine/layouts/record-layout.ts';
import { lossesOf } from '../../engine/protocol/losses.ts';
import type { TimedSnapshot } from '../../engine/protocol/snapshot.ts';
import { bytes, count, ms, percent } from './format.ts';
import type { ProfileStore } from './profile-store.ts';
import { describeThreads } from './thread-lanes.ts';
import type { Load } from './verdicts.ts';

/** The frames that the readouts are of. */
const RECENT_FRAMES = 60;

/** The smallest step of the page's clock, in µs. A worker's is the same. */
function clockStep(): number {
  const steps = Array.from({ length: 5 }, () => {
    const start = performance.now();
    let now = start;
    while (now === start) now = performance.now();
    return now - start;
  });
  return Math.round(Math.min(...steps) * 1000);
}

/** Everything beside the tick: the frame, the snapshot, the pools, the counters and memory. */
export class Readouts {
  private readonly warnings = element('p', { class: 'ef-warning', role: 'status' });
  private readonly list = element('dl');
  readonly root = element('div', { class: 'ef-readouts' }, this.warnings, this.list);
  /** The last that the browser gave, or `null` if it gives none. */
  gpuMs?: number | null;
  private readonly clock = `${clockStep()} µs${crossOriginIsolated ? '' : ', not isolated'}`;
  private names = '';

  constructor(
    private readonly port: GamePort,
    private readonly store: ProfileStore,
  ) {}

  /** Shows the readouts for some ticks, and returns what they say of the load. */
  refresh(timings: readonly TickTiming[]): Load {
    const { store, gpuMs } = this;
    const { run, screen } = this.port;
    const { snapshot } = run;
    const stats = screen.stats();
    const frames = store.frames.slice(-RECENT_FRAMES);
    const median = (samples: number[]) => percentiles(samples).p50;
    // Means, so that a part which runs in one frame of many, as this panel does, still shows.
    const parts = Object.keys(screen.cost.parts).map(
      (name) =>
        [
          name,
          frames.reduce((sum, frame) => sum + frame.parts[name as keyof typeof frame.parts], 0) / frames.length || 0,
        ] as const,
    );
    const mainMs = parts.reduce((sum, [, time]) => sum + time, 0);
    const frameMs = median(frames.slice(1).map(({ at }, index) => at - frames[index].at));
    const { tickMs, counters } = summarize(timings);
    const isCount = (name: string) => timings.some(({ counts }) => counts.has(name));
    const budget = 1000 / run.game.tickRate;

    this.show([
      ['tick', timings.length > 0 ? `${ms(tickMs.p50)} ms` : '–'],
      ['budget', `${ms(budget)} ms`],
      ['threads', describeThreads(snapshot.threads)],
      ['frame rate', `${frameMs ? count(1000 / frameMs) : '–'} fps`],
      ['GPU', gpuMs === null ? 'not given by this browser' : gpuMs === undefined ? '–' : `${ms(gpuMs)} ms`],
      ['main thread', `${ms(mainMs)} ms`],
      ...parts.map(([name, time]) => [name, `${ms(time)} ms`, 'part']),
      ['entities', count(stats.entities)],
      ...Object.entries(snapshot.kinds).map(([kind, use]) => [
        kind,
        use.capacity === undefined ? count(use.count) : `${count(use.count)} of ${count(use.capacity)}`,
        'part',
      ]),
      ...Object.entries({ contacts: 0, ...counters }).map(([name, value]) => [
        name,
        isCount(name) ? `${(value / timings.length).toFixed(1)} a tick` : String(Number(value.toPrecision(7))),
      ]),
      ['sprites', count(stats.sprites)],
      ['particles', count(stats.particles)],
      ['draw calls', count(stats.drawCalls)],
      ['snapshot', `${bytes(snapshot.records * RECORD_BYTES)}, ${ms(store.age)} ms old`],
      ['skipped snapshots', count(store.skipped)],
      ['world memory', bytes(snapshot.heapBytes)],
      ['history', `${bytes(snapshot.history.bytes)} of ${bytes(snapshot.history.budget)}`],
      ['back end', stats.backend === 'webgpu' ? 'WebGPU' : 'WebGL2'],
      ['timer step', this.clock],
    ]);
    setText(this.warnings, [...warningsOf(snapshot), ...run.config.notes].join('\n'));
    return { timings, budget: snapshot.period, mainMs, frameMs, gpuMs: gpuMs ?? undefined };
  }

  private show(rows: string[][]): void {
    const names = rows.map(([name]) => name).join('\n');
    if (names !== this.names)
      this.list.replaceChildren(
        ...rows.map(([name, , sort = '']) =>
          element('div', { class: sort }, element('dt', {}, name), element('dd', { 'data-readout': name })),
        ),
      );
    this.names = names;
    rows.forEach(([, value], index) => setText(this.list.children[index].lastElementChild!, value));
  }
}

function warningsOf(snapshot: TimedSnapshot): string[] {
  const { running, pace } = snapshot;
  return [
    running && pace < 0.95 && `Ticks can't keep up: the game runs at ${percent(pace)} speed.`,
    ...lossesOf(snapshot).values(),
  ].filter((warning) => typeof warning === 'string');
}
