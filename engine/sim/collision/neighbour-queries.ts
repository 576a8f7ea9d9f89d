// The questions that every entity of a kind asks at once about those near it.
import { quote } from '../../config/input-error.ts';
import { u32 } from '../basics/number-types.ts';
import { handleOf } from '../entities/handles.ts';
import { BodyFlag } from '../entities/layout.ts';
import { columnOf, type HandleField } from '../entities/named-fields.ts';
import type { Pool } from '../entities/pool.ts';
import { LIGHT_ROWS, type Heap } from '../memory/heap.ts';
import { radixSort, stretchesOf } from '../memory/radix-sort.ts';
import {
  SideWord,
  STRETCH_BYTES,
  QueryWord,
  TREE_FIXED_BYTES,
  TREE_ROW_BYTES,
  UNSORTED_ITEMS,
} from '../broadphase/layout.ts';
import type { StillTargets } from '../still/still-targets.ts';
import { requestSides, type TeamOptions } from './teams.ts';

/** What `nearestEach` and `countNear` both take. */
export interface SurveyOptions<Seekers, Targets> extends TeamOptions<Seekers, Targets> {
  /** Each seeker searches once in this many of the ticks that ask, and keeps its answer between. Default: 1. */
  every?: number;
}

/** How `nearestEach` searches, for seekers and targets with these columns. */
export interface NearestOptions<Seekers, Targets> extends SurveyOptions<Seekers, Targets> {
  /** The seekers' `handle` field that gets each answer. */
  into: HandleField<Seekers>;
  /** The most pixels between two centres. Default: any. */
  reach?: number;
  /** Only a target that no solid hides counts. It costs a ray for each that is nearer than the answer, so give a `reach`. */
  inSight?: boolean;
}

/** How `countNear` counts. */
export interface CountOptions<Seekers, Targets> extends SurveyOptions<Seekers, Targets> {
  /** The seekers' field that gets each count, or the most that it can hold. */
  into: keyof Seekers & string;
  /** The most pixels between two centres. */
  reach: number;
}

/** What `sumNear` adds up. */
export interface SumOptions<Seekers, Targets> extends CountOptions<Seekers, Targets> {
  /** The targets' field. */
  of: keyof Targets & string;
  /** It gives their mean, which is 0 where there are none. */
  mean?: boolean;
}

interface AnyOptions {
  of?: string;
  mean?: boolean;
  into: string;
  reach?: number;
  team?: string;
  allies?: boolean;
  every?: number;
  inSight?: boolean;
}

/** The map of teams pays only for this many rows. */
const MAP_ROWS = 500;

const hasOffset = ({ storage }: Pool) => storage.bodyFlags & (BodyFlag.hasOffset | BodyFlag.takesHeight);
const centreBytes = (pool: Pool, rows: number) => (hasOffset(pool) ? (rows + 4) * 8 : 0);

/** The scratch that a neighbour query of any two of these pools takes. */
export function neighbourQueryBytes(pools: readonly Pool[], lanes: number): number {
  const centres = pools.reduce((bytes, pool) => bytes + centreBytes(pool, pool.storage.rows), 0);
  return (
    centres +
    Math.max(0, ...pools.map(({ storage }) => storage.rows)) * TREE_ROW_BYTES +
    TREE_FIXED_BYTES +
    lanes * STRETCH_BYTES
  );
}

/** Whenever this many more calls have a count, those that were not made in so many ticks lose theirs. */
const [MANY_TURNS, UNUSED_TICKS] = [256, 600];

type Turn = readonly [turn: number, tick: number];

/** Counts the ticks in which each neighbour query was asked, so that every seeker gets its turn however seldom a game asks. This is state. */
export class Turns {
  private last = new Map<string, Turn>();

  take(name: string, tick: number): number {
    const { last } = this;
    if (!last.has(name) && last.size % MANY_TURNS === 0)
      for (const [other, [, takenAt]] of last) if (tick - takenAt > UNUSED_TICKS) last.delete(other);
    const [before, takenAt] = last.get(name) ?? [tick, tick];
    const turn = before + Number(tick !== takenAt);
    last.set(name, [turn, tick]);
    return turn;
  }

  checkpoint(): Record<string, Turn> {
    return Object.fromEntries(this.last);
  }

  restore(saved: Record<string, Turn>): void {
    this.last = new Map(Object.entries(saved));
  }
}

