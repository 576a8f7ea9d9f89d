// The keys of an entity or a prefab that name another entity by its id: `attachTo`, and its kind's `handle` fields.
import type { JsonObject } from '../../engine/formats/json-edit.ts';
import type { Vocabulary } from '../../engine/formats/scene.ts';

const known = new WeakMap<object, string[]>();

export function linkKeysOf({ kinds }: Vocabulary, kind: string): string[] {
  const fields = kinds.get(kind);
  if (!fields) return [];
  if (!known.has(fields)) {
    const keys = [...fields].flatMap(([name, field]) => (field.name === 'handle' ? name : []));
    known.set(fields, fields.has('parent') ? [...keys, 'attachTo'] : keys);
  }
  return known.get(fields)!;
}

/** The same data with each link as `follow` says, or without it if that gives nothing. If none changes, it is the same object. */
export function relinked<Data extends JsonObject>(
  data: Data,
  keys: readonly string[],
  follow: (id: string) => string | undefined,
): Data {
  let next = data;
  for (const key of keys) {
    const id = data[key];
    if (typeof id !== 'string' || follow(id) === id) continue;
    next = { ...next, [key]: follow(id) };
    if (next[key] === undefined) delete next[key];
  }
  return next;
}
