import { defineKind, move } from 'emberfield/sim';
import { describe, expect, test } from 'vitest';
import { png } from '../../fixtures/art.js';
import { assets, Ball, Beam, Boulder, Box, Crate, kinds, NAMES, Raft } from './levels.js';
import { sandbox, sandboxWithArt } from './sandbox.js';

const LETTERS = { '#': '1', _: '2', '/': '3', '\\': '3x', '-': String(NAMES.length + 1), '.': '.' };
const near = (value) => expect.closeTo(value, 2);

/** Cells of 32 px, from rows in which # is rock, _ a slab, / and \ ramps, and - a one-way ledge. */
function tilesOf(...rows) {
  const main = rows.map((row) => [...row].map((letter) => LETTERS[letter]).join(' '));
  return { size: 32, columns: rows[0].length, rows: rows.length, palette: [...NAMES, 'ledge'], layers: { main } };
}

/** A game in which one body has `gravity` and holds the velocity in `held`. */
async function play(kind, values, scene, { gravity = 1800, held = {}, ...options } = {}) {
  function drive({ world, dt }) {
    for (const body of world.pool(kind)) Object.assign(body, { vy: body.vy + gravity * dt }, held);
  }
  const stop = ({ collisions }) => collisions.stopAtWalls(kind, options);
  const game = await sandbox({ assets, kinds, systems: [drive, move, stop] }, { scene });
  return { game, held, body: game.pool(kind).add(values) };
}

