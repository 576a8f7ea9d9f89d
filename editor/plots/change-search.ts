import { Listeners } from '../../engine/page/listeners.ts';
import type { RunPort } from '../../engine/player/game-port.ts';
import type { Change, Probe } from '../../engine/protocol/probes.ts';
import type { TrialProgress } from '../../engine/protocol/trials.ts';
import { count } from '../profiler/format.ts';
import { Curve, writeSamples } from './curve.ts';
import { formatValue } from './plots.ts';
import { Trials, unlessCancelled } from './trials.ts';

/** What is known so far of a value's last change. */
export interface Answer {
  text: string;
  /** The ticks since are being searched for a change that was taken back. */
  isChecking?: boolean;
  /** A later change was found while the person was elsewhere, and this goes there. */
  goOn?: () => Promise<void>;
}

/** The engine's own names for what runs outside a game's systems, as a person would know them. */
const ACTORS: Record<string, string> = { 'the start of the tick': 'a tween', 'an edit': 'a live edit' };

function show(value: Change['from']): string {
  if (typeof value === 'number') return formatValue(value);
  return typeof value === 'object' ? `${value.length} points` : JSON.stringify(value);
}

function describeChange({ by, from, to }: Change): string {
  const actor = ACTORS[by] ?? by;
  if (to === undefined) return `${actor} destroyed it`;
  if (from === undefined) return `${actor} spawned it${to === true ? '' : ` with ${show(to)}`}`;
  return `${actor} changed it from ${show(from)} to ${show(to)}`;
}

/** Who changed this? The worker finds the answer by its checkpoints, and a trial then makes sure of the ticks that it passed over. */
export class ChangeSearch {
  answer?: Answer;
  readonly onChange = new Listeners();
  private lifetime = new AbortController();

  constructor(
    private readonly run: RunPort,
    private readonly trials: Trials,
    signal?: AbortSignal,
  ) {
    run.onSnapshot.add(({ journal }) => (journal.run || journal.keptUntil < Infinity) && this.close(), signal);
    signal?.addEventListener('abort', () => this.close());
  }

  /** Goes to the last tick up to `last` in which the value changed. Resolves once the answer is sure. */
  async ask(probe: Probe, label: string, last = this.run.snapshot.tick): Promise<void> {
    const { run } = this;
    this.close();
    const { signal } = (this.lifetime = new AbortController());
    const finding = await run.findChange(probe, last);
    if (!finding || signal.aborted) return;
    const { tick, changes, passedOver } = finding;
    const text =
      tick === undefined
        ? `${label} has not changed since tick ${count(run.snapshot.history.first)}.`
        : `${label}, in tick ${count(tick)}: ${changes.map(describeChange).join(', then ')}.`;
    this.show({ text, isChecking: passedOver !== undefined });
    if (!passedOver) return;
    const later = await this.lastChangeIn(probe, passedOver, signal).catch(unlessCancelled);
    if (signal.aborted) return;
    if (later === undefined) return this.show({ text });
    const goOn = () => this.ask(probe, label, later);
    if (!run.snapshot.running && run.snapshot.tick === (tick ?? last)) return goOn();
    this.show({ text: `${label} last changed in tick ${count(later)}.`, goOn });
  }

  close(): void {
    this.lifetime.abort();
    if (this.answer) this.show(undefined);
  }

  private async lastChangeIn(
    probe: Probe,
    [first, end]: [number, number],
    signal: AbortSignal,
  ): Promise<number | undefined> {
    const curve = new Curve(this.run.snapshot.history.first + 1);
    const write = ({ samples }: TrialProgress) => writeSamples(samples, [curve]);
    const { error } = await this.trials.play(
      await this.run.call('excerpt', first - 1),
      { probes: [probe], end },
      write,
      signal,
    );
    if (error !== undefined) throw new Error(error);
    for (let tick = end; tick > first; tick--) if (!Object.is(curve.at(tick), curve.at(tick - 1))) return tick;
    return undefined;
  }

  private show(answer?: Answer): void {
    this.answer = answer;
    this.onChange.tell();
  }
}
