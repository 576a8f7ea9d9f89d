// Area damage, and anything else that some bodies give to all that they overlap.
import { quote } from '../../config/input-error.ts';
import { f64 } from '../basics/number-types.ts';
import { columnOf } from '../entities/named-fields.ts';
import type { Pool } from '../entities/pool.ts';
import { LIGHT_ROWS, type Heap } from '../memory/heap.ts';
import type { Grid } from '../broadphase/grid.ts';
import type { StillTargets } from '../still/still-targets.ts';
import { listPairs } from './pairs.ts';
import { requestSides, type TeamOptions } from './teams.ts';

/** What `splash` adds, for sources and targets with these columns. */
export interface SplashOptions<Sources, Targets> extends TeamOptions<Sources, Targets> {
  /** The targets' field that the sum is added to. One of whole numbers stops at its least and its most. */
  into: keyof Targets & string;
  /** The sources' field that says what each gives. Default: 1 each. */
  amount?: keyof Sources & string;
  /** Multiplies every amount, such as −1 to take life away, or `dt` for an aura. Default 1. */
  times?: number;
  /** The share of the amount that is lost from a source's centre to its rim. Default 0. */
  falloff?: number;
}

/** Sums first and writes afterwards, so that it does not matter which source comes first, even within one kind. */
export function splash(
  heap: Heap,
  sources: Pool,
  targets: Grid,
  options: { into: string; amount?: string; times?: number; falloff?: number; team?: string; allies?: boolean },
  still?: StillTargets,
): void {
  const { pool } = targets;
  const { into, amount, times = 1, falloff = 0 } = options;
  const column = columnOf(pool, 'into', into, 'number');
  const [amounts, type] = amount === undefined ? [0, 0] : columnOf(sources, 'amount', amount, 'number');
  if (!Number.isFinite(times)) throw new RangeError(`splash takes a number as "times", not ${quote(times)}.`);
  if (!(falloff >= 0 && falloff <= 1))
    throw new RangeError(`splash takes a falloff from 0 to 1, not ${quote(falloff)}.`);
  const allies = requestSides(heap, sources, pool, options);
  pool.beginWrite(false);
  if (sources.count === 0 || pool.count === 0) return;
  sources.settleSpawns();
  pool.settleSpawns();
  const { kernels, local, request, scratch } = heap;
  const grid = targets.updateFor(sources.count);
  if (still) still.beginSplash();
  else heap.view({ type: f64, address: scratch, length: pool.count }).fill(0);
  const search = {
    rows: sources.count,
    grid,
    allies,
    isBothWays: true,
    kept: Math.ceil(pool.count / 2) * 16,
    density: 16,
  };
  listPairs(heap, search, (pairs, count, room) => {
    still?.beginSums(scratch, pairs + room * 4, count);
    kernels.sumSplash(local, request.byteOffset, pairs, count, room, amounts, type, times, falloff, scratch);
  });
  if (still) still.addSums(scratch, ...column);
  else heap.inChunks('addSums', pool.count, LIGHT_ROWS, scratch, ...column);
  if (['x', 'y', pool.kind.measure].includes(into)) pool.moved();
}
