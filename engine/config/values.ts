import { InputError, lookUp, quote, unknownName } from './input-error.ts';
import type { Setting, Settings } from './schema.ts';

/** A config value as files, URLs and the editor hold it. A colour is `#rrggbb`. */
export type ConfigValue = number | boolean | string;

/** Config values by path. */
export type ConfigValues = Record<string, ConfigValue>;

/** Returns the value in its one stored form, or throws an InputError that says what the setting takes. */
export function checkValue(path: string, setting: Setting, value: unknown): ConfigValue {
  const refusal = (expected: string) => new InputError(`${path} must be ${expected}, not ${quote(value)}.`);
  switch (setting.type) {
    case 'toggle':
      if (typeof value !== 'boolean') throw refusal('true or false');
      return value;
    case 'color': {
      const hex = typeof value === 'string' ? normalizeColor(value) : undefined;
      if (hex === undefined) throw refusal('a colour such as #ffa500');
      return hex;
    }
    case 'choice':
      if (typeof value !== 'string') throw refusal(`one of ${setting.options.join(', ')}`);
      if (!setting.options.includes(value)) throw new InputError(unknownName(path, value, setting.options));
      return value;
    default: {
      const { type, min, max, unit } = setting;
      const fits = typeof value === 'number' && value >= min && value <= max;
      if (fits && (type === 'number' || Number.isInteger(value))) return value + 0; // no -0: files can't hold it
      throw refusal(
        `${type === 'integer' ? 'a whole number' : 'a number'} from ${min} to ${max}${unit ? ` ${unit}` : ''}`,
      );
    }
  }
}

/** Checks a value for the setting at a path, which may itself be wrong. */
export function checkPatch(settings: Settings, path: string, value: unknown): ConfigValue {
  return checkValue(path, lookUp('config path', path, settings), value);
}

export function defaultsOf(settings: Settings): ConfigValues {
  return Object.fromEntries([...settings].map(([path, setting]) => [path, checkValue(path, setting, setting.initial)]));
}

/** `#F80` and `ff8800` both give `#ff8800`. */
export function normalizeColor(text: string): string | undefined {
  const digits = /^#?([0-9a-f]{3}|[0-9a-f]{6})$/.exec(text.trim().toLowerCase())?.[1];
  return digits && `#${digits.length === 3 ? digits.replace(/./g, '$&$&') : digits}`;
}

export function colorNumber(hex: string): number {
  return parseInt(hex.slice(1), 16);
}
