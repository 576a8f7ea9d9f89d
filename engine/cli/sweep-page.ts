// A sweep as one page that needs nothing else: a chart for each measure, and the table.
import type { ConfigValue, ConfigValues } from '../config/values.ts';
import { short } from './table.ts';

/** One choice of values, with the measures of each seed's run. */
export interface SweepPoint {
  values: ConfigValues;
  runs: Record<string, number>[];
}

interface Sweep {
  title: string;
  axes: [string, ConfigValue[]][];
  points: SweepPoint[];
  measures: string[];
  table: string[][];
}

const PLOT = { left: 58, right: 384, top: 14, bottom: 190 };
const MOST_LABELS = 7;

const escape = (text: unknown) => String(text).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
const inkOf = (line: number) => `hsl(${(32 + line * 137.5) % 360} 80% 62%)`;

/** A line through the means for each value of the second axis, and a dot for each run. */
function chartOf({ axes: [[path, values], second], points }: Sweep, measure: string): string {
  const all = points.flatMap(({ runs }) => runs.map((run) => run[measure] ?? 0));
  const [low, high] = [Math.min(0, ...all), Math.max(0, ...all) || 1];
  const numbers = values.every((value) => typeof value === 'number')
    ? (values as number[])
    : values.map((_, index) => index);
  const [least, most] = [Math.min(...numbers), Math.max(...numbers)];
  const xOf = (value: ConfigValue) =>
    (
      PLOT.left +
      12 +
      ((numbers[values.indexOf(value)] - least) / (most - least || 1)) * (PLOT.right - PLOT.left - 24)
    ).toFixed(1);
  const yOf = (value: number) => (PLOT.bottom - ((value - low) / (high - low)) * (PLOT.bottom - PLOT.top)).toFixed(1);
  const rules = [low, (low + high) / 2, high].map(
    (value) =>
      `<path d="M${PLOT.left} ${yOf(value)}H${PLOT.right}" stroke="#2a2e38"/><text x="${PLOT.left - 6}" y="${yOf(value)}" dy="4" text-anchor="end">${short(Number(value.toPrecision(3)))}</text>`,
  );
  const labels = values
    .filter((_, index) => index % Math.ceil(values.length / MOST_LABELS) === 0)
    .map((value) => `<text x="${xOf(value)}" y="${PLOT.bottom + 16}" text-anchor="middle">${escape(value)}</text>`);
  const lines = (second?.[1] ?? [undefined]).map((other, line) => {
    const own = points.filter((point) => !second || point.values[second[0]] === other);
    const samples = own.map((point) => ({
      x: xOf(point.values[path]),
      runs: point.runs.map((run) => run[measure] ?? 0),
    }));
    const means = samples.map(({ x, runs }) => `${x},${yOf(runs.reduce((sum, value) => sum + value) / runs.length)}`);
    const dots = samples.flatMap(({ x, runs }) =>
      runs.map((value) => `<circle cx="${x}" cy="${yOf(value)}" r="2.5" opacity="0.6"/>`),
    );
    return `<g fill="${inkOf(line)}"><polyline points="${means.join(' ')}" fill="none" stroke="${inkOf(line)}" stroke-width="2"/>${dots.join('')}</g>`;
  });
  const name = `<text x="${(PLOT.left + PLOT.right) / 2}" y="${PLOT.bottom + 33}" text-anchor="middle">${escape(path)}</text>`;
  return `<figure><figcaption>${escape(measure)}</figcaption><svg viewBox="0 0 400 230">${[...rules, ...labels, name, ...lines].join('')}</svg></figure>`;
}

export function sweepPage(sweep: Sweep): string {
  const { title, axes, measures, table, points } = sweep;
  const legend =
    axes[1]?.[1].map(
      (value, line) => `<b style="color: ${inkOf(line)}">● ${escape(axes[1][0])} = ${escape(value)}</b>`,
    ) ?? [];
  const rows = table.map(
    (row, index) =>
      `<tr>${row.map((cell) => (index === 0 ? `<th>${escape(cell)}</th>` : `<td>${escape(cell)}</td>`)).join('')}</tr>`,
  );
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><title>${escape(title)}</title>
<style>
body { margin: 24px; background: #0b0d12; color: #e3e5ea; font: 14px system-ui, sans-serif }
main { display: grid; grid-template-columns: repeat(auto-fill, minmax(340px, 1fr)); gap: 12px; margin-block: 16px }
figure { margin: 0; padding: 12px; border-radius: 8px; background: #14161b }
svg { fill: #949bab; font-size: 11px }
th, td { padding: 2px 12px; text-align: right }
</style>
<h1>${escape(title)}</h1>
<p>Lines and the table are means over ${points[0].runs.length} seeds. A dot is one run. ${legend.join(' ')}</p>
<main>${measures.map((measure) => chartOf(sweep, measure)).join('\n')}</main>
<table>${rows.join('\n')}</table>
</html>
`;
}
