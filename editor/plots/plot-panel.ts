import { download } from '../../engine/page/download.ts';
import { element, setText } from '../../engine/page/element.ts';
import type { ScreenPort } from '../../engine/player/game-port.ts';
import type { Watch } from '../../engine/protocol/probes.ts';
import type { TimedSnapshot } from '../../engine/protocol/snapshot.ts';
import { count } from '../profiler/format.ts';
import type { Range } from '../profiler/profile-store.ts';
import type { Session } from '../session/session.ts';
import { select, button } from '../ui/buttons.ts';
import { PlotRow, type PlotRowHost } from './plot-row.ts';
import { type Choice, choicesOf, withIndex } from './probe-choices.ts';
import { TrialCards } from './trial-cards.ts';
import { askForTrial } from './trial-dialog.ts';

/** Milliseconds between two drawings while the game runs. */
const RUNNING_MS = 200;
/** The chart is at least this many ticks wide. */
const LEAST_TICKS = 30;

/** The plots under one another, and beside them the attempts of a range that is tried. */
export class PlotPanel {
  readonly root: HTMLElement;
  private readonly adder: HTMLSelectElement;
  private readonly note = element('span', { class: 'ef-plot-note' });
  private readonly list = element('div', { class: 'ef-plot-list' });
  private readonly empty = element(
    'p',
    { class: 'ef-empty' },
    'Add a plot above, or from the ⋯ beside a field or a variable in the Inspector.',
  );
  private readonly csv: HTMLButtonElement;
  private readonly rowHost: PlotRowHost;
  private rows: PlotRow[] = [];
  private choices: Choice[] = [];
  private listed = '';
  private cards?: TrialCards;
  /** The ticks that the wheel has zoomed in to. */
  private span = Infinity;
  private window: Range = [0, LEAST_TICKS];
  private pointedAt?: number;
  private drawnAt = 0;
  private isStale = true;

  constructor(
    private readonly session: Session,
    private readonly screen: ScreenPort,
    private readonly counters: () => Iterable<string>,
    seek: (tick: number) => void,
    private readonly reveal: () => void,
  ) {
    const { plots, notices, run } = session;
    const changed = () => (this.isStale = true);
    this.adder = select('Add a plot', {}, '', (index) => {
      this.adder.value = '';
      void notices.attempt(() => this.add(this.choices[Number(index)]));
    });
    this.csv = button(
      'CSV',
      () => download({ path: `${run.game.name}.plots.csv`, text: plots.toCsv() }),
      'Download the plots, with a row for each tick',
    );
    this.csv.ariaLabel = 'CSV of the plots';
    const tryRange = button(
      'Try a range…',
      () => notices.attempt(() => this.tryRange()),
      'Run on from the tick on screen with several settings of a value',
    );
    this.rowHost = {
      plots,
      window: () => this.window,
      seek: (tick) => seek(Math.min(tick, run.snapshot.history.end)),
      point: (tick) => ((this.pointedAt = tick), changed()),
      warn: (message) => notices.warn(message),
      returnFocus: () => screen.focus(),
    };
    const header = element('header', { class: 'ef-group' }, this.adder, tryRange, this.note, this.csv);
    this.root = element(
      'section',
      { class: 'ef-plots', 'aria-label': 'Plots' },
      element('div', {}, header, this.empty, this.list),
    );
    this.list.addEventListener('wheel', (event) => this.zoom(event), { passive: false });
    plots.onChange.add(changed);
    new ResizeObserver(changed).observe(this.list);
  }

  /** Plots something, and shows the panel. */
  async add(given: Choice, pausesAt?: Watch['pausesAt']): Promise<void> {
    const { plots } = this.session;
    const choice = await withIndex(given, this.session);
    if (!choice) return;
    const plot = plots.add(choice.probe, choice.label);
    if (pausesAt !== undefined) plots.pauseAt(plot, pausesAt);
    this.reveal();
  }

  async tryRange(path?: string): Promise<void> {
    const { session, screen } = this;
    const trial = await askForTrial(session, path);
    if (!trial) return;
    this.cards?.close();
    const cards = (this.cards = new TrialCards(trial, session, screen));
    trial.onChange.add(() => (this.isStale = true));
    trial.signal.addEventListener('abort', () => ([this.cards, this.isStale] = [undefined, true]));
    this.root.append(cards.root);
    this.reveal();
    await cards.play();
  }

  frame({ running, tick, history }: TimedSnapshot): void {
    const { plots } = this.session;
    const isDue = !running || performance.now() - this.drawnAt > RUNNING_MS;
    this.listChoices();
    if (!this.isStale || !isDue) return;
    [this.isStale, this.drawnAt] = [false, performance.now()];
    if (String(this.rows.map(({ plot }) => plot.id)) !== String(plots.all.map(({ id }) => id))) {
      this.rows = plots.all.map(
        (plot) => this.rows.find((row) => row.plot === plot) ?? new PlotRow(plot, this.rowHost),
      );
      this.list.replaceChildren(...this.rows.map(({ root }) => root));
    }
    this.empty.hidden = !(this.csv.disabled = this.rows.length === 0);
    const last = Math.max(history.end, this.cards?.lastTick ?? 0, history.first + LEAST_TICKS);
    const span = Math.min(this.span, last - history.first);
    const [earlierFirst] = this.window;
    const stays = !running && tick >= earlierFirst && tick <= earlierFirst + span;
    const first = Math.min(Math.max(stays ? earlierFirst : tick - (span >> 1), history.first), last - span);
    this.window = [first, first + span];
    const shown = this.pointedAt ?? tick;
    const filling = plots.isFilling ? ' · simulating the earlier ticks…' : '';
    setText(
      this.note,
      this.rows.length > 0
        ? `Ticks ${count(first)} to ${count(first + span)} · values at ${count(shown)}${filling}`
        : '',
    );
    for (const row of this.rows) row.draw(tick, shown, this.cards?.linesOf(row.plot) ?? []);
  }

  /** A counter is known once it has counted. */
  private listChoices(): void {
    const { adder } = this;
    const [{ game }, counters] = [this.session.run, [...this.counters()]];
    const listed = JSON.stringify([counters, this.session.run.snapshot.history.run]);
    if (listed === this.listed || document.activeElement === adder) return;
    const groups = Object.entries(choicesOf(game, counters)).filter(([, choices]) => choices.length > 0);
    [this.listed, this.choices] = [listed, groups.flatMap(([, choices]) => choices)];
    const optionOf = (choice: Choice) => new Option(choice.label, String(this.choices.indexOf(choice)));
    adder.replaceChildren(
      new Option('Add a plot…', ''),
      ...groups.map(([label, choices]) => element('optgroup', { label }, ...choices.map(optionOf))),
    );
  }

  private zoom(event: WheelEvent): void {
    if (!(event.target instanceof HTMLCanvasElement)) return;
    event.preventDefault();
    const { first, end } = this.session.run.snapshot.history;
    const span = Math.round((this.window[1] - this.window[0]) * (event.deltaY > 0 ? 1.5 : 1 / 1.5));
    [this.span, this.isStale] = [span >= end - first ? Infinity : Math.max(span, LEAST_TICKS), true];
  }
}
