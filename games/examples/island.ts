// An island from noise, new each time: click or tap to call its sheep, and scroll to zoom.
import { createNoise, defineGrid } from 'emberfield/grids';
import {
  defineGame,
  defineKind,
  defineSetup,
  f32,
  fillTiles,
  hypot,
  integer,
  move,
  number,
  resizeWorld,
  wayStatus,
  type Tick,
} from 'emberfield/sim';

const CELL = 16;
const [BEACH, GRASS] = [0, 0.13]; // the heights at which they begin
const svg = (shapes: string) => `<svg viewBox="0 0 16 16">${shapes}</svg>`;
const shape = (path: string, fill: string) => `<path d="${path}" fill="${fill}"/>`;
// A terrain needs a whole tile and three edges, which the engine flips and turns.
const OUTLINES = {
  whole: 'M0 0h16v16H0z',
  tip: 'M0 0h8Q6 6 0 8z',
  side: 'M0 0h16v8H0z',
  bend: 'M0 0h16v8Q10 10 8 16H0z',
};
const GROUNDS = { beach: '#ead9a0', grass: '#86c95c' };
const PIECES = Object.entries(GROUNDS).flatMap(([layer, fill]) =>
  Object.entries(OUTLINES).map(([part, path]) => ({
    name: `${layer}-${part}`,
    layer,
    art: svg(shape(path, fill)),
  })),
);
const terrain = (name: string) => ({
  tiles: [`${name}-whole`],
  edges: { [`${name}-tip`]: 'nw', [`${name}-side`]: 'nw ne', [`${name}-bend`]: 'nw ne sw' },
});

const Tree = defineKind('tree', {
  sprite: 'tree',
  size: 30,
  layer: 'actors',
  foot: 0.5,
  still: true,
});
const Sheep = defineKind('sheep', {
  sprite: 'sheep',
  size: 20,
  layer: 'actors',
  body: { shape: 'circle' },
  fields: { goalX: f32, goalY: f32, status: wayStatus },
});
const Depth = defineGrid('depth', {
  type: f32,
  draw: { layer: 'sea', ramp: ['#c8f5ea', '#3cb4c8', '#2079ac', '#174f88'], to: CELL * 8 },
});
const Shade = defineGrid('shade', {
  type: f32,
  draw: {
    layer: 'grass',
    tints: true,
    ramp: ['#4a6a80', '#c0d0c0', '#ffffd8'],
    from: { path: 'flatness', times: -1 },
    to: 'flatness',
  },
});

const setup = defineSetup({
  config: {
    columns: integer(112, { min: 32, max: 512, restart: true }),
    rows: integer(63, { min: 32, max: 512, restart: true }),
    sheep: integer(60, { min: 0, max: 2000, restart: true }),
    speed: number(45, { min: 0, max: 300, unit: 'px/s' }),
    flatness: number(0.4, { min: 0.05, max: 2 }),
  },
  actions: { call: ['MouseLeft', 'Touch'] },
});
type GameTick = Tick<typeof setup>;

function raiseIsland({ world, config: { columns, rows, sheep }, random }: GameTick): void {
  resizeWorld(world, { columns, rows });
  const bumpAt = createNoise(world.seed, { size: rows / 2.5, octaves: 4 });
  const woodAt = createNoise(`${world.seed} woods`, { size: 14 });
  const heights = Array.from({ length: columns * rows }, (_, at) => {
    const [column, row] = [at % columns, Math.floor(at / columns)];
    const outwards = hypot((2 * column) / columns - 1, (2 * row) / rows - 1);
    return 0.5 + 0.6 * bumpAt(column, row) - 1.15 * outwards * outwards;
  });
  const above = (level: number) => heights.map((height) => Number(height > level));
  fillTiles(world, 'sea', { values: above(BEACH), tiles: ['sea', undefined] });
  fillTiles(world, 'beach', { values: above(BEACH), terrain: 'beach' });
  fillTiles(world, 'grass', { values: above(GRASS), terrain: 'grass' });
  const meadow = [];
  for (const [at, height] of heights.entries()) {
    if (height <= GRASS) continue;
    const [column, row] = [at % columns, Math.floor(at / columns)];
    const place = { x: (column + random.next()) * CELL, y: (row + random.next()) * CELL };
    if (random.chance(woodAt(column, row) - 0.05)) world.pool(Tree).add(place);
    else meadow.push(place);
  }
  for (let made = 0; made < sheep && meadow.length > 0; made++) {
    const { x, y } = random.pick(meadow);
    world.pool(Sheep).add({ x, y, goalX: x, goalY: y });
  }
}

