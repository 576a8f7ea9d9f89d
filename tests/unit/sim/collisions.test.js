import { defineKind, move, number } from 'emberfield/sim';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../../../engine/sim/basics/random.ts';
import { sandbox } from './sandbox.js';

const capacity = 5000;
const Ball = defineKind('ball', { capacity, radius: 4, body: { shape: 'circle' } });
const Marble = defineKind('marble', { capacity, radius: 4, body: { shape: 'circle' } });
const Crate = defineKind('crate', { capacity, size: 8, body: { shape: 'box', height: 0.5, y: 0.25 } });
const Shot = defineKind('shot', { capacity, radius: 1, body: { shape: 'circle', fast: true } });
const Dart = defineKind('dart', { capacity, size: 2, body: { shape: 'box', fast: true } });
const kinds = [Ball, Marble, Crate, Shot, Dart];
const pairs = [
  [Ball, Ball],
  [Ball, Crate],
  [Crate, Crate],
  [Shot, Ball],
  [Shot, Shot],
  [Shot, Crate],
  [Ball, Dart],
  [Dart, Crate],
];
const start = (systems = []) => sandbox({ kinds, contacts: pairs, systems });

/** Worlds of every awkward sort: sparse or dense, long, far from the origin, with giants, specks and outliers. */
const layout = fc.record({
  seed: fc.nat(),
  count: fc.oneof(fc.integer({ min: 0, max: 6 }), fc.integer({ min: 0, max: 160 })),
  width: fc.constantFrom(150, 400, 5000),
  height: fc.constantFrom(150, 400),
  origin: fc.constantFrom(0, -200, 30_000),
  odd: fc.constantFrom(0, 0.05, 0.3),
});

function scatter(game, { seed, count, width, height, origin, odd }) {
  const random = new Random(seed);
  for (const kind of kinds) {
    for (let made = 0; made < count; made++) {
      const far = random.chance(odd / 2) ? 1e5 * random.below(3) : 0;
      const entity = game
        .pool(kind)
        .add({ x: origin + far + random.next() * width, y: origin + random.next() * height });
      entity[kind.measure] *= random.chance(odd) ? random.pick([0.1, 3, 9, 30]) : random.between(0.7, 1.3);
      if (kind.body.fast) Object.assign(entity, { vx: random.between(-3000, 3000), vy: random.between(-3000, 3000) });
    }
  }
  return random;
}

function shapesOf(game, kind) {
  return [...game.pool(kind)].map(({ row, x, y, vx, vy, radius = 0, size = 0 }) => ({
    row,
    x,
    y: y + size * (kind.body.y ?? 0),
    moveX: vx / 60,
    moveY: vy / 60,
    radius,
    halfWidth: size / 2,
    halfHeight: (size * (kind.body.height ?? 1)) / 2,
  }));
}

/** The gap between two shapes when `left` of their last movement was still to come. Below 0 they overlap. */
function gapAt(a, b, left) {
  const x = Math.abs(a.x - b.x - (a.moveX - b.moveX) * left) - a.halfWidth - b.halfWidth;
  const y = Math.abs(a.y - b.y - (a.moveY - b.moveY) * left) - a.halfHeight - b.halfHeight;
  return Math.hypot(Math.max(x, 0), Math.max(y, 0)) + Math.min(Math.max(x, y), 0) - a.radius - b.radius;
}

/** The gap is convex in time, so a ternary search finds its least. */
function leastGap(a, b) {
  const reach = Math.hypot(a.moveX - b.moveX, a.moveY - b.moveY);
  if (reach === 0 || gapAt(a, b, 0) > reach + 1) return gapAt(a, b, 0);
  let [low, high] = [0, 1];
  for (let round = 0; round < 50; round++) {
    const third = (high - low) / 3;
    if (gapAt(a, b, low + third) < gapAt(a, b, high - third)) high -= third;
    else low += third;
  }
  return gapAt(a, b, low);
}

/** Positions are 32-bit floats, so a pair this near to touching may go either way. */
const GRAZE = 0.03;
const point = (x, y, rest) => ({ x, y, moveX: 0, moveY: 0, radius: 0, halfWidth: 0, halfHeight: 0, ...rest });

