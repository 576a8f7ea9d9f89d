// Teams within a kind: the options that name them, and how a pool and its teams are told to a kernel.
import { quote } from '../../config/input-error.ts';
import { typeOfField, type TeamField } from '../entities/named-fields.ts';
import type { Pool } from '../entities/pool.ts';
import type { Heap } from '../memory/heap.ts';
import { SideWord } from '../broadphase/layout.ts';

/** Which pairs count, in a call for two kinds with these columns. */
export interface TeamOptions<First, Second> {
  /** A field of both kinds. Only pairs whose values differ count then. */
  team?: TeamField<First> & TeamField<Second>;
  /** With `team`, only pairs of one team count instead. */
  allies?: boolean;
}

/** Which entities a query about one place may find: those whose field `team` is some value, or is not. */
export type TeamFilter<Columns> = { team: TeamField<Columns> } & (
  { is: number; not?: undefined } | { not: number; is?: undefined }
);

/** A filter, and a row that is never found. */
export type RowFilter<Columns> = { except?: number } & (
  TeamFilter<Columns> | { team?: undefined; is?: undefined; not?: undefined }
);

export interface AnyFilter {
  team?: string;
  is?: number;
  not?: number;
  except?: number;
}

/** Throws for anything that a query would ignore, such as a list of rows. */
export function checkedFilter(filter: AnyFilter, takesRow = false): AnyFilter {
  let fits = typeof filter === 'object' && filter !== null;
  for (const key in filter)
    fits &&=
      key === 'team' ||
      key === 'is' ||
      key === 'not' ||
      (takesRow && key === 'except' && typeof filter.except !== 'object');
  if (fits) return filter;
  const forms = takesRow ? 'one row to leave out, or a filter of "except", "team"' : 'a filter of "team"';
  throw new TypeError(
    `the query takes ${forms}, "is" and "not": not ${quote(filter)}. To leave out many, give them a team, or use nearestFew or rayAll.`,
  );
}

/** A pool as kernels take it, in the order of `SideWord`. With no team, all its rows are in team 0. */
export function sideOf(pool: Pool, team?: string): number[] {
  const { address, columns } = pool.storage;
  const [x, y] = [columns.x.byteOffset, columns.y.byteOffset];
  if (team === undefined) return [address, pool.count, x, 0, 0, 0, x, y];
  const { array, whole, min } = typeOfField(pool, 'team', team, 'team');
  const bytes = array.BYTES_PER_ELEMENT;
  return [address, pool.count, columns[team].byteOffset, bytes >> 1, -1 >>> (32 - bytes * 8), whole ? -min : 0, x, y];
}

/** Makes two pools the heap's request. Returns whether a kernel should take pairs of one team, as it does where there are none. */
export function requestSides(
  heap: Heap,
  first: Pool,
  second: Pool,
  { team, allies = false }: { team?: string; allies?: boolean },
): boolean {
  heap.request.set(sideOf(first, team));
  heap.request.set(sideOf(second, team), SideWord.length);
  if (team === undefined && allies) throw new Error('"allies" needs a "team": the field that says who they are.');
  if (team !== undefined && first.kind.fields[team].whole !== second.kind.fields[team].whole)
    throw new Error(`${team} is a whole number in one kind and a float in the other. Give both one type.`);
  return team === undefined || allies;
}

const asFloat = new Float32Array(1);
const asBits = new Int32Array(asFloat.buffer);

/** The team that a filter names, as kernels read one from a column: a float goes by its bits. */
export function teamIn({ team, is, not }: AnyFilter, isWhole: boolean): number {
  const value = is ?? not;
  if (team === undefined && value === undefined) return 0;
  if (team === undefined || typeof value !== 'number' || (is !== undefined && not !== undefined))
    throw new Error(
      `a filter takes "team", a field, and a number as either "is" or "not": not ${quote({ team, is, not })}.`,
    );
  if (isWhole && !Number.isInteger(value)) throw new RangeError(`${team} is a whole number, and never ${value}.`);
  asFloat[0] = value;
  return isWhole ? value | 0 : asBits[0];
}