describe.each([Box, Ball])('a $name', (kind) => {
  test.each([-1, 1])('that is pushed out of a row of crates goes %d × 705 px along them in 300 ticks', async (way) => {
    const entities = Array.from({ length: 60 }, (_, at) => ({ id: `${at}`, kind: 'crate', x: at * 32, y: 126 }));
    const game = await sandbox(
      { assets, kinds, systems: [move, ({ collisions }) => collisions.pushOut(kind, Crate)] },
      { scene: { entities } },
    );
    const body = game.pool(kind).add({ x: 900, y: 100, vx: way * 141, vy: 141 });
    game.step(300);
    expect([body.x, body.y, body.vx, body.vy]).toEqual([expect.closeTo(900 + way * 705, 1), near(100), way * 141, 141]);
  });

  test.each([false, true])('of 32 px that has landed enters a gap of 32 px, with walks: %s', async (walks) => {
    const { game, body, held } = await play(
      kind,
      { x: 20, y: 3.3, size: 32 },
      { tiles: tilesOf('..####', '......', '######') },
      { walks },
    );
    game.step(30);
    held.vx = 120;
    game.step(60);
    expect([body.x, body.y, body.onFloor]).toEqual([near(140), 48, 1]);
  });

  test.each([40, 200, 900])('walks over hills at %d px/s without leaving the floor or slowing', async (speed) => {
    const tiles = tilesOf('..............', '..../\\..../#\\.', '.../##\\../###\\', '##############');
    for (const way of [1, -1]) {
      const { game, body, held } = await play(
        kind,
        { x: way > 0 ? 20 : 340, y: 10, size: 16 },
        { tiles },
        { walks: true },
      );
      game.step(40);
      held.vx = way * speed;
      while (way > 0 ? body.x < 340 : body.x > 30) {
        const { x } = body;
        game.step();
        expect([body.onFloor, body.onWall, body.vx, body.vy]).toEqual([1, 0, way * speed, 0]);
        expect(((body.x - x) * way * 60) / speed).toSatisfy((share) => share > 0.7 && share < 1.001);
      }
    }
  });

  test('stands still on a slope, and slides down one that is too steep, which it can not climb', async () => {
    const scene = { tiles: tilesOf('.../', '../#', '####') };
    const standing = await play(kind, { x: 90, y: -20 }, scene, { walks: true });
    const { x, y } = (standing.game.step(40), standing.body);
    standing.game.step(600);
    expect([standing.body.x, standing.body.y, standing.body.floorX, standing.body.floorY]).toEqual([
      x,
      near(y),
      near(-Math.SQRT1_2),
      near(-Math.SQRT1_2),
    ]);

    const { game, body } = await play(kind, { x: 90, y: -20 }, scene, { walks: true, steepest: 0.6, held: { vx: 30 } });
    game.step(120);
    expect([body.y, body.onFloor, body.onWall, body.vx, body.normalX]).toEqual([
      near(54),
      1,
      1,
      0,
      near(-Math.SQRT1_2),
    ]);
  });

  test('jumps up through a one-way tile, lands on it, walks along it and drops through', async () => {
    const { game, body, held } = await play(
      kind,
      { x: 40, y: 118 },
      { tiles: tilesOf('....', '....', '----', '....', '####') },
      { walks: true },
    );
    game.step(5);
    body.vy = -560;
    game.step(60);
    held.vx = 60;
    game.step(50);
    expect([body.x, body.y, body.onFloor, body.hitRow]).toEqual([near(90), 54, 1, 2]);
    [held.vx, body.dropping] = [0, 1];
    game.step(40);
    expect([body.y, body.dropping, body.hitRow]).toEqual([118, 0, 4]);
  });

  test.each([Crate, Raft])(
    'rides a $name in every direction, at any speed, and leaves with its speed',
    async (platform) => {
      const { game, body } = await play(kind, { x: 100, y: 50 }, {}, { walks: true, solids: [platform] });
      const lift = game.pool(platform).add({ x: 100, y: 100 });
      game.step(30);
      const height = lift.y - body.y;
      for (const [vx, vy] of [
        [90, 0],
        [0, -200],
        [0, 700],
        [-6000, -6000],
        [5000, 9000],
        [60, -120],
      ]) {
        Object.assign(lift, { vx, vy });
        for (let tick = 0; tick < 10; tick++) {
          game.step();
          expect([body.x - lift.x, lift.y - body.y, body.onFloor, body.hitEntity, body.vy]).toEqual([
            near(0),
            near(height),
            1,
            lift.handle,
            0,
          ]);
        }
      }
      body.vy = -400;
      game.step();
      expect([body.onFloor, body.vx, body.vy]).toEqual([0, expect.closeTo(60, 1), expect.closeTo(-490, 1)]);
    },
  );

  test.each([Crate, Boulder, Beam])(
    'is pushed by a $name at any speed, and crushed against a wall without going into it',
    async (pusher) => {
      for (const speed of [120, 4000]) {
        const scene = {
          solids: [
            {
              id: 'wall',
              line: [
                [600, -500],
                [600, 500],
              ],
            },
          ],
        };
        const { game, body } = await play(kind, { x: 100, y: 0 }, scene, { gravity: 0, solids: [pusher] });
        const ram = game.pool(pusher).add({ x: 0, y: 0, vx: speed });
        game.stepUntil(() => ram.x > 300);
        expect([body.x - ram.x, body.y, body.onWall, body.crushed]).toEqual([near(10 + ram.size / 2), near(0), -1, 0]);
        game.stepUntil(() => body.crushed, 300);
        game.step(60);
        expect(body.x).toBeLessThan(590.01);
      }
    },
  );

  test('bounces by its share, and a walker comes to rest', async () => {
    const room = { tiles: tilesOf('#....#', '#....#', '######') };
    const flying = await play(kind, { x: 140, y: 20, vx: 1200 }, room, { gravity: 0, bounce: 0.5 });
    flying.game.step();
    expect(flying.body).toMatchObject({
      x: 145,
      vx: -600,
      onWall: 1,
      normalX: -1,
      impact: 1200,
      hitColumn: 5,
      hitRow: 0,
      hitEntity: 0,
    });
    const { game, body } = await play(kind, { x: 80, y: -200 }, room, { walks: true, bounce: 0.7 });
    game.stepUntil(() => body.impact > 0);
    expect(body.vy).toBeCloseTo(-0.7 * body.impact, 2);
    game.step(400);
    expect([body.y, body.vy, body.onFloor]).toEqual([54, 0, 1]);
  });
});

test('a circle rolls round the corner of a tile, and comes as near to it as its radius', async () => {
  const { game, body } = await play(
    Ball,
    { x: 0, y: 0, vx: 600, vy: 600 },
    { tiles: tilesOf('..', '.#') },
    { gravity: 0 },
  );
  const grazing = game.pool(Ball).add({ x: 0, y: 24, vx: 120 });
  game.step(60);
  expect([Math.hypot(32 - body.x, 32 - body.y), grazing.x > 110, grazing.y]).toEqual([
    near(10),
    true,
    expect.closeTo(22, 0),
  ]);
});

test('two low boxes in one cell, on two layers, leave the rest of it free', async () => {
  const tiles = {
    left: { sprite: 'disc', solid: [0, 0.75, 0.5, 1] },
    right: { sprite: 'disc', solid: [0.5, 0.5, 1, 1] },
  };
  const scene = {
    tiles: { size: 32, columns: 1, rows: 1, palette: ['left', 'right'], layers: { main: ['1'], top: ['2'] } },
  };
  const { world } = (await sandbox({ assets: { ...assets, tiles } }, { scene })).context;
  const points = [
    [8, 8],
    [8, 20],
    [8, 28],
    [24, 8],
    [24, 20],
  ];
  expect(points.map((point) => world.tiles.isSolid(...point))).toEqual([false, false, true, false, true]);
});

