import { download } from '../../engine/page/download.ts';
import { element, setText } from '../../engine/page/element.ts';
import type { GamePort } from '../../engine/player/game-port.ts';
import type { FrameReport } from '../../engine/player/reports.ts';
import { timingsToCsv } from '../../engine/profile/csv.ts';
import type { TickTiming } from '../../engine/profile/timings.ts';
import { toTrace } from '../../engine/profile/trace.ts';
import type { Notices } from '../session/notices.ts';
import { button } from '../ui/buttons.ts';
import { Readouts } from './readouts.ts';
import { count } from './format.ts';
import { ProfileStore, type Range } from './profile-store.ts';
import { comparisonSheet, rangeSheet, SystemsTable } from './systems-table.ts';
import { ThreadLanes } from './thread-lanes.ts';
import { TickChart } from './tick-chart.ts';
import { judgeRange, judgeRepeats, limitOf } from './verdicts.ts';
import './profiler.css';
import type { Plots } from '../plots/plots.ts';

/** Milliseconds between two drawings, while the game runs and after the person did something. */
const [RUNNING_MS, PROMPT_MS] = [250, 30];
/** With no range chosen, the readouts are of this many seconds up to the tick on screen. */
const RECENT_SECONDS = 2;

/** What each tick cost and why: a chart, a table of a range, and the readouts beside them. */
export class Profiler {
  readonly root: HTMLElement;
  readonly store: ProfileStore;
  private readonly chart: TickChart;
  private readonly table = new SystemsTable();
  private readonly lanes = new ThreadLanes();
  private readonly readouts: Readouts;
  private readonly verdict = element('p', { 'data-readout': 'limit' });
  private readonly caption = element('span', { 'data-readout': 'range' });
  private readonly clear = button('Clear', () => this.select([]), 'Go back to the last two seconds');
  private readonly all = button('All', () => this.selectAll(), 'Choose all the ticks that were timed');
  private readonly again: HTMLButtonElement;
  private ranges: (Range | undefined)[] = [];
  private repeats?: TickTiming[];
  private drawn = { at: -Infinity, version: -1, run: -1, wasRunning: false };
  private isStale = true;

  constructor(
    private readonly port: GamePort,
    notices: Notices,
    plots: Plots,
  ) {
    const { run } = port;
    const { attempt } = notices;
    const store = (this.store = new ProfileStore(port));
    this.readouts = new Readouts(port, store);
    this.chart = new TickChart({
      store,
      tickRate: () => run.game.tickRate,
      now: () => run.snapshot.tick,
      ranges: () => this.ranges,
      select: (range, isSecond) => this.select(isSecond && this.ranges[0] ? [this.ranges[0], range] : [range]),
      visit: (tick) => attempt(() => (this.select([[tick, tick]]), run.seek(tick))),
      changed: () => (this.isStale = true),
    });
    this.again = button(
      'Measure again',
      () => attempt(() => this.measure()),
      'Run the tick on screen many times, to see whether its cost is real',
    );
    const save = (ending: string, write: (timings: TickTiming[]) => string) => () => {
      const timings = store.within(this.ranges[0] ?? this.recent);
      if (timings.length === 0) return notices.tell('No tick of that range was timed.');
      const [first, last] = [timings[0].tick, timings[timings.length - 1].tick];
      const path = `${run.game.name}.ticks-${first}-${last}.${ending}`;
      download({ path, text: write(timings) });
      notices.tell(`Downloaded ${path}: ticks ${count(first)} to ${count(last)}, as in the table.`);
    };
    const trace = (timings: TickTiming[]) =>
      toTrace(timings, { patches: store.patches(), frames: store.framesDuring(timings) });
    const exports = [
      button('Trace', save('trace.json', trace), "Download the table's ticks, for Perfetto or DevTools"),
      button(
        'CSV',
        save('csv', (timings) => timingsToCsv(timings, plots.columns())),
        "Download the table's ticks with the plots, for a spreadsheet",
      ),
    ];
    this.root = element(
      'section',
      { class: 'ef-profiler', 'aria-label': 'Profiler' },
      element('div', {}, this.verdict, this.chart.canvas, this.lanes.root),
      element(
        'div',
        {},
        element('header', { class: 'ef-group' }, this.caption, this.clear, this.all, this.again, ...exports),
        element('div', {}, this.table.root),
      ),
      this.readouts.root,
    );
  }

  /** It goes on collecting while it is not shown. */
  frame(report: FrameReport, isShown: boolean): void {
    const { store, drawn } = this;
    const { running, history } = report.snapshot;
    store.follow(report);
    this.port.screen.tools.onGpuTime = isShown ? this.takeGpuTime : undefined;
    if (history.run !== drawn.run || (report.isNew && report.snapshot.journal.keptUntil < Infinity)) this.select([]);
    if (running && !drawn.wasRunning && this.ranges[0]?.[0] === this.ranges[0]?.[1]) this.select([]);
    [drawn.run, drawn.wasRunning] = [history.run, running];
    const wait = running && !this.isStale ? RUNNING_MS : PROMPT_MS;
    if (!isShown || performance.now() - drawn.at < wait || (store.version === drawn.version && !this.isStale)) return;
    [drawn.at, drawn.version, this.isStale] = [performance.now(), store.version, false];
    this.draw();
  }

  private readonly takeGpuTime = (time?: number): void => {
    this.isStale ||= this.readouts.gpuMs === undefined;
    this.readouts.gpuMs = time ?? null;
  };

  private select(ranges: Profiler['ranges']): void {
    [this.ranges, this.repeats, this.isStale] = [ranges, undefined, true];
  }

  private get recent(): Range {
    const { snapshot, game } = this.port.run;
    return [snapshot.tick - RECENT_SECONDS * game.tickRate + 1, snapshot.tick];
  }

  private selectAll(): void {
    const { timings } = this.store;
    if (timings.length > 0) this.select([[timings[0].tick, timings.at(-1)!.tick]]);
  }

  private async measure(): Promise<void> {
    const { run } = this.port;
    const { tick } = run.snapshot;
    const timings = await run.measure(tick);
    this.select([[tick, tick]]);
    if (timings.length > 0) this.repeats = timings;
  }

  private draw(): void {
    const { store, ranges, repeats } = this;
    const { run } = this.port;
    const { tick, running, history } = run.snapshot;
    const recent = store.within(this.recent);
    const [first, second] = ranges.map((range) => store.within(range!));
    const load = this.readouts.refresh(repeats && first.length === 0 ? repeats : (first ?? recent));
    const budget = 1000 / run.game.tickRate;
    if (repeats) setText(this.verdict, judgeRepeats(first[0], repeats, recent, budget));
    else setText(this.verdict, first ? judgeRange(first, budget) : limitOf(load));
    if (repeats)
      this.table.show(first.length > 0 ? comparisonSheet(['A first', 'B again'], first, repeats) : rangeSheet(repeats));
    else this.table.show(second ? comparisonSheet(['A p50', 'B p50'], first, second) : rangeSheet(first ?? recent));
    const [a, b] = ranges.map((range) => (range![0] === range![1] ? count(range![0]) : range!.map(count).join('–')));
    setText(this.caption, b ? `A ${a}, B ${b}` : a ? `Tick ${a}` : `Last ${RECENT_SECONDS} s`);
    [this.clear.hidden, this.all.hidden] = [!a, Boolean(a)];
    this.again.disabled = running || tick <= history.first;
    this.lanes.show(repeats ?? first ?? recent);
    this.chart.draw();
  }
}
