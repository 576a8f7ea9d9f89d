import type { Range } from '../profiler/profile-store.ts';
import { fitCanvas } from '../ui/canvas.ts';
import type { Curve } from './curve.ts';
import { formatValue } from './plots.ts';

/** A curve with how it is drawn. */
export interface Line {
  curve: Curve;
  ink: string;
  isDashed?: boolean;
}

/** In CSS pixels: the room above and below the curves. */
const MARGIN = 5;

/** For each column of pixels, the least and the most of a curve, or NaN. */
function envelopeOf(curve: Curve, [first, last]: Range, width: number): { lows: number[]; highs: number[] } {
  const [lows, highs] = [Array<number>(width + 1).fill(NaN), Array<number>(width + 1).fill(NaN)];
  for (let tick = first; tick <= last; tick++) {
    const value = curve.at(tick);
    if (value === undefined || !Number.isFinite(value)) continue;
    const column = Math.round(((tick - first) / (last - first)) * width);
    if (!(lows[column] <= value)) lows[column] = value;
    if (!(highs[column] >= value)) highs[column] = value;
  }
  return { lows, highs };
}

/** Draws curves over some ticks, on one scale, with a mark at `now` and a level at which the game pauses. */
export function drawPlot(
  canvas: HTMLCanvasElement,
  lines: readonly Line[],
  window: Range,
  now: number,
  level?: number,
): void {
  const context = fitCanvas(canvas);
  if (!context) return;
  const { clientWidth: width, clientHeight: height } = canvas;
  const envelopes = lines.map(({ curve }) => envelopeOf(curve, window, width));
  const known = [...envelopes.flatMap(({ lows, highs }) => [...lows, ...highs]), level ?? NaN].filter(Number.isFinite);
  const [least, most] = [
    known.reduce((a, b) => Math.min(a, b), Infinity),
    known.reduce((a, b) => Math.max(a, b), -Infinity),
  ];
  const yOf = (value: number) =>
    MARGIN + (most > least ? (most - value) / (most - least) : 0.5) * (height - 2 * MARGIN);
  const tickWidth = width / (window[1] - window[0]);

  context.fillStyle = '#ff7a6e99';
  if (level !== undefined) context.fillRect(0, yOf(level), width, 1);
  context.fillStyle = '#ffffff66';
  context.fillRect(Math.min((now - window[0]) * tickWidth, width - 1), 0, 1, height);
  lines.forEach(({ ink, isDashed }, index) => {
    const { lows, highs } = envelopes[index];
    let lastColumn = -Infinity;
    context.beginPath();
    lows.forEach((low, column) => {
      if (Number.isNaN(low)) return;
      context[column - lastColumn > tickWidth + 1 ? 'moveTo' : 'lineTo'](column, yOf(low));
      context.lineTo(column, yOf(highs[column]));
      lastColumn = column;
    });
    Object.assign(context, { strokeStyle: ink, lineWidth: 1.5, lineJoin: 'round', lineCap: 'round' });
    context.setLineDash(isDashed ? [3, 4] : []);
    context.stroke();
  });
  if (known.length === 0) return;
  Object.assign(context, { fillStyle: '#949bab', strokeStyle: '#0b0d12', lineWidth: 4 });
  context.setLineDash([]);
  for (const [value, y] of [[most, 11], ...(most > least ? [[least, height - 3]] : [])]) {
    context.strokeText(formatValue(value), 4, y);
    context.fillText(formatValue(value), 4, y);
  }
}
