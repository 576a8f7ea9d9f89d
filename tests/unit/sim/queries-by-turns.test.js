// Point queries by turns with writes, in a pool that is large enough for its grid and its trees to follow single rows.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { defineKind, u8 } from 'emberfield/sim';
import { sandbox } from './sandbox.js';

const TEAMS = ['a', 'b', 'c', 'd', 'e'];
const Dot = defineKind('dot', {
  capacity: 9000,
  radius: 4,
  body: { shape: 'circle' },
  fields: Object.fromEntries(TEAMS.map((team) => [team, u8])),
});
const SIDE = 2000;

/** Places are whole numbers, so that there are exact ties and no rounding. */
const placeOf = (random) => ({ x: random.below(SIDE), y: random.below(SIDE) });

const WRITES = [
  (dot, { random }) => (dot.x += random.below(5) - 2),
  (dot, { random }) => dot.teleport(...Object.values(placeOf(random))),
  (dot, { random }) => (dot.radius = random.pick([1, 4, 90])),
  (dot, { random }) => (dot[random.pick(TEAMS)] = Number(random.chance(0.2))),
  (dot) => dot.destroy(),
  (_, { random, world }) => world.pool(Dot).add({ ...placeOf(random), a: Number(random.chance(0.1)) }),
  ({ row }, { random, world }) => {
    const { y, b } = world.pool(Dot).columns;
    [y[row], b[row]] = [random.below(SIDE), Number(random.chance(0.2))];
    world.pool(Dot).moved(row);
  },
];

function askAndWrite(tick) {
  const { world, collisions, random, variables } = tick;
  const dots = world.pool(Dot);
  const { columns } = dots;
  const { x, y, radius } = columns;
  const writes = WRITES.filter(() => random.chance(0.6));
  for (let turn = 0; turn < 900; turn++) {
    const [at, team] = [placeOf(random), random.pick(TEAMS.slice(0, 1 + (tick.tick % 5)))];
    let [nearest, least] = [-1, Infinity];
    const near = [];
    for (let row = 0; row < dots.count; row++) {
      const squared = (x[row] - at.x) ** 2 + (y[row] - at.y) ** 2;
      if (squared < (radius[row] + 60.5) ** 2 && dots.isAlive(row)) near.push(row);
      if (squared < least && columns[team][row] === 1 && dots.isAlive(row)) [nearest, least] = [row, squared];
    }
    const found = [...collisions.within(Dot, at.x, at.y, 60.5).rows];
    // The order of the answer is part of the run.
    variables.order = found.reduce((sum, row) => (sum * 31 + row) % 1_000_003, variables.order);
    const answers = [found.sort((a, b) => a - b), collisions.nearest(Dot, at.x, at.y, Infinity, { team, is: 1 })];
    if (String(answers) !== String([near, nearest]))
      throw new Error(`turn ${turn} gave ${answers}, not ${[near, nearest]}.`);
    const row = random.chance(0.2) && nearest >= 0 ? nearest : random.below(dots.count);
    if (writes.length > 0 && dots.isAlive(row)) random.pick(writes)(dots.at(row), tick);
  }
}

function start({ world, random }) {
  for (let made = 0; made < 2500; made++)
    world.pool(Dot).add({ ...placeOf(random), [TEAMS[made % 5]]: Number(made < 15) });
}

test('each answer is that of a search through all, and a restored run gives it in the same order', () =>
  fc.assert(
    fc.asyncProperty(fc.integer({ min: 1, max: 1e6 }), async (seed) => {
      const game = await sandbox({ kinds: [Dot], variables: { order: 0 }, start, systems: [askAndWrite] }, { seed });
      game.step(3).checkRestore(2);
      expect(game.context.variables.order).toBeGreaterThan(0);
    }),
    { numRuns: 4, seed: 28 },
  ));

test('a loop of queries and writes builds its grid and its trees a few times, and not for each entity', async () => {
  function jostle({ world, collisions }) {
    for (const dot of world.pool(Dot)) {
      for (const team of ['a', 'b']) collisions.nearest(Dot, dot.x, dot.y, Infinity, { team, is: 1 });
      dot.x += 1;
    }
  }
  const game = await sandbox({ kinds: [Dot], start, systems: [jostle] });
  const { collisions } = game.context;
  const [queries, before] = [collisions.queriesOf(Dot), collisions.gridOf(Dot).builds];
  const { buildTree } = queries;
  let trees = 0;
  queries.buildTree = (...values) => (trees++, buildTree.apply(queries, values));
  game.step();
  expect([collisions.gridOf(Dot).builds - before, trees]).toEqual([
    expect.toSatisfy((n) => n > 0 && n < 5),
    expect.toSatisfy((n) => n > 1 && n < 30),
  ]);
});

test('taking or destroying the nearest again and again builds one tree, and gives each in the order of their distance', async () => {
  for (const take of [(dot) => (dot.b = 1), (dot) => dot.destroy()]) {
    const game = await sandbox({ kinds: [Dot], start });
    const { collisions, world } = game.context;
    const [dots, queries] = [world.pool(Dot), collisions.queriesOf(Dot)];
    const { buildTree } = queries;
    let trees = 0;
    queries.buildTree = (...values) => (trees++, buildTree.apply(queries, values));
    const left = [...dots].filter(({ b }) => b === 0).map(({ row, x, y }) => ({ row, squared: x * x + y * y }));
    const found = left.map(() => {
      const row = collisions.nearest(Dot, 0, 0, Infinity, { team: 'b', is: 0 });
      return (take(dots.at(row)), row);
    });
    expect(found).toEqual(left.sort((a, b) => a.squared - b.squared || a.row - b.row).map(({ row }) => row));
    expect([trees, collisions.nearest(Dot, 0, 0, Infinity, { team: 'b', is: 0 })]).toEqual([1, -1]);
  }
});

test('a tree that has left out a destroyed entity does not hide the one that takes its row and place', async () => {
  const seen = [];
  function replace({ world, collisions }) {
    const dots = world.pool(Dot);
    const ask = () => collisions.nearest(Dot, -SIDE * 9, 0);
    for (let turn = 0; turn < 20; turn++) ask();
    const dot = dots.at(ask());
    seen.push(dot.row);
    dot.destroy();
    ask();
    dots.add({ x: dot.x, y: dot.y });
  }
  (await sandbox({ kinds: [Dot], start, systems: [replace] })).step(3);
  expect(seen).toEqual([seen[0], seen[0], seen[0]]);
});
