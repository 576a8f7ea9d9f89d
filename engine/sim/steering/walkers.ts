import type { AnyFilter } from '../collision/teams.ts';
import { PoolWord } from '../entities/layout.ts';
import type { Pool } from '../entities/pool.ts';
import type { Walker } from '../ways/ways.ts';
import { readPart, type Part } from '../entities/part.ts';

/** The fractional part of the golden ratio, whose multiples spread evenly. */
const GOLDEN = 0.6180339887;

/** The row at which a pass with a budget begins in a tick, so that every row soon comes early. */
export const firstRowAt = (ticks: number, count: number) => Math.floor(((ticks * GOLDEN) % 1) * count);

/** A row's radius and team, as the kernels see them. */
export function walkerAt({ kind, storage }: Pool, row: number, team?: string): Walker {
  const { floats, columns } = storage;
  const radius = Math.abs(columns[kind.measure][row]) * (floats[PoolWord.bodyRadius] || floats[PoolWord.sizeScale] / 2);
  return { radius: Math.fround(radius), team: team === undefined ? -1 : columns[team][row] };
}

/** The test of whether a row is in a part. */
export function isIn(pool: Pool, part?: Part): (row: number) => boolean {
  if (!part) return () => true;
  const [[value], column] = [readPart(pool, part), pool.storage.columns[part.field]];
  return (row) => (column[row] === value) === (part.is !== undefined);
}

/** A part as the filter of a query. */
export function filterOf(pool: Pool, part?: Part): AnyFilter {
  return part ? { team: part.field, [part.is === undefined ? 'not' : 'is']: readPart(pool, part)[0] } : {};
}