/** Checks the options, and runs the search for the seekers whose turn it is. */
export function neighbourQuery(
  question: 'nearestEach' | 'countNear' | 'sumNear',
  heap: Heap,
  seekers: Pool,
  targets: Pool,
  options: AnyOptions,
  turn: number,
  map: number,
  still?: StillTargets,
): void {
  const isNearest = question === 'nearestEach';
  const { reach = isNearest ? Infinity : NaN, every = 1 } = options;
  const [into, type] = columnOf(seekers, 'into', options.into, isNearest ? 'handle' : 'number');
  if (!(reach >= 0)) throw new RangeError(`${question} takes a reach of 0 or more, not ${quote(options.reach)}.`);
  if ((every | 0) !== every || every < 1)
    throw new RangeError(`${question} takes a whole number of ticks from 1 as "every", not ${quote(every)}.`);
  const [values, valueType] = question === 'sumNear' ? columnOf(targets, 'of', options.of!, 'number') : [0, 0];
  const allies = requestSides(heap, seekers, targets, options);
  if (['x', 'y', options.team, seekers === targets && options.of].includes(options.into))
    throw new Error(`${question} reads ${options.into}, so it can't write there. Give "into" a field of its own.`);
  seekers.beginWrite(options.into === seekers.kind.measure);

  const walls = options.inSight ? map : 0;
  // A search of a still kind's grid may give up halfway, so its answers must not have changed the seekers' bodies.
  if (still && seekers !== targets && !seekers.storage.bodyFields.includes(options.into)) {
    const asked = { seekers, reach, allies, turn, every, into, type };
    if (isNearest ? still.findNearest(asked, walls) : still.countNear(asked, values, valueType, options.mean)) return;
  }

  const { kernels, request } = heap;
  let { scratch } = heap;
  [seekers, targets].forEach((pool, index) => {
    const side = index * SideWord.length;
    if (index > 0 && pool === seekers) request.copyWithin(side, 0, side);
    else if (hasOffset(pool)) {
      const bytes = centreBytes(pool, pool.count);
      request.set([scratch, scratch + bytes / 2], side + SideWord.x);
      heap.inChunks('writeCentres', pool.count, LIGHT_ROWS, request.byteOffset + side * 4);
      scratch += bytes;
    }
  });
  const rows = Math.max(seekers.count, targets.count);
  const stretches = stretchesOf(heap, rows);
  const [own, other] = [request.byteOffset, request.byteOffset + SideWord.length * 4];
  kernels.beginNeighbourQuery(scratch, own, reach, allies, stretches);
  const [items, spare, tables, tree] = heap.view({ type: u32, address: scratch, length: QueryWord.length });
  const wantsMap = seekers.count + targets.count >= MAP_ROWS && reach < Infinity;
  if (wantsMap) heap.inChunks('boundStretches', stretches, 1, scratch);
  const hasMap = wantsMap && kernels.placeMap(scratch);

  /** Lists a side's rows along the curve, and returns how many. */
  function list(side: number, turns: number, cleared: number): number {
    // Where a kind looks for its own, the targets' map serves the seekers too.
    if (hasMap && (side === other || seekers !== targets)) {
      heap.inChunks('markStretches', stretches, 1, scratch, side === own ? other : own);
      kernels.spreadMarks(scratch);
    }
    const listed = heap.inChunks('listStretches', stretches, 1, scratch, side, turn % turns, turns, cleared, type);
    heap.inChunks('keyStretches', stretches, 1, scratch, side);
    if (listed <= UNSORTED_ITEMS) return listed;
    radixSort(heap, listed, 0, items, spare, tables);
    kernels.sortCrowdedCells(side, items, listed, spare, tables);
    return listed;
  }

  const isOneList = seekers === targets && every === 1;
  const living = list(other, 1, isOneList ? into : 0);
  heap.inChunks('fillLeaves', kernels.plantTree(scratch, living), 256, tree, other, items);
  kernels.boundBranches(tree);
  const count = isOneList ? living : list(own, every, into);
  if (!isNearest) heap.inChunks('countNear', count, 64, scratch, into, type, values, valueType, Boolean(options.mean));
  else
    heap.inChunks('findNearestEach', count, 256, scratch, into, handleOf(0, targets.id, 0), handleOf(1, 0, 0), walls);
}
