// Scouts who lift the fog of war from a cave that is new each time. Click or tap to send them.
import {
  defineFog,
  defineGame,
  defineKind,
  integer,
  move,
  number,
  u8,
} from 'emberfield/sim';

const [COLUMNS, ROWS, CELL] = [80, 45, 16];

const Scout = defineKind('scout', {
  radius: 3,
  body: { shape: 'circle' },
  fields: { team: u8 },
  defaults: { tint: '#5ad1ff' },
});
const Gem = defineKind('gem', { sprite: 'gem', size: 14, body: { shape: 'circle' } });
const square = (fill: string) =>
  `<svg width="16" height="16"><path d="M0 0h16v16H0z" fill="${fill}"/></svg>`;

export default defineGame({
  name: 'scouts',
  scene: {
    background: '#a8906c',
    tiles: { size: CELL, columns: COLUMNS, rows: ROWS, palette: [], layers: {} },
  },
  config: {
    scouts: integer(60, { min: 1, max: 1000, restart: true }),
    speed: number(130, { min: 0, max: 400, unit: 'px/s' }),
    sight: number(190, { min: 16, max: 600, unit: 'px' }),
  },
  assets: {
    images: {
      rock: square('#4a3f52'),
      gem: '<svg viewBox="0 0 14 14"><path d="M7 0l7 7-7 7-7-7z" fill="#ff3d7f" stroke="#fff"/></svg>',
    },
    tiles: { rock: { sprite: 'rock', solid: true, layer: 'main' } },
    emitters: { glitter: { life: 0.5, tint: '#ffd0e0' } },
  },
  actions: { send: ['MouseLeft', 'Touch'] },
  variables: { goal: null as { x: number; y: number } | null },
  kinds: [Gem, Scout],
  contacts: [[Gem, Scout]],
  fog: defineFog({
    layer: 'main',
    eyes: [{ kind: Scout, team: 'team', range: 'sight' }],
    every: 5,
    unseen: 0.9,
  }),
  start({ world, config, random }) {
    for (let column = 0; column < COLUMNS; column++)
      for (let row = 0; row < ROWS; row++) world.tiles.set('main', column, row, 'rock');
    // Each miner wanders out from the middle, and leaves a gem where it stops.
    for (let miner = 0; miner < 24; miner++) {
      let [column, row] = [COLUMNS / 2, 22];
      const [leanX, leanY] = [random.between(-0.5, 0.5), random.between(-0.3, 0.3)];
      for (let step = 0; step < 110; step++) {
        column = Math.min(
          Math.max(column + Math.round(random.between(-1, 1) + leanX), 1),
          COLUMNS - 3,
        );
        row = Math.min(
          Math.max(row + Math.round(random.between(-1, 1) + leanY), 1),
          ROWS - 3,
        );
        for (const corner of [0, 1, 2, 3])
          world.tiles.set('main', column + (corner % 2), row + (corner >> 1));
      }
      world.pool(Gem).add({ x: (column + 1) * CELL, y: (row + 1) * CELL });
    }
    for (let made = 0; made < config.scouts; made++)
      world.pool(Scout).add({ x: random.between(645, 665), y: random.between(355, 375) });
  },
  systems: [
    function explore({ world, input, steering, variables, config }) {
      variables.goal = input.pressedAt('send') ?? variables.goal;
      const goal = variables.goal ?? world.pool(Gem).first();
      if (goal) steering.seek(Scout, goal, { speed: config.speed, flow: 'goal', lag: 0.1 });
    },
    move,
    function gather({ world, collisions, effects }) {
      collisions.separate(Scout);
      collisions.stopAtWalls(Scout);
      const { count, a: found } = collisions.contacts(Gem, Scout);
      for (const row of new Set(found.subarray(0, count))) {
        const gem = world.pool(Gem).at(row);
        effects.burst('glitter', gem.x, gem.y);
        gem.destroy();
      }
    },
  ],
  hud: ({ world }) => `${world.pool(Gem).count} gems are left`,
});
