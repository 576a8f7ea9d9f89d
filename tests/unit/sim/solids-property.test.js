import { move } from 'emberfield/sim';
import { describe, expect, test } from 'vitest';
import {
  assets,
  Ball,
  Beam,
  Boulder,
  Box,
  Car,
  CELL,
  circleMeets,
  cornersOfBox,
  Crate,
  firstCrossing,
} from './levels.js';
import {
  generatorOf,
  isIn,
  isInside,
  kinds,
  mirrored,
  polygonsMeet,
  polygonsOf,
  randomLevel,
  ROWS,
  sceneOf,
  WIDTH,
} from './levels.js';
import { sandbox } from './sandbox.js';

const MOVERS = [Box, Ball, Car];
const MODES = { sliding: {}, bouncing: { bounce: 0.8 }, walking: { walks: true } };
const SEEDS = Array.from({ length: Number(process.env.LEVELS ?? 6) }, (_, seed) => seed + 1);

function start(scene, options) {
  const stop = ({ collisions }) => MOVERS.forEach((kind) => collisions.stopAtWalls(kind, options));
  return sandbox({ assets, kinds, systems: [move, stop] }, { scene });
}

/** Some bodies of each shape that begin clear of the polygons. Half have whole numbers, which meet seams and corners exactly. */
function freeBodies({ between, pick }, polygons, count) {
  return MOVERS.flatMap((kind) =>
    Array.from({ length: count }, (_, index) => {
      const round = index % 2 ? (value) => Math.round(value / 8) * 8 : Math.fround;
      const body = {
        x: round(between(40, WIDTH - 40)),
        y: round(between(40, ROWS * CELL - 40)),
        size: pick([0.5, 6, 16, 32, 45]),
      };
      return [kind, { ...body, angle: kind === Car ? Math.fround(between(-3, 3)) : 0 }];
    }).filter(([, body]) => !polygons.some((polygon) => isInside(kind, body, polygon, 0))),
  );
}

function randomVelocity({ between, pick }) {
  const speed = pick([0.5, 30, 240, 240, 3000, 1e5, 1e8]);
  const [across, down] = pick([
    [1, 0],
    [0, 1],
    [1, 1],
    [between(0, 1), between(0, 1)],
    [between(0, 1), between(0, 1)],
  ]);
  return { vx: across * speed * pick([-1, 1]), vy: down * speed * pick([-1, 1]) };
}

