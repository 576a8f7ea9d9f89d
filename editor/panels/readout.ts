import { element, setText } from '../../engine/player/element.ts';
import type { FrameReport, Player } from '../../engine/player/index.ts';
import { percentiles } from '../../engine/profile/percentiles.ts';
import { summarize, type TickTiming } from '../../engine/profile/timings.ts';
import type { TimedSnapshot } from '../../engine/protocol/snapshot.ts';

const REFRESH_MS = 250;
/** The median and the worst are of this many seconds of ticks. */
const WINDOW_SECONDS = 2;

const count = (value: number) => value.toLocaleString('en-US');
const ms = (value: number) => value.toFixed(value < 10 ? 2 : 1);

const FIGURES = ['frame rate', 'main thread', 'entities', 'sprites', 'particles', 'draw calls'] as const;

/** What the game costs: the worker's tick against its budget, each system's share, and the frame's counts. */
export class Readout {
  readonly root: HTMLElement;
  private readonly headline = element('strong', { 'data-readout': 'tick' });
  private readonly backend = element('span', { class: 'ef-badge', 'data-readout': 'back end' });
  private readonly meter = element('div', { class: 'ef-meter' });
  private readonly detail = element('p', { 'data-readout': 'budget' });
  private readonly warnings = element('p', { class: 'ef-warning', role: 'status' });
  private readonly figures = new Map(FIGURES.map((name) => [name, element('dd', { 'data-readout': name })]));
  private readonly systems = element('tbody');
  private timings: TickTiming[] = [];
  private frameCosts: number[] = [];
  private refreshedAt = performance.now();

  constructor(private readonly player: Player) {
    const head = element(
      'tr',
      {},
      ...['system, slowest first', 'median ms', 'worst ms'].map((name) => element('th', {}, name)),
    );
    const table = element('table', { 'data-readout': 'systems' }, element('thead', {}, head), this.systems);
    const figures = element(
      'dl',
      {},
      ...[...this.figures].map(([name, value]) => element('div', {}, element('dt', {}, name), value)),
    );
    const header = element('header', {}, element('span', {}, 'Worker tick ', this.headline), this.backend);
    const overview = element('div', {}, header, this.meter, this.detail, this.warnings, figures);
    this.root = element(
      'section',
      { class: 'ef-readout', 'aria-label': 'Readout' },
      overview,
      element('div', {}, table),
    );
    this.refresh(player.shown.snapshot, 0);
  }

  frame({ snapshot, isNew }: FrameReport): void {
    if (isNew) {
      const sameRun = this.timings.filter(({ tick }) => tick <= snapshot.tick - snapshot.timings.length);
      this.timings = [...sameRun, ...snapshot.timings].slice(-WINDOW_SECONDS * this.player.game.tickRate);
    }
    this.frameCosts.push(this.player.stats().mainMs);
    const elapsed = performance.now() - this.refreshedAt;
    if (elapsed >= REFRESH_MS || (isNew && !snapshot.running)) this.refresh(snapshot, elapsed);
  }

  private refresh(snapshot: TimedSnapshot, elapsed: number): void {
    const stats = this.player.stats();
    const { tickMs, systems } = summarize(this.timings);
    const budget = 1000 / this.player.game.tickRate;
    setText(this.headline, this.timings.length > 0 ? `${ms(tickMs.p50)} ms` : '–');
    setText(this.detail, `worst ${ms(tickMs.max)} ms · budget ${ms(budget)} ms`);
    setText(this.backend, stats.backend === 'webgpu' ? 'WebGPU' : 'WebGL2');
    this.meter.style.setProperty('--median', `${Math.min(100, (tickMs.p50 / budget) * 100)}%`);
    this.meter.style.setProperty('--worst', `${Math.min(100, (tickMs.max / budget) * 100)}%`);
    this.meter.classList.toggle('ef-over-budget', tickMs.p50 > budget);
    setText(this.warnings, warningsOf(snapshot).join('\n'));

    const show = (name: (typeof FIGURES)[number], text: string) => setText(this.figures.get(name)!, text);
    show('entities', count(stats.entities));
    show('sprites', count(stats.sprites));
    show('particles', count(stats.particles));
    show('draw calls', count(stats.drawCalls));
    this.systems.replaceChildren(
      ...systems
        .sort((a, b) => b.p50 - a.p50)
        .map(({ name, p50, max }) =>
          element(
            'tr',
            { style: `--share: ${(p50 / tickMs.p50) * 100 || 0}%` },
            ...[name, ms(p50), ms(max)].map((cell) => element('td', {}, cell)),
          ),
        ),
    );
    if (elapsed < REFRESH_MS) return;
    show('frame rate', `${Math.round((this.frameCosts.length / elapsed) * 1000)} fps`);
    show('main thread', `${ms(percentiles(this.frameCosts).p50)} ms`);
    this.frameCosts = [];
    this.refreshedAt = performance.now();
  }
}

function warningsOf({ running, pace, kinds, contactOverflow, droppedEvents }: TimedSnapshot): string[] {
  const full = Object.entries(kinds).filter(([, { refused }]) => refused > 0);
  return [
    running && pace < 0.95 && `Ticks can't keep up: the game runs at ${Math.round(pace * 100)}% speed.`,
    ...full.map(
      ([kind, { refused, capacity }]) => `${count(refused)} ${kind} spawns failed: its capacity is ${count(capacity)}.`,
    ),
    contactOverflow > 0 && `${count(contactOverflow)} bodies went unchecked: a contact list was full.`,
    droppedEvents > 0 && `${count(droppedEvents)} events were dropped: too many came between two frames.`,
  ].filter((warning) => typeof warning === 'string');
}
