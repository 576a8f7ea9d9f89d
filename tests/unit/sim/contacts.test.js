import { defineKind, f32, move, u8 } from 'emberfield/sim';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../../../engine/sim/basics/random.ts';
import { sandbox } from './sandbox.js';
import { centreOf, populate, rowsFor, squaredDistance, teamOptions, Tower, Unit, worlds } from './uneven-worlds.js';

const PAIRS = [
  [Unit, Unit],
  [Unit, Tower],
  [Tower, Unit],
];
const nearWorlds = worlds.map((world) => ({ ...world, counts: world.counts.map((count) => Math.min(count, 300)) }));

function shapeOf(pool, row) {
  const { radius, size } = pool.columns;
  return { at: centreOf(pool, row), radius: radius?.[row] ?? 0, half: (size?.[row] ?? 0) / 2 };
}

/** Below 0, two shapes overlap. */
function gapOf(a, b) {
  const [x, y] = [0, 1].map((axis) => Math.abs(a.at[axis] - b.at[axis]) - a.half - b.half);
  return Math.hypot(Math.max(x, 0), Math.max(y, 0)) + Math.min(Math.max(x, y), 0) - a.radius - b.radius;
}

const touching = (own, row, others, teams) =>
  own.isAlive(row)
    ? rowsFor(own, row, others, teams).filter((other) => gapOf(shapeOf(own, row), shapeOf(others, other)) < 0)
    : [];
const rowsOf = ({ count }) => Array.from({ length: count }, (_, row) => row);

test('contacts between teams are those that brute force finds, in uneven worlds', () =>
  fc.assert(
    fc.asyncProperty(nearWorlds, fc.constantFrom(...PAIRS), teamOptions, async (world, pair, teams) => {
      const game = await populate(world, { contacts: PAIRS });
      const [own, others] = pair.map((kind) => game.pool(kind));
      const { count, a, b } = game.context.collisions.contacts(...pair, teams);
      const expected = rowsOf(own).flatMap((row) =>
        touching(own, row, others, teams).flatMap((other) => (own === others && other < row ? [] : row * 1000 + other)),
      );
      expect(
        Int32Array.from({ length: count }, (_, at) => a[at] * 1000 + b[at])
          .sort()
          .join(),
      ).toBe(expected.join());
    }),
    { seed: 14, numRuns: 200 },
  ));

test('within, inside and ray pass over whoever a filter leaves out', () =>
  fc.assert(
    fc.asyncProperty(
      nearWorlds,
      fc.constantFrom(Unit, Tower),
      fc.constantFrom('is', 'not'),
      async (world, kind, way) => {
        const [game, random] = [await populate(world), new Random(world.seed)];
        const [pool, { collisions }] = [game.pool(kind), game.context];
        const filter = { team: 'team', [way]: 1 };
        const wanted = rowsOf(pool).filter(
          (row) => pool.isAlive(row) && (pool.columns.team[row] === 1) === (way === 'is'),
        );
        const [x, y] = [random.between(-50, 200), random.between(-50, 200)];
        const sorted = ({ count, rows }) => [...rows.slice(0, count).sort()];
        const overlapping = (shape) => wanted.filter((row) => gapOf(shapeOf(pool, row), { at: [x, y], ...shape }) < 0);
        expect(sorted(collisions.within(kind, x, y, 300, filter))).toEqual(overlapping({ radius: 300, half: 0 }));
        const box = { left: x - 90, top: y - 90, right: x + 90, bottom: y + 90 };
        expect(sorted(collisions.inside(kind, box, filter))).toEqual(overlapping({ radius: 0, half: 90 }));

        const entries = wanted.flatMap((row) => {
          const { at, radius, half } = shapeOf(pool, row);
          const side = Math.abs(at[1] - y);
          const depth = side < half ? half : side < radius ? Math.sqrt(radius * radius - side * side) : NaN;
          return at[0] + depth > -500 && at[0] - depth < 9000 ? Math.max(at[0] - depth, -500) : [];
        });
        const hit = collisions.ray(kind, { x: -500, y }, { x: 9000, y }, filter);
        expect(hit && [hit.x, wanted.includes(hit.row)]).toEqual(
          entries.length > 0 ? [expect.closeTo(Math.min(...entries), 2), true] : undefined,
        );
      },
    ),
    { seed: 14, numRuns: 200 },
  ));