describe.each(Object.keys(MODES))('%s', (mode) => {
  test('no body ends inside a solid or leaves the room, at any speed', async () => {
    let stopped = 0;
    for (const seed of SEEDS) {
      const random = generatorOf(seed);
      const level = randomLevel(random);
      const crates = [0, 1].map(() => ({ x: 16 * (4 + random.below(16)), y: 16 * (4 + random.below(12)) }));
      const beam = { x: random.between(50, 300), y: random.between(50, 250), angle: Math.fround(random.between(0, 3)) };
      const polygons = [
        ...polygonsOf(level),
        ...crates.map((crate) => cornersOfBox(crate, 32, 32)),
        cornersOfBox(beam, 80, 8),
      ];
      const game = await start(sceneOf(level), { ...MODES[mode], solids: [Crate, Beam] });
      crates.forEach((crate) => game.pool(Crate).add(crate));
      game.pool(Beam).add(beam);
      const bodies = freeBodies(random, polygons, 14).map(([kind, values]) => [kind, game.pool(kind).add(values)]);
      game.step();
      for (let tick = 0; tick < 60; tick++) {
        for (const [, body] of bodies)
          if (tick % 6 === 0 || random.below(4) === 0) Object.assign(body, randomVelocity(random));
        game.step();
        for (const [kind, body] of bodies) {
          const near = polygons.filter(
            (polygon) => polygon.length === 2 || Math.hypot(polygon[0][0] - body.x, polygon[0][1] - body.y) < 130,
          );
          const isInRoom = body.x > CELL && body.x < WIDTH - CELL && body.y > CELL && body.y < (ROWS - 1) * CELL;
          if (!isInRoom || near.some((polygon) => isInside(kind, body, polygon)))
            expect.unreachable(`level ${seed}, tick ${tick}: ${kind.name} ${body.row} at ${body.x}, ${body.y}`);
          stopped += Number(body.impact > 0);
        }
      }
    }
    expect(stopped).toBeGreaterThan(SEEDS.length * 100);
  });

  test('no body passes through a line, however it is pressed against it', async () => {
    for (const seed of SEEDS) {
      const random = generatorOf(seed);
      const line = Array.from({ length: 14 }, (_, index) => [index * 32 - 16, 130 + random.below(8) * 8]);
      const empty = randomLevel(random).layers.map((rows) =>
        rows.map((cells, row) => cells.map((cell, column) => (column % 11 && row % 9 ? undefined : cell))),
      );
      const level = { layers: empty, polygons: [], lines: [line] };
      const below = [...line, [999, 999], [-99, 999]];
      const game = await start(sceneOf(level), MODES[mode]);
      const bodies = freeBodies(random, polygonsOf(level), 20).map(([kind, values]) => game.pool(kind).add(values));
      const sides = () => bodies.map(({ x, y }) => isIn(below, x, y));
      const first = sides();
      game.step();
      for (let tick = 0; tick < 100; tick++) {
        for (const body of bodies) if (tick % 5 === 0) Object.assign(body, randomVelocity(random));
        game.step();
        expect(sides()).toEqual(first);
      }
    }
  });

  test('mirroring the level mirrors the result', async () => {
    for (const seed of SEEDS) {
      const random = generatorOf(seed);
      const level = randomLevel(random);
      const games = await Promise.all([level, mirrored(level)].map((each) => start(sceneOf(each), MODES[mode])));
      const pairs = freeBodies(random, polygonsOf(level), 30).map(([kind, values]) =>
        games.map((game) => game.pool(kind).add(values)),
      );
      for (let tick = 0; tick < 30; tick++) {
        // Positions are rounded otherwise on the two sides, so each tick begins from one that both can hold.
        for (const [own, other] of pairs) {
          const [x, vx, vy] = [Math.fround(own.x + 512) - 512, random.between(-900, 900), random.between(-500, 900)];
          own.teleport(x, own.y);
          other.teleport(WIDTH - x, own.y);
          Object.assign(own, { vx, vy });
          Object.assign(other, { vx: -vx, vy, angle: -own.angle });
        }
        for (const game of games) game.step();
        const outcome = (body, way) => [
          WIDTH / 2 + (body.x - WIDTH / 2) * way,
          body.y,
          (body.vx * way) / 100,
          body.vy / 100,
          body.onFloor,
          body.onCeiling,
          body.onWall * way,
        ];
        for (const [own, other] of pairs)
          expect(outcome(other, -1)).toEqual(outcome(own, 1).map((value) => expect.closeTo(value, 1)));
      }
    }
  });
});

