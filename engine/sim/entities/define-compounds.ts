import type { Amount } from '../../config/amount.ts';
import { InputError } from '../../config/input-error.ts';
import { keepData, sortOfData, walkData } from '../../formats/plain-data.ts';
import type { Column, FieldType } from '../basics/number-types.ts';
import { productOf } from '../rules/variables.ts';
import { CompoundFields } from './compound-fields.ts';
import type { ArrayField, CompoundOwner, DataField } from './compounds.ts';

const createCompounds = (pool: CompoundOwner) => new CompoundFields(pool);

/** Declares an array of zeros, as a variable or as a field. Its length is the product of `lengths`. A variable's may name config paths. */
export function array<Values extends Column>(type: FieldType<Values>, ...lengths: Amount[]): ArrayField<Values> {
  if (!Object(type).array) throw new InputError('array takes a type and then a length, as in array(u16, 4).');
  const { array: _, ...described } = type;
  const describe = () => ({ length: productOf(lengths as number[]), type: described });
  return { '@array': true, type, lengths, createCompounds, describe };
}

/** Declares a field that holds what a variable may: lists, plain objects, Maps and Sets. It is far slower than a number or an `array`. */
export function data<Value>(initial: Value): DataField<Value> {
  const { $data: own } = keepData('what a field starts as', initial);
  const fresh = () => (typeof own === 'object' && own !== null ? structuredClone(own) : own);
  function createColumn(name: string) {
    const values: unknown[] = [];
    const digest = (rows: readonly number[]) =>
      walkData(
        name,
        rows.map((row) => values[row]),
      ).digest;
    return { name, values, fresh, digest };
  }
  const sort = sortOfData(own);
  const describe = () => ({
    sort,
    isJson: !/Map|Set|Array|bigint/.test(sort),
    initialDigest: walkData('', own).digest,
  });
  return { initial: own, createCompounds, createColumn, describe };
}
