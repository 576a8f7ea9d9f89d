import { quote, unknownName } from '../../config/input-error.ts';
import { handle, u32, type FieldType } from '../entities/fields.ts';
import { handleOf } from '../entities/handles.ts';
import type { Pool } from '../entities/pool.ts';
import type { Heap } from '../memory/heap.ts';
import { SideWord } from './layout.ts';

/** The names of a kind's fields that are as wide as a handle. */
type HandleField<Columns> = {
  [Name in keyof Columns & string]: Columns[Name] extends Float64Array ? Name : never;
}[keyof Columns & string];

/** How `nearestEach` searches, for seekers and targets with these columns. */
export interface NearestOptions<Seekers, Targets> {
  /** The seekers' `handle` field that gets each answer. */
  into: HandleField<Seekers>;
  /** The most pixels between two centres. Default: any. */
  reach?: number;
  /** A field of both kinds. A seeker then finds only those whose value differs from its own. */
  team?: keyof Seekers & keyof Targets & string;
  /** Each seeker searches once in this many ticks, and keeps its answer between. Default: 1. */
  every?: number;
}

function fieldOf({ kind }: Pool, name: string): FieldType {
  if (!Object.hasOwn(kind.fields, name))
    throw new Error(unknownName(`${kind.name} field`, String(name), Object.keys(kind.fields)));
  return kind.fields[name];
}

/** A pool as the kernel takes it, in the order of `SideWord`. */
function sideOf(pool: Pool, team?: string): number[] {
  const { storage, count } = pool;
  if (team === undefined) return [storage.address, count, storage.columns.x.byteOffset, 0, 0, 0];
  const { name, array, whole, min } = fieldOf(pool, team);
  const bytes = array.BYTES_PER_ELEMENT;
  if (bytes > 4)
    throw new Error(`a team has at most 32 bits, and ${pool.kind.name}.${team} is ${name}. Declare it as u8.`);
  return [
    storage.address,
    count,
    storage.columns[team].byteOffset,
    bytes >> 1,
    -1 >>> (32 - bytes * 8),
    whole ? -min : 0,
  ];
}

/** Checks the options, and runs the search for the seekers whose turn this tick is. */
export function findNearestEach(
  heap: Heap,
  seekers: Pool,
  targets: Pool,
  { into, reach = Infinity, team, every = 1 }: { into: string; reach?: number; team?: string; every?: number },
  tick: number,
): void {
  const { name } = fieldOf(seekers, into);
  if (name !== handle.name)
    throw new Error(
      `nearestEach writes handles, and ${seekers.kind.name}.${into} is ${name}. Declare it as \`${into}: handle\`.`,
    );
  if (!(reach >= 0)) throw new RangeError(`nearestEach takes a reach of 0 or more, not ${quote(reach)}.`);
  if ((every | 0) !== every || every < 1)
    throw new RangeError(`nearestEach takes a whole number of ticks from 1 as "every", not ${quote(every)}.`);
  const sides = [...sideOf(seekers, team), ...sideOf(targets, team)];
  if (team !== undefined && fieldOf(seekers, team).whole !== fieldOf(targets, team).whole)
    throw new Error(`${team} is a whole number in one kind and a float in the other. Give both one type.`);
  const { kernels, scratch } = heap;
  heap.view({ type: u32, address: scratch, length: SideWord.length * 2 }).set(sides);
  seekers.beginWrite(false);
  const answers = seekers.storage.columns[into].byteOffset;
  kernels.findNearestEach(answers, handleOf(0, targets.id, 0), handleOf(1, 0, 0), reach, tick % every, every, scratch);
}