test('a splash adds the sum of all that overlap each body, and a whole number never wraps', () =>
  fc.assert(
    fc.asyncProperty(
      nearWorlds,
      fc.constantFrom(...PAIRS),
      teamOptions,
      fc.constantFrom(0, 0.75),
      async (world, pair, teams, falloff) => {
        const game = await populate(world);
        const [sources, targets] = pair.map((kind) => game.pool(kind));
        for (const pool of [sources, targets]) for (const row of rowsOf(pool)) pool.columns.hp[row] = row % 5;
        const expected = [...targets.columns.hp.subarray(0, targets.count)];
        for (const row of rowsOf(sources))
          for (const other of touching(sources, row, targets, teams)) {
            const { at, radius, half } = shapeOf(sources, row);
            const out = Math.sqrt(squaredDistance(at, centreOf(targets, other))) / (radius + half);
            expected[other] -= (row % 5) * 300 * (1 - falloff * Math.min(out, 1));
          }
        game.context.collisions.splash(...pair, { into: 'hp', amount: 'hp', times: -300, falloff, ...teams });
        const isWrong = (sum, row) =>
          !(Math.abs(Math.max(sum, targets.kind.fields.hp.min) - targets.columns.hp[row]) < 0.51);
        expect(expected.filter(isWrong)).toEqual([]);
      },
    ),
    { seed: 14, numRuns: 200 },
  ));

const Ball = defineKind('ball', {
  capacity: 5000,
  radius: 4,
  body: { shape: 'circle' },
  fields: { team: u8, hp: f32 },
});
const Blast = defineKind('blast', { capacity: 40, radius: 2000, body: { shape: 'circle' } });

test('no contact is dropped because a list is full, and one past the limit stops the game', async () => {
  const game = await sandbox({
    kinds: [Ball, Blast],
    contacts: [
      [Blast, Ball],
      [Ball, Ball],
    ],
  });
  for (let made = 0; made < 5000; made++) game.pool(Ball).spawn(made / 5000, 0);
  for (let made = 0; made < 40; made++) game.pool(Blast).spawn(made, 9);
  const { count, a, b } = game.context.collisions.contacts(Blast, Ball);
  expect([count, new Set(Array.from({ length: count }, (_, at) => a[at] * 5000 + b[at])).size]).toEqual([
    200_000, 200_000,
  ]);
  expect(() => game.context.collisions.contacts(Ball, Ball)).toThrow(
    'ball and ball have over 10 million contacts at once',
  );
});

/** Balls that cross each other's ways, come and go. Each tick notes the pairs that touch, began and ended. */
async function jostling(count, more) {
  const ticks = new Map();
  const nameOf = (...handles) => String(handles.sort());
  function watch({ world, collisions, random, tick }) {
    const balls = world.pool(Ball);
    balls.destroy(random.below(balls.count));
    while (balls.alive < count) {
      const [x, y] = [0, 0].map(() => random.next() * Math.sqrt(count) * 14);
      balls.add({ x, y, vx: random.between(-90, 90), vy: random.between(-90, 90), team: random.below(2) });
    }
    collisions.contacts(Ball, Ball, { changes: true });
    const { count: length, a, b, began, ended } = collisions.contacts(Ball, Ball, { team: 'team', changes: true });
    const touching = Array.from({ length }, (_, at) => nameOf(balls.handle(a[at]), balls.handle(b[at])));
    ticks.set(tick, {
      touching,
      began: touching.filter((_, at) => began[at]).sort(),
      ended: Array.from({ length: ended.count }, (_, at) => nameOf(ended.a[at], ended.b[at])).sort(),
    });
  }
  const hud = ({ collisions }) => collisions.contacts(Ball, Ball, { team: 'team', changes: true }).count;
  return {
    ticks,
    game: await sandbox({ kinds: [Ball], contacts: [[Ball, Ball]], systems: [move, watch], hud, ...more }),
  };
}