test('a jump ends at a ceiling, which names its tile, while a wall does not stop it', async () => {
  const { game, body } = await play(
    Box,
    { x: 50, y: 86, vy: -700 },
    { tiles: tilesOf('.##', '..#', '..#', '###') },
    { walks: true, held: { vx: 300 } },
  );
  game.stepUntil(() => body.onCeiling, 10);
  expect([body.x, body.y, body.vy, body.onWall, body.onFloor]).toEqual([54, 42, 0, 1, 0]);
  expect([body.normalY, body.hitColumn, body.hitRow]).toEqual([1, 1, 0]);
});

test('a walker falls off a ledge, steps down as far as it snaps, and stands between two steep walls', async () => {
  for (const [snap, falls] of [
    [1, true],
    [16, false],
  ]) {
    const { game, body } = await play(
      Box,
      { x: 16, y: 22 },
      { tiles: tilesOf('...', '#__') },
      { walks: true, snap, held: { vx: 60 } },
    );
    game.step();
    const floors = Array.from({ length: 50 }, () => game.step() && body.onFloor);
    expect([floors.includes(0), body.y]).toEqual([falls, 38]);
  }
  const { game, body } = await play(
    Ball,
    { x: 45, y: 0 },
    {
      solids: [
        {
          id: 'pit',
          line: [
            [0, 0],
            [50, 200],
            [100, 0],
          ],
        },
      ],
    },
    { walks: true },
  );
  game.step(200);
  expect([body.x, body.vy, body.onFloor]).toEqual([near(50), 0, 1]);
});

test('with another way up, a walker stands on what is the ceiling to others', async () => {
  const { game, body } = await play(
    Box,
    { x: 16, y: 80 },
    { tiles: tilesOf('###') },
    { walks: true, gravity: -1800, up: { x: 0, y: 1 }, held: { vx: 60 } },
  );
  game.step(60);
  expect([body.x, body.y, body.onFloor, body.floorY]).toEqual([near(76), 42, 1, 1]);
});

test('a body follows its picture: its height, its stretch, its flips and its pivot, unless it is rigid', async () => {
  const bodies = {
    plain: {},
    offset: { x: 0.5, y: 0.25, width: 0.5, height: 0.5 },
    rigid: { x: 0.5, height: 1, rigid: true },
    footed: {},
  };
  const all = Object.entries(bodies).map(([name, body]) =>
    defineKind(name, { sprite: name === 'footed' ? 'footed' : 'hero', body: { shape: 'box', ...body } }),
  );
  const images = { hero: 'hero.png', footed: { file: 'hero.png', pivot: [0.5, 1] }, low: 'a.png' };
  const game = await sandboxWithArt({ kinds: all, assets: { images } }, { files: { 'hero.png': png(20, 28) } });
  const entities = all.map((kind) => game.pool(kind).add({ x: 0, y: 0 }));
  const edgesOf = (kind) => {
    const { x, y, halfWidth, halfHeight } = game.context.collisions.shapeOf(game.pool(kind), 0);
    const { count } = game.context.collisions.within(kind, x + halfWidth - 0.01, y + halfHeight - 0.01, 0);
    return [x - halfWidth, y - halfHeight, x + halfWidth, y + halfHeight, count].map(
      (value) => Math.round(value * 100) / 100 + 0,
    );
  };
  expect(all.map(edgesOf)).toEqual([
    [-10, -14, 10, 14, 1],
    [5, 0, 15, 10, 1],
    [0, -10, 20, 10, 1],
    [-10, -28, 10, 0, 1],
  ]);
  for (const entity of entities) Object.assign(entity, { flipX: 1, flipY: 1, stretch: 2 });
  expect(all.map(edgesOf)).toEqual([
    [-10, -28, 10, 28, 1],
    [-15, -20, -5, 0, 1],
    [0, -10, 20, 10, 1],
    [-10, 0, 10, 56, 1],
  ]);
  entities[0].show('low');
  expect(edgesOf(all[0])).toEqual([-10, -5, 10, 5, 1]);
});

