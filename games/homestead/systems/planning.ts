// What a settler with no jobs does next.
import { cos, sin, TAU, type Point } from 'emberfield/sim';
import type { Calendar } from '../calendar.ts';
import { Chore, FOOD, GOODS, House, Site, Tree, WOOD } from '../kinds.ts';
import type { SettlerEntity } from '../kinds.ts';
import { TILE } from '../plots.ts';
import type { HomesteadTick } from '../setup.ts';
import { lackOf } from './building.ts';
import { NEEDED, TAKEN, URGENT, WANTED } from './chores.ts';
import { assign, type Step } from './jobs.ts';
import { canEnter, nearestStore, storeFor, storesNear } from './stores.ts';

/** One sees to a need that has fallen below this. */
const NEEDY = 0.4;
/** In pixels: how far one runs to a fire, and how far from the store the woods are searched. */
const EARSHOT = 500;
const WOODS = [200, 640] as const;
/** The share of those with nothing to do who see whether another store lacks what theirs has. */
const CARTERS = 0.15;

export function plan(tick: HomesteadTick, settler: SettlerEntity, calendar: Calendar): void {
  const steps =
    takeChore(tick, settler, URGENT) ??
    stow(tick, settler) ??
    eat(tick, settler) ??
    rest(tick, settler, calendar) ??
    takeChore(tick, settler, NEEDED) ??
    takeChore(tick, settler, WANTED) ??
    cart(tick, settler) ??
    gather(tick, settler);
  if (steps) assign(tick, settler, steps);
}

/** The jobs that bring some goods to a place, if any store has them. */
function bring(
  tick: HomesteadTick,
  settler: SettlerEntity,
  good: number,
  amount: number,
  last: Step,
): Step[] | undefined {
  const store = storeFor(tick, settler, good);
  if (!store) return undefined;
  settler.good = good;
  settler.amount = Math.min(amount, tick.config.settlers.load);
  return [['fetch', store], last];
}

function stow(tick: HomesteadTick, settler: SettlerEntity): Step[] | undefined {
  const store = settler.bag.some((count) => count > 0) && storeFor(tick, settler);
  return store ? [['stow', store]] : undefined;
}

function eat(tick: HomesteadTick, settler: SettlerEntity): Step[] | undefined {
  const store = settler.fed < NEEDY && storeFor(tick, settler, FOOD);
  return store ? [['eat', store]] : undefined;
}

/** One whose hearth is cold takes wood along. */
function rest(tick: HomesteadTick, settler: SettlerEntity, { isNight, outside }: Calendar): Step[] | undefined {
  const home = tick.world.pool(House).get(settler.home) ?? moveIn(tick, settler);
  if (!home || home.fire > 0 || (!isNight && settler.warm >= NEEDY) || !canEnter(tick, settler, home)) return undefined;
  const isCold = home.logs === 0 && outside < tick.config.hearths.below;
  const stoking = isCold ? bring(tick, settler, WOOD, Infinity, ['stoke', home]) : [];
  // With no wood in store, it is better to look for some than to freeze in bed.
  return stoking && [...stoking, ['rest', home]];
}

function moveIn({ world, collisions, config }: HomesteadTick, settler: SettlerEntity) {
  const row = collisions.nearest(House, settler.x, settler.y, config.work.reach, { team: 'isFull', is: 0 });
  if (row < 0) return undefined;
  const home = world.pool(House).at(row);
  home.isFull = Number(++home.dwellers >= config.hearths.beds);
  settler.home = home.handle;
  return home;
}

function takeChore(tick: HomesteadTick, settler: SettlerEntity, rank: number): Step[] | undefined {
  const { world, collisions, config } = tick;
  const reach = rank === URGENT ? EARSHOT : config.work.reach;
  const row = collisions.nearest(Chore, settler.x, settler.y, reach, { team: 'rank', is: rank });
  if (row < 0) return undefined;
  const chore = world.pool(Chore).at(row);
  const own: Step = [chore.job, { handle: chore.place }];
  const store = nearestStore(tick, chore);
  const site = world.pool(Site).get(chore.place);
  const lack = site && chore.job === 'deliver' && lackOf(tick, site);
  let steps: Step[] | undefined = [own];
  if (lack) steps = bring(tick, settler, lack.good, lack.amount, own);
  else if (chore.job === 'stoke') steps = bring(tick, settler, WOOD, Infinity, own);
  else if (store && ['fell', 'mine', 'reap'].includes(chore.job)) steps.push(['stow', store]);
  if (!steps) {
    // Its place will ask again, by when the goods may have come.
    chore.destroy();
    return takeChore(tick, settler, rank);
  }
  chore.rank = TAKEN;
  settler.chore = chore.handle;
  return steps;
}

function cart(tick: HomesteadTick, settler: SettlerEntity): Step[] | undefined {
  const { random, config } = tick;
  if (!random.chance(CARTERS)) return undefined;
  const [own, ...others] = storesNear(tick, settler);
  if (others.length === 0) return undefined;
  const other = others[random.below(others.length)];
  const good = random.below(GOODS.length);
  const spare = own.stock[good] - other.stock[good];
  return spare > 2 * config.settlers.load ? bring(tick, settler, good, spare, ['stow', other]) : undefined;
}

function gather(tick: HomesteadTick, settler: SettlerEntity): Step[] | undefined {
  const tree = treeAbout(tick, tick.world.pool(House).get(settler.home) ?? nearestStore(tick, settler) ?? settler);
  return tree && [['gather', tree]];
}

/** Some tree in the woods around a place. */
export function treeAbout({ world, collisions, random }: HomesteadTick, { x, y }: Point) {
  const [angle, distance] = [random.between(0, TAU), random.between(...WOODS)];
  const row = collisions.nearest(Tree, x + cos(angle) * distance, y + sin(angle) * distance, 3 * TILE);
  return row < 0 ? undefined : world.pool(Tree).at(row);
}
