import { InputError, lookUp, quote } from './input-error.ts';
import type { Setting, Settings } from './schema.ts';
import { checkValue, type ConfigValue, type ConfigValues } from './values.ts';

const SWITCH_WORDS = new Map([
  ...['true', 'on', 'yes', '1'].map((word) => [word, true] as const),
  ...['false', 'off', 'no', '0'].map((word) => [word, false] as const),
]);

/** Reads a number as a person types it: `0,5` is a half, `20,000` is ambiguous, and `12abc` is no number. */
export function parseNumber(typed: string): number {
  const text = typed.trim().replace('−', '-');
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(text)) {
    const [whole, fraction] = [text.replace(',', ''), Number(text.replace(',', '.'))];
    throw new InputError(`${quote(typed)} is ambiguous. Write ${whole} or ${fraction}.`);
  }
  const isGrouped = /^[+-]?[1-9]\d{0,2}([,_'\s])\d{3}(\1\d{3})*(\.\d+)?$/.test(text);
  const plain = isGrouped ? text.replace(/[,_'\s]/g, '') : text.replace(',', '.');
  if (!/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(plain)) throw new InputError(`${quote(typed)} is not a number.`);
  return Number(plain);
}

/** Reads and checks a value typed into a field, a URL or a command line. */
export function parseValue(path: string, setting: Setting, typed: string): ConfigValue {
  if (setting.type === 'color' || setting.type === 'choice') return checkValue(path, setting, typed.trim());
  if (setting.type === 'toggle')
    return checkValue(path, setting, SWITCH_WORDS.get(typed.trim().toLowerCase()) ?? typed);
  // Where only whole numbers go, "20.000" is as likely twenty thousand as twenty.
  if (setting.type === 'integer' && /^[1-9]\d{0,2}\.000$/.test(typed.trim())) {
    throw new InputError(`${path}: ${quote(typed)} is ambiguous. Write ${Number(typed) * 1000} or ${Number(typed)}.`);
  }
  let value: number;
  try {
    value = parseNumber(typed);
  } catch (error) {
    throw new InputError(`${path}: ${(error as InputError).message}`);
  }
  return checkValue(path, setting, value);
}

/** Reads `path=value` pairs, as `set` in a URL and `--set` give them. */
export function parseAssignments(settings: Settings, assignments: readonly string[]): ConfigValues {
  return Object.fromEntries(
    assignments.map((assignment) => {
      const equals = assignment.indexOf('=');
      if (equals < 0) throw new InputError(`set takes PATH=VALUE, not ${quote(assignment)}.`);
      const path = assignment.slice(0, equals).trim();
      return [path, parseValue(path, lookUp('config path', path, settings), assignment.slice(equals + 1))];
    }),
  );
}

/** Reads a count or a seed. */
export function parseWholeNumber(what: string, typed: string, max = 0xffffffff): number {
  return Number(parseValue(what, { type: 'integer', initial: 0, min: 0, max, help: '' }, typed));
}

/** `100..400:4` is four values of a setting from 100 to 400, and `100,250` those two. */
export function parseRange(settings: Settings, path: string, typed: string, most: number): ConfigValue[] {
  const setting = lookUp('config path', path, settings);
  const range = /^(.+?)\.\.(.+?)(?::(.+))?$/.exec(typed);
  if (!range && /(^|,)\s*\d{1,3},0\d\d(,|$)/.test(typed))
    throw new InputError(`${quote(typed)} is ambiguous. Commas part the values, so write a thousand as 1000.`);
  let texts = typed.split(',');
  if (range) {
    const [from, to] = [parseNumber(range[1]), parseNumber(range[2])];
    const count = parseWholeNumber('the count of values', range[3] ?? '5', most);
    const step = (to - from) / Math.max(count - 1, 1);
    // Values between the ends keep four digits of the step.
    const decimals =
      setting.type === 'integer' ? 0 : Math.min(Math.max(3 - Number(step.toExponential().split('e')[1]), 0), 100);
    const valueAt = (index: number) => {
      const value = from + step * index;
      const isExact = setting.type !== 'integer' && (index === 0 || index === count - 1);
      return String(Number(isExact ? value.toPrecision(12) : value.toFixed(decimals)));
    };
    texts = Array.from({ length: Math.max(count, 1) }, (_, index) => valueAt(index));
    parseValue(path, setting, texts.at(-1)!); // an error should name what was typed
  }
  if (texts.length > most) throw new InputError(`that is ${texts.length} values, and the most is ${most}.`);
  return [...new Set(texts.map((text) => parseValue(path, setting, text)))];
}
