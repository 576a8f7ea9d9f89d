import type { Amount } from '../../config/amount.ts';
import { InputError, unknownName } from '../../config/input-error.ts';
import type { LiveConfig } from '../../config/live-config.ts';
import type { Digests } from '../../formats/digests.ts';
import type { Column, FieldType } from '../entities/fields.ts';

/** A game-wide typed array. */
export interface ArrayVariable<Values extends Column = Column> {
  type: FieldType<Values>;
  lengths: Amount[];
}

/** Game-wide values with what they start as. A scene's start resets them. */
export type Variables = Record<string, number | boolean | string | ArrayVariable>;

export type VariablesOf<Declared> = {
  [Name in keyof Declared]: Declared[Name] extends ArrayVariable<infer Values>
    ? Values
    : Declared[Name] extends boolean
      ? boolean
      : Declared[Name];
};

export type VariableValues = Record<string, number | boolean | string | Column>;

const MAX_LENGTH = 1 << 26;

/** Declares a game-wide array of zeros. Its length is the product of `lengths`, which may name config paths. */
export function array<Values extends Column>(type: FieldType<Values>, ...lengths: Amount[]): ArrayVariable<Values> {
  return { type, lengths };
}

/** The length of each of an array's dimensions, by the config as it is now. */
export function lengthsOf(name: string, variable: ArrayVariable, config: LiveConfig): number[] {
  const lengths = variable.lengths.map((amount) => Math.ceil(config.resolve(amount)));
  const length = productOf(lengths);
  if (!(length >= 0 && length <= MAX_LENGTH))
    throw new InputError(`array "${name}" holds 0 to ${MAX_LENGTH} values, not ${length}.`);
  return lengths;
}

export const productOf = (lengths: readonly number[]) => lengths.reduce((product, length) => product * length, 1);

export function zerosOf({ array: Values }: FieldType, length: number, isShared = false): Column {
  return new Values(new (isShared ? SharedArrayBuffer : ArrayBuffer)(length * Values.BYTES_PER_ELEMENT), 0, length);
}

export interface VariablesCheckpoint {
  values: VariableValues;
  /** The lengths that each array was made with. The config may have changed since. */
  lengths: Record<string, number[]>;
}

/** The values of a game's variables. */
export class VariableStore {
  /** What systems are handed. It is sealed, so a misspelt name can't be set. */
  values: VariableValues = {};
  private lengths: VariablesCheckpoint['lengths'] = {};

  /** If threads may read its arrays, they are made in shared memory at once, since a copy of a large one would double it. */
  constructor(
    private readonly declared: Variables,
    private readonly isShared = false,
  ) {}

  /** Gives every variable its starting value, except those to keep. */
  reset(config: LiveConfig, keep: readonly string[]): void {
    const names = Object.keys(this.declared);
    const unknown = keep.find((name) => !names.includes(name));
    if (unknown !== undefined) throw new InputError(unknownName('variable', unknown, names));
    const [values, lengths] = [{ ...this.values }, { ...this.lengths }];
    for (const [name, variable] of Object.entries(this.declared)) {
      if (keep.includes(name)) continue;
      if (typeof variable === 'object') lengths[name] = lengthsOf(name, variable, config);
      values[name] =
        typeof variable === 'object' ? zerosOf(variable.type, productOf(lengths[name]), this.isShared) : variable;
    }
    [this.values, this.lengths] = [Object.seal(values), lengths];
  }

  /** Moves the arrays into shared memory, reusing those of `earlier` that are free. Returns all that are there now. */
  share(earlier: readonly Column[]): readonly Column[] {
    const { values } = this;
    const arrays = () => Object.values(values).filter((value) => typeof value === 'object');
    if (arrays().every((array) => earlier.includes(array))) return earlier;
    const free = earlier.filter((array) => !arrays().includes(array));
    for (const [name, value] of Object.entries(values)) {
      if (typeof value !== 'object' || earlier.includes(value)) continue;
      const Values = value.constructor as FieldType['array'];
      const fit = free.findIndex((array) => array instanceof Values && array.length === value.length);
      if (fit < 0 && value.buffer instanceof SharedArrayBuffer) continue;
      const shared =
        fit < 0 ? new Values(new SharedArrayBuffer(value.byteLength), 0, value.length) : free.splice(fit, 1)[0];
      (values[name] = shared).set(value);
    }
    return arrays().every((array) => earlier.includes(array))
      ? earlier
      : [...arrays(), ...free.slice(0, arrays().length)];
  }

  /** The values that are wide enough for a text's code. */
  wideNumbers(): Float64Array[] {
    const values = Object.values(this.values);
    const singles = Float64Array.from(values.filter((value) => typeof value === 'number'));
    return [singles, ...values.filter((value) => value instanceof Float64Array)];
  }

  checkpoint(): VariablesCheckpoint {
    return { values: copyOf(this.values), lengths: this.lengths };
  }

  restore({ values, lengths }: VariablesCheckpoint): void {
    [this.values, this.lengths] = [Object.seal(copyOf(values)), lengths];
  }

  digest(digests: Digests): void {
    for (const [name, value] of Object.entries(this.values)) digests.addValue(`variables.${name}`, value);
  }
}

function copyOf(values: VariableValues): VariableValues {
  const copies = Object.entries(values).map(([name, value]) => [
    name,
    ArrayBuffer.isView(value) ? value.slice() : value,
  ]);
  return Object.fromEntries(copies);
}
