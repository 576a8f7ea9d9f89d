import { InputError, lookUp, quote } from './input-error.ts';
import type { Settings } from './schema.ts';
import { colorNumber, normalizeColor, type ConfigValue } from './values.ts';

/**
 * A number in a kind, a scene, a layer or an emitter. It is written out (a number, `true`, `#rrggbb`), or is a
 * config path, or is a path's value times one number plus another.
 */
export type Amount = number | boolean | string | { path: string; times?: number; plus?: number };

/** Throws an InputError if the amount names no path that holds a number. */
export function checkAmount(settings: Settings, amount: Amount): void {
  if (typeof amount === 'number' || typeof amount === 'boolean') return;
  const path = typeof amount === 'string' ? amount : amount.path;
  if (amount === path && path.startsWith('#')) {
    if (!normalizeColor(path)) throw new InputError(`expected a colour such as #ffa500, not ${quote(path)}.`);
  } else if (path.trim() !== '' && Number.isFinite(Number(path))) {
    throw new InputError(`${quote(path)} is text. Write the number without quotes.`);
  } else if (lookUp('config path', path, settings).type === 'choice') {
    throw new InputError(`${path} is a choice, and a number is needed here.`);
  }
}

export function resolveAmount(amount: Amount, valueAt: (path: string) => ConfigValue): number {
  if (typeof amount === 'object') return resolveAmount(amount.path, valueAt) * (amount.times ?? 1) + (amount.plus ?? 0);
  const value = typeof amount === 'string' && !amount.startsWith('#') ? valueAt(amount) : amount;
  return typeof value === 'string' ? colorNumber(normalizeColor(value) ?? '') : Number(value);
}

/** An amount times one number, plus another. One that names a path still does. `tidy` rounds what is worked out. */
export function shiftedAmount(amount: Amount, plus: number, times = 1, tidy = (value: number) => value): Amount {
  if (plus === 0 && times === 1) return amount;
  if (typeof amount !== 'object' && typeof amount !== 'string') return tidy(Number(amount) * times + plus);
  const { path, ...old } = typeof amount === 'string' ? { path: amount } : amount;
  const [factor, term] = [Number(((old.times ?? 1) * times).toPrecision(6)), tidy((old.plus ?? 0) * times + plus)];
  return factor === 1 && term === 0
    ? path
    : { path, ...(factor !== 1 && { times: factor }), ...(term !== 0 && { plus: term }) };
}
