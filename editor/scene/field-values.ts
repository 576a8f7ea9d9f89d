import type { JsonObject } from '../../engine/formats/json-edit.ts';

export const hexOf = (color: number) => `#${(color & 0xffffff).toString(16).padStart(6, '0')}`;

/** An entity's fields as a scene's file has them: a tint as a colour, and no more digits than a 32-bit float holds. */
export function asWritten(values: Record<string, number | string>): JsonObject {
  const write = (field: string, value: number | string) =>
    typeof value === 'string'
      ? value
      : field === 'tint'
        ? hexOf(value)
        : Number.isInteger(value)
          ? value
          : Number(value.toPrecision(7));
  return Object.fromEntries(Object.entries(values).map(([field, value]) => [field, write(field, value)]));
}
