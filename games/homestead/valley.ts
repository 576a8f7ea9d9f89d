// Makes the valley: a river, woods and rocks, and either one store in a clearing or a hamlet in each block.
import { createNoise } from 'emberfield/grids';
import { cos, fillTiles, hypot, resizeWorld, sin, TAU, type Point } from 'emberfield/sim';
import { calendarOf } from './calendar.ts';
import { Field, FOOD, House, Rock, STONE, Store, Tree, WOOD } from './kinds.ts';
import { doorOf, snapped, TILE, type Sort } from './plots.ts';
import type { HomesteadTick } from './setup.ts';
import { isFree, raise } from './systems/building.ts';
import { GROWN, treeSprite } from './systems/land.ts';
import { addSettler } from './systems/settlers.ts';

/** The valley is made of square blocks of so many cells. One column of them is the river's. */
const BLOCK = 40;
const HAMLET = 100;
const SETTLERS_TO_A_FIELD = 9;
/** In cells: how far the river strays and half its width, and the radius of a hamlet's clearing and of the village's. */
const MEANDER = 11;
const RIVER = 1.8;
const CLEARING = 15;
const FIRST_CLEARING = 9;
const TREES_TO_A_ROCK = 24;

export function makeValley(tick: HomesteadTick): void {
  const { world, config, steering } = tick;
  const { settlers, isBuilt } = config.valley;
  const hamlets = isBuilt ? Math.ceil(settlers / HAMLET) : 1;
  const across = Math.max(Math.ceil(Math.sqrt(hamlets)), 2) + 1;
  const down = Math.max(Math.ceil(hamlets / (across - 1)), 3);
  const riverBlock = isBuilt ? across >> 1 : across - 1;
  const middles = Array.from({ length: hamlets }, (_, at): Point => {
    const column = at % (across - 1);
    const block = isBuilt
      ? { x: column + Number(column >= riverBlock), y: Math.floor(at / (across - 1)) }
      : { x: 1.2, y: 1 };
    return { x: (block.x + 0.5) * BLOCK * TILE, y: (block.y + 0.5) * BLOCK * TILE };
  });
  if (!world.isBaked) {
    resizeWorld(world, { columns: across * BLOCK, rows: down * BLOCK });
    layRiver(tick, (riverBlock + (isBuilt ? 0.5 : 0.2)) * BLOCK);
    layRoads(tick, isBuilt ? middles : []);
    middles.forEach((middle, at) =>
      settle(tick, middle, isBuilt ? Math.min(settlers - at * HAMLET, HAMLET) : settlers),
    );
    plantWoods(tick, middles);
  }
  const { x, y } = middles[Math.min((down >> 1) * (across - 1) + riverBlock - 1, hamlets - 1)];
  world.camera.zoom = isBuilt ? 0.7 : 1.3;
  world.camera.jumpTo(x, y);
  // The first far way prepares the whole map, which is better done now than in play.
  steering.route({ x: TILE, y: TILE }, { x: world.width - TILE, y: world.height - TILE });
}

function layRiver({ world }: HomesteadTick, middle: number): void {
  const { columns, rows } = world.tiles;
  const bend = createNoise(`${world.seed} river`, { size: 36, octaves: 2 });
  const values = new Uint8Array(columns * rows);
  for (let row = 0; row < rows; row++) {
    const [centre, half] = [middle + bend(0, row) * MEANDER, RIVER + bend(99, row * 2)];
    values.fill(1, row * columns + Math.round(centre - half), row * columns + Math.round(centre + half));
  }
  fillTiles(world, 'water', { values, terrain: 'river' });
}

/** Each row of blocks has a bridge, and roads join the hamlets. */
function layRoads({ world }: HomesteadTick, hamlets: Point[]): void {
  const { tiles } = world;
  const [columns, rows] = [tiles.columns, tiles.rows];
  for (const column of new Set(hamlets.map(({ x }) => x / TILE)))
    fillTiles(world, 'works', { area: { column, row: 0, columns: 1, rows }, tile: 'road' });
  for (let middle = BLOCK / 2; middle < rows; middle += BLOCK)
    for (const row of [middle, middle + 1])
      for (let column = 0; column < columns; column++)
        if (tiles.at('water', column, row)) {
          tiles.set('water', column, row);
          tiles.set('works', column, row, 'bridge');
        } else if (hamlets.length > 0) tiles.set('works', column, row, 'road');
}

