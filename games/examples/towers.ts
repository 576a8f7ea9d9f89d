// A tower defence in which the creeps find their way round your maze. Click or tap to build.
import {
  defineGame,
  defineKind,
  f32,
  handle,
  move,
  number,
  type Tick,
} from 'emberfield/sim';

const CELL = 40;
const GATE = { x: 20, y: 380 };
const KEEP = { x: 1260, y: 380 };
const PRICE = 25;

const Creep = defineKind('creep', {
  radius: 5,
  body: { shape: 'circle' },
  fields: { life: f32 },
});
const Tower = defineKind('tower', {
  radius: 9,
  fields: { foe: handle },
  defaults: { tint: '#7fe0d6' },
});

function build({ world }: Pick<Tick, 'world'>, column: number, row: number): void {
  world.tiles.set('field', column, row, 'wall');
  world.pool(Tower).add({ x: (column + 0.5) * CELL, y: (row + 0.5) * CELL });
}

export default defineGame({
  name: 'towers',
  scene: {
    background: '#182230',
    tiles: { size: CELL, columns: 32, rows: 18, palette: [], layers: {} },
  },
  config: {
    creeps: number(40, { min: 0, max: 60, unit: '/s' }),
    speed: number(110, { min: 0, max: 300, unit: 'px/s' }),
    reach: number(110, { min: 0, max: 400, unit: 'px' }),
    damage: number(3, { min: 0, max: 20, unit: '/s' }),
  },
  assets: {
    images: {
      wall: '<svg viewBox="0 0 40 40"><rect x="1" y="1" width="38" height="38" rx="6" fill="#3d4c66"/></svg>',
    },
    layers: { field: {} },
    tiles: { wall: { sprite: 'wall', solid: true, layer: 'field' } },
    emitters: { pop: { count: [4, 6], life: 0.4, tint: '#ffb347' } },
  },
  actions: { build: ['MouseLeft', 'Touch'] },
  variables: { gold: 100, leaks: 0 },
  kinds: [Creep, Tower],
  start(tick) {
    for (const [column, top] of [
      [7, 5],
      [15, 0],
      [23, 7],
    ])
      for (let row = top; row < top + 11; row++) build(tick, column, row);
  },
  systems: [
    function buy(tick) {
      const { input, variables, steering, world } = tick;
      const at = input.pressedAt('build');
      if (
        !at ||
        variables.gold < PRICE ||
        at.x < 0 ||
        at.x >= world.width ||
        at.y < 0 ||
        at.y >= world.height
      )
        return;
      if (
        world.tiles.isSolid(at.x, at.y) ||
        !steering.canReach(GATE, KEEP, { closing: at })
      )
        return;
      variables.gold -= PRICE;
      build(tick, Math.floor(at.x / CELL), Math.floor(at.y / CELL));
    },
    function march({ world, steering, random, config, dt }) {
      const y = GATE.y + random.between(-120, 120);
      if (random.chance(config.creeps * dt))
        world.pool(Creep).add({ x: GATE.x, y, life: 1 + world.time / 60, tint: 0xff6a7d });
      steering.seek(Creep, KEEP, { speed: config.speed, flow: 'keep', lag: 0.2 });
    },
    move,
    function shoot({ world, collisions, variables, effects, config, dt }) {
      const creeps = world.pool(Creep);
      collisions.separate(Creep);
      collisions.stopAtWalls(Creep);
      collisions.nearestEach(Tower, Creep, { into: 'foe', reach: config.reach });
      for (const tower of world.pool(Tower)) {
        const foe = creeps.get(tower.foe);
        if (!foe || (foe.life -= config.damage * dt) > 0) continue;
        effects.burst('pop', foe.x, foe.y);
        foe.destroy();
        variables.gold++;
      }
      const { count, rows } = collisions.within(Creep, KEEP.x, KEEP.y, 24);
      for (const row of rows.subarray(0, count)) creeps.destroy(row);
      variables.leaks += count;
    },
  ],
  draw({ world }, sketch) {
    sketch.ring('field', KEEP.x, KEEP.y, 24, { tint: 0xffd76e, width: 5 });
    for (const tower of world.pool(Tower)) {
      const foe = world.pool(Creep).get(tower.foe);
      if (foe)
        sketch.line('field', tower.x, tower.y, foe.x, foe.y, {
          tint: 0x7fe0d6,
          width: 2,
          alpha: 0.7,
        });
    }
  },
  hud: ({ variables }) =>
    `Gold ${variables.gold} (a tower costs ${PRICE}) · ${variables.leaks} got through`,
});
