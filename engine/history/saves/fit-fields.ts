// Saved columns in the fields that their kinds have now. Texts, names and paths go by their values, and never by their codes.
import { quote } from '../../config/input-error.ts';
import { isCoded } from '../../formats/field-values.ts';
import type { Column, FieldType } from '../../sim/basics/number-types.ts';
import type { Kind } from '../../sim/entities/kind.ts';
import { StringTable } from '../../sim/entities/string-table.ts';
import { sortOfData } from '../../formats/plain-data.ts';
import type { ArrayField, DataField } from '../../sim/entities/compounds.ts';
import type { PoolCheckpoint } from '../../sim/entities/pool-state.ts';
import { heldKeyOf, productOf, type VariableValues } from '../../sim/rules/variables.ts';
import { fitValues } from './fit-values.ts';
import { describe, type Renames } from '../../sim/rules/renames.ts';
import type { SavedState } from './saved-state.ts';

export class FieldFitter {
  readonly strings = new StringTable();
  /** The data fields so far, as the variables' checkpoint keeps them. */
  readonly data: VariableValues = {};

  constructor(
    private readonly saved: SavedState,
    private readonly savedData: VariableValues,
    private readonly renames: Renames,
    private readonly scenes: readonly string[],
  ) {
    this.strings.restore(saved.checkpoint.world.entities.lexicon);
  }

  /** `columns` are the saved ones that are not the engine's own. */
  fit(kind: Kind, savedKind: string, columns: [string, Column][], { count, arrays = {} }: PoolCheckpoint) {
    const { renames, saved } = this;
    const prefix = `${savedKind}.`;
    const dataNames = Object.keys(saved.dataFields ?? {}).filter((name) => name.startsWith(prefix));
    const all: [string, ArrayLike<unknown>][] = [
      ...columns,
      ...Object.entries(arrays).map(([name, values]): [string, Column[]] => [name, rowsOf(values, count)]),
      ...dataNames.map((name): [string, unknown[]] => [
        name.slice(prefix.length),
        this.savedData[heldKeyOf(name)] as unknown[],
      ]),
    ];
    const fitted = { columns: {} as Record<string, Column>, arrays: {} as Record<string, Column> };
    const names = Object.keys({ ...kind.fields, ...kind.compounds });
    for (const [name, { savedName, value, convert }] of renames.findAll('field', all, names, savedKind)) {
      const coded = new Map(Object.entries(saved.coded[savedKind] ?? {})).get(savedName) as FieldType | undefined;
      const decode = coded && this.strings.coderOf(savedName, coded)!.decode;
      const values =
        convert || decode
          ? Array.from(value, (stored) => (convert ?? same)(decode ? decode(stored as number) : stored))
          : value;
      const [type, compound, isConverted] = [kind.fields[name], kind.compounds[name], convert !== undefined];
      const result = !compound
        ? isCoded(type)
          ? this.encode(name, type, values)
          : fitValues(values, type, isConverted)
        : '@array' in compound
          ? fitArrays(values, compound, isConverted)
          : fitData(values, compound, isConverted ? undefined : (saved.dataFields?.[prefix + savedName] ?? 'no data'));
      if (typeof result === 'string')
        renames.incompatibilities.add(`${describe('field', savedName, savedKind)} ${result}`);
      else if (Array.isArray(result)) this.data[heldKeyOf(`${kind.name}.${name}`)] = result;
      else fitted[compound ? 'arrays' : 'columns'][name] = result;
    }
    return fitted;
  }

  /** Returns a clause that says why, if they do not fit. */
  private encode(name: string, type: FieldType, values: ArrayLike<unknown>): Column | string {
    const { encode } = this.strings.coderOf(name, type)!;
    const codes = new Map<unknown, number>();
    for (const value of new Set(Array.from(values))) {
      const isScene = type.name === 'sceneName' && typeof value === 'string' && value !== '';
      try {
        codes.set(value, encode(isScene ? (this.renames.find('scene', value, this.scenes)?.name ?? '') : value));
      } catch {
        return `holds ${quote(value)}, which is ${type.options ? 'not in its list' : `no ${type.name}`}`;
      }
    }
    return fitValues(
      Array.from(values, (value) => codes.get(value)),
      type,
      false,
    );
  }
}

const same = (value: unknown) => value;

function rowsOf(values: Column, count: number): Column[] {
  const length = values.length / count;
  return Array.from({ length: count }, (_, row) => values.slice(row * length, (row + 1) * length));
}

/** An array may have become longer, and is then filled up with zeros. */
function fitArrays(rows: ArrayLike<unknown>, { type, lengths }: ArrayField, isConverted: boolean): Column | string {
  const length = productOf(lengths as number[]);
  const flat: unknown[] = [];
  for (const row of Array.from(rows) as ArrayLike<unknown>[]) {
    const verb = isConverted ? 'is converted to' : 'holds';
    if (!Array.isArray(row) && !ArrayBuffer.isView(row)) return `${verb} ${quote(row)}, and is an array now`;
    if (row.length > length) return `${verb} ${row.length} values, and has room for ${length} now`;
    for (let index = 0; index < length; index++) flat.push(index < row.length ? row[index] : 0);
  }
  return fitValues(flat, type, isConverted);
}

/** Only the outermost sort is compared, as for a variable. A conversion has no `declared` sort, and goes by its values. */
function fitData(rows: ArrayLike<unknown>, { initial }: DataField, declared?: string): unknown[] | string {
  const [values, sort] = [Array.from(rows), sortOfData(initial)];
  const sorts = declared === undefined || declared === 'nothing' ? values.map(sortOfData) : [declared];
  const other = sorts.find((each) => each === 'no data' || (sort !== 'nothing' && each !== sort));
  return other ? `${declared === undefined ? 'is converted to' : 'was'} ${other}, and is ${sort} now` : values;
}
