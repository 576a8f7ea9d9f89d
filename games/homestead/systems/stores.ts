import type { Point } from 'emberfield/sim';
import { Store, type StoreEntity } from '../kinds.ts';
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

export function storeWith(tick: HomesteadTick, point: Point, good: number): StoreEntity | undefined {
  const nearest = nearestStore(tick, point);
  return nearest?.stock[good] ? nearest : storesNear(tick, point).find(({ stock }) => stock[good] > 0);
}