test.each([
  [
    'a line, with no tiles',
    {
      solids: [
        {
          id: 'wall',
          line: [
            [320, -50],
            [320, 200],
            [250, 480],
          ],
        },
      ],
    },
  ],
  [
    'a thin polygon on tiles',
    {
      tiles: { size: 32, columns: 25, rows: 19 },
      solids: [
        {
          id: 'wall',
          polygon: [
            [319, 0],
            [321, 0],
            [321, 480],
            [319, 480],
          ],
        },
      ],
    },
  ],
])('a flow field leads round %s', async (_, scene) => {
  const goal = { x: 500, y: 100 };
  const Ant = defineKind('ant', { radius: 3, body: { shape: 'circle' } });
  const lead = ({ steering }) => steering.seek(Ant, goal, { speed: 200, flow: 'goal' });
  const game = await sandbox(
    { kinds: [Ant], systems: [lead, move, ({ collisions }) => collisions.stopAtWalls(Ant)] },
    { scene },
  );
  for (const [x, y] of [
    [100, 100],
    [315, 60],
    [325, 60],
    [280, 330],
  ])
    game.pool(Ant).add({ x, y });
  expect(game.context.steering.wayTo({ x: 315, y: 100 }, goal).distance).toBeGreaterThan(750);
  expect(
    game
      .step(500)
      .entities('ant')
      .map(({ x, y }) => Math.hypot(x - goal.x, y - goal.y) < 20),
  ).toEqual([true, true, true, true]);
});

test("a scene's tileSolids replace a tile's solid part", async () => {
  const scene = {
    tiles: tilesOf('#/'),
    tileSolids: {
      rock: [],
      ramp: [
        {
          polygon: [
            [0, 0],
            [1, 0],
            [0, 1],
          ],
        },
      ],
    },
  };
  const { tiles } = (await sandbox({ assets }, { scene })).context.world;
  expect([tiles.isSolid(16, 16), tiles.isSolid(36, 4), tiles.isSolid(60, 28)]).toEqual([false, true, false]);
});

test.each([
  [
    {
      polygon: [
        [0, 0],
        [10, 10],
        [10, 0],
        [0, 10],
      ],
    },
    /:1:\d+: the polygon crosses itself at \(5, 5\)\.$/,
  ],
  [
    {
      polygon: [
        [0, 0],
        [5, 5],
        [10, 10],
        [10, 0],
        [5, 5],
        [0, 10],
      ],
    },
    'the polygon crosses itself at (5, 5).',
  ],
  [
    {
      polygon: [
        [0, 0],
        [10, 10],
        [10, 0],
        [5, 5],
        [0, 10],
      ],
    },
    'the polygon crosses itself at (5, 5).',
  ],
  [
    {
      polygon: [
        [0, 0],
        [1, 1],
      ],
    },
    'a polygon has from 3 to 2000 points, not 2.',
  ],
  [{ line: [[0, 0], [1]] }, /:1:\d+: /],
  [{}, 'a solid has either a "polygon" or a "line".'],
  [
    {
      line: [
        [0, 0],
        [1, 1],
      ],
      oneway: true,
    },
    'Did you mean "oneWay"?',
  ],
])('the solid %j is refused with its place', (solid, message) =>
  expect(sandbox({}, { scene: { solids: [{ id: 'a', ...solid }] } })).rejects.toThrow(message),
);

test('a polygon that only touches itself, or repeats a point, is taken', async () => {
  const ring = [
    [0, 0],
    [30, 0],
    [30, 0],
    [30, 30],
    [0, 30],
    [0, 0],
    [10, 10],
    [10, 20],
    [20, 20],
    [20, 10],
    [10, 10],
    [0, 0],
  ];
  const { tiles } = (await sandbox({}, { scene: { solids: [{ id: 'a', polygon: ring }] } })).context.world;
  expect([tiles.isSolid(5, 15), tiles.isSolid(15, 15), tiles.isSolid(15, 25)]).toEqual([true, false, true]);
});

test.each([
  [Crate, { walks: true }, 'To walk, crate needs `fields: { ...footing }`.'],
  [Box, { solids: [Box] }, "box can't be solid to itself."],
  [Box, { steepest: 45 }, 'takes a "steepest" from 0 to 1.57, not 45.'],
  [Box, { bounce: NaN }, '"bounce"'],
  [Box, { up: { x: 0, y: 0 } }, 'a direction as "up"'],
])('stopAtWalls refuses options %#', async (kind, options, message) => {
  const { collisions } = (await sandbox({ assets, kinds })).context;
  expect(() => collisions.stopAtWalls(kind, options)).toThrow(message);
});
