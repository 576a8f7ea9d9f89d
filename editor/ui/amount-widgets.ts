import { checkAmount, resolveAmount, type Amount } from '../../engine/config/amount.ts';
import { InputError } from '../../engine/config/input-error.ts';
import { parseNumber } from '../../engine/config/typed-text.ts';
import { normalizeColor } from '../../engine/config/values.ts';
import type { FieldRange } from '../../engine/formats/scene.ts';
import type { Player } from '../../engine/player/index.ts';
import type { Widget } from './property.ts';

export const hexOf = (color: number) => `#${(color & 0xffffff).toString(16).padStart(6, '0')}`;

/** A field for a number. With a player, it also takes the path of one of its config values. */
export function numberWidget(
  { min = -3.4e38, max = 3.4e38, whole = false }: Partial<FieldRange> = {},
  player?: Player,
  placeholder?: string,
): Widget {
  function parse(typed: string): Amount {
    if (player && /^\s*[A-Za-z]/.test(typed)) {
      checkAmount(player.game.settings, typed.trim());
      return typed.trim();
    }
    const value = parseNumber(typed);
    if (value >= min && value <= max && (!whole || Number.isInteger(value))) return value;
    const range = max < 1e15 ? ` from ${min} to ${max}` : min > -1e15 ? ` of at least ${min}` : ' that is not so large';
    throw new InputError(`This must be ${whole ? 'a whole number' : 'a number'}${range}.`);
  }
  return { type: 'field', parse, placeholder };
}

/** A swatch and a field for a colour, or for the path of one. */
export function colorWidget(player: Player): Widget {
  function parse(typed: string): string {
    const amount = normalizeColor(typed) ?? typed.trim();
    checkAmount(player.game.settings, amount);
    return amount;
  }
  return {
    type: 'color',
    parse,
    swatch: (value) => hexOf(resolveAmount((value ?? 0xffffff) as Amount, (path) => player.get(path))),
  };
}
