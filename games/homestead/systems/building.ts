// From a plan to a building, and back to bare ground.
import { fillTiles, type Point } from 'emberfield/sim';
import { Field, House, Site, STONE, Store, WOOD, type SiteEntity } from '../kinds.ts';
import { areaAt, GHOSTS, TILE, type Sort } from '../plots.ts';
import { turnOf, type HomesteadTick } from '../setup.ts';
import { callFor, callOff, NEEDED } from './chores.ts';
import { nearestStore } from './stores.ts';

/** Whether nothing is built or planned on an area, and so many cells around it. A wall may cross a road. */
export function isFree({ world: { tiles } }: HomesteadTick, sort: Sort, middle: Point, margin = 0): boolean {
  const area = areaAt(sort, middle);
  for (let row = area.row - margin; row < area.row + area.rows + margin; row++)
    for (let column = area.column - margin; column < area.column + area.columns + margin; column++) {
      // The rim stays open, so that every door has ground before it.
      if (column < 1 || row < 1 || column >= tiles.columns - 1 || row >= tiles.rows - 2) return false;
      const built = tiles.at('works', column, row);
      if (built && !(sort === 'wall' && built === 'road')) return false;
      if (tiles.at('water', column, row) ?? tiles.at('things', column, row)) return false;
    }
  return true;
}

function cover({ world }: HomesteadTick, sort: Sort, middle: Point, tile?: string): void {
  fillTiles(world, 'works', { area: areaAt(sort, middle), tile });
}

export function addSite(tick: HomesteadTick, sort: Sort, { x, y }: Point): void {
  const isOnRoad = Number(tick.world.tiles.at('works', x / TILE, y / TILE) === 'road');
  const site = tick.world.pool(Site).add({ x, y, sort, isOnRoad })!;
  cover(tick, sort, site, 'plot');
  const ghost = GHOSTS[sort];
  if (ghost) Object.assign(site, { size: ghost.size, alpha: 0.45 }).show(ghost.sprite);
}

/** The first of the goods that a site has too few of. */
export function lackOf({ config }: HomesteadTick, { sort, brought }: SiteEntity) {
  const { wood, stone } = config.prices[sort];
  if (brought[WOOD] < wood) return { good: WOOD, amount: wood - brought[WOOD] };
  return brought[STONE] < stone ? { good: STONE, amount: stone - brought[STONE] } : undefined;
}

export function keepSites(tick: HomesteadTick): void {
  const sites = tick.world.pool(Site);
  const [first, end] = turnOf(tick, sites.count, 1);
  for (let row = first; row < end; row++) {
    const site = sites.at(row);
    if (!site.alive) continue;
    const { wood, stone } = tick.config.prices[site.sort];
    // Only `finishSite` makes it 1, even if a price has fallen below what was brought.
    site.progress = Math.min(site.brought[WOOD] + site.brought[STONE], wood + stone) / (wood + stone + 1);
    callFor(tick, site, lackOf(tick, site) ? 'deliver' : 'build', NEEDED);
  }
}

export function finishSite(tick: HomesteadTick, site: SiteEntity): void {
  const { x, y, sort } = site;
  site.progress = 1;
  site.destroy();
  raise(tick, sort, { x, y });
  if (sort !== 'road' && sort !== 'wall') tick.effects.sound('built', { x, y });
}

export function raise(tick: HomesteadTick, sort: Sort, middle: Point): void {
  const { world } = tick;
  if (sort === 'house') world.pool(House).add(middle);
  else if (sort === 'store') world.pool(Store).add(middle);
  else if (sort === 'field') world.pool(Field).add(middle);
  else {
    cover(tick, sort, middle, sort === 'road' ? 'road' : undefined);
    if (sort === 'wall') fillTiles(world, 'things', { area: areaAt(sort, middle), tile: 'wall' });
  }
}

const KINDS = { house: House, store: Store, field: Field };

/** A hook, by which a building claims its cells however it came there. */
export const claim = (sort: keyof typeof KINDS) => (tick: HomesteadTick, row: number) =>
  cover(tick, sort, tick.world.pool(KINDS[sort] as typeof Field).at(row), sort === 'field' ? 'plot' : 'footing');

/** A hook that frees them again. A house that has burnt down is planned anew. */
export const release = (sort: keyof typeof KINDS) => (tick: HomesteadTick, row: number) => {
  const building = tick.world.pool(KINDS[sort] as typeof House).at(row);
  cover(tick, sort, building);
  if (sort !== 'store') callOff(tick, building);
  if (sort === 'house' && building.whole <= 0) addSite(tick, sort, building);
};

/** What was brought for a plan that is taken back goes to the nearest store. */
export function releaseSite(tick: HomesteadTick, row: number): void {
  const site = tick.world.pool(Site).at(row);
  callOff(tick, site);
  if (site.progress === 1) return;
  cover(tick, site.sort, site, site.isOnRoad ? 'road' : undefined);
  const stock = nearestStore(tick, site)?.stock;
  if (stock) site.brought.forEach((count, good) => (stock[good] += count));
}
