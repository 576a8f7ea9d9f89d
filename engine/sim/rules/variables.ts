import type { Amount } from '../../config/amount.ts';
import { InputError } from '../../config/input-error.ts';
import type { LiveConfig } from '../../config/live-config.ts';
import type { Column, FieldType } from '../entities/fields.ts';

/** A game-wide typed array. */
export interface ArrayVariable<Values extends Column = Column> {
  type: FieldType<Values>;
  lengths: Amount[];
}

/** Game-wide values with what they start as. A scene's start resets them. */
export type Variables = Record<string, number | boolean | string | ArrayVariable>;

export type VariablesOf<Declared> = {
  [Name in keyof Declared]: Declared[Name] extends ArrayVariable<infer Values> ? Values : Declared[Name];
};

export type VariableValues = Record<string, number | boolean | string | Column>;

const MAX_LENGTH = 1 << 26;

/** Declares a game-wide array of zeros. Its length is the product of `lengths`, which may name config paths. */
export function array<Values extends Column>(type: FieldType<Values>, ...lengths: Amount[]): ArrayVariable<Values> {
  return { type, lengths };
}

export function createVariables(declared: Variables, config: LiveConfig): VariableValues {
  const values: VariableValues = {};
  for (const [name, variable] of Object.entries(declared)) {
    if (typeof variable !== 'object') {
      values[name] = variable;
      continue;
    }
    const length = variable.lengths.reduce<number>((product, amount) => product * Math.ceil(config.resolve(amount)), 1);
    if (!(length >= 0 && length <= MAX_LENGTH))
      throw new InputError(`array "${name}" holds 0 to ${MAX_LENGTH} values, not ${length}.`);
    const { array: Values } = variable.type;
    values[name] = new Values(new ArrayBuffer(length * Values.BYTES_PER_ELEMENT), 0, length);
  }
  return Object.seal(values);
}

export function copyVariables(values: VariableValues): VariableValues {
  const copies = Object.entries(values).map(([name, value]) => [
    name,
    typeof value === 'object' ? value.slice() : value,
  ]);
  return Object.seal(Object.fromEntries(copies));
}
