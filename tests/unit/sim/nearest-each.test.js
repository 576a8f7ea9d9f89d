import { cos, defineKind, f32, handle, i16, i32, sin, TAU, u8 } from 'emberfield/sim';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../../../engine/sim/rules/random.ts';
import { sandbox } from './sandbox.js';

const Unit = defineKind('unit', {
  capacity: 700,
  radius: 4,
  body: { shape: 'circle' },
  fields: { team: u8, foe: handle, hp: f32 },
});
const Tower = defineKind('tower', {
  capacity: 700,
  size: 8,
  body: { shape: 'box', y: 0.25 },
  fields: { team: i16, foe: handle },
});
const Flag = defineKind('flag', { capacity: 700, fields: { team: i32, foe: handle } });
const kinds = [Unit, Tower, Flag];

/** Each gives a place, for a world of one awkward sort. A grid and a pile are full of ties. */
const SHAPES = {
  even: (random) => [random.next() * 900, random.next() * 900],
  clusters: (random) =>
    [random.below(4)].flatMap((at) => [at * 3000 + random.next() * 10 ** (at - 1), random.next() * 10 ** (at - 1)]),
  line: (random) => [random.next() * 5000, 7],
  ring: (random) => [random.next() * TAU].flatMap((angle) => [cos(angle) * 300, sin(angle) * 300]),
  grid: (random) => [random.below(12) * 15, random.below(12) * 15],
  piles: (random) => [random.below(3) * 0.5, 0],
  outliers: (random) =>
    random.chance(0.02) ? [-(10 ** (3 + random.below(15))), 1e7] : [random.next() * 50, random.next() * 50],
};

const worlds = fc.record({
  seed: fc.nat(),
  shapes: fc.subarray(Object.keys(SHAPES), { minLength: 1, maxLength: 2 }),
  counts: fc.tuple(...kinds.map(() => fc.constantFrom(0, 1, 2, 9, 33, 130, 700))),
  teams: fc.constantFrom('one', 'two', 'many', 'by place'),
});

async function populate({ seed, shapes, counts, teams }) {
  const [game, random] = [await sandbox({ kinds }), new Random(seed)];
  kinds.forEach((kind, index) => {
    const pool = game.pool(kind);
    for (let made = 0; made < counts[index]; made++) {
      const [x, y] = SHAPES[random.pick(shapes)](random);
      const team = { one: 1, two: random.below(2), many: random.below(9) - 1, 'by place': Number(x > 40) }[teams];
      pool.add({ x, y, team, foe: 1, [kind.measure]: random.pick([4, 4, 4, 40, 400]) });
    }
    for (let row = 0; row < pool.count; row++) if (random.chance(0.1)) pool.destroy(row);
  });
  return game;
}

const centreOf = ({ kind, columns: { x, y, size } }, row) => [
  x[row],
  kind === Tower ? Math.fround(y[row] + size[row] / 4) : y[row],
];

function byBruteForce(seekers, targets, row, { reach = Infinity, team }) {
  const [x, y] = centreOf(seekers, row);
  let [nearest, least] = [0, Infinity];
  for (let other = 0; other < targets.count; other++) {
    if (!targets.isAlive(other) || (seekers === targets && other === row)) continue;
    if (team && seekers.columns.team[row] === targets.columns.team[other]) continue;
    const [otherX, otherY] = centreOf(targets, other);
    const squared = (otherX - x) * (otherX - x) + (otherY - y) * (otherY - y);
    if (squared < least && squared <= reach * reach) [nearest, least] = [targets.handle(other), squared];
  }
  return nearest;
}

