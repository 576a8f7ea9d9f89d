import { defineKind, handle } from 'emberfield/sim';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../../../engine/sim/basics/random.ts';
import { sandbox } from './sandbox.js';
import { centreOf, kinds, nearestOf, populate, rowsFor, squaredDistance } from './uneven-worlds.js';
import { teamOptions, Tower, Unit, worlds } from './uneven-worlds.js';

const pairs = fc.tuple(fc.constantFrom(...kinds), fc.constantFrom(...kinds));
const searches = (reaches) =>
  fc.array(fc.tuple(pairs, fc.constantFrom(...reaches), teamOptions), { minLength: 4, maxLength: 4 });

test('nearestEach gives what brute force does, ties included, in uneven worlds', () =>
  fc.assert(
    fc.asyncProperty(worlds, searches([undefined, 0, 15, 120]), async (world, asked) => {
      const game = await populate(world);
      for (const [pair, reach, teams] of asked) {
        const [seekers, targets] = pair.map((kind) => game.pool(kind));
        game.context.collisions.nearestEach(...pair, { into: 'foe', reach, ...teams });
        const expected = Array.from({ length: seekers.count }, (_, row) =>
          seekers.isAlive(row)
            ? targets.handle(nearestOf(targets, rowsFor(seekers, row, targets, teams), centreOf(seekers, row), reach))
            : 1,
        );
        expect([...seekers.columns.foe.subarray(0, seekers.count)]).toEqual(expected);
      }
    }),
    { seed: 14, numRuns: 250 },
  ));

test('countNear gives what brute force does, up to the most that its field holds', () =>
  fc.assert(
    fc.asyncProperty(worlds, searches([0, 15, 120, Infinity]), async (world, asked) => {
      const game = await populate(world);
      for (const [pair, reach, teams] of asked) {
        const [seekers, targets] = pair.map((kind) => game.pool(kind));
        seekers.columns.near.fill(7);
        game.context.collisions.countNear(...pair, { into: 'near', reach, ...teams });
        const expected = Array.from({ length: seekers.count }, (_, row) => {
          const isNear = (other) => squaredDistance(centreOf(seekers, row), centreOf(targets, other)) <= reach * reach;
          const count = rowsFor(seekers, row, targets, teams).filter(isNear).length;
          return seekers.isAlive(row) ? Math.min(count, seekers.kind.fields.near.max) : 7;
        });
        expect([...seekers.columns.near.subarray(0, seekers.count)]).toEqual(expected);
      }
    }),
    { seed: 14, numRuns: 200 },
  ));

test('a long loop of nearest gives what brute force does, while it destroys, spawns and changes its filter', async () => {
  let trees = 0;
  const run = async (world, kind, reach) => {
    const [game, random] = [await populate(world), new Random(world.seed)];
    const [pool, { collisions, profile }] = [game.pool(kind), game.context];
    profile.keeper = { enter: (name) => (trees += Number(name === 'tree')), leave() {} };
    for (let query = 0; query < 150 && pool.count > 0; query++) {
      const except = random.below(pool.count);
      const [x, y] = centreOf(pool, except).map((place) => Math.fround(place + random.pick([0, 0, 0.5, 700])));
      const filter = random.pick([{}, { team: 'team', is: 1 }, { team: 'team', not: 1 }]);
      const counts = (row) =>
        pool.isAlive(row) && row !== except && (!filter.team || (pool.columns.team[row] === 1) === (filter.is === 1));
      const rows = Array.from({ length: pool.count }, (_, row) => row).filter(counts);
      const found = collisions.nearest(kind, x, y, reach, { except, ...filter });
      expect(found).toBe(nearestOf(pool, rows, [x, y], reach));
      if (query % 5 === 0) pool.destroy(found);
      if (query % 7 === 0) pool.add({ x: x + 1, y, team: 1 });
    }
  };
  await fc.assert(fc.asyncProperty(worlds, fc.constantFrom(Unit, Tower), fc.constantFrom(Infinity, 15, 800), run), {
    seed: 14,
    numRuns: 200,
  });
  expect(trees).toBeGreaterThan(30);
});

test('a pile on one point is searched like a few bodies', async () => {
  const Ant = defineKind('ant', { capacity: 200_000, radius: 1, body: { shape: 'circle' }, fields: { foe: handle } });
  const game = await sandbox({ kinds: [Ant] });
  const ants = game.pool(Ant);
  for (let made = 0; made < 200_000; made++) ants.spawn(5, 5);
  game.context.collisions.nearestEach(Ant, Ant, { into: 'foe' });
  expect(new Set(ants.columns.foe.subarray(0, ants.count))).toEqual(new Set([ants.handle(0), ants.handle(1)]));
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
  [{ into: 'foe', team: 'radius' }, 'unknown tower field "radius"'],
  [{ into: 'foe', team: 'hp' }, 'a whole number in one kind and a float in the other'],
  [{ into: 'foe', allies: true }, '"allies" needs a "team"'],
  [{ into: 'foe', team: 'foe' }, 'a field of at most 32 bits, and unit.foe is handle'],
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
