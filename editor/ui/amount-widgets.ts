import { checkAmount, resolveAmount, type Amount } from '../../engine/config/amount.ts';
import { InputError } from '../../engine/config/input-error.ts';
import { parseNumber } from '../../engine/config/typed-text.ts';
import { normalizeColor } from '../../engine/config/values.ts';
import type { FieldRange } from '../../engine/formats/field-values.ts';
import type { RunPort } from '../../engine/player/game-port.ts';
import { hexOf } from '../scene/field-values.ts';
import type { Widget } from './property.ts';

type Config = Pick<RunPort, 'game' | 'get'>;

/** Throws unless a path names a colour where one is wanted, and a number elsewhere. */
function checkPath({ game }: Config, path: string, wantsColor: boolean): void {
  checkAmount(game.settings, path);
  if ((game.settings.get(path)?.type === 'color') !== wantsColor)
    throw new InputError(wantsColor ? `${path} is no colour.` : `${path} is a colour, and a number is needed here.`);
}

/** A field for a number. With a config, it also takes the path of one of its values. */
export function numberWidget(
  { min = -3.4e38, max = 3.4e38, whole = false }: Partial<FieldRange> = {},
  config?: Config,
  placeholder?: string,
): Widget {
  function parse(typed: string): Amount {
    const path = config && /^\s*[A-Za-z]/.test(typed) ? typed.trim() : undefined;
    if (path) checkPath(config!, path, false);
    const value = path ? Number(config!.get(path)) : parseNumber(typed);
    if (value >= min && value <= max && (!whole || Number.isInteger(value))) return path ?? value;
    const range = max < 1e15 ? ` from ${min} to ${max}` : min > -1e15 ? ` of at least ${min}` : ' that is not so large';
    throw new InputError(
      `This must be ${whole ? 'a whole number' : 'a number'}${range}${path ? `, and ${path} is ${value}` : ''}.`,
    );
  }
  return { type: 'field', parse, placeholder };
}

/** A swatch and a field for a colour, or for the path of one. */
export function colorWidget(config: Config): Widget {
  function parse(typed: string): string {
    const amount = normalizeColor(typed) ?? typed.trim();
    if (amount.startsWith('#')) checkAmount(config.game.settings, amount);
    else checkPath(config, amount, true);
    return amount;
  }
  return {
    type: 'color',
    parse,
    swatch: (value) => hexOf(resolveAmount((value ?? 0xffffff) as Amount, (path) => config.get(path))),
  };
}
