// What an entity's field holds, as files and the editor see it.
import type { Amount } from '../config/amount.ts';
import type { Corner } from './outlines.ts';

/** The least and most that a field can hold, and whether only whole numbers. */
export interface FieldRange {
  min: number;
  max: number;
  whole: boolean;
}

/** What a game says of a field. */
export interface FieldNotes {
  min?: number;
  max?: number;
  unit?: string;
  help?: string;
  /** What 0, 1, 2 and so on stand for. The editor offers these, and the rules and the file keep the number. */
  names?: readonly string[];
  /** It is the game's own: the editor does not show it, and never writes it into a scene. */
  hidden?: boolean;
}

export interface FieldDescription extends FieldRange {
  /** Its type: `f32`, `handle`, `text`, `oneOf` and so on. */
  name: string;
  options?: readonly string[];
  notes?: FieldNotes;
}

/** A field that holds more than one number: an array of `length` of a type, or data that starts as some `sort`, such as `a list`, which JSON may be able to hold. */
export type CompoundDescription =
  { length: number; type: FieldDescription } | { sort: string; isJson: boolean; initialDigest: number };

/** An amount, a text, a name, the id of an entity, or a path's points. */
export type FieldValue = Amount | readonly Corner[];

/** A value as a running game has it. A link is then a handle, and a path's points are in the world. */
export type LiveValue = number | string | readonly Readonly<{ x: number; y: number }>[];

const CODED = ['text', 'sceneName', 'oneOf', 'path'];

/** Whether its column's numbers stand for other values. */
export const isCoded = ({ name }: FieldDescription) => CODED.includes(name);
export const isNumeric = (field: FieldDescription) => !isCoded(field) && field.name !== 'handle';
export const isLink = (field: FieldDescription | undefined, value: unknown): value is string =>
  field?.name === 'handle' && typeof value === 'string';

/** What a scene may give. */
export function rangeOf({ min, max, whole, notes }: FieldDescription): FieldRange {
  return { min: Math.max(min, notes?.min ?? min), max: Math.min(max, notes?.max ?? max), whole };
}

/** Parts an entity's values, as a file has them, into those of one number and the JSON of the rest. */
export function splitCompounds(given: object, compounds: ReadonlyMap<string, unknown>) {
  const entries = Object.entries(given);
  const json = entries.flatMap(([name, value]) => (compounds.has(name) ? [[name, JSON.stringify(value)]] : []));
  return {
    values: Object.fromEntries(entries.filter(([name]) => !compounds.has(name))) as Record<string, FieldValue>,
    json: json.length > 0 ? (Object.fromEntries(json) as Record<string, string>) : undefined,
  };
}