test('contacts are those that brute force finds, for every pair of shapes, swept or not', async () => {
  let total = 0;
  const run = async (world) => {
    const game = await start([move]);
    scatter(game, world);
    game.step();
    for (const [first, second] of pairs) {
      const { count, a, b, time } = game.context.collisions.contacts(first, second);
      const found = new Map(Array.from({ length: count }, (_, at) => [a[at] * capacity + b[at], time[at]]));
      expect(found.size).toBe(count);
      const others = shapesOf(game, second);
      const wrong = [];
      for (const one of shapesOf(game, first)) {
        for (const other of others) {
          const gap = first === second && other.row <= one.row ? 1 : leastGap(one, other);
          const when = found.get(one.row * capacity + other.row);
          const isMistimed = when > 0 && Math.abs(gapAt(one, other, 1 - when)) > GRAZE;
          if (isMistimed || (Math.abs(gap) > GRAZE && gap < 0 !== (when !== undefined)))
            wrong.push({ one, other, gap, when });
        }
      }
      expect(wrong).toEqual([]);
      for (let at = 1; at < count; at++)
        expect(a[at] > a[at - 1] || (a[at] === a[at - 1] && time[at] >= time[at - 1])).toBe(true);
      total += count;
    }
  };
  await fc.assert(fc.asyncProperty(layout, run), { seed: 3, numRuns: 80 });
  expect(total).toBeGreaterThan(10_000);
});

test('radius, nearest and ray queries agree with brute force, also with rows spawned and destroyed between them', async () => {
  const run = async (world) => {
    const game = await start();
    const random = scatter(game, world);
    const { collisions } = game.context;
    const somewhere = () => ({
      x: world.origin + random.between(-50, 450),
      y: world.origin + random.between(-50, 450),
    });
    for (let query = 0; query < 12; query++) {
      const kind = random.pick([Ball, Crate]);
      const [from, to] = [somewhere(), somewhere()];
      if (query % 3 === 1) game.pool(kind).add(somewhere());
      if (query % 3 === 2) game.pool(kind).destroy(random.below(world.count));
      const shapes = shapesOf(game, kind);

      const radius = random.pick([0, 10, 90, 1e6]);
      const { count, rows } = collisions.within(kind, from.x, from.y, radius);
      const inside = shapes.filter((shape) => gapAt(shape, point(from.x, from.y, { radius }), 0) < 0);
      expect([...rows.slice(0, count)].sort((a, b) => a - b)).toEqual(inside.map(({ row }) => row));

      const reach = random.pick([30, Infinity]);
      const distance = ({ x, y }) => Math.hypot(x - from.x, y - from.y);
      const near = shapes
        .filter((shape) => shape.row !== 1 && distance(shape) <= reach)
        .sort((a, b) => distance(a) - distance(b));
      expect(collisions.nearest(kind, from.x, from.y, reach, 1)).toBe(near[0]?.row ?? -1);

      const hit = collisions.ray(kind, from, to);
      const end = hit ?? to;
      const way = point(end.x, end.y, { moveX: end.x - from.x, moveY: end.y - from.y });
      if (hit?.distance !== 0) expect(shapes.filter((shape) => leastGap(shape, way) < -1e-6)).toEqual([]);
      if (hit)
        expect(
          gapAt(
            shapes.find(({ row }) => row === hit.row),
            way,
            0,
          ),
        ).toBeLessThan(1e-6);
    }
  };
  await fc.assert(fc.asyncProperty(layout, run), { seed: 4, numRuns: 120 });
});

test.each([Ball, Marble])('separating balls from $name moves each by half of every overlap', async (from) => {
  const run = async (world) => {
    const game = await start();
    scatter(game, { ...world, odd: Math.min(world.odd, 0.05) });
    game.pool(Ball).destroy(2);
    const [balls, others] = [shapesOf(game, Ball), shapesOf(game, from)];
    const expected = (own, rest) =>
      own.map((one) =>
        rest.reduce(
          ([x, y], other) => {
            const distance = Math.hypot(one.x - other.x, one.y - other.y);
            const push = distance > 0 ? Math.max(0, one.radius + other.radius - distance) / 2 / distance : 0;
            return [x + (one.x - other.x) * push, y + (one.y - other.y) * push];
          },
          [one.x, one.y],
        ),
      );
    const wanted = [...expected(balls, others), ...expected(others, balls)];
    game.context.collisions.separate(Ball, { from });
    const moved = [...shapesOf(game, Ball), ...shapesOf(game, from)];
    expect(moved.filter(({ x, y }, index) => Math.hypot(x - wanted[index][0], y - wanted[index][1]) > GRAZE)).toEqual(
      [],
    );
  };
  await fc.assert(fc.asyncProperty(layout, run), { seed: 5, numRuns: 120 });
});

test('a pile on one point spreads out in all directions', async () => {
  const game = await start([({ collisions }) => collisions.separate(Ball)]);
  for (let made = 0; made < 2000; made++) game.pool(Ball).spawn(400, 300);
  const balls = game.step(2000).entities('ball');
  for (const [right, below] of [
    [0, 0],
    [0, 1],
    [1, 0],
    [1, 1],
  ]) {
    expect(balls.filter(({ x, y }) => +(x > 400) === right && +(y > 300) === below).length).toBeGreaterThan(400);
  }
  const { count, a, b } = game.context.collisions.contacts(Ball, Ball);
  const { x, y } = game.pool(Ball).columns;
  const overlaps = Array.from({ length: count }, (_, at) => 8 - Math.hypot(x[a[at]] - x[b[at]], y[a[at]] - y[b[at]]));
  expect(Math.max(...overlaps)).toBeLessThan(0.5);
});

