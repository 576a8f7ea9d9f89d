// Traders on a map of hexagons: click or tap to raise or level a mountain, and right-click for woods.
import { createNoise } from 'emberfield/grids';
import {
  defineGame,
  defineKind,
  defineSetup,
  f32,
  hypot,
  integer,
  lookOf,
  move,
  number,
  wayStatus,
  type Cell,
  type Tick,
} from 'emberfield/sim';

const CELL = { width: 56, height: 48 };
const [COLUMNS, ROWS] = [23, 20];
const [SHORE, MEADOW, PEAKS] = [0, 0.2, 0.3]; // the values of noise at which they begin
const WOODED = 0.2;
const TOWNS = { most: 7, apart: 210, reach: 20 };
const BANNERS = [0xff6a5a, 0xffd24a, 0x6ac8ff, 0xc890ff, 0xff9ad0, 0x30d8c0, 0xff9a40];
const COSTS = { sand: 1.5, woods: 4 };

const shape = (path: string, fill: string) => `<path d="${path}" fill="${fill}"/>`;
/** A picture of a cell's width, whose hexagon is around 0, 0, with room above that. */
const picture = (shapes: string, room = 0) =>
  `<svg viewBox="-28 ${-24 - room} 56 ${48 + room}">${shapes}</svg>`;
const hexagon = (fill: string, rim: string, marks: string) =>
  picture(
    shape('M0-25 29-12V12L0 25-29 12V-12z', rim) +
      shape('M0-23 27-11.5V11.5L0 23-27 11.5V-11.5z', fill) +
      `<path d="${marks}" fill="none" stroke="${rim}" stroke-width="1.5"/>`,
  );
const fir = (x: number, y: number) =>
  shape(`M${x - 1.5} ${y}h3v-5h-3z`, '#5b3d24') +
  shape(`M${x} ${y - 28}l9 24h-18z`, '#1f6b45') +
  shape(`M${x} ${y - 28}v24h-9z`, '#35905a');
const house = (x: number, y: number) =>
  shape(`M${x - 9} ${y}h18v-12h-18z`, '#fff4dc') +
  shape(`M${x - 2} ${y}h5v-8h-5z`, '#5b3d24') +
  shape(`M${x - 12} ${y - 11}h24l-6-10h-12z`, '#f0f');
const MOUNTAIN = [
  shape('M-27 11-16-20-11-17 0-52 13-20 17-24 27 11 0 22z', '#6c6f84'),
  shape('M-27 11-16-20-11-17 0-52 4-18-3 0 0 22z', '#9a9cb0'),
  shape('M0-52 8-32 3-35-1-27-4-34-7-30z', '#f6f8ff'),
];

const Town = defineKind('town', { sprite: 'town', layer: 'things', still: true });
const Trader = defineKind('trader', {
  sprite: 'trader',
  layer: 'things',
  size: 17,
  body: { shape: 'circle', diameter: 0.48 },
  fields: { toX: f32, toY: f32, pace: f32, status: wayStatus },
});

const setup = defineSetup({
  config: {
    traders: integer(120, { min: 0, max: 2000, restart: true }),
    speed: number(60, { min: 0, max: 200, unit: 'px/s' }),
  },
  actions: { raise: ['MouseLeft', 'Touch'], plant: ['MouseRight'] },
  variables: { trades: 0 },
  assets: {
    layers: { ground: {}, things: { order: 'y', tints: 'magenta' }, air: {} },
    images: {
      sea: hexagon('#2f7fb4', '#3b8cc0', 'M-14-3q4 4 8 0q4 4 8 0M0 8q4 4 8 0q4 4 8 0'),
      sand: hexagon('#ecdba4', '#dbc78c', 'M-12-4h4M6 6h5M-6 11h3M8-9h3'),
      grass: hexagon('#8cc663', '#7ab456', 'M-13-2l2 4 2-4M7 8l2 4 2-4M5-11l2 4 2-4'),
      cursor: picture(shape('M0-22 26-11V11L0 22-26 11V-11z', '#fff9')),
      woods: picture(fir(2, -6) + fir(-15, 2) + fir(16, 5) + fir(-2, 15), 12),
      mountain: picture(MOUNTAIN.join(''), 30),
      town: picture(house(-13, 0) + house(13, -2) + house(1, 12)),
      trader: {
        file: `<svg viewBox="0 0 14 20">${shape('M4 15h2v5H4zM8 15h2v5H8z', '#3a2c24')}${shape('M5 7h5l2 10H3z', '#f0f')}<circle cx="3.5" cy="9" r="3.5" fill="#8a5c30"/><circle cx="8" cy="4.5" r="3" fill="#f2c6a0"/>${shape('M3 3.5h10L8 0z', '#5b3d24')}</svg>`,
        pivot: [0.5, 0.95],
      },
    },
    tiles: {
      sea: { sprite: 'sea', layer: 'ground', solid: true },
      sand: { sprite: 'sand', layer: 'ground', cost: COSTS.sand },
      grass: { sprite: 'grass', layer: 'ground' },
      woods: { sprite: 'woods', layer: 'things', cost: COSTS.woods },
      mountain: { sprite: 'mountain', layer: 'things', solid: true },
    },
    emitters: { dust: { layer: 'air', life: 0.5, radius: [3, 7], tint: '#f4ecd8' } },
  },
});
type GameTick = Tick<typeof setup>;

