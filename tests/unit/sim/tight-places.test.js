// Bodies that outgrow their place, drop through a floor that bends, or just reach a ledge.
import { defineKind, footing, move } from 'emberfield/sim';
import { describe, expect, test } from 'vitest';
import { assets, Ball, Box, Car, Crate, generatorOf, isIn, kinds } from './levels.js';
import { sandbox } from './sandbox.js';

/** Its place is between its feet. */
const Hero = defineKind('hero', { size: 14, body: { shape: 'box', y: -0.5 }, fields: { ...footing } });
const Tall = defineKind('tall', { size: 20, body: { shape: 'box', height: 1.4 }, fields: { ...footing } });
const near = (value) => expect.closeTo(value, 1);

function play(kind, scene, { gravity = 1400, ...options } = {}) {
  function fall({ world, dt }) {
    for (const body of world.pool(kind)) body.vy += gravity * dt;
  }
  const systems = [fall, move, ({ collisions }) => collisions.stopAtWalls(kind, options)];
  return sandbox({ assets, kinds: [...kinds, Hero, Tall], systems }, { scene });
}

const lines = (oneWay, ...all) => ({ solids: all.map((line, index) => ({ id: `${index}`, line, oneWay })) });

/** Ways to make a lane from y = `side` to twice that, which is 40 times as long. */
const LANES = {
  tiles: (size) => ({
    tiles: { size, columns: 40, rows: 3, palette: ['rock'], layers: { main: ['1*40', '', '1*40'] } },
  }),
  lines: (side) =>
    lines(
      false,
      ...[side, side * 2].map((y) => [
        [0, y],
        [side * 40, y],
      ]),
    ),
  crates: (size) => ({
    entities: [0.5, 2.5].flatMap((row) =>
      Array.from({ length: 40 }, (_, at) => ({
        id: `${row} ${at}`,
        kind: 'crate',
        x: (at + 0.5) * size,
        y: row * size,
        size,
      })),
    ),
  }),
};

test.each([64, 68, 72, 76, 80])('a car that turns at y = %d in a gap of one tile never leaps out of it', async (y) => {
  const tiles = { size: 32, columns: 9, rows: 5, palette: ['rock'], layers: { main: ['', '', '1*4 . 1*4'] } };
  const game = await play(Car, { tiles }, { gravity: 0 });
  const car = game.pool(Car).add({ x: 144, y, size: 44, angle: Math.PI / 2 });
  const steps = Array.from({ length: 70 }, () => {
    const before = { x: car.x, y: car.y };
    car.angle += 0.05;
    game.step();
    return Math.hypot(car.x - before.x, car.y - before.y);
  });
  expect(Math.max(...steps)).toBeLessThan(car.size / 3);
});

describe.each(Object.keys(LANES))('in a lane of %s', (lane) => {
  test('a car that turns too far stays in it and is told, drives on, and is free when it turns back', async () => {
    const game = await play(Car, LANES[lane](32), { gravity: 0, solids: [Crate] });
    const car = game.pool(Car).add({ x: 600, y: 45, size: 40 });
    for (let angle = 0; angle < 1.6; angle += 0.02) {
      car.angle = angle;
      game.step();
      const height = 40 * Math.sin(angle) + 20 * Math.cos(angle);
      expect([car.crushed, Math.abs(car.y - 48) < 4, Math.abs(car.x - 600) < 2]).toEqual([
        Number(height > 32),
        true,
        true,
      ]);
    }
    const { x } = car;
    for (let tick = 0; tick < 30; tick++) {
      Object.assign(car, { vx: 120, vy: 3000 });
      game.step();
    }
    expect([car.x, car.y]).toEqual([near(x + 60), near(48)]);
    car.angle = 0;
    expect(game.step() && car.crushed).toBe(0);
  });

  test.each([
    [Box, 17, 24],
    [Ball, 17, 24],
    [Hero, 17, 32],
    [Hero, 90, 32],
  ])('a $name that grows from 14 px to $1 in 16 stays in it and is told', async (kind, size, y) => {
    const game = await play(kind, LANES[lane](16), { walks: true, solids: [Crate] });
    const body = game.pool(kind).add({ x: 300, y: y - 0.5, size: 14 });
    game.step(10);
    body.size = size;
    game.step(30);
    expect([body.x, body.y, body.crushed, body.onFloor]).toEqual([near(300), near(y), 1, 1]);
    body.size = 14;
    game.step(10);
    expect([body.y, body.crushed]).toEqual([near(kind === Hero ? 32 : 25), 0]);
  });
});