test('a body is pushed out of a solid by the overlap, along the shorter way only', async () => {
  const game = await start();
  game.pool(Crate).add({ x: 100, y: 75, size: 100 }); // its box is from (50, 75) to (150, 125)
  for (const [x, y] of [
    [80, 73],
    [151, 110],
    [152, 127],
    [60, 120],
    [10, 10],
  ])
    game.pool(Ball).spawn(x, y);
  game.context.collisions.pushOut(Ball, Crate);
  const corner = 4 * Math.SQRT1_2;
  const expected = [
    [80, 71],
    [154, 110],
    [150 + corner, 125 + corner],
    [60, 129],
    [10, 10],
  ];
  expect(game.entities('ball').map(({ x, y }) => [x, y])).toEqual(expected.map((place) => place.map(Math.fround)));
});

test('a fast body stops at a thin solid and slides along it', async () => {
  const game = await start([move, ({ collisions }) => collisions.pushOut(Shot, Crate)]);
  game.pool(Crate).add({ x: 100, y: 97, size: 12 }); // its box is from (94, 97) to (106, 103)
  game.pool(Shot).add({ x: 50, y: 100, vx: 6000, vy: 60 });
  expect(game.step().entities('shot')).toMatchObject([{ x: 93, y: 101 }]);
});

test('a body follows the config value that it names', async () => {
  const Tuned = defineKind('tuned', { size: 100, body: { shape: 'circle', diameter: 'share' } });
  const game = await sandbox({ kinds: [Tuned], config: { share: number(0.2, { min: 0, max: 1, help: '' }) } });
  game.pool(Tuned).spawn(0, 0);
  const covers = () => game.step().context.collisions.within(Tuned, 30, 0, 0).count;
  expect([covers(), game.set('share', 0.8) && covers()]).toEqual([0, 1]);
});

test('a query sees what an earlier system wrote to the columns, and a teleport touches nothing on its way', async () => {
  const seen = [];
  const look = ({ collisions }) => seen.push(collisions.within(Ball, 500, 0, 1).count);
  const game = await start([
    look,
    ({ world }) => (world.pool(Ball).columns.x[0] = 500),
    look,
    ({ world }) => world.pool(Shot).teleport(0, 900, 0),
    ({ collisions }) => seen.push(collisions.contacts(Shot, Ball).count),
  ]);
  game.pool(Ball).spawn(0, 0);
  game.pool(Shot).spawn(100, 0);
  game.step();
  expect(seen).toEqual([0, 1, 0]);
});

test('re-sorting rows by cell changes no entity and no handle', async () => {
  const game = await start([({ collisions }) => collisions.nearest(Ball, 0, 0)]);
  const random = new Random(1);
  for (let made = 0; made < capacity; made++)
    game.pool(Ball).add({ x: random.next() * 900, y: random.next() * 900, tint: made });
  const before = game.entities('ball');
  game.step(61);
  expect(game.entities('ball')).toEqual(before);
  expect(before.filter(({ id, tint }) => game.pool(Ball).get(id).tint !== tint)).toEqual([]);
  expect(before.filter(({ id, tint }) => game.pool(Ball).rowOf(id) === tint).length).toBeLessThan(50);
});

test('asking for contacts that the game did not declare says what to add', async () => {
  const { collisions } = (await start()).context;
  expect(() => collisions.contacts(Crate, Ball)).toThrow('Add [crate, ball], in that order');
});

test('a fast shot meets a thin target, and a shot that comes the other way, within one tick', async () => {
  const Wire = defineKind('wire', { size: 100, body: { shape: 'box', width: 0.001, height: 1 } });
  const times = [];
  const meet = ({ collisions }) => {
    for (const { count, time } of [collisions.contacts(Shot, Wire), collisions.contacts(Shot, Dart)])
      times.push(...time.subarray(0, count));
  };
  const game = await sandbox({
    kinds: [Shot, Dart, Wire],
    contacts: [
      [Shot, Wire],
      [Shot, Dart],
    ],
    systems: [move, meet],
  });
  game.pool(Shot).add({ x: 0, y: 50, vx: 60_000 });
  game.pool(Dart).add({ x: 1000, y: 50, vx: -60_000 });
  game.pool(Wire).add({ x: 250, y: 50 });
  game.step();
  expect(times).toEqual([expect.closeTo(0.25), expect.closeTo(0.5)]);
});