test('no body gains or loses speed along a flat wall of many pieces', async () => {
  const { between, pick } = generatorOf(7);
  const rows = (count, line) => Array.from({ length: count }, (_, row) => line(row));
  const tiles = (palette, main) => ({ tiles: { size: 32, columns: 60, rows: 60, palette, layers: { main } } });
  const slope = 0.37;
  const walls = [
    {
      scene: tiles(
        ['rock'],
        rows(31, (row) => (row === 30 ? '1*60' : '')),
      ),
      height: () => 960,
    },
    {
      scene: tiles(
        ['slab', 'ramp'],
        rows(31, (row) => (row === 30 ? '1y 2xy 2y '.repeat(20) : '')),
      ),
      height: () => 960,
    },
    {
      scene: tiles(
        ['ramp', 'rock'],
        rows(60, (row) => `${row < 59 ? `.*${59 - row} ` : ''}1${row > 0 ? ' 2' : ''}`),
      ),
      height: (x) => 1920 - x,
    },
    {
      scene: { solids: [{ id: 'a', line: rows(200, (at) => [at * 9.7, 600 + at * 9.7 * slope]) }] },
      height: (x) => 600 + x * slope,
    },
    {
      scene: {
        solids: [
          {
            id: 'a',
            polygon: [
              [0, 600],
              [1900, 600 + 1900 * slope],
              ...rows(90, (at) => [1900 - at * 21, 1700 + (at % 2) * 50]),
            ],
          },
        ],
      },
      height: (x) => 600 + x * slope,
    },
    {
      scene: { entities: rows(60, (at) => ({ id: `c${at}`, kind: 'crate', x: at * 32 + 16, y: 976 })) },
      height: () => 960,
    },
  ];
  for (const { scene, height } of walls) {
    const game = await start(scene, { solids: [Crate] });
    const fall = height(1) - height(0);
    const [alongX, alongY] = [1, fall].map((part) => part / Math.hypot(1, fall));
    const bodies = MOVERS.flatMap((kind) =>
      rows(12, () => {
        const [along, into] = [
          pick([141, 60, 480, between(1, 500)]) * pick([-1, 1]),
          pick([141, 60, 3, between(1, 2000)]),
        ];
        const body = game
          .pool(kind)
          .add({ x: 960, y: height(960) - 40, size: pick([2, 20, 32]), angle: kind === Car ? between(0, 3) : 0 });
        return { body, along, velocity: { vx: along * alongX - into * alongY, vy: along * alongY + into * alongX } };
      }),
    );
    for (const { body } of bodies) Object.assign(body, { vx: -6000 * alongY, vy: 6000 * alongX });
    game.step();
    const placeOf = ({ x, y }) => x * alongX + y * alongY;
    for (let tick = 0; tick < 100; tick++) {
      const before = bodies.map(({ body, velocity }) => placeOf(Object.assign(body, velocity)));
      game.step();
      const speeds = bodies.map(({ body }, at) => [
        placeOf(body) - before[at],
        body.vx * alongX + body.vy * alongY,
        body.impact > 0,
      ]);
      expect(speeds).toEqual(
        bodies.map(({ along }) => [expect.closeTo(along / 60, 2), expect.closeTo(along, 2), true]),
      );
    }
  }
});

test('a body that begins inside solids is put out, or is crushed where its centre has no room on its own side', async () => {
  for (const seed of SEEDS) {
    const random = generatorOf(seed);
    const level = randomLevel(random);
    const game = await start(sceneOf(level), {});
    const add = (kind) =>
      game.pool(kind).add({
        x: random.below(WIDTH),
        y: random.below(ROWS * CELL),
        size: random.pick([4, 20, 40]),
        angle: kind === Car ? 1 : 0,
      });
    const bodies = MOVERS.flatMap((kind) => Array.from({ length: 25 }, () => [kind, add(kind)]));
    const polygons = polygonsOf(level);
    const starts = bodies.map(([, { x, y }]) => [x, y]);
    game.step();
    bodies.forEach(([kind, body], index) => {
      const wasOpen = !polygons.some((polygon) => circleMeets(polygon, ...starts[index], 0.05));
      const hasCrossed = polygons.some((polygon) => firstCrossing(polygon, starts[index], [body.x, body.y]) <= 1);
      expect([wasOpen && hasCrossed, polygons.some((polygon) => isInside(kind, body, polygon))]).toEqual([
        false,
        body.crushed === 1,
      ]);
    });
    expect(bodies.filter(([, body]) => body.crushed).length).toBeLessThan(bodies.length / 6);
  }
});

