// What an entity's field holds, as files and the editor see it, and the check of a value that they give.
import * as v from 'valibot';
import type { Amount } from '../config/amount.ts';
import { InputError, quote, unknownName } from '../config/input-error.ts';
import { cornersShape, type Corner } from './outlines.ts';
import { amount, text } from './shapes.ts';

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
  /** It is the game's own: the editor does not show it, and never writes it into a scene. */
  hidden?: boolean;
}

export interface FieldDescription extends FieldRange {
  /** Its type: `f32`, `handle`, `text`, `oneOf` and so on. */
  name: string;
  options?: readonly string[];
  notes?: FieldNotes;
}

/** An amount, a text, a name, the id of an entity, or a path's points. */
export type FieldValue = Amount | readonly Corner[];

/** A value as a running game has it. A link is then a handle, and a path's points are in the world. */
export type LiveValue = number | string | readonly Readonly<{ x: number; y: number }>[];

const CODED = ['text', 'sceneName', 'oneOf', 'path'];
const MAX_TEXT = 100_000;

/** Whether its column's numbers stand for other values. */
export const isCoded = ({ name }: FieldDescription) => CODED.includes(name);
export const isNumeric = (field: FieldDescription) => !isCoded(field) && field.name !== 'handle';
export const isLink = (field: FieldDescription | undefined, value: unknown): value is string =>
  field?.name === 'handle' && typeof value === 'string';

/** What a scene may give. */
export function rangeOf({ min, max, whole, notes }: FieldDescription): FieldRange {
  return { min: Math.max(min, notes?.min ?? min), max: Math.min(max, notes?.max ?? max), whole };
}

function parse<Value>(shape: v.GenericSchema<unknown, Value>, given: unknown): Value {
  const parsed = v.safeParse(shape, given);
  if (parsed.success) return parsed.output;
  throw new InputError(parsed.issues[0].message);
}

/** Throws an InputError unless a value fits a field. It leaves config paths and ids to the caller. */
export function checkFieldValue(
  name: string,
  field: FieldDescription,
  given: unknown,
  scenes: readonly string[],
): FieldValue {
  if (field.name === 'path') return parse(cornersShape as v.GenericSchema<unknown, Corner[]>, given);
  if (isCoded(field)) {
    const value = parse(text, given);
    const valid = field.options ?? (field.name === 'sceneName' && value !== '' ? scenes : [value]);
    if (!valid.includes(value)) throw new InputError(unknownName(field.options ? name : 'scene', value, valid));
    if (value.length > MAX_TEXT) throw new InputError(`${name} has more than ${MAX_TEXT} characters.`);
    return value;
  }
  if (field.name === 'handle' && typeof given !== 'string' && typeof given !== 'number')
    throw new InputError(`${name} takes the id of an entity, not ${quote(given)}.`);
  const value = parse(amount, given);
  const { min, max, whole } = rangeOf(field);
  if (typeof value === 'number' && (value < min || value > max || (whole && !Number.isInteger(value))))
    throw new InputError(
      `${name} must be ${whole ? 'a whole number' : 'a number'} from ${min} to ${max}, not ${value}.`,
    );
  return value;
}