function raiseLand({ world, random, steering }: GameTick): void {
  const { tiles } = world;
  const [landAt, rockAt, woodAt] = [9, 5, 5].map((size) =>
    createNoise(`${world.seed} ${size}`, { size, octaves: 2 }),
  );
  const sites = [];
  for (let row = 0; row < ROWS; row++)
    for (let column = 0; column < COLUMNS; column++) {
      const place = tiles.centreOf({ column, row });
      const outwards = hypot(
        (2 * place.x) / world.width - 1,
        (2 * place.y) / world.height - 1,
      );
      const height = 0.72 + 0.4 * landAt(column, row) - 0.95 * outwards * outwards;
      tiles.set(
        'ground',
        column,
        row,
        height < SHORE ? 'sea' : height < MEADOW ? 'sand' : 'grass',
      );
      if (height < MEADOW) continue;
      if (rockAt(column, row) > PEAKS) tiles.set('things', column, row, 'mountain');
      else if (woodAt(column, row) > WOODED) tiles.set('things', column, row, 'woods');
      else sites.push(place);
    }
  const towns = world.pool(Town);
  for (let tries = 0; tries < sites.length && towns.count < TOWNS.most; tries++) {
    const site = random.pick(sites);
    const fits = [...towns].every(
      (town) =>
        hypot(town.x - site.x, town.y - site.y) > TOWNS.apart &&
        steering.canReach(town, site),
    );
    if (fits) towns.add({ ...site, tint: BANNERS[towns.count] });
  }
}

function start(tick: GameTick): void {
  const { world, random, config } = tick;
  if (world.isBaked) return;
  raiseLand(tick);
  const towns = world.pool(Town);
  for (let made = 0; made < config.traders; made++) {
    const { x, y } = towns.at(made % towns.count);
    world.pool(Trader).add({
      x: x + random.between(-16, 16),
      y: y + random.between(-12, 12),
      toX: x,
      toY: y,
    });
  }
}

/** Whether a cell is land with no town on it. */
function isFree({ world }: Pick<Tick, 'world'>, cell: Cell): boolean {
  const { x, y } = world.tiles.centreOf(cell);
  const hasTown = [...world.pool(Town)].some(
    (town) => hypot(town.x - x, town.y - y) < CELL.height / 2,
  );
  return !hasTown && world.tiles.at('ground', cell.column, cell.row) !== 'sea';
}

function reshape(tick: GameTick): void {
  const {
    world: { tiles },
    input,
    effects,
  } = tick;
  const thingAt = ({ column, row }: Cell) => tiles.at('things', column, row);
  const put = (cell: Cell, tile?: string) => {
    if (!isFree(tick, cell)) return;
    const { x, y } = tiles.centreOf(cell);
    tiles.set('things', cell.column, cell.row, tile);
    effects.burst('dust', x, y);
  };
  const cell = tiles.cellAt(input.pointer);
  if (!cell) return;
  if (input.pressed('raise')) put(cell, thingAt(cell) ? undefined : 'mountain');
  if (input.pressed('plant'))
    for (const next of [cell, ...tiles.neighboursOf(cell)])
      if (!thingAt(next)) put(next, 'woods');
}

/** Each wears the colour of the town that it is bound for. */
function trade({ world, steering, random, variables, config }: GameTick): void {
  const [traders, towns] = [world.pool(Trader), world.pool(Town)];
  steering.travel(Trader, {
    to: ['toX', 'toY'],
    range: TOWNS.reach,
    status: 'status',
    speed: config.speed,
    times: traders.columns.pace,
  });
  for (const trader of traders) {
    trader.pace = 1 / world.tiles.costAt(trader.x, trader.y);
    if (Math.abs(trader.vx) > 5) trader.flipX = Number(trader.vx < 0);
    if (trader.status === 'moving' || !random.chance(0.03)) continue;
    if (trader.status === 'arrived') variables.trades++;
    const { x, y, tint } = towns.at(random.below(towns.count));
    Object.assign(trader, { toX: x, toY: y, tint });
  }
}

export default defineGame({
  name: 'hexes',
  ...setup,
  scene: {
    background: '#2f7fb4',
    tiles: {
      size: CELL.width,
      aspect: CELL.width / CELL.height,
      layout: 'pointy',
      columns: COLUMNS,
      rows: ROWS,
    },
  },
  kinds: [Town, Trader],
  looks: [lookOf(Trader, { shadow: {} })],
  start,
  systems: [
    reshape,
    trade,
    move,
    function jostle({ collisions }) {
      collisions.separate(Trader);
      collisions.stopAtWalls(Trader);
    },
  ],
  draw({ world: { tiles }, input }, sketch) {
    const cell = tiles.cellAt(input.pointer);
    if (!cell) return;
    for (const next of [cell, ...tiles.neighboursOf(cell)]) {
      const { x, y } = tiles.centreOf(next);
      sketch.sprite('ground', 'cursor', x, y, CELL.width, {
        alpha: next === cell ? 1 : 0.4,
      });
    }
  },
  hud: ({ variables }) =>
    `${variables.trades} trades · click for a mountain, right-click for woods`,
});
