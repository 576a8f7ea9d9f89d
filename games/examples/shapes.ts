// Thousands of tweens that fly from one figure to the next. Click or tap to go on at once.
import {
  choice,
  cos,
  defineGame,
  defineKind,
  f32,
  integer,
  number,
  sin,
  TAU,
} from 'emberfield/sim';

const Dot = defineKind('dot', { radius: 1.6, fields: { share: f32, ring: f32 } });

/** Each gives the distance from the middle at an angle. */
const FIGURES = [
  { tints: [0xff5a8c, 0xffd76e], radius: (angle: number) => 0.62 + 0.38 * cos(angle * 6) },
  { tints: [0x5ad1ff, 0xb48cff], radius: (angle: number) => Math.abs(cos(angle * 2.5)) },
  {
    tints: [0x7fe0a0, 0x3d8bff],
    radius: (angle: number) => 0.3 + 0.7 * (((angle * 7) / TAU) % 1),
  },
];

export default defineGame({
  name: 'shapes',
  scene: { background: '#0b0d18' },
  config: {
    dots: integer(20_000, { min: 0, max: 200_000, restart: true }),
    seconds: number(1.4, { min: 0.1, max: 3, unit: 's' }),
    ripple: number(0.8, {
      min: 0,
      max: 3,
      unit: 's',
      help: 'How long the outermost dots wait.',
    }),
    ease: choice('inOutBack', ['inOutBack', 'inOutCubic', 'outElastic', 'outBounce']),
  },
  assets: { layers: { dots: { blend: 'add', order: 'any' } } },
  actions: { next: ['MouseLeft', 'Touch'] },
  variables: { figure: 0 },
  timers: ['rest'],
  kinds: [Dot],
  start({ world, config, random }) {
    for (let made = 0; made < config.dots; made++) {
      const [x, y] = [random.between(0, world.width), random.between(0, world.height)];
      world.pool(Dot).add({
        x,
        y,
        share: made / config.dots,
        ring: ((made % 14) + 1) / 14,
        tint: 0x404a70,
      });
    }
  },
  systems: [
    function regroup({ world, config, input, variables }) {
      if (world.timers.running('rest') && !input.pressed('next')) return;
      const { seconds, ease, ripple } = config;
      const { radius, tints } = FIGURES[variables.figure++ % FIGURES.length];
      world.timers.start('rest', seconds + ripple + 1);
      for (const dot of world.pool(Dot)) {
        const angle = dot.share * TAU;
        const length = radius(angle) * dot.ring * 330;
        const turned = angle + variables.figure * 2 + dot.ring * 0.6;
        const tint = tints[Math.round(dot.ring * 14) % 2];
        world.tweens.stopAll(dot);
        world.tweens.to(
          dot,
          { x: 640 + cos(turned) * length, y: 360 + sin(turned) * length, tint },
          { seconds, ease, delay: dot.ring * ripple },
        );
      }
    },
  ],
  hud: ({ world }) => `${world.pool(Dot).count} tweens`,
});
