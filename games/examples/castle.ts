// An isometric siege by night: hold the mouse or a finger to aim the castle's catapults.
import {
  cos,
  defineGame,
  defineKind,
  f32,
  face,
  facing,
  integer,
  isometric,
  lookOf,
  move,
  sin,
  TAU,
  u8,
} from 'emberfield/sim';

const [CELL, CELLS] = [32, 44];
const SIDE = CELL * CELLS;
/** A point that is so many cells from the world's middle. */
const off = (x: number, y: number) => ({ x: SIDE / 2 + x * CELL, y: SIDE / 2 + y * CELL });
const [RAMPART, CAMP] = [6.5, 21]; // in cells from the middle
const [LONG, WIDE, HALL_SIZE] = [128, 64, 192]; // the hall's ground, and its picture
const DOOR = off(2.5, 0);
const CATAPULTS = [off(-3.5, 3), off(3, -3.5), off(3, 3)];
const TORCHES = [off(0, 9), off(9, 0), off(0, -8), off(-8, 0), off(4, 0), off(-1, 3.5)];
const [GRAVITY, FLIGHT, BLAST] = [800, 1.3, 46];
const RELOAD = { aimed: 8, alone: 24 }; // in ticks
const EMBERS = { tint: '#ffd060', endTint: '#ff3010' };
const CRY = 'They are at the gates! Hold the mouse to let fly.';
const projection = isometric();

// The colours of a block's top, left and right. In a normal map, the ways that they face.
const ROCK = ['#d8d2c4', '#aaa498', '#8a857e'];
const WOOD = ['#b88448', '#8a5c30', '#644020'];
const ROOF = ['#c05a44', '#a84838', '#8a3a30'];
const NORMALS = ['#80c0ee', '#2c62dc', '#d462dc'];

const svg = (box: string, ...parts: string[]) =>
  `<svg viewBox="${box}">${parts.join('')}</svg>`;
const shape = (path: string, fill: string) => `<path d="${path}" fill="${fill}"/>`;
const oval = (x: number, y: number, rx: number, ry: number, fill: string) =>
  `<ellipse cx="${x}" cy="${y}" rx="${rx}" ry="${ry}" fill="${fill}"/>`;
const ground = (fill: string, marks: string) =>
  svg('0 0 32 32', shape('M0 0h32v32H0z', fill), shape(marks, '#0002'));
/** A block by the middle of its base and its sides, as it is seen from the corner. */
function block(fills: string[], [x, y, z]: number[], [long, wide, high]: number[]): string {
  const near = projection.toPicture({ x: x + long / 2, y: y + wide / 2 });
  const [left, right] = [`l${-long} ${-long / 2}`, `l${wide} ${-wide / 2}`];
  const [from, back] = [`M${near.x} ${near.y - z - high}`, `l${long} ${long / 2}z`];
  const top = shape(from + left + right + back, fills[0]);
  const side = (edge: string, at: number) =>
    shape(`${from}v${high}${edge}v${-high}z`, fills[at + 1]);
  return top + [left, right].map(side).join('');
}
function battlement(fills: string[], high: number): string {
  const body = block(fills, [0, 0, 0], [CELL, CELL, high]);
  const merlon = block(fills, [0, 0, high], [18, 18, 10]);
  return svg(`-32 ${-high - 24} 64 ${high + 40}`, body, merlon);
}
function hall(walls: string[], roof: string[], glass: string[]): string {
  const parts = [block(walls, [0, 0, 0], [LONG, WIDE, 44])];
  for (let at = 0; at < 5; at++) {
    parts.push(block(glass, [at * 24 - 48, WIDE / 2, 12], [9, 0, 18]));
    parts.push(block(roof, [0, 0, 44 + at * 7], [LONG, WIDE - at * 13, 7]));
  }
  return svg('-96 -120 192 240', ...parts, block(glass, [LONG / 2, 0, 0], [0, 20, 28]));
}
const CATAPULT = [block(WOOD, [0, 0, 0], [36, 20, 7]), block(WOOD, [4, 0, 7], [4, 20, 16])];
const ARM = shape('M10-3l3-3-29-30-3 3z', '#4a3018') + oval(-18, -35, 7, 5, '#3a2c24');
/** Eight ways down and four steps across, each with its feet in its frame's middle. */
const FRAMES = Array.from({ length: 32 }, (_, frame) => {
  const [way, step] = [Math.floor(frame / 4), frame % 4];
  const [x, y] = [cos((way * TAU) / 8), sin((way * TAU) / 8)];
  const swing = x * 3 * sin((step * TAU) / 4);
  const legs = shape(`M-3-6h2l${swing} 6h-2zM1-6h2l${-swing} 6h-2z`, '#3a2c24');
  const body = legs + oval(0, -10, 5, 6, '#d8503a') + oval(0, -18, 4, 4, '#c4ccd8');
  const front = oval(x * 2, -17, 2.4, 2.4, '#f2c6a0') + oval(x * 5, -9, 3, 4, '#f0c860');
  const art = y < -0.5 ? front + body : body + front;
  return `<g transform="translate(${step * 24 + 12} ${way * 48 + 24})">${art}</g>`;
});

