import { element } from '../../engine/page/element.ts';
import { summarize, type TickTiming } from '../../engine/profile/timings.ts';
import { button } from '../ui/buttons.ts';
import { colorOf, ms, percent } from './format.ts';

const WHOLE = 'whole tick';

/** A table's numbers: each column's heading and format, and each row's name and values. The first row is the whole tick. */
export interface Sheet {
  columns: [string, (value: number) => string][];
  rows: [string, number[]][];
  /** The column that it is sorted by at first. */
  key: number;
}

/** Ticks that were never timed have no rows, and not rows of zeros. */
function rowsOf(timings: readonly TickTiming[]) {
  if (timings.length === 0) return [];
  const { tickMs, systems, serialShare } = summarize(timings);
  const entities = timings.reduce((sum, timing) => sum + timing.entities, 0);
  const total = timings.reduce((sum, timing) => sum + timing.ms, 0);
  const waiting = systems.reduce((sum, system) => sum + system.waiting * system.share, 0);
  const nsPerEntity = entities && (total * 1e6) / entities;
  return [{ name: WHOLE, ...tickMs, share: 1, nsPerEntity, parallel: 1 - serialShare, waiting }, ...systems];
}

export function rangeSheet(timings: readonly TickTiming[]): Sheet {
  const hasThreads = timings.some(({ shared }) => shared);
  return {
    columns: [
      ['p50', ms],
      ['p95', ms],
      ['p99', ms],
      ['worst', ms],
      ['share', percent],
      ['ns each', (ns) => ns.toFixed(ns < 100 ? 1 : 0)],
      ...(hasThreads ? ['parallel', 'waiting'] : []).map((name): Sheet['columns'][number] => [name, percent]),
    ],
    rows: rowsOf(timings).map(({ name, p50, p95, p99, max, share, nsPerEntity, parallel, waiting }) => [
      name,
      [p50, p95, p99, max, share, nsPerEntity, ...(hasThreads ? [parallel, waiting] : [])],
    ]),
    key: 4,
  };
}

/** Two sets of ticks, system by system. */
export function comparisonSheet(names: [string, string], ...sides: (readonly TickTiming[])[]): Sheet {
  const [before, after] = sides.map((timings) => new Map(rowsOf(timings).map((row) => [row.name, row])));
  const signed = (value: number) => `${value > 0 ? '+' : ''}${ms(value)}`;
  return {
    columns: [
      [names[0], ms],
      [names[1], ms],
      ['change', signed],
      ['max A', ms],
      ['max B', ms],
    ],
    rows: [...new Set([...before.keys(), ...after.keys()])].map((name) => {
      const [a, b] = [before, after].map((side) => side.get(name) ?? { p50: 0, max: 0 });
      return [name, [a.p50, b.p50, b.p50 - a.p50, a.max, b.max]];
    }),
    key: 2,
  };
}

/** Milliseconds by system. A heading sorts by its column, and again the other way. */
export class SystemsTable {
  private readonly head = element('tr');
  private readonly body = element('tbody');
  readonly root = element('table', { 'data-readout': 'systems' }, element('thead', {}, this.head), this.body);
  private sheet?: Sheet;
  private order = { column: 0, way: 1 };

  show(sheet: Sheet): void {
    const headings = (of?: Sheet) => ['system, in ms', ...(of?.columns.map(([name]) => name) ?? [])];
    if (String(headings(sheet)) !== String(headings(this.sheet))) {
      this.order = { column: sheet.key, way: 1 };
      this.head.replaceChildren(
        ...headings(sheet).map((name, index) =>
          element(
            'th',
            {},
            button(name, () => this.sort(index - 1)),
          ),
        ),
      );
    }
    this.sheet = sheet;
    const { column, way } = this.order;
    [...this.head.children].forEach(
      (cell, index) =>
        (cell.ariaSort = index !== column + 1 ? null : way > 0 === column >= 0 ? 'descending' : 'ascending'),
    );
    const [whole, ...rows] = sheet.rows;
    rows.sort(
      (a, b) => way * (column < 0 ? a[0].localeCompare(b[0]) : Math.abs(b[1][column]) - Math.abs(a[1][column])),
    );
    this.body.replaceChildren(
      ...(whole ? [whole, ...rows] : []).map(([name, values]) =>
        element(
          'tr',
          { style: `--ink: ${name === WHOLE ? 'transparent' : colorOf(name)}` },
          element('td', { title: name }, name),
          ...values.map((value, index) => element('td', {}, sheet.columns[index][1](value))),
        ),
      ),
    );
  }

  private sort(column: number): void {
    this.order = { column, way: this.order.column === column ? -this.order.way : 1 };
    this.show(this.sheet!);
  }
}
