// Woodcutters fell the nearest tree and carry it home, each by a way of its own. Drag to build walls.
import {
  defineGame,
  defineKind,
  f32,
  handle,
  integer,
  move,
  number,
  oneOf,
  wayStatus,
} from 'emberfield/sim';

const CELL = 20;
const HOMES = [
  { x: 130, y: 150 },
  { x: 110, y: 570 },
  { x: 330, y: 370 },
];
const [CUTTING, HAULING] = [0xeaf2ff, 0xffb347];

const Tree = defineKind('tree', {
  radius: 6,
  body: { shape: 'circle' },
  still: true,
  defaults: { tint: '#3f9d5a' },
});
const Cutter = defineKind('cutter', {
  radius: 3,
  body: { shape: 'circle' },
  fields: {
    job: oneOf(['cutting', 'hauling']),
    tree: handle,
    homeX: f32,
    homeY: f32,
    status: wayStatus,
  },
});

export default defineGame({
  name: 'errands',
  scene: {
    background: '#1d2a22',
    tiles: { size: CELL, columns: 64, rows: 36, palette: [], layers: {} },
  },
  config: {
    cutters: integer(700, { min: 0, max: 5000, restart: true }),
    speed: number(90, { min: 0, max: 300, unit: 'px/s' }),
    trees: integer(500, { min: 0, max: 3000 }),
  },
  assets: {
    images: {
      wall: '<svg viewBox="0 0 20 20"><rect width="20" height="20" fill="#66748c"/></svg>',
    },
    layers: { field: {} },
    tiles: { wall: { sprite: 'wall', solid: true, layer: 'field' } },
  },
  actions: { build: ['MouseLeft', 'Touch'] },
  variables: { logs: 0 },
  kinds: [Tree, Cutter],
  start({ world, config, random }) {
    for (let row = 0; row < 36; row++) {
      if (row % 12 < 5 || row % 12 > 7) world.tiles.set('field', 26, row, 'wall');
      if (row % 18 < 7 || row % 18 > 10) world.tiles.set('field', 36, row, 'wall');
    }
    for (let made = 0; made < config.cutters; made++) {
      const home = HOMES[made % HOMES.length];
      const place = { x: random.between(20, 500), y: random.between(20, 700) };
      world.pool(Cutter).add({ ...place, homeX: home.x, homeY: home.y, tint: CUTTING });
    }
  },
  systems: [
    function buildAndGrow({ world, input, config, random }) {
      const { x, y } = input.pointer;
      if (input.down('build')) world.tiles.set('field', x / CELL, y / CELL, 'wall');
      while (world.pool(Tree).count < config.trees)
        world.pool(Tree).add({ x: random.between(800, 1260), y: random.between(20, 700) });
    },
    function walk({ steering, config: { speed } }) {
      steering.travel(Cutter, {
        only: { field: 'job', is: 'cutting' },
        target: 'tree',
        nearest: Tree,
        range: 12,
        status: 'status',
        speed,
      });
      steering.travel(Cutter, {
        only: { field: 'job', is: 'hauling' },
        to: ['homeX', 'homeY'],
        range: 24,
        status: 'status',
        speed: speed * 0.8,
      });
    },
    move,
    function work({ world, collisions, variables }) {
      collisions.separate(Cutter);
      collisions.stopAtWalls(Cutter);
      for (const cutter of world.pool(Cutter)) {
        if (cutter.status !== 'arrived') continue;
        const tree = world.pool(Tree).get(cutter.tree);
        if (cutter.job === 'hauling') {
          Object.assign(cutter, { job: 'cutting', tint: CUTTING });
          variables.logs++;
        } else if (tree) {
          Object.assign(cutter, { job: 'hauling', tint: HAULING });
          tree.destroy();
        }
      }
    },
  ],
  draw(_, sketch) {
    for (const { x, y } of HOMES)
      sketch.ring('field', x, y, 24, { tint: HAULING, width: 4 });
  },
  hud: ({ variables }) => `Logs ${variables.logs} · drag to build walls`,
});