const Raider = defineKind('raider', {
  sprite: 'raider/0',
  layer: 'things',
  body: { shape: 'circle', diameter: 0.6 },
  fields: { ...facing, isMarked: u8 },
});
const flying = { layer: 'things', fields: { z: f32, vz: f32 } };
const Stone = defineKind('stone', { ...flying, size: 14, emits: 'flame' });
const Fallen = defineKind('fallen', { ...flying, sprite: 'raider/8' });
const Catapult = defineKind('catapult', {
  sprite: 'catapult',
  layer: 'things',
  body: { shape: 'circle', diameter: 0.7 },
});
const Hall = defineKind('hall', {
  sprite: 'hall',
  layer: 'things',
  body: { shape: 'box', width: LONG / HALL_SIZE, height: WIDE / HALL_SIZE },
});

export default defineGame({
  name: 'castle',
  projection,
  config: { raiders: integer(1000, { min: 100, max: 4000 }) },
  actions: { fire: ['MouseLeft', 'Touch'] },
  variables: { routed: 0, inside: 0 },
  scene: {
    world: { width: SIDE, height: SIDE },
    tiles: { size: CELL, columns: CELLS, rows: CELLS },
  },
  assets: {
    layers: {
      ground: { flat: true },
      things: { order: 'y' },
      night: { blend: 'light', ambient: '#6670a8' },
      air: {},
    },
    images: {
      grass: ground('#6c9c58', 'M5 6h5v2H5zM20 21h6v2h-6z'),
      paving: ground('#948c7c', 'M0 0h32v2H0zM0 16h32v2H0zM6 2h2v14H6zM22 18h2v14h-2z'),
      wall: battlement(ROCK, 28),
      tower: battlement(ROCK, 60),
      hall: hall(ROCK, ROOF, Array(3).fill('#ffd060')),
      catapult: svg('-30 -44 60 88', ...CATAPULT, ARM),
      raider: { file: svg('0 0 96 384', ...FRAMES), columns: 4, rows: 8 },
    },
    normals: {
      wall: battlement(NORMALS, 28),
      tower: battlement(NORMALS, 60),
      hall: hall(NORMALS, NORMALS, NORMALS),
    },
    tiles: {
      grass: { sprite: 'grass', layer: 'ground' },
      paving: { sprite: 'paving', layer: 'ground' },
      base: { sprite: 'paving', layer: 'ground', solid: true },
      wall: { sprite: 'wall', layer: 'things', solid: true },
      tower: { sprite: 'tower', layer: 'things', solid: true },
    },
    emitters: {
      flame: { rate: 90, life: 0.4, radius: [2, 6], speed: [0, 20], ...EMBERS },
      sparks: { count: [40, 50], life: 0.6, speed: [40, 200], ...EMBERS },
      glare: { layer: 'night', count: [1, 1], radius: [160, 160], speed: [0, 0] },
    },
    texts: { cry: { size: 22, wrap: 340, tint: '#ffe8b0' } },
  },
  kinds: [Raider, Stone, Fallen, Catapult, Hall],
  looks: [
    lookOf(Raider, {
      shadow: {},
      outline: { field: 'isMarked', tint: '#ffffff', width: 2 },
    }),
    ...[Stone, Fallen].map((kind) => lookOf(kind, { height: 'z', shadow: {} })),
  ],
  start({ world }) {
    for (let row = 0; row < CELLS; row++)
      for (let column = 0; column < CELLS; column++) {
        const [x, y] = [column, row].map((at) => Math.abs(at + 0.5 - CELLS / 2));
        const [outer, inner] = [Math.max(x, y), Math.min(x, y)];
        const floor = outer <= RAMPART || inner < 1 ? 'paving' : 'grass';
        // Ways go around tiles and not around bodies, so the hall stands on solid ones.
        const isHall = x * CELL < LONG / 2 && y * CELL < WIDE / 2;
        world.tiles.set('ground', column, row, isHall ? 'base' : floor);
        const wall = inner === RAMPART || inner < 2 ? 'tower' : 'wall';
        if (outer === RAMPART && inner > 1) world.tiles.set('things', column, row, wall);
      }
    world.pool(Hall).add(off(0, 0));
    for (const place of CATAPULTS) world.pool(Catapult).add(place);
  },
  systems: [
    function storm({ world, steering, random, config }) {
      const raiders = world.pool(Raider);
      const nearest = raiders.count === 0 ? CAMP / 2 : CAMP - 1; // the first wave is closer
      while (raiders.count < config.raiders) {
        const [angle, far] = [random.between(0, TAU), random.between(nearest, CAMP)];
        raiders.add(off(cos(angle) * far, sin(angle) * far));
      }
      steering.seek(Raider, DOOR, { speed: 30, flow: 'door' });
    },
    function shoot({ world, input, collisions, random }) {
      const [raiders, isAimed] = [world.pool(Raider), input.down('fire')];
      const { rows } = collisions.within(Raider, input.pointer.x, input.pointer.y, BLAST);
      raiders.columns.isMarked.fill(0);
      for (const row of rows) raiders.columns.isMarked[row] = 1;
      const isLoaded = world.ticks % (isAimed ? RELOAD.aimed : RELOAD.alone) === 0;
      if (!isLoaded && !input.pressed('fire')) return;
      const aim = isAimed ? input.pointer : raiders.at(random.below(raiders.count));
      const { x, y } = random.pick(CATAPULTS);
      const [vx, vy] = [(aim.x - x) / FLIGHT, (aim.y - y) / FLIGHT];
      world.pool(Stone).add({ x, y, vx, vy, vz: (GRAVITY * FLIGHT) / 2 });
    },
    move,
    function jostle({ world, collisions, variables }) {
      collisions.separate(Raider);
      collisions.pushOut(Raider, Catapult);
      collisions.stopAtWalls(Raider);
      const { count, rows } = collisions.within(Raider, DOOR.x, DOOR.y, CELL / 2);
      for (const row of rows) world.pool(Raider).destroy(row);
      variables.inside += count;
    },
    function fall({ world, collisions, effects, random, variables, dt }) {
      for (const kind of [Stone, Fallen])
        for (const thing of world.pool(kind)) {
          thing.z += (thing.vz - (GRAVITY * dt) / 2) * dt;
          thing.vz -= GRAVITY * dt;
          thing.angle += TAU * dt;
          if (thing.z > 0) continue;
          const { x, y } = thing;
          thing.destroy();
          if (kind !== Stone) continue;
          effects.burst('sparks', x, y);
          effects.burst('glare', x, y, { tint: 0x803c18 });
          for (const row of collisions.within(Raider, x, y, BLAST).rows) {
            const hit = world.pool(Raider).at(row);
            const [vx, vy, vz] = [hit.x - x, hit.y - y, random.between(220, 400)];
            world.pool(Fallen).add({ x: hit.x, y: hit.y, vx: vx * 2, vy: vy * 2, vz });
            hit.destroy();
            variables.routed++;
          }
        }
    },
    face(Raider, { sheet: 'raider', directions: 8 }),
  ],
  draw({ world, input: { pointer } }, sketch) {
    for (const [at, { x, y }] of TORCHES.entries()) {
      const size = 420 + 16 * sin(world.time * 9 + at);
      sketch.sprite('night', 'disc', x, y, size, { tint: 0xb87028 });
    }
    sketch.ring('air', pointer.x, pointer.y, BLAST, { width: 2, alpha: 0.6 });
    const { x, y } = projection.above(off(0, 0), 325);
    sketch.text('cry', x, y, CRY);
  },
  hud: ({ variables }) => `${variables.routed} routed · ${variables.inside} got in`,
});
