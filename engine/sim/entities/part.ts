import { quote, unknownName } from '../../config/input-error.ts';
import { columnOf } from './named-fields.ts';
import type { Pool } from './pool.ts';

/** The entities whose field has a value, or has any other. A `oneOf` takes a name too. */
export type Part<Columns = Record<string, unknown>> = { field: keyof Columns & string } & (
  { is: number | string; not?: undefined } | { not: number | string; is?: undefined }
);

/** @internal A part's value as its column holds it, and then that column's address, its type, and 1 for `not`. */
export function readPart(pool: Pool, only?: Part): [number, number[]] {
  if (only === undefined) return [0, [0, 0, 0]];
  const { field, is, not } = Object(only) as Part;
  const column = columnOf(pool, 'only.field', field, 'any');
  const [given, { options, array }] = [is ?? not, pool.kind.fields[field]];
  if (typeof given === 'string' && options && !options.includes(given))
    throw new Error(unknownName(field, given, options));
  const value = typeof given === 'string' ? options?.indexOf(given) : given;
  if (typeof value !== 'number' || (is !== undefined && not !== undefined))
    throw new Error(`"only" takes a field, and its value as either "is" or "not": not ${quote(only)}.`);
  return [array === Float32Array ? Math.fround(value) : value, [...column, Number(is === undefined)]];
}