test('a crushed body that a moving solid presses on is not pushed through the wall', async () => {
  const game = await play(Box, LANES.lines(16), { gravity: 0, solids: [Crate] });
  const body = game.pool(Box).add({ x: 300, y: 24, size: 14 });
  game.step();
  body.size = 18;
  game.pool(Crate).add({ x: 300, y: -30, vy: 120 });
  for (let tick = 0; tick < 60; tick++) expect(game.step() && Math.abs(body.y - 24)).toBeLessThan(8);
});

test.each([1, 2, 3, 4, 5, 6])(
  'however bodies turn, grow and rush, none leaves a closed shape (seed %i)',
  async (seed) => {
    const { between, pick } = generatorOf(seed);
    const pen = Array.from({ length: 9 }, (_, index) => {
      const [angle, reach] = [((index + between(0, 0.6)) / 9) * 2 * Math.PI, between(20, 70)];
      return [200 + Math.cos(angle) * reach, 200 + Math.sin(angle) * reach];
    });
    let crushed = 0;
    for (const kind of [Box, Ball, Car, Hero]) {
      const game = await play(kind, lines(false, [...pen, pen[0]]), { walks: seed % 2 === 0 });
      const bodies = Array.from({ length: 20 }, () => game.pool(kind).add({ x: 200, y: 200, size: 4 }));
      for (let tick = 0; tick < 100; tick++) {
        game.step();
        for (const body of bodies) {
          // A hero's place may lie on the very floor.
          if (!isIn(pen, body.x, body.y - 0.02))
            expect.unreachable(`${kind.name} ${body.row} is at ${body.x}, ${body.y} in tick ${tick}`);
          crushed += body.crushed;
          Object.assign(body, { size: pick([body.size, between(4, 150)]), angle: between(-3, 3) });
          Object.assign(body, { vx: between(-900, 900), vy: between(-900, 900) });
        }
      }
    }
    expect(crushed).toBeGreaterThan(100);
  },
);

describe.each([Box, Ball])('a $name that drops', (kind) => {
  const BRIDGES = {
    "the manual's bridge": [
      [512, 352],
      [600, 368],
      [704, 352],
    ],
    'a deep V': [
      [540, 310],
      [600, 368],
      [660, 310],
    ],
    'a ramp that ends on a flat': [
      [540, 320],
      [600, 368],
      [704, 368],
    ],
    'a fine curve': Array.from({ length: 41 }, (_, at) => [540 + at * 3, 368 - (at - 20) ** 2 / 14]),
  };

  test.each(
    Object.keys(BRIDGES).flatMap((name) => [
      [name, true],
      [name, false],
    ]),
  )('goes through %s from anywhere, with walks: %s, and lands on the next floor', async (name, walks) => {
    const game = await play(
      kind,
      lines(true, BRIDGES[name], [
        [0, 380],
        [1200, 380],
      ]),
      { walks },
    );
    const bodies = Array.from({ length: 81 }, (_, at) => game.pool(kind).add({ x: 580 + at / 2, y: 320 }));
    game.stepUntil(() => bodies.every(({ onFloor }) => onFloor));
    for (let tick = 0; tick < 40; tick++) {
      for (const body of bodies) body.dropping = Number(tick === 0);
      game.step();
    }
    expect(bodies.filter(({ y, stillDropping }) => y !== 370 || stillDropping).length).toBe(0);
  });
});

describe.each([false, true])('with walks: %s', (walks) => {
  const ledge = {
    tiles: {
      size: 32,
      columns: 9,
      rows: 5,
      palette: ['rock'],
      layers: { main: ['', '', '', '1 . . . 1*5', '1 . . . 1*5'] },
    },
  };

  test.each([
    ['level with it', 82, 0, true],
    ['above it, and falling fast', 78, 500, true],
    ['below it', 82.1, 0, false],
  ])(
    "a box that reaches a ledge's side in a tick that began with its feet %s lands on it: $3",
    async (_, y, vy, lands) => {
      for (const [x, vx] of [
        [128 - 10 - 2.3, 220],
        [32 + 10 + 2.3, -220],
      ]) {
        const game = await play(Tall, ledge, { walks });
        const body = game.pool(Tall).add({ x, y, vx, vy });
        game.step();
        expect([body.x, body.onFloor, body.vx]).toEqual(
          lands ? [near(x + vx / 60), 1, vx] : [near(x + Math.sign(vx) * 2.3), 0, 0],
        );
      }
    },
  );
});
