// What the year does to fields, woods and stores, and what feet do to the grass.
import { calendarOf, SEASONS, WINTER, YEAR_DAYS } from '../calendar.ts';
import { Field, FOOD, House, Settler, Store, Tree, WOOD } from '../kinds.ts';
import { doorOf } from '../plots.ts';
import { tell, turnOf, Wear, type HomesteadTick } from '../setup.ts';
import { callFor, NEEDED, WANTED } from './chores.ts';
import { treeAbout } from './planning.ts';
import { addSettler } from './settlers.ts';

const STAGES = 4;
/** The frame of a bare field under snow. A ripe one's is the next. */
const SNOWED = 5;
/** Nobody sows when it is this many days or fewer until the winter. */
const LAST_SOWING = 1.2;
/** The seconds in which all trees follow a season, the size of a grown one, and what a young one gains meanwhile. */
const TREE_TURN = 20;
export const GROWN = 42;
const TREE_GROWTH = 2;
/** Foresters work for a store with less wood than this, and newcomers want it to have this much food. */
const LOW_WOOD = 200;
const PLENTY = 40;
/** The seconds in which all the ground is looked at for new paths. */
const PATH_TURN = 30;

export function turnSeasons(tick: HomesteadTick): void {
  const { world, variables, effects, config, states } = tick;
  const { season, days } = calendarOf(tick);
  if (world.pool(Settler).count === 0 || (config.year.ends && days >= YEAR_DAYS)) states.push('over');
  if (season === variables.season) return;
  if (variables.season >= 0) {
    tell(tick, `It is ${SEASONS[season]}.`);
    effects.sound('season');
  }
  variables.season = season;
  effects.music(season === WINTER ? 'frost' : 'meadow');
}

export function growFields(tick: HomesteadTick): void {
  const { world, config } = tick;
  const { season, daysToWinter, snow } = calendarOf(tick);
  const fields = world.pool(Field);
  const [first, end] = turnOf(tick, fields.count, 1);
  for (let row = first; row < end; row++) {
    const field = fields.at(row);
    if (field.grain > 0) callFor(tick, field, 'reap', NEEDED);
    else if (season === WINTER) field.growth = 0;
    else if (field.growth === 0 && daysToWinter > LAST_SOWING) callFor(tick, field, 'sow', NEEDED);
    else if (field.growth > 0 && (field.growth += 1 / config.fields.growing) >= 1) field.grain = config.fields.harvest;
    const stage = field.grain > 0 ? STAGES : Math.min(Math.ceil(field.growth * (STAGES - 1)), STAGES - 1);
    field.show(`field/${snow > 0.5 ? SNOWED + Number(field.grain > 0) : stage}`);
  }
}

export const treeSprite = (isPine: number, season: number) => `trees/${isPine * SEASONS.length + season}` as const;

export function growWoods(tick: HomesteadTick): void {
  const trees = tick.world.pool(Tree);
  const { size, isPine } = trees.columns;
  const sprites = [0, 1].map((sort) => treeSprite(sort, tick.variables.season));
  const [first, end] = turnOf(tick, trees.count, TREE_TURN);
  for (let row = first; row < end; row++) {
    trees.show(row, sprites[isPine[row]]);
    if (size[row] < GROWN) trees.at(row).size += TREE_GROWTH;
  }
}

export function keepStores(tick: HomesteadTick): void {
  const { world, config, random } = tick;
  const { season, snow } = calendarOf(tick);
  const stores = world.pool(Store);
  const [first, end] = turnOf(tick, stores.count, 1);
  for (let row = first; row < end; row++) {
    const store = stores.at(row);
    store.show(snow > 0.5 ? 'store/1' : 'store/0');
    const tree = config.work.foresters && store.stock[WOOD] < LOW_WOOD ? treeAbout(tick, store) : undefined;
    if (tree && tree.size >= GROWN && callFor(tick, tree, 'fell', WANTED)) tree.regrows = 1;
    if (season === WINTER || store.stock[FOOD] < PLENTY || !random.chance(1 / config.settlers.newcomers)) continue;
    if (world.pool(Settler).count >= world.pool(House).count * config.hearths.beds + config.settlers.crowding) continue;
    tell(tick, `${addSettler(tick, doorOf(store)).name} has come to stay.`, store);
  }
}

/** Ground that is walked on enough becomes quicker, so ways begin to follow it. */
export function wearPaths(tick: HomesteadTick): void {
  const { world, config, dt } = tick;
  const { tiles } = world;
  const wear = world.use(Wear);
  if (world.ticks % 5 === 1) wear.deposit(Settler, { amount: 5 * dt, only: { field: 'status', is: 'moving' } });
  const [first, end] = turnOf(tick, tiles.rows, PATH_TURN);
  for (let row = first; row < end; row++)
    for (let column = 0; column < tiles.columns; column++)
      if (wear.get(column, row) >= config.paths.steps)
        tiles.setCost(column, row, tiles.at('works', column, row) ? 0 : config.paths.cost);
}
