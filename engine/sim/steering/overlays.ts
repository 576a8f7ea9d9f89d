// What the editor shows of ways: the picked entity's route, the regions that it can't leave, and who is held up.
import { MAX_SHOWN, type Overlays } from '../../formats/overlays.ts';
import type { Point } from '../basics/point.ts';
import type { Pool } from '../entities/pool.ts';
import type { FeatureWorld } from '../features/feature.ts';
import type { OverlayRequest } from '../features/tools.ts';
import type { Network } from '../ways/network.ts';
import type { DriveOptions } from './drive.ts';
import { MAX_ORDERS } from './layout.ts';
import type { Steering } from './steering.ts';
import { isIn, walkerAt } from './walkers.ts';

/** A body that tries at more than the first share of its speed is held up if it gains less than the second share of that. */
const [TRYING, HELD_UP] = [0.1, 0.5];

export function drawWays(steering: Steering, world: FeatureWorld, request: OverlayRequest): void {
  if (!request.wanted.includes('ways')) return;
  const shown: Overlays['ways'] = { route: [], isCutOff: false, regions: [], jams: [] };
  request.into.ways = shown;
  const picked = world.entities.find(request.watched);
  let walker = picked ? walkerAt(picked.pool, picked.row) : { radius: 0, team: -1 };
  for (const { kind, options, places: given } of steering.calls.values()) {
    const pool = world.pool(kind);
    const isChosen = isIn(pool, options.only);
    listJams(world, pool, options, request.rowsInView.get(pool)!.filter(isChosen), (...values) =>
      request.add(shown.jams, ...values),
    );
    if (picked?.pool !== pool || !isChosen(picked.row)) continue;
    walker = walkerAt(pool, picked.row, options.team);
    const from = { x: pool.columns.x[picked.row], y: pool.columns.y[picked.row] };
    const places = given ?? placesOf(steering, world, pool, picked.row, options);
    const course =
      places.length > 0 && !options.flies ? steering.ways?.course(from, places, walker, MAX_SHOWN) : undefined;
    shown.route = [from, ...(course?.corners ?? places.slice(0, 1))].map(({ x, y }) => ({ x, y }));
    shown.isCutOff = course?.isCutOff ?? false;
  }
  if (steering.ways) listRegions(steering.ways.networkOf(walker), request, shown.regions);
}

/** Where a call sends a row. */
function placesOf(steering: Steering, world: FeatureWorld, pool: Pool, row: number, options: DriveOptions): Point[] {
  const { columns } = pool.storage;
  const { target, order, to = options.post } = options;
  const other = target ? world.entities.find(columns[target][row]) : undefined;
  if (other) return [{ x: other.pool.columns.x[other.row], y: other.pool.columns.y[other.row] }];
  const number = order ? columns[order][row] : -1;
  const goal = number >= 0 && number < MAX_ORDERS ? steering.goalOf(number) : [];
  const own = to && { x: columns[to[0]][row], y: columns[to[1]][row] };
  return own && Number.isFinite(own.x + own.y) && (!order || goal.length > 0) ? [own] : goal;
}

function listJams(
  { tickRate }: FeatureWorld,
  pool: Pool,
  { speed, times }: DriveOptions,
  rows: number[],
  add: (x: number, y: number, radius: number) => void,
): void {
  const { x, y, vx, vy, previousX, previousY } = pool.storage.columns;
  for (const row of rows) {
    const square = vx[row] * vx[row] + vy[row] * vy[row];
    const least = speed * (times?.[row] ?? 1) * TRYING;
    const gain = ((x[row] - previousX[row]) * vx[row] + (y[row] - previousY[row]) * vy[row]) * tickRate;
    if (square > least * least && gain < square * HELD_UP) add(x[row], y[row], walkerAt(pool, row).radius);
  }
}

function listRegions({ ground, regions }: Network, { view, add }: OverlayRequest, runs: number[]): void {
  const [first, last] = [
    ground.nodeAt({ x: view.left, y: view.top }),
    ground.nodeAt({ x: view.right, y: view.bottom }),
  ];
  const { cellWidth, cellHeight } = ground.map;
  for (let row = ground.rowOf(first); row <= ground.rowOf(last); row++)
    for (let column = ground.columnOf(first), end = column; column <= ground.columnOf(last); column = end) {
      const region = regions.of(row * ground.stride + column);
      while (end <= ground.columnOf(last) && regions.of(row * ground.stride + end) === region) end++;
      const { x, y } = ground.pointAt(column, row);
      if (region > 0) add(runs, x, y, (end - column) * cellWidth, cellHeight, region);
    }
}