test('isSolid and rays agree with the outlines as they were drawn, also after tiles are set', async () => {
  for (const seed of SEEDS) {
    const random = generatorOf(seed);
    const [level, other] = [randomLevel(random), randomLevel(random)];
    const game = await start(sceneOf({ ...level, layers: other.layers }), {});
    const { tiles } = game.context.world;
    level.layers.forEach((cellRows, layer) =>
      cellRows.forEach((cells, row) =>
        cells.forEach(([name, flips] = [undefined, ''], column) =>
          tiles.set(layer ? 'top' : 'main', column, row, name, {
            flipX: flips.includes('x'),
            flipY: flips.includes('y'),
            flipDiagonal: flips.includes('d'),
          }),
        ),
      ),
    );
    const polygons = polygonsOf(level);
    const point = () => [random.between(-50, WIDTH + 50), random.between(-50, ROWS * CELL + 50)];
    for (let trial = 0; trial < 300; trial++) {
      const [from, to] = [point(), point()];
      const isInSolid = polygons.some((polygon) => isIn(polygon, ...from));
      const share = isInSolid ? 0 : Math.min(...polygons.map((polygon) => firstCrossing(polygon, from, to)));
      const hit = tiles.ray({ x: from[0], y: from[1] }, { x: to[0], y: to[1] });
      const expected = share > 1 ? undefined : expect.closeTo(share * Math.hypot(to[0] - from[0], to[1] - from[1]), 4);
      expect([tiles.isSolid(...from), hit?.distance]).toEqual([isInSolid, expected]);
    }
  }
});

test('a turned box is found by contacts, queries and rays as its corners say', async () => {
  const { between } = generatorOf(3);
  const game = await sandbox({
    assets,
    kinds,
    contacts: [
      [Car, Beam],
      [Boulder, Beam],
    ],
  });
  const { collisions } = game.context;
  const add = (kind, count) =>
    Array.from({ length: count }, () => game.pool(kind).add({ x: between(0, 400), y: between(0, 400) }));
  const [beams, cars, boulders] = [add(Beam, 60), add(Car, 60), add(Boulder, 30)];
  for (let round = 0; round < 5; round++) {
    for (const body of [...beams, ...cars]) body.angle = round === 0 && body.row % 2 ? 0 : between(-7, 7);
    const outlines = beams.map((beam) => cornersOfBox(beam, 80, 8));
    const rowsWhere = (meets) => [...outlines.keys()].filter((row) => meets(outlines[row]));
    const sorted = (values) => [...values].sort((a, b) => a - b);
    for (const [kind, bodies, meets] of [
      [Car, cars, (car, outline) => polygonsMeet(cornersOfBox(car, 20, 10), outline)],
      [Boulder, boulders, ({ x, y }, outline) => circleMeets(outline, x, y, 16)],
    ]) {
      const { count, a, b } = collisions.contacts(kind, Beam);
      const expected = bodies.flatMap((body) =>
        rowsWhere((outline) => meets(body, outline)).map((row) => body.row * 100 + row),
      );
      expect(sorted(Array.from({ length: count }, (_, at) => a[at] * 100 + b[at]))).toEqual(expected);
    }
    for (let trial = 0; trial < 50; trial++) {
      const [x, y, toX, toY] = [0, 0, 0, 0].map(() => between(0, 400));
      const found = ({ rows, count }) => sorted(rows.subarray(0, count));
      expect(found(collisions.within(Beam, x, y, 25))).toEqual(rowsWhere((outline) => circleMeets(outline, x, y, 25)));
      expect(found(collisions.inside(Beam, { left: x - 30, top: y - 9, right: x + 30, bottom: y + 9 }))).toEqual(
        rowsWhere((outline) => polygonsMeet(cornersOfBox({ x, y }, 60, 18), outline)),
      );
      const share = Math.min(
        ...outlines.map((outline) => (isIn(outline, x, y) ? 0 : firstCrossing(outline, [x, y], [toX, toY]))),
      );
      const distance = share > 1 ? undefined : expect.closeTo(share * Math.hypot(toX - x, toY - y), 3);
      expect(collisions.ray(Beam, { x, y }, { x: toX, y: toY })?.distance).toEqual(distance);
    }
  }
});
