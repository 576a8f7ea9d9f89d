// Fields that a call for a whole kind takes by name: the types that know which names fit, and the checks for the rest.
import type { Amount } from '../../config/amount.ts';
import { unknownName } from '../../config/input-error.ts';
import type { LiveConfig } from '../../config/live-config.ts';
import { isNumeric } from '../../formats/field-values.ts';
import type { FieldType } from '../basics/number-types.ts';
import { ValueType } from './layout.ts';
import type { ShownRows } from './stillness.ts';

/** The names of the fields whose columns are of some types. */
type FieldOf<Columns, Values> = {
  [Name in keyof Columns & string]: Columns[Name] extends Values ? Name : never;
}[keyof Columns & string];

/** The names of a kind's fields that are as wide as a handle. */
export type HandleField<Columns> = FieldOf<Columns, Float64Array>;
/** The names of its fields of whole numbers. */
export type WholeField<Columns> = Exclude<keyof Columns & string, FieldOf<Columns, Float32Array | Float64Array>>;
/** The names of its fields of up to 32 bits. */
export type TeamField<Columns> = Exclude<keyof Columns & string, HandleField<Columns>>;

const SORTS = {
  any: { fits: () => true, words: '', example: '' },
  handle: { fits: (type: FieldType) => type.name === 'handle', words: 'a handle', example: 'handle' },
  number: { fits: isNumeric, words: 'a number', example: 'f32' },
  whole: {
    fits: (type: FieldType) => type.whole && type.array !== Float64Array,
    words: 'a whole number',
    example: 'u8',
  },
  team: { fits: ({ array }: FieldType) => array.BYTES_PER_ELEMENT <= 4, words: 'at most 32 bits', example: 'u8' },
};

export const valueTypeOf = ({ name }: FieldType) =>
  ValueType[(name === 'oneOf' ? 'u8' : name) as keyof typeof ValueType] ?? ValueType.f64;

/** The type of the field that an option names. Throws unless the kind has it, and it is of this sort. */
export function typeOfField({ kind }: ShownRows, option: string, name: string, sort: keyof typeof SORTS): FieldType {
  if (typeof name !== 'string') throw new Error(`"${option}" takes the name of a field of ${kind.name}.`);
  if (Object.hasOwn(kind.compounds, name))
    throw new Error(`"${option}" takes a field of one number, and ${kind.name}.${name} holds more.`);
  if (!Object.hasOwn(kind.fields, name))
    throw new Error(unknownName(`${kind.name} field`, name, Object.keys(kind.fields)));
  const [type, { fits, words, example }] = [kind.fields[name], SORTS[sort]];
  if (fits(type)) return type;
  throw new Error(
    `"${option}" takes a field of ${words}, and ${kind.name}.${name} is ${type.name}. Declare it as \`${name}: ${example}\`.`,
  );
}

/** The same field as kernels take it: its column's address and its `ValueType`. */
export function columnOf(pool: ShownRows, option: string, name: string, sort: keyof typeof SORTS): [number, number] {
  const type = valueTypeOf(typeOfField(pool, option, name, sort));
  return [pool.storage.columns[name].byteOffset, type];
}

/** For an option that is a field's name or else an amount: a column's address and type, or 0 for both and the amount's value. */
export function columnOrAmount(
  pool: ShownRows,
  option: string,
  given: Amount,
  config: LiveConfig,
): [number, number, number] {
  const isField = typeof given === 'string' && (Object.hasOwn(pool.kind.fields, given) || !config.settings.has(given));
  return isField ? [...columnOf(pool, option, given, 'number'), 0] : [0, 0, config.resolve(given)];
}
