import type { Amount } from '../../config/amount.ts';
import { InputError, unknownName } from '../../config/input-error.ts';
import type { LiveConfig } from '../../config/live-config.ts';
import type { Digests } from '../../formats/digests.ts';
import type { KeptData } from '../../formats/kept-data.ts';
import * as ownPlainData from './late-plain-data.ts';
import type { Column, FieldType } from '../basics/number-types.ts';

/** A game-wide typed array. */
export interface ArrayVariable<Values extends Column = Column> {
  /** No plain data has this key. A class would not do, because a page may hold two copies of the engine. */
  '@array': true;
  type: FieldType<Values>;
  lengths: Amount[];
}

/** Game-wide values with what they start as. A scene's start resets them. */
export type Variables = Record<string, number | boolean | string | object | null>;

export type VariablesOf<Declared> = {
  [Name in keyof Declared]: Declared[Name] extends ArrayVariable<infer Values>
    ? Values
    : Declared[Name] extends boolean
      ? boolean
      : Declared[Name];
};

export type VariableValues = Record<string, unknown>;

const MAX_LENGTH = 1 << 26;

export const isArray = (declared: unknown): declared is ArrayVariable =>
  typeof declared === 'object' && declared !== null && '@array' in declared;

/** Whether a variable is declared as a list, a plain object, a Map or a Set. It may then hold any plain data. */
export const isData = (declared: Variables[string]) => typeof declared === 'object' && !isArray(declared);

let plainData = typeof EMBERFIELD_BUILD === 'undefined' ? ownPlainData : undefined;

/** Must come before a build starts a game. Only one that has data downloads the code for it. */
export async function prepareVariables(declared: Variables, hasDataFields: boolean): Promise<void> {
  if (hasDataFields || Object.values(declared).some(isData)) plainData ??= await import('./late-plain-data.ts');
}

/** The names of the variables that are no data, which all threads can read. */
export const flatNamesOf = (declared: Variables) => Object.keys(declared).filter((name) => !isData(declared[name]));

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

/** An array may lie in shared memory, of which `structuredClone` makes no copy. */
const sliceOf = (value: unknown) => (ArrayBuffer.isView(value) ? (value as Column).slice() : value);

/** @internal A data field's values, by row. */
export interface HeldData {
  /** Its kind's name and its own, with a dot between. */
  readonly name: string;
  readonly values: unknown[];
  fresh(): unknown;
}

/** A data field's key among the variables of a checkpoint. */
export const heldKeyOf = (name: string) => `@${name}`;

export interface VariablesCheckpoint {
  values: VariableValues;
  /** Those that are data, and the entities' data fields. They are copied as one, because two may hold the same object. */
  data?: KeptData<VariableValues>;
  /** The lengths that each array was made with. The config may have changed since. */
  lengths: Record<string, number[]>;
}

/** The values of a game's variables. */
export class VariableStore {
  /** What systems are handed. It is sealed, so a misspelt name can't be set. */
  values: VariableValues = {};
  private lengths: VariablesCheckpoint['lengths'] = {};
  private readonly flatNames: string[];
  private readonly dataNames: string[];

  /** If threads may read its arrays, they are made in shared memory at once, since a copy of a large one would double it. */
  constructor(
    private readonly declared: Variables,
    private readonly isShared: boolean,
    private readonly held: () => { column: HeldData; count: number }[],
  ) {
    this.flatNames = flatNamesOf(declared);
    this.dataNames = Object.keys(declared).filter((name) => isData(declared[name]));
  }

  /** Gives every variable its starting value, except those to keep. */
  reset(config: LiveConfig, keep: readonly string[]): void {
    const names = Object.keys(this.declared);
    const unknown = keep.find((name) => !names.includes(name));
    if (unknown !== undefined) throw new InputError(unknownName('variable', unknown, names));
    const [values, lengths] = [{ ...this.values }, { ...this.lengths }];
    const starting = { ...this.declared, ...this.dataIn(this.declared, [])?.$data };
    for (const [name, variable] of Object.entries(starting)) {
      if (keep.includes(name)) continue;
      if (isArray(variable)) lengths[name] = lengthsOf(name, variable, config);
      values[name] = isArray(variable) ? zerosOf(variable.type, productOf(lengths[name]), this.isShared) : variable;
    }
    [this.values, this.lengths] = [Object.seal(values), lengths];
  }

  /** Returns a function that gives some variables as they are now, each time in new copies. */
  copiesOf(names: readonly string[]): () => VariableValues {
    const copy = (values: VariableValues) =>
      structuredClone(Object.fromEntries(names.map((name) => [name, sliceOf(values[name])])));
    for (const name of this.dataNames)
      if (names.includes(name)) plainData!.walkData(`variables.${name}`, this.values[name]);
    const now = copy(this.values);
    return () => copy(now);
  }

  /** Moves the arrays into shared memory, reusing those of `earlier` that are free. Returns all that are there now. */
  share(earlier: readonly Column[]): readonly Column[] {
    const { values } = this;
    const names = this.flatNames.filter((name) => ArrayBuffer.isView(values[name]));
    const arrays = () => names.map((name) => values[name] as Column);
    if (arrays().every((array) => earlier.includes(array))) return earlier;
    const free = earlier.filter((array) => !arrays().includes(array));
    for (const name of names) {
      const value = values[name] as Column;
      if (earlier.includes(value)) continue;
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
    const values = this.flatNames.map((name) => this.values[name]);
    const singles = values.filter((value) => typeof value === 'number');
    for (const [, name, data] of this.entriesOf(this.values, this.held()))
      plainData!.walkData(name, data, (value) => singles.push(value));
    return [Float64Array.from(singles), ...values.filter((value) => value instanceof Float64Array)];
  }

  checkpoint(): VariablesCheckpoint {
    return { values: this.flatIn(this.values), data: this.dataIn(this.values, this.held()), lengths: this.lengths };
  }

  restore({ values, data, lengths }: VariablesCheckpoint): void {
    const copies = structuredClone(data?.$data) ?? {};
    for (const { column, count } of this.held()) {
      const saved = copies[heldKeyOf(column.name)] as unknown[] | undefined;
      delete copies[heldKeyOf(column.name)];
      column.values.length = 0;
      for (let row = 0; row < count; row++) column.values.push(saved ? saved[row] : column.fresh());
    }
    // The declarations give the keys their order.
    this.values = Object.seal({ ...this.declared, ...this.flatIn(values), ...copies });
    this.lengths = lengths;
  }

  digest(digests: Digests): void {
    for (const [key, value] of Object.entries(this.values)) {
      const name = `variables.${key}`;
      if (isData(this.declared[key])) digests.addDigest(name, plainData!.walkData(name, value).digest);
      else digests.addValue(name, value);
    }
  }

  private flatIn(values: VariableValues): VariableValues {
    return Object.fromEntries(this.flatNames.map((name) => [name, sliceOf(values[name])]));
  }

  /** Each piece of data with its key, and its name in a message. */
  private entriesOf(
    values: VariableValues,
    held: { column: HeldData }[],
  ): [key: string, name: string, data: unknown][] {
    return [
      ...this.dataNames.map((name): [string, string, unknown] => [name, `variables.${name}`, values[name]]),
      ...held.map(({ column }): [string, string, unknown] => [heldKeyOf(column.name), column.name, column.values]),
    ];
  }

  private dataIn(values: VariableValues, held: { column: HeldData }[]): KeptData<VariableValues> | undefined {
    const entries = this.entriesOf(values, held);
    return entries.length > 0 ? plainData!.keepTogether(entries) : undefined;
  }
}
