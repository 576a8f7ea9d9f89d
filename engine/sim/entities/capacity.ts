// How many entities a pool may hold, and how many rows that takes.
import { InputError, withPlace } from '../../config/input-error.ts';
import type { LiveConfig } from '../../config/live-config.ts';
import type { Scene } from '../../formats/scene.ts';
import { MAX_CAPACITY } from './handles.ts';
import type { Kind } from './kind.ts';

/** In one tick, a kind with no capacity can gain this many, or as many as it has. */
const LEAST_GAIN = 4096;
/** Beside its capacity, a pool has as many rows again for those destroyed in a tick, held between these. */
const [LEAST_SPARE, MOST_SPARE] = [1024, 100_000];
/** A pool that grows takes this many times the rows that it needs, so that it seldom has to. */
const GROWTH = 2;

/** The most of a kind that may be alive in a scene, or nothing if neither the kind nor the scene says. */
export function capacityOf(kind: Kind, scene: Scene, config: LiveConfig): number | undefined {
  const given = scene.capacity[kind.name];
  const declared = given ?? kind.capacity;
  if (declared === undefined) return undefined;
  return withPlace(
    () => `${scene.path}: the capacity of ${kind.name}`,
    () => {
      const placed = scene.entities.filter((entity) => entity.kind === kind.name).length;
      let capacity = Math.ceil(config.resolve(declared));
      // Whoever scatters thousands in the editor should be able to play them at once.
      if (given === undefined && placed > capacity) capacity += placed;
      if (!(capacity >= 0 && capacity <= MAX_CAPACITY))
        throw new InputError(`expected 0 to ${MAX_CAPACITY}, not ${capacity}.`);
      if (placed > capacity)
        throw new InputError(`it is ${capacity}, and the scene places ${placed}. Raise it under "capacity".`);
      return capacity;
    },
  );
}

/** The rows that a tick may fill if it starts with `count`. It follows from the state alone, and never from the memory. */
export function rowLimitOf(capacity: number | undefined, count: number): number {
  const limit =
    capacity === undefined
      ? count + Math.max(count, LEAST_GAIN)
      : Math.max(capacity, count) + Math.min(Math.max(capacity, LEAST_SPARE), MOST_SPARE);
  return Math.min(limit, MAX_CAPACITY);
}

/** The rows to lay out for a pool that needs this many. */
export function rowsToLayOut(capacity: number | undefined, needed: number): number {
  return capacity === undefined ? Math.min(needed * GROWTH, MAX_CAPACITY) : needed;
}

/** A kind with no capacity has used up the room that it had. */
export class OutOfRoomError extends RangeError {
  kind?: string;
  enough = 0;
}

/** Why a spawn found no row, although the kind's capacity did not forbid it. */
export function noRowError(kind: string, capacity: number | undefined, rowLimit: number): Error {
  if (rowLimit === MAX_CAPACITY)
    return new RangeError(`${kind} has ${MAX_CAPACITY} rows in use, and no capacity gives more. Spawn fewer.`);
  const fault =
    capacity === undefined
      ? `${kind} has no capacity, so it grows only between ticks, and this one had room for ${rowLimit}`
      : `${kind} has ${rowLimit} rows in use, because those destroyed in this tick keep theirs until it ends`;
  const enough = Math.min(rowLimit * 2, MAX_CAPACITY);
  const message = `${fault}. Give its kind a capacity for all that it needs, such as \`capacity: ${enough}\`.`;
  return capacity === undefined
    ? Object.assign(new OutOfRoomError(message), { kind, enough })
    : new RangeError(message);
}
