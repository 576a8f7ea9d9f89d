import { parseNumber } from '../../engine/config/typed-text.ts';
import { element, setText } from '../../engine/page/element.ts';
import type { Range } from '../profiler/profile-store.ts';
import { select, iconButton } from '../ui/buttons.ts';
import { TextField } from '../ui/text-field.ts';
import { type Line, drawPlot } from './plot-chart.ts';
import { formatValue, type Plot, type Plots } from './plots.ts';

const PAUSES = { never: 'Never pause', change: 'Pause on a change', number: 'Pause on reaching' };

export interface PlotRowHost {
  plots: Plots;
  /** The ticks from the left edge to the right. */
  window(): Range;
  seek(tick: number): void;
  point(tick?: number): void;
  warn(message: string): void;
  returnFocus(): void;
}

/** One plot: its name, its value, when it pauses the game, and its chart. */
export class PlotRow {
  readonly root: HTMLElement;
  private readonly canvas = element('canvas', {
    class: 'ef-chart',
    role: 'img',
    title: 'Click or drag to go to a tick. The wheel zooms.',
  });
  private readonly value = element('output');
  private readonly pauses: HTMLSelectElement;
  private readonly level: TextField;

  constructor(
    readonly plot: Plot,
    private readonly host: PlotRowHost,
  ) {
    const { canvas } = this;
    const { plots } = host;
    canvas.ariaLabel = `Plot of ${plot.label}`;
    this.pauses = select(`Pause when ${plot.label}`, PAUSES, 'never', (choice) => {
      plots.pauseAt(plot, choice === 'never' ? undefined : choice === 'change' ? choice : 0);
      this.refreshCondition();
      if (choice === 'number') setTimeout(() => this.level.input.focus());
    });
    this.level = new TextField({
      label: `The number that ${plot.label} reaches`,
      read: () => String(plot.pausesAt),
      commit: (text) => plots.pauseAt(plot, parseNumber(text)),
      refuse: (message) => message && host.warn(message),
      done: host.returnFocus,
    });
    const name = element('strong', { title: plot.label }, plot.label);
    const remove = iconButton('close', `Remove ${plot.label}`, () => plots.remove(plot));
    this.root = element(
      'div',
      { class: 'ef-plot', 'data-plot': plot.label },
      element(
        'div',
        {},
        element('div', { class: 'ef-group' }, name, this.value, remove),
        element('div', { class: 'ef-group' }, this.pauses, this.level.input),
      ),
      canvas,
    );
    canvas.addEventListener('pointerdown', (event) => {
      canvas.setPointerCapture(event.pointerId);
      host.seek(this.tickAt(event));
    });
    canvas.addEventListener('pointermove', (event) => {
      host.point(this.tickAt(event));
      if (canvas.hasPointerCapture(event.pointerId)) host.seek(this.tickAt(event));
    });
    canvas.addEventListener('pointerleave', () => host.point());
  }

  /** It shows its value at `shown`, and marks `now`. */
  draw(now: number, shown: number, others: readonly Line[]): void {
    const { curve, earlier, pausesAt } = this.plot;
    const [value, before] = [curve.at(shown), earlier?.at(shown)];
    const was = before === undefined || Object.is(before, value) ? '' : `, was ${formatValue(before)}`;
    setText(this.value, value === undefined ? '' : formatValue(value) + was);
    this.refreshCondition();
    const lines = [
      ...(earlier ? [{ curve: earlier, ink: '#c9cdd8', isDashed: true }] : []),
      ...others,
      { curve, ink: '#ffa63d' },
    ];
    drawPlot(this.canvas, lines, this.host.window(), now, typeof pausesAt === 'number' ? pausesAt : undefined);
  }

  private refreshCondition(): void {
    const { pausesAt = 'never' } = this.plot;
    const choice = typeof pausesAt === 'number' ? 'number' : pausesAt;
    if (this.pauses.value !== choice) this.pauses.value = choice;
    this.level.input.hidden = choice !== 'number';
    this.level.refresh();
  }

  private tickAt({ offsetX }: PointerEvent): number {
    const [first, last] = this.host.window();
    return Math.round(first + Math.min(Math.max(offsetX / this.canvas.clientWidth, 0), 1) * (last - first));
  }
}
