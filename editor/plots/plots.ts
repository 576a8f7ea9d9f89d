import { InputError } from '../../engine/config/input-error.ts';
import { Listeners } from '../../engine/page/listeners.ts';
import type { RunPort } from '../../engine/player/game-port.ts';
import { type TickColumn, toCsv } from '../../engine/profile/csv.ts';
import type { Watch, Probe, Readings } from '../../engine/protocol/probes.ts';
import type { TimedSnapshot } from '../../engine/protocol/snapshot.ts';
import type { TrialProgress } from '../../engine/protocol/trials.ts';
import { isSame } from '../documents/json-values.ts';
import { count } from '../profiler/format.ts';
import type { Notices } from '../session/notices.ts';
import { Curve, writeSamples } from './curve.ts';
import { Trials, unlessCancelled } from './trials.ts';

/** A value along the timeline. */
export interface Plot extends Watch {
  label: string;
  curve: Curve;
  /** The curve from before the past was retuned. */
  earlier?: Curve;
}

const MOST_PLOTS = 16;
/** The seconds before a gap's end that are filled first. Each further trial takes four times as many. */
const FIRST_SECONDS = 10;

export const formatValue = (value: number) =>
  Number.isNaN(value)
    ? 'none'
    : value.toLocaleString('en-US', Number.isInteger(value) ? {} : { maximumSignificantDigits: 5 });

/** The plots of a session. The worker reads them after each tick, and trials fill in the ticks from before they were chosen. */
export class Plots {
  all: Plot[] = [];
  /** A plot came or went, or its curve changed. */
  readonly onChange = new Listeners();
  private made = 0;
  private isActive = true;
  private seen: TimedSnapshot['history'];
  /** The trial that fills gaps. What it gives for ticks after `validUntil` is of a future that the run has left. */
  private filling?: { validUntil: number; lifetime: AbortController };

  constructor(
    private readonly run: RunPort,
    private readonly trials: Trials,
    private readonly notices: Notices,
    signal?: AbortSignal,
  ) {
    this.seen = run.snapshot.history;
    run.onSnapshot.add((snapshot) => this.follow(snapshot), signal);
    signal?.addEventListener('abort', () => this.stopFilling());
  }

  get isFilling(): boolean {
    return this.filling?.lifetime.signal.aborted === false;
  }

  /** While the editor is closed, they cost nothing and pause nothing. */
  setActive(isActive: boolean): void {
    this.isActive = isActive;
    if (this.all.length > 0) this.use(this.all);
  }

  /** Returns the plot, which may have been there already. */
  add(probe: Probe, label: string): Plot {
    const known = this.all.find((plot) => isSame(plot.probe, probe));
    if (known) return known;
    if (this.all.length === MOST_PLOTS) throw new InputError(`There are ${MOST_PLOTS} plots, which is the most.`);
    const plot = { id: ++this.made, probe, label, curve: this.emptyCurve() };
    this.use([...this.all, plot]);
    return plot;
  }

  remove(plot: Plot): void {
    this.use(this.all.filter((other) => other !== plot));
  }

  pauseAt(plot: Plot, pausesAt: Watch['pausesAt']): void {
    plot.pausesAt = pausesAt;
    this.use(this.all);
  }

  columns(): TickColumn[] {
    return this.all.map(({ label, curve }) => ({
      name: label,
      at: (tick) => (Number.isNaN(curve.at(tick)) ? undefined : curve.at(tick)),
    }));
  }

  /** A row for each tick of the run. */
  toCsv(): string {
    const [{ first, end }, columns] = [this.seen, this.columns()];
    const rows = Array.from({ length: end - first }, (_, index) => first + 1 + index);
    return toCsv([
      ['tick', ...columns.map(({ name }) => name)],
      ...rows.map((tick) => [tick, ...columns.map(({ at }) => at(tick))]),
    ]);
  }

  private emptyCurve(): Curve {
    return new Curve(this.seen.first + 1);
  }

  private use(plots: Plot[]): void {
    this.all = plots;
    const watched = this.isActive ? plots : [];
    if (watched.length === 0) this.stopFilling();
    this.onChange.tell();
    void this.notices.attempt(() =>
      this.run.call(
        'setWatches',
        watched.map(({ id, probe, pausesAt }) => ({ id, probe, pausesAt })),
      ),
    );
  }

  private follow({ history, journal, readings, tick }: TimedSnapshot): void {
    const { seen, filling } = this;
    this.seen = history;
    if (this.all.length === 0) return;
    if (history.run !== seen.run) this.beginRun();
    for (const plot of this.all) {
      if (history.retunedAt === undefined) plot.earlier = undefined;
      else if (seen.retunedAt === undefined) plot.earlier = plot.curve.copy();
      if (journal.keptUntil < Infinity) plot.curve.forgetAfter(journal.keptUntil);
    }
    if (filling) filling.validUntil = Math.min(filling.validUntil, journal.keptUntil);
    if (readings) this.take(readings, tick);
    this.onChange.tell();
  }

  /** A handle names an entity only within its run, which a hot reload goes on with. */
  private beginRun(): void {
    this.stopFilling();
    for (const plot of this.all) [plot.curve, plot.earlier] = [this.emptyCurve(), undefined];
    const kept = this.all.filter(({ probe }) => probe.of !== 'field' || this.seen.first > 0);
    if (kept.length < this.all.length) this.use(kept);
  }

  private take({ ids, samples, pause }: Readings, tick: number): void {
    const plotOf = (id: number) => this.all.find((plot) => plot.id === id);
    writeSamples(
      samples,
      ids.map((id) => plotOf(id)?.curve),
      this.seen.end,
    );
    const paused = pause && plotOf(pause.id);
    if (paused)
      this.notices.tell(
        `Paused in tick ${count(tick)}: ${paused.label} went from ${formatValue(pause.from)} to ${formatValue(pause.to)}.`,
      );
    // Until the worker reads a plot, its gap still grows.
    if (!this.filling && this.all.every(({ id }) => ids.includes(id)) && this.latestGap() !== undefined)
      void this.notices.attempt(() => this.fill().catch(unlessCancelled));
  }

  private latestGap(): number | undefined {
    const gaps = this.all.flatMap(({ curve }) => curve.latestGap(this.seen.end) ?? []);
    return gaps.length > 0 ? Math.max(...gaps) : undefined;
  }

  /** The latest ticks come first. If it fails, it is not tried again in this run. */
  private async fill(): Promise<void> {
    const { run, trials } = this;
    const filling = (this.filling = { validUntil: Infinity, lifetime: new AbortController() });
    for (let seconds = FIRST_SECONDS, end; (end = this.latestGap()) !== undefined; seconds *= 4) {
      const [probes, curves] = [this.all.map(({ probe }) => probe), this.all.map(({ curve }) => curve)];
      filling.validUntil = Infinity;
      const excerpt = await run.call('excerpt', end - seconds * run.game.tickRate);
      const write = ({ samples }: TrialProgress) => {
        writeSamples(samples, curves, filling.validUntil);
        this.onChange.tell();
      };
      const { error } = await trials.play(excerpt, { probes, end }, write, filling.lifetime.signal);
      if (error === undefined) continue;
      filling.lifetime.abort();
      throw new Error(`The plots' past could not be simulated: ${error}`);
    }
    this.filling = undefined;
    this.onChange.tell();
  }

  private stopFilling(): void {
    this.filling?.lifetime.abort();
    this.filling = undefined;
  }
}