test('nearestEach gives what brute force does, ties included, in uneven worlds', () => {
  const search = fc.record({
    pair: fc.tuple(fc.constantFrom(...kinds), fc.constantFrom(...kinds)),
    reach: fc.constantFrom(undefined, 0, 15, 120),
    team: fc.constantFrom(undefined, 'team'),
  });
  return fc.assert(
    fc.asyncProperty(worlds, fc.array(search, { minLength: 4, maxLength: 4 }), async (world, searches) => {
      const game = await populate(world);
      for (const { pair, ...options } of searches) {
        const [seekers, targets] = pair.map((kind) => game.pool(kind));
        game.context.collisions.nearestEach(...pair, { into: 'foe', ...options });
        const expected = Array.from({ length: seekers.count }, (_, row) =>
          seekers.isAlive(row) ? byBruteForce(seekers, targets, row, options) : 1,
        );
        expect([...seekers.columns.foe.subarray(0, seekers.count)]).toEqual(expected);
      }
    }),
    { seed: 14, numRuns: 250 },
  );
});

test('it breaks a tie as nearest does', async () => {
  const game = await populate({ seed: 1, shapes: ['grid'], counts: [700, 0, 0], teams: 'one' });
  const [units, { collisions }] = [game.pool(Unit), game.context];
  collisions.nearestEach(Unit, Unit, { into: 'foe' });
  for (const { x, y, row, foe } of units) expect(units.rowOf(foe)).toBe(collisions.nearest(Unit, x, y, Infinity, row));
});

test('with every, each seeker searches once in that many ticks', async () => {
  const aim = ({ collisions }) => collisions.nearestEach(Unit, Unit, { into: 'foe', every: 4 });
  const game = await sandbox({ kinds, systems: [aim] });
  for (let x = 0; x < 100; x++) game.pool(Unit).spawn(x * 10, 0);
  expect(
    [1, 2, 3, 4].map(
      () =>
        game
          .step()
          .entities('unit')
          .filter(({ foe }) => foe).length,
    ),
  ).toEqual([25, 50, 75, 100]);
});

test('a kind with no body, whose pool has grown, has room to be searched', async () => {
  const Ant = defineKind('ant', { fields: { food: handle } });
  const systems = [({ world }) => Array.from({ length: 4000 }, (_, x) => world.pool(Ant).spawn(x, world.ticks))];
  const game = (await sandbox({ kinds: [Ant], systems })).step(5);
  game.context.collisions.nearestEach(Ant, Ant, { into: 'food' });
  expect(game.entities('ant').filter(({ food }) => food)).toHaveLength(20_000);
});

test.each([
  [{ into: 'fo' }, 'unknown unit field "fo". Did you mean "foe"?'],
  [{ into: 'hp' }, 'unit.hp is f32. Declare it as `hp: handle`.'],
  [{ into: 'foe', team: 'hp' }, 'unknown tower field "hp"'],
  [{ into: 'foe', team: 'foe' }, 'a team has at most 32 bits'],
  [{ into: 'foe', reach: NaN }, 'a reach of 0 or more, not NaN'],
  [{ into: 'foe', every: 0.5 }, 'a whole number of ticks'],
])('%o is refused by name', async (options, message) => {
  const { context } = await sandbox({ kinds });
  expect(() => context.collisions.nearestEach(Unit, Tower, options)).toThrow(message);
});

test('inside gives the bodies that overlap a rectangle, whichever way round it is given', () => {
  const side = fc.constantFrom(-Infinity, -50.1, 20.1, 20.1, 400.1, 3000.1, Infinity);
  return fc.assert(
    fc.asyncProperty(worlds, fc.tuple(side, side, side, side), async (world, [left, top, right, bottom]) => {
      const game = await populate({
        ...world,
        shapes: world.shapes.map((shape) => (shape === 'outliers' ? 'even' : shape)),
      });
      const gap = (at, a, b) => Math.max(Math.min(a, b) - at, at - Math.max(a, b), 0);
      for (const kind of [Unit, Tower]) {
        const pool = game.pool(kind);
        const overlaps = ({ row, radius, size }) => {
          const [x, y] = centreOf(pool, row);
          const gaps = [gap(x, left, right), gap(y, top, bottom)];
          return kind === Unit ? Math.hypot(...gaps) < radius : Math.max(...gaps) < size / 2;
        };
        const { count, rows } = game.context.collisions.inside(kind, { left, top, right, bottom });
        expect([...rows.slice(0, count).sort()]).toEqual([...pool].filter(overlaps).map(({ row }) => row));
      }
    }),
    { seed: 14, numRuns: 150 },
  );
});
