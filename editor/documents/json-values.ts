// Reading, changing and merging JSON values. Nothing is changed in place.
import { isObject, type JsonObject } from '../../engine/formats/json-edit.ts';

export type Path = readonly string[];

/** A copy of an object with one value set, or removed along with the objects that this leaves empty. */
export function withValue(object: JsonObject, [key, ...deeper]: Path, value: unknown): JsonObject {
  const inner = deeper.length > 0 ? withValue(isObject(object[key]) ? object[key] : {}, deeper, value) : value;
  const isGone = inner === undefined || (deeper.length > 0 && Object.keys(inner as JsonObject).length === 0);
  return isGone
    ? Object.fromEntries(Object.entries(object).filter(([name]) => name !== key))
    : { ...object, [key]: inner };
}

export function valueAt(object: unknown, path: Path): unknown {
  return path.reduce((inner, key) => (isObject(inner) && Object.hasOwn(inner, key) ? inner[key] : undefined), object);
}

const keysOf = (...objects: unknown[]) => new Set(objects.flatMap((each) => (isObject(each) ? Object.keys(each) : [])));

/** Whether two values say the same, whatever the order of their keys. */
export function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((each, index) => isSame(each, b[index]));
  return isObject(a) && isObject(b) && [...keysOf(a, b)].every((key) => isSame(valueAt(a, [key]), valueAt(b, [key])));
}

/**
 * A three-way merge: `theirs` with the changes that lead from `base` to `mine`. Where both changed one value, mine stands,
 * and `conflicts` has its path.
 */
export function merge(
  base: JsonObject,
  mine: JsonObject,
  theirs: JsonObject,
): { merged: JsonObject; conflicts: Path[] } {
  const conflicts: Path[] = [];
  function mergeAt(path: Path, sides: unknown[]): unknown {
    const [old, own, other] = sides;
    if (isSame(old, own)) return other;
    if (isSame(old, other) || isSame(own, other)) return own;
    // A section such as `config` comes and goes with its values. Rows of tiles mean nothing without their palette.
    const isSection = path.length === 1 && sides.every((side) => side === undefined || isObject(side));
    if (path[0] === 'tiles' || !(isSection || sides.every(isObject))) {
      conflicts.push(path);
      return own;
    }
    const entries = [...keysOf(other, own)].map((key) => [
      key,
      mergeAt(
        [...path, key],
        sides.map((side) => valueAt(side, [key])),
      ),
    ]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }
  return { merged: mergeAt([], [base, mine, theirs]) as JsonObject, conflicts };
}
