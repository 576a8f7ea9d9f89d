// One hero with circling blades against a horde that keeps growing. Move with the arrows.
import {
  attachment,
  cos,
  defineGame,
  defineKind,
  directionActions,
  followParents,
  integer,
  move,
  number,
  sin,
  TAU,
} from 'emberfield/sim';

const Hero = defineKind('hero', {
  radius: 14,
  body: { shape: 'circle' },
  defaults: { tint: '#ffd76e' },
});
const Blade = defineKind('blade', {
  sprite: 'blade',
  size: 44,
  body: { shape: 'circle' },
  fields: { ...attachment },
});
const Ghoul = defineKind('ghoul', {
  capacity: 20_000,
  sprite: 'ghoul',
  size: 16,
  body: { shape: 'circle' },
});

export default defineGame({
  name: 'survivor',
  scene: { background: '#1c1626' },
  config: {
    blades: integer(5, { min: 0, max: 16, restart: true }),
    ghouls: integer(3, { min: 0, max: 40, unit: '/tick' }),
    speed: number(55, { min: 0, max: 300, unit: 'px/s', help: 'How fast the ghouls are.' }),
  },
  assets: {
    images: {
      ghoul: `<svg viewBox="0 0 16 16"><path d="M1 16V7a7 7 0 0 1 14 0v9l-3.5-3L8 16l-3.5-3z" fill="#fff"/>
        <path d="M5.5 5v4m5-4v4" stroke="#214" stroke-width="2"/></svg>`,
      blade:
        '<svg viewBox="-16 -16 32 32"><path d="M0-16L4-4 16 0 4 4 0 16-4 4-16 0-4-4z" fill="#d8f3ff"/></svg>',
    },
    emitters: { mist: { count: [3, 5], life: 0.5, tint: '#9fdca8' } },
    post: { vignette: 0.5 },
  },
  actions: directionActions,
  variables: { slain: 0, best: 0, life: 100 },
  kinds: [Ghoul, Hero, Blade],
  contacts: [
    [Blade, Ghoul],
    [Hero, Ghoul],
  ],
  start({ world, config }) {
    const hero = world.pool(Hero).add({ x: 640, y: 360 })!;
    for (let made = 0; made < config.blades; made++) {
      const angle = (made * TAU) / config.blades;
      world.pool(Blade).add({
        parent: hero.handle,
        offsetX: cos(angle) * 90,
        offsetY: sin(angle) * 90,
        orbit: 5,
      });
    }
  },
  systems: [
    function hunt({ world, input, steering, random, config }) {
      const hero = world.pool(Hero).first()!;
      hero.vx = input.axis('left', 'right') * 190;
      hero.vy = input.axis('up', 'down') * 190;
      for (let made = 0; made < config.ghouls + world.time / 20; made++) {
        const angle = random.between(0, TAU);
        const tint = random.pick([0x9fdca8, 0x7fc8d6, 0xb9a0e8]);
        world
          .pool(Ghoul)
          .add({ x: hero.x + cos(angle) * 600, y: hero.y + sin(angle) * 600, tint });
      }
      steering.seek(Ghoul, hero, { speed: config.speed });
    },
    move,
    followParents,
    function fight({ world, collisions, effects, variables, states }) {
      const ghouls = world.pool(Ghoul);
      world.pool(Hero).keepInside(world);
      collisions.separate(Ghoul);
      for (const blade of world.pool(Blade)) blade.angle += 0.4;
      const { count, b: cut } = collisions.contacts(Blade, Ghoul);
      for (const row of cut.subarray(0, count)) {
        effects.burst('mist', ghouls.columns.x[row], ghouls.columns.y[row]);
        ghouls.destroy(row);
      }
      variables.slain += count;
      variables.best = Math.max(variables.best, variables.slain);
      variables.life -= collisions.contacts(Hero, Ghoul).count * 0.2;
      if (variables.life <= 0) states.loadScene('classic', { keep: ['best'] });
    },
  ],
  draw({ world, variables }, sketch) {
    const hero = world.pool(Hero).first()!;
    sketch.moveWith(hero);
    sketch.bar('main', hero.x, hero.y - 26, 44, variables.life / 100, { tint: 0xff5a6e });
  },
  hud: ({ variables }) => `Slain ${variables.slain} · Best ${variables.best}`,
});
