// The valibot pieces that file schemas are made of, each with a message that a person can act on.
import * as v from 'valibot';
import type { Amount } from '../config/amount.ts';
import { nearestName, quote, unknownName } from '../config/input-error.ts';
import { isObject } from './json-edit.ts';

const expected = (what: string) => (issue: v.BaseIssue<unknown>) => `expected ${what}, not ${quote(issue.input)}.`;

const plainObject = v.custom<Record<string, unknown>>(isObject, expected('an object in { }'));

export const text = v.string(expected('text in double quotes'));
export const flag = v.boolean(expected('true or false'));
export const finite = v.pipe(v.number(expected('a number')), v.finite(expected('a finite number')));

/** A number that some tools write in quotes. */
export const numeric = v.pipe(
  v.union([v.number(), v.pipe(v.string(), v.transform(Number))], expected('a number')),
  v.finite(expected('a finite number')),
);
export const whole = (min: number, max: number) =>
  v.pipe(
    v.number(expected('a number')),
    v.check(
      (value) => Number.isInteger(value) && value >= min && value <= max,
      expected(`a whole number from ${min} to ${max}`),
    ),
  );

export const list = <Item extends v.GenericSchema>(item: Item) => v.array(item, expected('a list in [ ]'));
/** An object with any names as its keys. It goes by way of a map, because valibot's record drops names such as `prototype` without a word. */
export const named = <Item extends v.GenericSchema>(item: Item) =>
  v.pipe(
    plainObject,
    v.transform((given) => new Map<string, unknown>(Object.entries(given))),
    v.map(v.string(), item as v.GenericSchema<unknown, v.InferOutput<Item>>),
    v.transform((entries) => Object.fromEntries(entries)),
  );
export const oneOf = <const Options extends readonly string[]>(options: Options) =>
  v.picklist(options, expected(options.map(quote).join(' or ')));
export const pair = <Item extends v.GenericSchema>(item: Item) =>
  v.strictTuple([item, item], 'expected a pair: [least, most].');

function keyFault(entries: v.ObjectEntries) {
  return (issue: v.BaseIssue<unknown>) =>
    issue.expected === 'never'
      ? unknownName('key', String(issue.input), Object.keys(entries))
      : `${issue.expected} is missing.`;
}

/** An object with these keys and no others. */
export const only = <Entries extends v.ObjectEntries>(entries: Entries) =>
  v.pipe(plainObject, v.strictObject(entries, keyFault(entries)));

/** An object with these keys, and any others. */
export const atLeast = <Entries extends v.ObjectEntries>(entries: Entries) =>
  v.pipe(plainObject, v.looseObject(entries, keyFault(entries)));

/** The top of a file. People's own keys ("author", "$schema") pass, unless one looks like a slip for ours. */
export function topLevel<Entries extends v.ObjectEntries>(entries: Entries) {
  const known = ['format', 'version', ...Object.keys(entries)];
  const ownKey = v.pipe(
    v.string(),
    v.check(
      (key) => known.includes(key) || nearestName(key, known) === undefined,
      (issue) => unknownName('key', issue.input, known),
    ),
  );
  return v.pipe(v.record(ownKey, v.unknown()), v.object(entries, keyFault(entries)));
}

const scaledPath = only({ path: text, times: v.optional(finite), plus: v.optional(finite) });
const plainAmount = v.union([finite, v.string(), v.boolean()], expected('a number or a config path'));
export const anyAmount = v.union([plainAmount, scaledPath]);
/** The same, but a fault is reported for the form that was meant. */
export const amount: v.GenericSchema<unknown, Amount> = v.lazy((input) => (isObject(input) ? scaledPath : plainAmount));