/** Grids are not baked, so these go by the tiles, and suit a coast that was repainted too. */
function shadeIsland({ world }: GameTick): void {
  const [depth, shade] = [world.use(Depth), world.use(Shade)];
  const hillAt = createNoise(`${world.seed} hills`, { size: 20, octaves: 2 });
  for (let row = 0; row < shade.rows; row++)
    for (let column = 0; column < shade.columns; column++) {
      shade.set(column, row, hillAt(column + 1, row + 1) - hillAt(column, row));
      depth.set(column, row, world.tiles.at('sea', column, row) ? 0 : 1);
    }
  depth.distanceTo(depth);
}

function roam({ world, input, steering, random, config: { speed }, dt }: GameTick): void {
  const call = input.pressedAt('call');
  for (const sheep of world.pool(Sheep)) {
    if (sheep.vx !== 0) sheep.flipX = Number(sheep.vx < 0);
    if (!call && (sheep.status === 'moving' || !random.chance(dt / 2))) continue;
    const { x, y } = call ?? sheep;
    sheep.goalX = x + random.between(-60, 60);
    sheep.goalY = y + random.between(-60, 60);
  }
  steering.travel(Sheep, { to: ['goalX', 'goalY'], range: 8, status: 'status', speed });
}

export default defineGame({
  name: 'island',
  ...setup,
  scene: {
    background: '#174f88',
    playerZoom: true,
    tiles: { size: CELL, columns: 1, rows: 1 },
  },
  assets: {
    layers: { sea: {}, beach: {}, grass: {}, actors: { order: 'y' } },
    images: {
      ...Object.fromEntries(PIECES.map(({ name, art }) => [name, art])),
      sea: svg(shape(OUTLINES.whole, '#174f88')),
      tree: svg(
        shape('M7 12h2v4H7z', '#5b3d24') +
          shape('M8 0l6 13H2z', '#1f6b3d') +
          shape('M8 0v13H2z', '#35904c'),
      ),
      sheep: svg(
        shape('M4 10h1v4H4zM9 10h1v4H9z', '#333') +
          '<ellipse cx="7" cy="8" rx="6" ry="4" fill="#fff"/><circle cx="13" cy="6" r="2.3" fill="#333"/>',
      ),
    },
    tiles: {
      ...Object.fromEntries(
        PIECES.map(({ name, layer }) => [name, { sprite: name, layer }]),
      ),
      sea: { sprite: 'sea', layer: 'sea', solid: true },
    },
    terrains: { beach: terrain('beach'), grass: terrain('grass') },
  },
  kinds: [Tree, Sheep],
  features: [Depth, Shade],
  start(tick) {
    const { world } = tick;
    if (!world.isBaked) raiseIsland(tick);
    shadeIsland(tick);
    world.camera.zoom *= Math.max(
      world.camera.width / world.width,
      world.camera.height / world.height,
    );
  },
  systems: [
    roam,
    move,
    function keepAshore({ collisions }) {
      collisions.separate(Sheep);
      collisions.stopAtWalls(Sheep);
    },
  ],
  hud: ({ world }) => `${world.pool(Tree).count} trees · click to call the sheep`,
});
