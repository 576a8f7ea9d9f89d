// What a file may give as an outline, or as a field's value.
import * as v from 'valibot';
import { InputError, nearestName, quote, unknownName } from '../config/input-error.ts';
import { isCoded, rangeOf, type CompoundDescription, type FieldDescription, type FieldValue } from './field-values.ts';
import { isObject } from './json-edit.ts';
import { sortOfData, walkData } from './plain-data.ts';
import type { Corner } from './outlines.ts';
import { FARTHEST, isCoordinate, MAX_POINTS } from './polygons.ts';
import { amount, atLeast, finite, flag, list, text } from './shapes.ts';

const MAX_TEXT = 100_000;

const coordinate = v.pipe(finite, v.check(isCoordinate, `a point lies at most ${FARTHEST} from the origin.`));

export const cornersShape = v.pipe(
  list(v.strictTuple([coordinate, coordinate], 'expected a point: [x, y].')),
  v.maxLength(MAX_POINTS, `this has more than ${MAX_POINTS} points. Split it.`),
);

const outlineKeys = { polygon: v.optional(cornersShape), line: v.optional(cornersShape), oneWay: v.optional(flag) };
export const outlineShape = atLeast(outlineKeys);
export const solidShape = atLeast({ id: text, ...outlineKeys });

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
  scenes?: readonly string[],
): FieldValue {
  if (field.name === 'path') return parse(cornersShape as v.GenericSchema<unknown, Corner[]>, given);
  if (isCoded(field)) {
    const value = parse(text, given);
    const valid = field.options ?? (field.name === 'sceneName' && value !== '' && scenes ? scenes : [value]);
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

/** The same for an array or data. Returns it as JSON. */
export function checkCompoundValue(name: string, field: CompoundDescription, given: unknown): string {
  const json = JSON.stringify(given);
  if ('length' in field) {
    if (!Array.isArray(given) || given.length > field.length || given.some((item) => typeof item !== 'number'))
      throw new InputError(`${name} takes a list of up to ${field.length} numbers, not ${quote(given)}.`);
    for (const item of given) checkFieldValue(name, field.type, item);
    return json;
  }
  const value = JSON.parse(json);
  if (field.sort !== 'nothing' && sortOfData(value) !== field.sort)
    throw new InputError(
      !field.isJson
        ? `${name} is ${field.sort}, which a file can't give. Fill it in a hook.`
        : `${name} takes ${field.sort}, not ${quote(given)}.`,
    );
  withInputErrors(() => walkData(name, value));
  return json;
}

function withInputErrors(check: () => unknown): void {
  try {
    check();
  } catch (error) {
    throw new InputError((error as Error).message);
  }
}

const isOutline = (item: unknown) =>
  isObject(item) &&
  (Object.keys(item).every((key) => key === 'id' || key === 'oneWay') ||
    Object.keys(item).some((key) => Array.isArray(item[key]) && isNear(key, ['polygon', 'line', 'points'])));
const isOutlines = (value: unknown) => Array.isArray(value) && (value.length === 0 || value.some(isOutline));
const isNear = (key: string, keys: string[]) => keys.includes(key) || nearestName(key, keys) !== undefined;

/** Whether a scene's key is named like one for solids, and holds something else. Released scenes may have notes there. */
export function isNoteOnSolids(key: string, value: unknown): boolean {
  const holdsSolids = isObject(value) ? Object.values(value).some(isOutlines) : isOutlines(value);
  return isNear(key, ['solids', 'tileSolids']) && !holdsSolids;
}
