// Gives travellers the entity of a kind that is nearest on foot.
import { hypot } from '../basics/math.ts';
import type { Point } from '../basics/point.ts';
import type { Collisions } from '../collision/collisions.ts';
import type { AnyFilter } from '../collision/teams.ts';
import type { Entities } from '../entities/entities.ts';
import type { Pool } from '../entities/pool.ts';
import type { Walker, Ways } from '../ways/ways.ts';
import type { Part } from '../entities/part.ts';
import { Leg, LegFlag, type LegStore } from './leg-store.ts';
import { filterOf, firstRowAt, isIn, walkerAt } from './walkers.ts';

/** One call searches for at most this many, and each so many candidates count as one more. Who is left over waits for the next. */
const [MOST_SEARCHES, CANDIDATES_TO_SEARCH] = [96, 16];
/** One that has no way to its target looks for another once in this many ticks. */
const RETRY_TICKS = 64;
/** One that is further by no more than this factor counts as the nearest. */
const TOLERANCE = 1.02;

export interface Setting {
  entities: Entities;
  collisions: Collisions;
  ways?: Ways;
  legs?: LegStore;
}

interface Options {
  target: string;
  team?: string;
  only?: Part;
  among?: Part;
}

/** Returns whether any is there to be found. Where none can be reached, one gets the nearest in a straight line. */
export function giveNearest(
  setting: Setting,
  pool: Pool,
  others: Pool,
  { target, team, only, among }: Options,
): boolean {
  const { entities, collisions, ways, legs } = setting;
  const { ticks } = entities.setting.clock;
  const [filter, isChosen] = [filterOf(others, among), isIn(pool, only)];
  const { x, y, [target]: targets } = pool.storage.columns;
  let isAny = true;
  const first = firstRowAt(ticks, pool.count);
  for (let [done, left] = [0, MOST_SEARCHES]; done < pool.count && left > 0; done++) {
    const row = (first + done) % pool.count;
    const leg = legs && (ticks + pool.storage.slot[row]) % RETRY_TICKS === 0 ? legs.find(pool, row) : -1;
    const isCutOff = leg >= 0 && legs!.words[leg + Leg.flags] & LegFlag.isCutOff && others.rowOf(targets[row]) >= 0;
    if (!isCutOff && entities.find(targets[row])) continue;
    if (!pool.isAlive(row) || !isChosen(row)) continue;
    const from = { x: x[row], y: y[row] };
    const straight: number = isAny ? collisions.nearest(others.kind, from.x, from.y, Infinity, filter as never) : -1;
    isAny = straight >= 0;
    targets[row] = 0;
    if (!isAny) continue;
    const found = ways && search(ways, collisions, others, filter, from, walkerAt(pool, row, team), straight);
    targets[row] = others.handle(found?.row ?? straight);
    left -= 1 + (found?.candidates ?? 0) / CANDIDATES_TO_SEARCH;
  }
  return isAny;
}

/** Tries all within a circle, and widens that until no way to one outside it could be cheaper. */
function search(
  ways: Ways,
  collisions: Collisions,
  others: Pool,
  filter: AnyFilter,
  from: Point,
  walker: Walker,
  straight: number,
): { row?: number; candidates: number } {
  const { x, y } = others.columns;
  const { ground } = ways.networkOf(walker);
  const { furthest, touches } = ways.regionAround(from, walker);
  let [candidates, rows] = [0, [straight]];
  for (let reach = hypot(x[straight] - from.x, y[straight] - from.y); ;) {
    const places = rows.map((each) => ({ x: x[each], y: y[each] }));
    const course = places.length > 0 ? ways.route(from, places, walker, Infinity) : undefined;
    const needed = Math.min(course ? course.cost / ground.leastShare : reach * 2 + ground.map.cellWidth, furthest);
    if (needed <= reach * TOLERANCE) return { row: course?.end && rows[course.end.place], candidates };
    reach = Math.min(needed, reach * 2 + ground.map.cellWidth * 4);
    const found = collisions.within(others.kind, from.x, from.y, reach, filter.team ? (filter as never) : undefined);
    rows = [...found.rows.subarray(0, found.count)]
      .filter((each) => touches({ x: x[each], y: y[each] }))
      .sort((a, b) => a - b);
    candidates += found.count;
  }
}
