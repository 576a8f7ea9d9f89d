import type { Point } from 'emberfield/sim';
import { Store, type StoreEntity } from '../kinds.ts';
import { doorOf } from '../plots.ts';
import type { HomesteadTick } from '../setup.ts';

/** The stores that one thinks of. */
const KNOWN_STORES = 5;

export function storesNear({ world, collisions }: HomesteadTick, point: Point): StoreEntity[] {
  const { rows } = collisions.nearestFew(Store, point, { count: KNOWN_STORES });
  return Array.from(rows, (row) => world.pool(Store).at(row));
}

export function nearestStore({ world, collisions }: HomesteadTick, { x, y }: Point): StoreEntity | undefined {
  const row = collisions.nearest(Store, x, y);
  return row < 0 ? undefined : world.pool(Store).at(row);
}

export const canEnter = ({ steering }: HomesteadTick, { x, y }: Point, building: Point) =>
  steering.canReach({ x, y }, doorOf(building));

/** The nearest store that a settler can get to, and that has some of a good, if one is named. */
export function storeFor(tick: HomesteadTick, settler: Point, good?: number): StoreEntity | undefined {
  const serves = (store: StoreEntity) =>
    (good === undefined || store.stock[good] > 0) && canEnter(tick, settler, store);
  const nearest = nearestStore(tick, settler);
  return nearest && serves(nearest) ? nearest : storesNear(tick, settler).find(serves);
}
