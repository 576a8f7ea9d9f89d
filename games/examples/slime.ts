// A slime mould of 120,000 specks: drag to feed it, and hold Space to wipe its trail.
import { defineGrid } from 'emberfield/grids';
import {
  cos,
  defineGame,
  defineKind,
  f32,
  integer,
  move,
  number,
  sin,
  TAU,
} from 'emberfield/sim';

const FOOD = { amount: 12, radius: 22 };
const WIPE_RADIUS = 70;

// The specks are not seen themselves: the picture is their trail.
const Speck = defineKind('speck', { size: 1, defaults: { alpha: 0 } });
const Trail = defineGrid('trail', {
  type: f32,
  cell: 2,
  edges: 'wrap',
  draw: { ramp: ['#070a14', '#173f5f', '#1f9e89', '#b5de4b', '#fffbd0'], to: 'brightest' },
});

export default defineGame({
  name: 'slime',
  scene: {},
  config: {
    specks: integer(120_000, { min: 0, max: 1_000_000, restart: true }),
    speed: number(90, { min: 0, max: 400, unit: 'px/s' }),
    ahead: number(22, { min: 2, max: 80, unit: 'px' }),
    turn: number(32, { min: 0, max: 60, unit: 'rad/s' }),
    wander: number(12, { min: 0, max: 60, unit: 'rad/s' }),
    scatter: number(0.4, { min: 0, max: 3, unit: '/s' }),
    spread: number(0.5, { min: 0, max: 1 }),
    decay: number(0.08, { min: 0.01, max: 0.5 }),
    brightest: number(36, { min: 1, max: 200 }),
  },
  actions: { feed: ['MouseLeft', 'Touch'], wipe: ['MouseRight', 'Space'] },
  kinds: [Speck],
  features: [Trail],
  start({ world, config, random }) {
    for (let made = 0; made < config.specks; made++) {
      const heading = random.between(0, TAU);
      world.pool(Speck).add({
        x: random.between(0, world.width),
        y: random.between(0, world.height),
        vx: cos(heading),
        vy: sin(heading),
      });
    }
  },
  systems: [
    function feedAndWipe({ world, input }) {
      const trail = world.use(Trail);
      const { x, y } = input.pointer;
      if (input.down('feed')) trail.stamp(FOOD.amount, { x, y, radius: FOOD.radius });
      if (input.down('wipe')) trail.fill(0, { x, y, radius: WIPE_RADIUS });
    },
    // A few begin again elsewhere. Without them, the net would shrink to some thick cords.
    function scatter({ world, config, random, dt }) {
      const specks = world.pool(Speck);
      const count = Math.floor(specks.count * config.scatter * dt);
      for (let moved = 0; moved < count; moved++) {
        const [x, y] = [random.between(0, world.width), random.between(0, world.height)];
        specks.teleport(random.below(specks.count), x, y);
      }
    },
    function follow({ world, config: { speed, ahead, turn, wander } }) {
      world.use(Trail).steer(Speck, { speed, ahead, turn, wander });
    },
    move,
    function layTrail({ world, config }) {
      const trail = world.use(Trail);
      world.pool(Speck).wrapInside(world);
      trail.deposit(Speck);
      trail.diffuse({ rate: config.spread, decay: config.decay });
    },
  ],
  hud: ({ world }) => `${world.pool(Speck).count} specks · drag to feed · Space wipes`,
});
