// Spirals of thousands of bullets. Dodge with the arrows: only the ship's very centre can be hit.
import {
  cos,
  defineGame,
  defineKind,
  directionActions,
  integer,
  move,
  number,
  sin,
  TAU,
} from 'emberfield/sim';

const Ship = defineKind('ship', {
  sprite: 'ship',
  size: 34,
  body: { shape: 'circle', diameter: 0.1 },
});
const Bullet = defineKind('bullet', {
  layer: 'shots',
  radius: 4,
  body: { shape: 'circle' },
});
const COLOURS = [0xff5a8c, 0xffb347, 0x5ad1ff, 0xb48cff];

export default defineGame({
  name: 'bullets',
  scene: { background: '#0b0a1c' },
  config: {
    arms: integer(9, { min: 1, max: 60 }),
    speed: number(130, { min: 20, max: 500, unit: 'px/s' }),
    twist: number(2.4, { min: 0, max: 10, help: 'How far the arms swing.' }),
    pause: integer(3, { min: 1, max: 30, unit: 'ticks' }),
  },
  assets: {
    images: {
      ship: '<svg viewBox="0 0 32 32"><path d="M16 1l13 28-13-7-13 7z" fill="#fff" stroke="#5ad1ff"/></svg>',
    },
    layers: { ships: {}, shots: { blend: 'add' } },
    emitters: { sparks: { count: [40, 60], speed: [60, 400], speedKept: 0.93, life: 0.6 } },
    post: { bloom: 0.5, threshold: 0.4 },
  },
  actions: directionActions,
  variables: { hits: 0 },
  kinds: [Ship, Bullet],
  contacts: [[Ship, Bullet]],
  start: ({ world }) => void world.pool(Ship).add({ x: 640, y: 640 }),
  systems: [
    function fire({ world, config }) {
      if (world.ticks % config.pause !== 0) return;
      COLOURS.forEach((tint, spiral) => {
        const swing = sin(world.time * 0.6 + spiral) * config.twist * (spiral % 2 ? 1 : -1);
        const speed = config.speed * (1 + spiral * 0.15);
        for (let arm = 0; arm < config.arms; arm++) {
          const angle = swing + (arm * TAU) / config.arms;
          world
            .pool(Bullet)
            .add({ x: 640, y: 260, vx: cos(angle) * speed, vy: sin(angle) * speed, tint });
        }
      });
    },
    function steer({ world, input }) {
      const ship = world.pool(Ship).first()!;
      ship.vx = input.axis('left', 'right') * 260;
      ship.vy = input.axis('up', 'down') * 260;
    },
    move,
    function hit({ world, collisions, effects, variables }) {
      const [ships, bullets] = [world.pool(Ship), world.pool(Bullet)];
      ships.keepInside(world);
      bullets.destroyOutside(world, 10);
      if (collisions.contacts(Ship, Bullet).count === 0) return;
      const ship = ships.first()!;
      const { count, rows } = collisions.within(Bullet, ship.x, ship.y, 90);
      for (const row of rows.subarray(0, count)) bullets.destroy(row);
      effects.burst('sparks', ship.x, ship.y);
      variables.hits++;
    },
  ],
  hud: ({ world, variables }) =>
    `${world.pool(Bullet).count} bullets · hit ${variables.hits} times`,
});
