import { element } from '../../engine/page/element.ts';
import type { TickTiming } from '../../engine/profile/timings.ts';
import { fitCanvas } from '../ui/canvas.ts';
import { colorOf, count, ms } from './format.ts';
import type { ProfileStore, Range } from './profile-store.ts';
import { chartTop } from './verdicts.ts';

/** In CSS pixels: how far from a spike a click may be, and the room for labels above the bars. */
const [SLACK, HEAD] = [4, 16];
const RANGE_INKS = ['#ffa63d', '#86b6ff'];

export interface ChartHost {
  store: ProfileStore;
  tickRate(): number;
  /** The tick on screen. */
  now(): number;
  ranges(): (Range | undefined)[];
  select(range: Range, isSecond: boolean): void;
  visit(tick: number): void;
  changed(): void;
}

/** Every tick as a bar, stacked by system. Where several share a column of pixels, it shows the slowest. One that runs off the top gets a cap, red if it is over budget. */
export class TickChart {
  readonly canvas = element('canvas', { class: 'ef-chart', role: 'img', 'aria-label': 'Tick chart' });
  private seconds = 60;
  private window: Range = [0, 1];
  private hover?: number;

  constructor(private readonly host: ChartHost) {
    const { canvas } = this;
    canvas.title =
      'Click a tick to go there. Drag for a range, and Shift+drag for a second to compare. The wheel zooms.';
    canvas.addEventListener('pointerdown', (down) => this.press(down));
    canvas.addEventListener('pointermove', ({ offsetX }) => this.point(offsetX));
    canvas.addEventListener('pointerleave', () => this.point());
    canvas.addEventListener('wheel', (event) => this.zoom(event), { passive: false });
    new ResizeObserver(host.changed).observe(canvas);
  }

  draw(): void {
    const { canvas, host } = this;
    const { clientWidth: width, clientHeight: height } = canvas;
    const context = fitCanvas(canvas);
    if (!context) return;
    const [first, last] = (this.window = this.placeWindow());
    const xOf = (tick: number) => ((tick - first) / (last - first + 1)) * width;
    const timings = host.store.within(this.window);
    const budget = 1000 / host.tickRate();
    const top = chartTop(
      timings.map((timing) => timing.ms),
      budget,
    );
    const yOf = (time: number) => height - (Math.min(time, top) / top) * (height - HEAD);
    const box = (ink: string, left: number, right: number, upper = 0, lower = height) => {
      context.fillStyle = ink;
      context.fillRect(left, upper, Math.max(right - left, 1), lower - upper);
    };

    host.ranges().forEach((range, index) => range && box(`${RANGE_INKS[index]}38`, xOf(range[0]), xOf(range[1] + 1)));
    const slowest = new Map<number, TickTiming>();
    for (const timing of timings) {
      const column = Math.floor(xOf(timing.tick));
      if (timing.ms >= (slowest.get(column)?.ms ?? 0)) slowest.set(column, timing);
    }
    for (const [left, { tick, parts, ms: total }] of slowest) {
      const right = Math.floor(xOf(tick + 1));
      let sum = 0;
      for (const [name, time] of parts) {
        const [lower, upper] = [yOf(sum), yOf((sum += time))];
        if (lower - upper > 0.2) box(colorOf(name), left, right, upper, lower);
      }
      if (total > top) box(total > budget ? '#ff4d3d' : '#e3e5ea', left - 1, right + 1, HEAD - 3, HEAD + 1);
    }
    const patches = host.store.patches(this.window);
    for (const { tick } of patches) box('#ffffffaa', xOf(tick + 1), 0, HEAD);
    for (const { tick } of patches) box('#fff', xOf(tick + 1) - 2, xOf(tick + 1) + 3, HEAD - 2, HEAD + 3);
    if (budget <= top) box('#ff7a6e', 0, width, yOf(budget), yOf(budget) + 1);
    if (host.now() < (timings.at(-1)?.tick ?? 0)) box('#ffa63d', xOf(host.now()) - 2, 0, HEAD);

    const hovered = this.hover === undefined ? undefined : this.spikeAt(this.hover);
    const mark = patches.findLast(({ tick }) => Math.abs(xOf(tick + 1) - (this.hover ?? NaN)) <= SLACK);
    const [blamed] = hovered ? [...hovered.parts].reduce((a, b) => (b[1] > a[1] ? b : a)) : [];
    const scale = `${((last - first + 1) / host.tickRate()).toFixed(0)} s · top ${ms(top)} ms · budget ${budget <= top ? 'in red' : 'off the top'}`;
    context.fillStyle = hovered || mark ? '#e3e5ea' : '#949bab';
    context.fillText(
      mark
        ? `tick ${count(mark.tick)}: ${mark.label}`
        : hovered
          ? `tick ${count(hovered.tick)}: ${ms(hovered.ms)} ms, ${ms(hovered.parts.get(blamed!)!)} in ${blamed}`
          : scale,
      4,
      11,
    );
  }

  /** It ends at the last tick, and moves back only if the tick on screen would be outside. */
  private placeWindow(): Range {
    const { store, now, tickRate } = this.host;
    const [oldest, newest] = [store.timings[0]?.tick ?? 1, store.timings.at(-1)?.tick ?? 1];
    const length = Math.round(Math.min(this.seconds * tickRate(), Math.max(newest - oldest + 1, 5 * tickRate())));
    const isBehind = now() >= oldest && now() <= newest - length;
    const first = Math.max(oldest, isBehind ? now() - (length >> 1) : newest - length + 1);
    return [first, first + length - 1];
  }

  private tickAt(x: number): number {
    const [first, last] = this.window;
    return Math.min(Math.max(first + Math.floor((x / this.canvas.clientWidth) * (last - first + 1)), first), last);
  }

  private spikeAt(x: number): TickTiming | undefined {
    const near = this.host.store.within([this.tickAt(x - SLACK), this.tickAt(x + SLACK)]);
    return near.reduce((slowest, timing) => (timing.ms > slowest.ms ? timing : slowest), near[0]);
  }

  private point(x?: number): void {
    this.hover = x;
    this.host.changed();
  }

  private press(down: PointerEvent): void {
    const { canvas, host } = this;
    const [anchor, spike] = [this.tickAt(down.offsetX), this.spikeAt(down.offsetX)];
    let hasMoved = false;
    canvas.setPointerCapture(down.pointerId);
    canvas.onpointermove = ({ offsetX }) => {
      hasMoved ||= Math.abs(offsetX - down.offsetX) > SLACK;
      const other = this.tickAt(offsetX);
      if (hasMoved) host.select([Math.min(anchor, other), Math.max(anchor, other)], down.shiftKey);
    };
    canvas.onlostpointercapture = () => {
      canvas.onpointermove = null;
      if (!hasMoved && spike) host.visit(spike.tick);
    };
  }

  private zoom(event: WheelEvent): void {
    event.preventDefault();
    this.seconds = Math.min(Math.max(this.seconds * (event.deltaY > 0 ? 1.5 : 1 / 1.5), 1), 300);
    this.host.changed();
  }
}
