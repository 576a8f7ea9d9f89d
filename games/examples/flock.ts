// A flock of 100,000. Hold the mouse or a finger on it to scatter them.
import {
  atan2,
  defineGame,
  defineKind,
  eachRange,
  integer,
  move,
  number,
} from 'emberfield/sim';

const Bird = defineKind('bird', { radius: 2, body: { shape: 'circle' }, layer: 'sky' });

export default defineGame({
  name: 'flock',
  view: { width: 3840, height: 2160 },
  config: {
    birds: integer(100_000, { min: 0, max: 500_000, restart: true }),
    speed: number(260, { min: 0, max: 1000, unit: 'px/s' }),
    sight: number(26, { min: 4, max: 100, unit: 'px' }),
    cohesion: number(0.25, { min: 0, max: 2 }),
  },
  assets: { layers: { sky: { blend: 'add', order: 'any' } } },
  actions: { scare: ['MouseLeft', 'Touch'] },
  variables: { score: 0 },
  kinds: [Bird],
  start({ world, config, random }) {
    for (let made = 0; made < config.birds; made++) {
      const [x, y] = [random.between(0, world.width), random.between(0, world.height)];
      world
        .pool(Bird)
        .add({ x, y, vx: random.between(-99, 99), vy: random.between(-99, 99) });
    }
  },
  systems: [
    function fly({ world, steering, collisions, config, input, variables }) {
      steering.flock(Bird, {
        speed: config.speed,
        radius: config.sight,
        cohere: config.cohesion,
        lag: 0.15,
      });
      collisions.separate(Bird);
      world.pool(Bird).bounceInside(world);
      if (!input.down('scare')) return;
      steering.flee(Bird, input.pointer, { speed: config.speed * 4, reach: 350 });
      variables.score += collisions.within(
        Bird,
        input.pointer.x,
        input.pointer.y,
        80,
      ).count;
    },
    move,
    eachRange(Bird, function paint({ world }, first, end) {
      const { vx, vy, tint } = world.pool(Bird).columns;
      for (let row = first; row < end; row++) {
        const warmth = Math.floor(Math.abs(atan2(vy[row], vx[row])) * 60);
        tint[row] = ((255 - warmth) << 16) | 0x9000 | (60 + warmth);
      }
    }),
  ],
  hud: ({ variables }) => `Startled: ${variables.score}`,
});
