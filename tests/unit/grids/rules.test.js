import { defineGrid, moveCells, updateCells } from 'emberfield/grids';
import { defineKind, eachRange, f32, u32, u8 } from 'emberfield/sim';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fall, live, SAND, WALL } from '../../fixtures/grids/rules.ts';
import { layouts, neighbourOf, plot, scatter } from './plot.js';

const AROUND = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => [dx, dy]));

test('Life as a rule is Life as a plain loop', () =>
  fc.assert(
    fc.asyncProperty(layouts, fc.nat(), async (layout, seed) => {
      const Life = defineGrid('life', { type: u8, ...layout, cell: 1 });
      const { game, use } = await plot([Life], { systems: [updateCells(Life, live)] });
      let cells = scatter(use(Life).values, seed, (random) => random.chance(0.4));
      for (let tick = 0; tick < 3; tick++)
        cells = cells.map((own, at) => {
          const all = AROUND.reduce((sum, step) => sum + (cells[neighbourOf(layout, at, ...step)] ?? 0), 0);
          return all === 3 || (own && all === 4);
        });
      expect(game.step(3) && use(Life).values.join('')).toBe(cells.join(''));
    }),
    { seed: 1, numRuns: 25 },
  ));

test('sand is never lost or made, comes to rest, and then costs no call', () =>
  fc.assert(
    fc.asyncProperty(layouts, fc.nat(), async (given, seed) => {
      const layout = given.edges === 'wrap' ? { ...given, columns: given.columns + 31, rows: given.rows + 31 } : given;
      const Pile = defineGrid('pile', { type: u8, ...layout, cell: 1, outside: WALL });
      const sand = moveCells(Pile, (tick, ...rest) => (tick.profile.count('rows'), fall(tick, ...rest)));
      const { game, use } = await plot([Pile], { systems: [sand] });
      scatter(use(Pile).values, seed, (random) => (random.chance(0.3) ? SAND : 0));
      if (layout.edges === 'wrap') use(Pile).fill(WALL, { left: 0, top: 5, right: 999, bottom: 6 });
      const sum = use(Pile).sum();
      const { values } = game.step(330) && use(Pile);
      const falls = (at) =>
        values[at] === SAND && [-1, 0, 1].some((dx) => values[neighbourOf(layout, at, dx, 1)] === 0);
      expect([
        use(Pile).sum(),
        [...values.keys()].filter(falls),
        game.step().snapshot().timings.at(-1).counts.get('rows'),
      ]).toEqual([sum, [], undefined]);
    }),
    { seed: 1, numRuns: 16 },
  ));

test.each([
  ['set', (grid) => grid.set(64, 63, 0)],
  ['fill', (grid) => grid.fill(0, { x: 64.5, y: 63.5, radius: 0 })],
  ['values', (grid) => (grid.values[63 * 200 + 64] = 0)],
])('sand that sleeps falls when its support in another chunk goes by %s', async (_, remove) => {
  const Pile = defineGrid('pile', { type: u8, columns: 200, rows: 200, cell: 1, outside: WALL });
  const { game, use } = await plot([Pile], { systems: [moveCells(Pile, fall)] });
  use(Pile).fill(WALL, { left: 0, top: 63, right: 200, bottom: 64 });
  use(Pile).set(63, 62, SAND);
  game.step(5).load(game.save());
  remove(use(Pile));
  expect(game.step(200) && use(Pile).sum({ left: 0, top: 199, right: 200, bottom: 200 })).toBe(SAND);
});

test('a grain that falls into a square whose turn is still to come moves twice, unless a second grid notes its move', async () => {
  const [Free, Pile, Moved] = [u8, u8, u32].map((type, at) =>
    defineGrid(`grid${at}`, { type, columns: 9, rows: 99, cell: 1 }),
  );
  const once = moveCells([Pile, Moved], ({ world }, [{ values, stride }, moved], first, end) => {
    const now = world.ticks + 1;
    for (let at = first; at < end; at++) {
      if (values[at] !== SAND || moved.values[at] === now || values[at + stride] !== 0) continue;
      [values[at], values[at + stride], moved.values[at + stride]] = [0, SAND, now];
    }
  });
  const { game, use } = await plot([Free, Pile, Moved], { systems: [moveCells(Free, fall), once] });
  for (const grid of [Free, Pile]) use(grid).set(4, 60, SAND);
  game.step(10);
  expect([use(Free).get(4, 71), use(Pile).get(4, 70)]).toEqual([SAND, SAND]);
});

test('a rule takes several grids, knows its place, and may spawn', async () => {
  const [Age, Heat] = [u8, f32].map((type) => defineGrid(type.name, { type, columns: 100, rows: 70, cell: 1 }));
  const Spark = defineKind('spark');
  const rule = updateCells([Age, Heat], ({ world }, [age, heat], first, end) => {
    for (let at = first; at < end; at++) {
      const column = age.column + at - first;
      heat.values[at] = column + age.row / 2 + age.old[at - 1];
      if (age.old[at]) world.pool(Spark).spawn(column, age.row);
    }
  });
  const { game, use } = await plot([Age, Heat], { kinds: [Spark], systems: [rule] });
  use(Age).set(63, 65, 9);
  expect([game.step().entities('spark'), use(Heat).get(64, 65), use(Heat).get(99, 1)]).toMatchObject([
    [{ x: 63, y: 65 }],
    105.5,
    99.5,
  ]);
});

const Cells = defineGrid('cells', { type: u8, columns: 200, rows: 200, cell: 1 });
const Dot = defineKind('dot');
let calls = 0;

test.each([
  [
    updateCells(Cells, (_, { values }, first, end) => (values[end] = 1)),
    'a cell of grid "cells" that is not its own. To move things, use moveCells.',
  ],
  [
    moveCells(Cells, (_, { values, column }, first) => column > 0 && (values[first - 9] = 1)),
    'more than 8 cells from its own',
  ],
  [
    moveCells(Cells, (_, { values }, first) => (values[first - 1] = 1)),
    'beyond the closed edge of grid "cells". Give that an "outside"',
  ],
  [updateCells(Cells, (_, { values }, first) => (values[first] = calls++ % 251)), 'depends on which part runs first'],
  [updateCells(Cells, ({ variables }) => variables.score++), 'Changing variables.score'],
  [updateCells(Cells, ({ world }) => world.pool(Dot).columns.x[0]++), 'it wrote dot.x'],
  [moveCells(Cells, () => Math.random()), 'Math.random'],
  [eachRange(Dot, ({ world }) => world.use(Cells).values[0]++), 'it wrote features.cells.values, which is not its own'],
])('a mistake in a rule is named: %#', async (system, message) => {
  const { game } = await plot([Cells], { kinds: [Dot], variables: { score: 0 }, systems: [system] });
  game.pool(Dot).add({});
  expect(() => game.step()).toThrow(message);
});

test('hud may read a grid, and not write it', async () => {
  const { game } = await plot([Cells], { hud: ({ world }) => world.use(Cells).set(0, 0, world.use(Cells).sum() + 1) });
  expect(() => game.snapshot()).toThrow('the feature "cells"');
});
