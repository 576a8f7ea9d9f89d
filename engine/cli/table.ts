import { inspect } from 'node:util';

/** Lines up rows of cells: the first column to the left, the rest to the right. */
export function formatTable(rows: readonly (readonly string[])[]): string {
  const widths = rows[0].map((_, column) => rows.reduce((width, row) => Math.max(width, row[column].length), 0));
  const pad = (cell: string, column: number) => (column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column]));
  return rows.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}

/** A number with at most three decimals. */
export const short = (value: number) => String(Number.isInteger(value) ? value : Number(value.toFixed(3)));

/** Any field of an entity on one line: a number, a text, a path, an array or data. */
export const cellOf = (value: unknown) =>
  typeof value === 'number' ? short(value) : inspect(value, { breakLength: Infinity, compact: true });
