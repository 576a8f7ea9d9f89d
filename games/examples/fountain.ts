// A fountain of particles, which move on the GPU and cost the tick nothing. Click or tap for fireworks.
import { color, defineGame, integer, number, sin, TAU } from 'emberfield/sim';

const UP = -TAU / 4;
const COLOURS = [0xff5a8c, 0xffd76e, 0x7fe0d6, 0xb48cff];

export default defineGame({
  name: 'fountain',
  scene: { background: '#050816' },
  config: {
    drops: integer(3000, { min: 0, max: 60_000, unit: '/s', help: 'From each jet.' }),
    jets: integer(7, { min: 1, max: 15 }),
    gravity: number(520, { min: 0, max: 2000, unit: 'px/s²' }),
    spread: number(0.14, { min: 0, max: 2 }),
    water: color('#3d8bff'),
  },
  assets: {
    layers: { sky: { blend: 'add' } },
    emitters: {
      jet: {
        rate: 'drops',
        life: 3,
        speed: [640, 790],
        radius: [0.6, 1.6],
        spread: 'spread',
        gravity: 'gravity',
        tint: '#bfe6ff',
        endTint: 'water',
      },
      rocket: {
        count: [700, 900],
        life: 1.8,
        speed: [20, 420],
        speedKept: 0.96,
        radius: [1, 2],
        gravity: 90,
      },
    },
  },
  actions: { launch: ['MouseLeft', 'Touch'] },
  variables: { rockets: 0 },
  systems: [
    function spray({ world, effects, config }) {
      for (let jet = 0; jet < config.jets; jet++) {
        const side = jet - (config.jets - 1) / 2;
        const angle = UP + side * 0.07 * sin(world.time * 0.8);
        effects.stream('jet', 640 + side * 80, 720, {
          angle,
          speed: 1 - Math.abs(side) * 0.07,
        });
      }
    },
    function launch({ world, input, effects, random, variables }) {
      const byItself = world.ticks % 70 === 0 && {
        x: random.between(150, 1130),
        y: random.between(100, 300),
      };
      const at = input.pressedAt('launch') ?? byItself;
      if (!at) return;
      effects.burst('rocket', at.x, at.y, { tint: random.pick(COLOURS) });
      variables.rockets++;
    },
  ],
  hud: ({ config }) => `${config.drops * config.jets * 3} drops in the air`,
});
