// Saved columns in the fields that their kinds have now. Texts, names and paths go by their values, and never by their codes.
import { quote } from '../../config/input-error.ts';
import { isCoded } from '../../formats/field-values.ts';
import type { Column, FieldType } from '../../sim/basics/number-types.ts';
import type { Kind } from '../../sim/entities/kind.ts';
import { StringTable } from '../../sim/entities/string-table.ts';
import { fitValues } from './fit-values.ts';
import { describe, type Renames } from '../../sim/rules/renames.ts';
import type { SavedState } from './saved-state.ts';

export class FieldFitter {
  readonly strings = new StringTable();

  constructor(
    private readonly saved: SavedState,
    private readonly renames: Renames,
    private readonly scenes: readonly string[],
  ) {
    this.strings.restore(saved.checkpoint.world.entities.lexicon);
  }

  fit(kind: Kind, savedKind: string, columns: [string, Column][]): Record<string, Column> {
    const { renames, saved } = this;
    const fitted: Record<string, Column> = {};
    for (const [name, { savedName, value, convert }] of renames.findAll(
      'field',
      columns,
      Object.keys(kind.fields),
      savedKind,
    )) {
      const coded = new Map(Object.entries(saved.coded[savedKind] ?? {})).get(savedName) as FieldType | undefined;
      const [type, decode] = [kind.fields[name], coded && this.strings.coderOf(savedName, coded)!.decode];
      const values =
        convert || decode ? Array.from(value, (stored) => (convert ?? same)(decode ? decode(stored) : stored)) : value;
      const column = isCoded(type) ? this.encode(name, type, values) : fitValues(values, type, convert !== undefined);
      if (typeof column === 'string')
        renames.incompatibilities.add(`${describe('field', savedName, savedKind)} ${column}`);
      else fitted[name] = column;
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
