import { quote } from '../../config/input-error.ts';
import type { Column, FieldType } from '../../sim/basics/number-types.ts';
import { zerosOf } from '../../sim/rules/variables.ts';

/**
 * Saved numbers in a column of the type that they have now, or a clause that says why they do not fit. A float may be
 * rounded only if the game's own conversion made it.
 */
export function fitValues(values: ArrayLike<unknown>, type: FieldType, isConverted: boolean): Column | string {
  if (values instanceof type.array) return values;
  const column = zerosOf(type, values.length);
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    const stored = typeof value === 'number' && ((column[index] = value), column[index]);
    const isRounded = isConverted && !type.whole && Number.isFinite(stored);
    const isKept = stored === value || (!isConverted && Number.isNaN(stored));
    if (!isKept && !isRounded)
      return `${isConverted ? 'is converted to' : 'holds'} ${quote(value)}, which is no ${type.name}`;
  }
  return column;
}
