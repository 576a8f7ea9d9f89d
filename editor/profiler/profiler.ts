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
import { judgeRepeats, limitOf } from './verdicts.ts';
import './profiler.css';

/** Milliseconds between two drawings, while the game runs and after the person did something. */
const [RUNNING_MS, PROMPT_MS] = [250, 30];
/** With no range chosen, the readouts are of this many seconds up to the tick on screen. */
const RECENT_SECONDS = 2;

/** What each tick cost and why: a chart, a table of a range, and the readouts beside them. */
export class Profiler {
  readonly root: HTMLElement;
  private readonly store: ProfileStore;
  private readonly chart: TickChart;
  private readonly table = new SystemsTable();
  private readonly lanes = new ThreadLanes();
  private readonly readouts: Readouts;
  private readonly verdict = element('p', { 'data-readout': 'limit' });
  private readonly caption = element('span', { 'data-readout': 'range' });
  private readonly clear = button('Clear', () => this.select([]), 'Go back to the last two seconds');
  private readonly again: HTMLButtonElement;
  private ranges: (Range | undefined)[] = [];
  private repeats?: TickTiming[];
  private drawn = { at: -Infinity, version: -1, run: -1 };
  private isStale = true;

  constructor(
    private readonly port: GamePort,
    notices: Notices,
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
      const timings = this.ranges[0] ? store.within(this.ranges[0]) : store.timings;
      if (timings.length === 0) return notices.tell('No tick of that range was timed.');
      const [first, last] = [timings[0].tick, timings[timings.length - 1].tick];
      const path = `${run.game.name}.ticks-${first}-${last}.${ending}`;
      download({ path, text: write(timings) });
      notices.tell(
        `Downloaded ${path}: ${this.ranges[0] ? 'the chosen range' : 'all that were timed'}, ticks ${count(first)} to ${count(last)}.`,
      );
    };
    const trace = (timings: TickTiming[]) =>
      toTrace(timings, { patches: store.patches(), frames: this.ranges[0] ? [] : store.frames });
    const exports = [
      button(
        'Trace',
        save('trace.json', trace),
        'Download the chosen range, or else all ticks, for Perfetto or DevTools',
      ),
      button('CSV', save('csv', timingsToCsv), 'Download the chosen range, or else all ticks, for a spreadsheet'),
    ];
    this.root = element(
      'section',
      { class: 'ef-profiler', 'aria-label': 'Profiler' },
      element('div', {}, this.verdict, this.chart.canvas, this.lanes.root),
      element(
        'div',
        {},
        element('header', { class: 'ef-group' }, this.caption, this.clear, this.again, ...exports),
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
    drawn.run = history.run;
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
    const recent = store.within([tick - RECENT_SECONDS * run.game.tickRate + 1, tick]);
    const [first, second] = ranges.map((range) => store.within(range!));
    const load = this.readouts.refresh(repeats && first.length === 0 ? repeats : (first ?? recent));
    setText(
      this.verdict,
      repeats ? judgeRepeats(first[0], repeats, 1000 / run.game.tickRate) : limitOf({ ...load, timings: recent }),
    );
    if (repeats)
      this.table.show(first.length > 0 ? comparisonSheet(['A first', 'B again'], first, repeats) : rangeSheet(repeats));
    else this.table.show(second ? comparisonSheet(['A p50', 'B p50'], first, second) : rangeSheet(first ?? recent));
    const [a, b] = ranges.map((range) => (range![0] === range![1] ? count(range![0]) : range!.map(count).join('–')));
    setText(this.caption, b ? `A ${a}, B ${b}` : a ? `Tick ${a}` : `Last ${RECENT_SECONDS} s`);
    this.clear.hidden = !a;
    this.again.disabled = running || tick <= history.first;
    this.lanes.show(repeats ?? first ?? recent);
    this.chart.draw();
  }
}
