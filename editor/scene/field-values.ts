import type { LiveValue } from '../../engine/formats/field-values.ts';
import type { JsonObject } from '../../engine/formats/json-edit.ts';
import { cornerOf } from './solids.ts';

export const hexOf = (color: number) => `#${(color & 0xffffff).toString(16).padStart(6, '0')}`;

/** An entity's fields as a scene's file has them: a tint as a colour, and no more digits than a 32-bit float holds. A path is from the entity's `place`. */
export function asWritten(values: Record<string, LiveValue>, place = { x: 0, y: 0 }): JsonObject {
  const write = (field: string, value: LiveValue) =>
    typeof value === 'string'
      ? value
      : typeof value === 'object'
        ? value.map(({ x, y }) => cornerOf({ x: x - place.x, y: y - place.y }))
        : field === 'tint'
          ? hexOf(value)
          : Number.isInteger(value)
            ? value
            : Number(value.toPrecision(7));
  return Object.fromEntries(Object.entries(values).map(([field, value]) => [field, write(field, value)]));
}
