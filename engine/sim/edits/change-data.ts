// Finding a place in a game's own data, and changing it there. A change that no longer fits what is there does nothing.
import type { DataChange, DataRoot, DataStep } from '../../formats/events.ts';
import type { Column } from '../basics/number-types.ts';
import type { VariableValues } from '../rules/variables.ts';
import type { World } from '../world.ts';

/** Where a root lies. Without `write` it can only be read. With `isFixed`, it keeps its type. */
interface Holder {
  read(): unknown;
  write?(value: unknown): void;
  isFixed?: boolean;
}

export function holderOf(world: World, variables: VariableValues, root: DataRoot): Holder | undefined {
  if ('variable' in root) {
    const { variable: name } = root;
    const declared = world.sources.game.variables;
    if (!Object.hasOwn(declared, name)) return undefined;
    return {
      read: () => variables[name],
      write: (value) => (variables[name] = value),
      isFixed: typeof declared[name] !== 'object' || '@array' in Object(declared[name]),
    };
  }
  if ('field' in root) {
    const { pool, row = 0 } = world.entities.find(root.handle) ?? {};
    if (!pool || !Object.hasOwn(pool.kind.compounds, root.field)) return undefined;
    const compounds = pool.compounds!;
    return {
      read: () => compounds.get(row, root.field),
      write: (value) => compounds.set(row, root.field, value),
      isFixed: compounds.arrays.has(root.field),
    };
  }
  const [feature, state] = [...world.features].find(([{ name }]) => name === root.feature) ?? [];
  const { read, write } = feature?.inspector ?? {};
  return (
    read && {
      read: () => structuredClone(read(state)),
      write: write && ((value) => world.features.set(feature!, write(value as never, state, world))),
    }
  );
}

const isKey = (key: unknown): key is string | number => typeof key === 'string' || Number.isFinite(key);

/** Up to `most` of the entries of some data, each with the step to it and its key, and how many there are. It gives nothing for a single value. */
export function entriesOf(
  data: unknown,
  most: number,
): { size: number; entries: [DataStep, unknown, unknown][] } | undefined {
  if (typeof data !== 'object' || data === null) return undefined;
  const isIndexed = Array.isArray(data) || ArrayBuffer.isView(data);
  const all =
    isIndexed || data instanceof Map || data instanceof Set
      ? (data as Map<unknown, unknown>)
      : new Map(Object.entries(data));
  const entries: [DataStep, unknown, unknown][] = [];
  for (const [key, value] of all.entries()) {
    const at = entries.length;
    if (at === most) break;
    entries.push(data instanceof Set ? [{ at }, at, value] : [isKey(key) ? key : { at }, key, value]);
  }
  return { size: isIndexed ? (data as unknown[]).length : all.size, entries };
}

/** The key and the value that a step leads to, if it leads anywhere. */
function follow(data: unknown, step: DataStep): [key: unknown, value: unknown] | undefined {
  if (typeof step === 'object')
    return data instanceof Map || data instanceof Set ? [...data.entries()][step.at] : undefined;
  if (data instanceof Map) return data.has(step) ? [step, data.get(step)] : undefined;
  const isThere = typeof data === 'object' && data !== null && Object.prototype.propertyIsEnumerable.call(data, step);
  return isThere ? [step, (data as Record<string, unknown>)[step]] : undefined;
}

export function changeData(
  world: World,
  variables: VariableValues,
  { root, path, change, json = 'null' }: DataChange,
): void {
  const holder = holderOf(world, variables, root);
  if (!holder?.write) return;
  const value: unknown = JSON.parse(json);
  const top = [holder.read()];
  if (path.length === 0 && change !== 'add') {
    const fits = !holder.isFixed || (typeof value === typeof top[0] && typeof value !== 'object');
    return void (change === 'set' && fits && holder.write(value));
  }
  let [parent, key, target]: unknown[] = [top, 0, top[0]];
  for (const step of path) {
    const entry = follow(target, step);
    if (!entry) return;
    [parent, [key, target]] = [target, entry];
  }
  if (change === 'add') add(target, value);
  else if (change === 'remove') remove(parent, key);
  else replace(parent, key, value);
  holder.write(top[0]);
}

function add(data: unknown, value: unknown): void {
  if (Array.isArray(data)) data.push(value);
  else if (data instanceof Set) data.add(value);
  else if (value?.constructor === Object && !ArrayBuffer.isView(data) && entriesOf(data, 0))
    for (const [key, item] of Object.entries(value)) {
      const isNumbered = data instanceof Map && typeof [...data.keys()][0] === 'number' && String(Number(key)) === key;
      if (key !== '__proto__' || data instanceof Map) replace(data, isNumbered ? Number(key) : key, item);
    }
}

function remove(data: unknown, key: unknown): void {
  if (Array.isArray(data)) data.splice(Number(key), 1);
  else if (data instanceof Map || data instanceof Set) data.delete(key);
  else if (!ArrayBuffer.isView(data)) delete (data as Record<string, unknown>)[key as string];
}

/** The least and the most that an array of whole numbers holds. */
export function wholeRangeOf({ constructor: { name }, BYTES_PER_ELEMENT }: Column): [number, number] | undefined {
  const span = 1 << (BYTES_PER_ELEMENT * 4);
  return /^Uint/.test(name)
    ? [0, span * span - 1]
    : /^Int/.test(name)
      ? [(-span * span) / 2, (span * span) / 2 - 1]
      : undefined;
}

function holds(array: ArrayBufferView, value: unknown): boolean {
  if (typeof value !== 'number' || /^Big/.test(array.constructor.name)) return false;
  const range = wholeRangeOf(array as Column);
  return !range || (Number.isInteger(value) && value >= range[0] && value <= range[1]);
}

function replace(data: unknown, key: unknown, value: unknown): void {
  if (data instanceof Map) data.set(key, value);
  else if (data instanceof Set) {
    const members = [...data];
    data.clear();
    for (const member of members) data.add(Object.is(member, key) ? value : member);
  } else if (!ArrayBuffer.isView(data) || holds(data, value)) (data as Record<string, unknown>)[key as string] = value;
}
