// A galaxy of 150,000 stars, in a loop of your own that runs on all cores. Hold the mouse or a finger to tear at it.
import {
  cos,
  defineGame,
  defineKind,
  eachRange,
  integer,
  move,
  number,
  sin,
  TAU,
} from 'emberfield/sim';

const Star = defineKind('star', { radius: 1, defaults: { alpha: 0.6 } });
/** The pull is as if from a ball of this radius, so nothing is flung out of the middle. */
const CORE = 60;

export default defineGame({
  name: 'galaxy',
  view: { width: 1920, height: 1080 },
  scene: { background: '#03030a', playerZoom: true },
  config: {
    stars: integer(150_000, { min: 0, max: 1_000_000, restart: true }),
    arms: integer(3, { min: 1, max: 8, restart: true }),
    speed: number(70, {
      min: 0,
      max: 400,
      unit: 'px/s',
      help: 'At which a star keeps its orbit.',
    }),
    hand: number(2, { min: -5, max: 10, help: "The pointer's pull, beside the core's." }),
  },
  assets: { layers: { sky: { blend: 'add', order: 'any' } } },
  actions: { pull: ['MouseLeft', 'Touch'] },
  kinds: [Star],
  start({ world, config, random }) {
    for (let made = 0; made < config.stars; made++) {
      const share = random.next() * random.between(0.3, 1);
      const radius = 8 + share * 620;
      const angle =
        ((made % config.arms) * TAU) / config.arms -
        share * 5 +
        random.between(-1, 1) * random.next();
      const speed = (config.speed * radius) / Math.sqrt(radius * radius + CORE * CORE);
      const tint = random.chance(share * 2)
        ? random.pick([0x5a8cff, 0x8c7aff, 0xa8d0ff])
        : 0xffb070;
      const [x, y] = [960 + cos(angle) * radius, 540 + sin(angle) * radius];
      world.pool(Star).add({ x, y, vx: -sin(angle) * speed, vy: cos(angle) * speed, tint });
    }
  },
  systems: [
    eachRange(Star, function fall({ world, config, input, dt }, first, end) {
      const { x, y, vx, vy } = world.pool(Star).columns;
      const masses = [{ x: 960, y: 540, weight: 1 }];
      if (input.down('pull')) masses.push({ ...input.pointer, weight: config.hand });
      for (const mass of masses) {
        const strength = config.speed * config.speed * mass.weight * dt;
        for (let row = first; row < end; row++) {
          const across = mass.x - x[row];
          const down = mass.y - y[row];
          const pull = strength / (across * across + down * down + CORE * CORE);
          vx[row] += across * pull;
          vy[row] += down * pull;
        }
      }
    }),
    move,
  ],
  hud: ({ world }) => `${world.pool(Star).count} stars`,
});
