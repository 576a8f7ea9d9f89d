// A Galton board: balls fall through pegs, and heap up as a bell curve. Click to blast them.
import { definePhysics, dynamics } from 'emberfield/physics';
import { defineGame, defineKind, integer, number } from 'emberfield/sim';

const MIDDLE = 640;

const Ball = defineKind('ball', {
  radius: 2.2,
  body: { shape: 'circle' },
  fields: { ...dynamics },
});
const Peg = defineKind('peg', {
  radius: 4,
  body: { shape: 'circle' },
  fields: { ...dynamics },
  defaults: { tint: '#8b98b3' },
});
const Wall = defineKind('wall', {
  sprite: 'wall',
  body: { shape: 'box' },
  fields: { ...dynamics },
});

const physics = definePhysics({
  gravity: 'gravity',
  bodies: [
    { kind: Ball, friction: 'friction', bounce: 'bounce', damping: 'drag' },
    { kind: Peg, type: 'fixed' },
    { kind: Wall, type: 'fixed' },
  ],
});

export default defineGame({
  name: 'galton',
  scene: { background: '#161c2b' },
  config: {
    balls: integer(3000, { min: 0, max: 12_000 }),
    gravity: number(400, { min: 0, max: 2000, unit: 'px/s²' }),
    bounce: number(0.4, { min: 0, max: 1 }),
    friction: number(0.1, { min: 0, max: 1 }),
    drag: number(1, { min: 0, max: 10 }),
  },
  assets: {
    images: {
      wall: '<svg width="8" height="8"><path d="M0 0h8v8H0z" fill="#5a6680"/></svg>',
    },
  },
  actions: { blast: ['MouseLeft', 'Touch'] },
  kinds: [Wall, Peg, Ball],
  features: [physics],
  start({ world }) {
    for (let row = 0; row < 16; row++)
      for (let column = -22; column <= 22; column++)
        world
          .pool(Peg)
          .add({ x: MIDDLE + (column + (row % 2) / 2) * 22, y: 90 + row * 19 });
    for (let bin = -11.5; bin < 12; bin++)
      world.pool(Wall).add({ x: MIDDLE + bin * 44, y: 555, size: 4, stretch: 75 });
    world.pool(Wall).add({ x: MIDDLE, y: 710, size: 1016, stretch: 0.01 });
  },
  systems: [
    function pour({ world, config, input, random }) {
      const balls = world.pool(Ball);
      for (const lane of [-6, 0, 6])
        if (balls.count < config.balls && random.chance(0.6))
          balls.add({
            x: MIDDLE + lane + random.between(-0.8, 0.8),
            y: 10,
            vy: 280,
            tint: [0xffd166, 0xff8c5a, 0x5ad1c0][Math.floor(balls.count / 250) % 3],
          });
      for (const ball of balls) if (ball.y > 760) ball.destroy();
      if (input.pressed('blast'))
        world.use(physics).blast(input.pointer, { radius: 120, speed: 700 });
    },
    physics.step,
  ],
  hud: ({ world }) => `${world.pool(Ball).count} balls · click to blast`,
});