function settle(tick: HomesteadTick, middle: Point, settlers: number): void {
  const { world, config, random } = tick;
  const { isBuilt, food } = config.valley;
  const about = (least: number, most: number): Point => {
    const [angle, distance] = [random.between(0, TAU), random.between(least, most) * TILE];
    return { x: middle.x + cos(angle) * distance, y: middle.y + sin(angle) * distance };
  };
  /** Looks a little further out whenever it finds the ground taken. */
  function build(count: number, sort: Sort, distance: number): void {
    for (let [built, reach] = [0, distance]; built < count && reach < BLOCK / 2;) {
      const plot = snapped(sort, about(reach * 0.6, reach));
      if (isFree(tick, sort, plot, 1)) {
        raise(tick, sort, plot);
        built++;
      } else reach += 0.04;
    }
  }

  build(1, 'store', isBuilt ? 3 : 0);
  const stores = world.pool(Store);
  const store = stores.at(stores.count - 1);
  const { stock } = store;
  stock[FOOD] = settlers * food * random.between(isBuilt ? 0.8 : 1, 1);
  stock[WOOD] = isBuilt ? settlers * random.between(1, 3) : 6;
  stock[STONE] = isBuilt ? 60 : 0;
  if (isBuilt) {
    const [houses, fields] = [world.pool(House), world.pool(Field)];
    const [firstHouse, firstField] = [houses.count, fields.count];
    build(settlers / config.hearths.beds, 'house', 5);
    build(settlers / SETTLERS_TO_A_FIELD, 'field', 12);
    for (let row = firstHouse; row < houses.count; row++) houses.at(row).logs = random.between(1, 8);
    for (let row = firstField; row < fields.count; row++) fields.at(row).growth = random.next();
  }
  for (let made = 0; made < settlers; made++) {
    const point = about(2, isBuilt ? CLEARING : 4);
    addSettler(tick, world.tiles.isSolid(point.x, point.y) ? doorOf(store) : point);
  }
}

function plantWoods(tick: HomesteadTick, clearings: Point[]): void {
  const { world, config, random } = tick;
  const { tiles } = world;
  const [woods, crags] = ['woods', 'crags'].map((name) =>
    createNoise(`${world.seed} ${name}`, { size: 14, octaves: 3 }),
  );
  const radius = (config.valley.isBuilt ? CLEARING : FIRST_CLEARING) * TILE;
  const blockOf = ({ x, y }: Point) => Math.floor(x / BLOCK / TILE) + 1000 * Math.floor(y / BLOCK / TILE);
  const clearingIn = new Map(clearings.map((middle) => [blockOf(middle), middle]));
  /** Some open ground, more likely where a noise is high. */
  function spotBy(noise: typeof woods, least: number): Point | undefined {
    const point = { x: random.between(0, world.width), y: random.between(0, world.height) };
    const [column, row] = [Math.floor(point.x / TILE), Math.floor(point.y / TILE)];
    const middle = clearingIn.get(blockOf(point));
    if (middle && hypot(point.x - middle.x, point.y - middle.y) < radius * random.between(0.9, 1.1)) return undefined;
    if (noise(column, row) < least + random.next() * 0.3) return undefined;
    return (tiles.at('works', column, row) ?? tiles.at('water', column, row)) ? undefined : point;
  }

  const { season } = calendarOf(tick);
  const count = Math.min(config.valley.trees, tiles.columns * tiles.rows * 3);
  const isSparse = count < (tiles.columns * tiles.rows) / 4;
  for (let made = 0; made < count;) {
    const point = spotBy(woods, isSparse ? -0.1 : -0.6);
    if (!point) continue;
    const { x, y } = point;
    const isPine = Number(crags(y / TILE, x / TILE) + random.between(-0.3, 0.3) > 0);
    const tree = world.pool(Tree).add({ x, y, isPine, size: GROWN * random.between(1, 1.35) })!;
    tree.show(treeSprite(isPine, season));
    made++;
  }
  for (let made = 0; made < count / TREES_TO_A_ROCK;) {
    const point = spotBy(crags, 0.3);
    if (!point) continue;
    world
      .pool(Rock)
      .add({ ...point, size: random.between(34, 50) })!
      .show(`rocks/${random.below(2)}`);
    made++;
  }
}
