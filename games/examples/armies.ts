// Two armies in which each soldier picks a foe. Click or tap to drop a boulder on them.
import {
  defineGame,
  defineKind,
  f32,
  handle,
  integer,
  lookOf,
  move,
  number,
  u8,
} from 'emberfield/sim';

const Soldier = defineKind('soldier', {
  radius: 3.5,
  body: { shape: 'circle' },
  fields: { team: u8, foe: handle, foesNear: u8, life: f32 },
  defaults: { life: 1 },
});

export default defineGame({
  name: 'armies',
  view: { width: 1920, height: 1080 },
  scene: { background: '#1b2a1c', playerZoom: true },
  config: {
    soldiers: integer(16_000, { min: 0, max: 100_000, restart: true }),
    speed: number(60, { min: 0, max: 300, unit: 'px/s' }),
    damage: number(0.8, {
      min: 0,
      max: 10,
      help: 'The life that each foe in reach takes in a second.',
    }),
  },
  assets: {
    emitters: { dust: { count: [2, 3], speed: [20, 90], life: 0.5, tint: '#ffe2b0' } },
  },
  actions: { drop: ['MouseLeft', 'Touch'] },
  kinds: [Soldier],
  looks: [lookOf(Soldier, { team: { field: 'team', tints: ['#5ab0ff', '#ff6a4d'] } })],
  start({ world, config, random }) {
    for (let made = 0; made < config.soldiers; made++) {
      const [team, company] = [made % 2, Math.floor(made / 2) % 15];
      const x = 100 + Math.floor(company / 5) * 240 + random.between(0, 190);
      const y = 50 + (company % 5) * 205 + random.between(0, 160);
      world.pool(Soldier).add({ x: team ? world.width - x : x, y, team });
    }
  },
  systems: [
    function march({ collisions, steering, config }) {
      collisions.nearestEach(Soldier, Soldier, { into: 'foe', team: 'team', every: 10 });
      steering.chase(Soldier, { target: 'foe', range: 8, speed: config.speed, lag: 0.3 });
    },
    move,
    function fight({ world, collisions, config, random, effects, dt }) {
      collisions.separate(Soldier);
      collisions.countNear(Soldier, Soldier, { into: 'foesNear', team: 'team', reach: 11 });
      const soldiers = world.pool(Soldier);
      const { x, y, life, foesNear } = soldiers.columns;
      for (let row = 0; row < soldiers.count; row++) {
        if (foesNear[row] > 0)
          life[row] -= foesNear[row] * config.damage * random.between(0, 2) * dt;
        if (life[row] > 0) continue;
        soldiers.destroy(row);
        effects.burst('dust', x[row], y[row]);
      }
    },
    function dropBoulder({ world, collisions, input }) {
      const at = input.pressedAt('drop');
      if (!at) return;
      const { count, rows } = collisions.within(Soldier, at.x, at.y, 80);
      for (const row of rows.subarray(0, count)) world.pool(Soldier).columns.life[row] = 0;
      world.camera.shake(12);
    },
  ],
  hud({ world }) {
    const { count, columns } = world.pool(Soldier);
    const red = columns.team.subarray(0, count).reduce((sum, team) => sum + team, 0);
    return `Blue ${count - red} · Red ${red}`;
  },
});
