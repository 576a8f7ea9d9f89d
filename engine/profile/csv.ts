import type { TickTiming } from './timings.ts';

export type Cell = string | number | boolean | undefined;

/** Text that a spreadsheet would take for a formula gets an apostrophe before it. */
export function toCsv(rows: readonly (readonly Cell[])[]): string {
  function write(cell: Cell): string {
    if (typeof cell !== 'string') return String(cell ?? '');
    return `"${cell.replace(/^(?=\s*[=+\-@]|[\t\r])/, "'").replaceAll('"', '""')}"`;
  }
  return `\uFEFF${rows.map((row) => `${row.map(write).join(',')}\r\n`).join('')}`;
}

/** A further column of a table that has a row for each tick. */
export interface TickColumn {
  name: string;
  at(tick: number): Cell;
}

/** A row for each tick, and a column for each system's milliseconds and each counter. */
export function timingsToCsv(timings: readonly TickTiming[], more: readonly TickColumn[] = []): string {
  const groups = (['parts', 'counts', 'levels'] as const).map(
    (key) => [key, [...new Set(timings.flatMap((timing) => [...timing[key].keys()]))]] as const,
  );
  const short = (value?: number) => value && Number(value.toFixed(4));
  return toCsv([
    ['tick', 'ms', 'entities', ...groups.flatMap(([, names]) => names), ...more.map(({ name }) => name)],
    ...timings.map((timing) => [
      timing.tick,
      short(timing.ms),
      timing.entities,
      ...groups.flatMap(([key, names]) => names.map((name) => short(timing[key].get(name)))),
      ...more.map(({ at }) => at(timing.tick)),
    ]),
  ]);
}