test.each([40, 4500])(
  'among %d, each pair begins once and ends once, whatever happens to their rows',
  async (count) => {
    const { game, ticks } = await jostling(count);
    for (let tick = 0; tick < 70; tick++) game.step().snapshot();
    const missingFrom = (others) =>
      (
        (known) => (pair) =>
          !known.has(pair)
      )(new Set(others));
    for (const [tick, { touching, began, ended }] of ticks) {
      const before = ticks.get(tick - 1)?.touching ?? [];
      expect([began, ended]).toEqual([
        touching.filter(missingFrom(before)).sort(),
        before.filter(missingFrom(touching)).sort(),
      ]);
    }
    expect([...ticks.values()].flatMap(({ ended }) => ended).length).toBeGreaterThan(count / 2);
  },
);

test('which pairs touched is state: it rewinds, is saved, follows a renamed field, and is in the hash', async () => {
  const { game, ticks } = await jostling(300);
  const [checkpoint, saved] = [game.step(20).checkpoint(), game.save()];
  const [hash, next] = [game.step().hash(), ticks.get(20)];
  expect(next.began.length).toBeLessThan(next.touching.length);
  expect([game.step(9).restore(checkpoint).step().hash(), ticks.get(20)]).toEqual([hash, next]);
  const other = await jostling(300);
  other.game.load(saved);
  expect([other.game.step().hash(), other.ticks.get(20)]).toEqual([hash, next]);
  expect([...game.runner.simulation.digests().parts.keys()]).toContain('contacts(ball, ball, team)');

  const Orb = defineKind('orb', { radius: 4, body: { shape: 'circle' }, fields: { side: u8, hp: f32 } });
  const migrations = [
    { field: 'team', kind: 'ball', renamed: 'side' },
    { kind: 'ball', renamed: 'orb' },
  ];
  const renamed = await sandbox({ kinds: [Orb], contacts: [[Orb, Orb]], migrations });
  renamed.load(saved);
  const { count, began } = renamed.context.collisions.contacts(Orb, Orb, { team: 'side', changes: true });
  expect([count > 0, began.includes(1)]).toEqual([true, false]);
});

test.each([
  [(collisions) => collisions.splash(Blast, Ball, { into: 'hq' }), 'unknown ball field "hq". Did you mean "hp"?'],
  [(collisions) => collisions.splash(Blast, Ball, { into: 'hp', amount: 'hp' }), 'unknown blast field "hp"'],
  [(collisions) => collisions.splash(Blast, Ball, { into: 'hp', falloff: 2 }), 'a falloff from 0 to 1, not 2'],
  [(collisions) => collisions.countNear(Ball, Ball, { into: 'hp' }), 'a reach of 0 or more, not nothing'],
  [(collisions) => collisions.countNear(Ball, Ball, { into: 'x', reach: 1 }), "can't write there"],
  [(collisions) => collisions.contacts(Ball, Ball, { team: 'tean' }), 'Did you mean "team"?'],
  [(collisions) => collisions.within(Ball, 0, 0, 1, { team: 'tean', is: 1 }), 'Did you mean "team"?'],
  [(collisions) => collisions.within(Ball, 0, 0, 1, { team: 'team' }), 'a number as either "is" or "not"'],
  [(collisions) => collisions.nearest(Ball, 0, 0, 1, { not: 1 }), 'a filter takes "team"'],
  [(collisions) => collisions.nearest(Ball, 0, 0, 1, { team: 'team', is: 0.5 }), 'team is a whole number'],
])('mistake %# is refused by name', async (call, message) => {
  const { context } = await sandbox({ kinds: [Ball, Blast], contacts: [[Ball, Ball]] });
  expect(() => call(context.collisions)).toThrow(message);
});
