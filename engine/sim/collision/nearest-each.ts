import { quote, unknownName } from '../../config/input-error.ts';
import { handle, type FieldType } from '../entities/fields.ts';
import { handleOf } from '../entities/handles.ts';
import type { Pool } from '../entities/pool.ts';
import type { Heap } from '../memory/heap.ts';
import { ColumnType } from './layout.ts';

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

/** A pool as the kernel takes it: its descriptor, its count, and its teams with their type. */
function sideOf(pool: Pool, team?: string): [number, number, number, number] {
  const { storage, count } = pool;
  if (team === undefined) return [storage.address, count, 0, ColumnType.none];
  const type = fieldOf(pool, team);
  return [
    storage.address,
    count,
    storage.columns[team].byteOffset,
    type === handle ? ColumnType.f64 : ColumnType[type.name as 'f32'],
  ];
}

/** Checks the options, and runs the search for the seekers whose turn this tick is. */
export function findNearestEach(
  { kernels, scratch }: Heap,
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
  if (into === team) throw new Error(`nearestEach can't write into ${into}, which it reads as the team.`);
  if (!(reach >= 0)) throw new RangeError(`nearestEach takes a reach of 0 or more, not ${quote(reach)}.`);
  if ((every | 0) !== every || every < 1)
    throw new RangeError(`nearestEach takes a whole number of ticks from 1 as "every", not ${quote(every)}.`);
  const sides = [...sideOf(seekers, team), ...sideOf(targets, team)] as const;
  const handles = [handleOf(0, targets.id, 0), handleOf(1, 0, 0)] as const;
  seekers.beginWrite(false);
  kernels.findNearestEach(
    ...sides,
    ...handles,
    seekers.storage.columns[into].byteOffset,
    reach,
    tick % every,
    every,
    scratch,
  );
}
