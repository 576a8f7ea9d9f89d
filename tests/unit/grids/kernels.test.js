// Each kernel beside the plain loop that says what it does.
import { createNoise, defineGrid } from 'emberfield/grids';
import { defineKind, f32, f64, i16, i32, integer, move, oneOf, u16, u8 } from 'emberfield/sim';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { layouts, neighbourOf, plot, scatter, SIDES } from './plot.js';

const holds = (...parts) => fc.assert(fc.asyncProperty(...parts), { seed: 1, numRuns: 30 });
const worst = (one, other) =>
  one.reduce((most, value, at) => Math.max(most, value === other[at] ? 0 : Math.abs(value - other[at])), 0);
const assets = {
  layers: { main: {} },
  tiles: { rock: { sprite: 'disc', solid: true, layer: 'main' }, mud: { sprite: 'disc', cost: 4 } },
};

test('diffusion is the five-point step, and nothing crosses a closed edge or a wall', () =>
  holds(layouts, fc.constantFrom(f32, f64), fc.boolean(), fc.nat(), async (layout, type, stopsAtWalls, seed) => {
    const Heat = defineGrid('heat', { type, ...layout, cell: 10 });
    const tiles = {
      size: 25,
      columns: 30,
      rows: 40,
      palette: ['rock'],
      layers: { main: Array.from({ length: 40 }, (_, row) => `.*${row % 5} 1 . 1*3`) },
    };
    const { game, use } = await plot([Heat], { assets }, { scene: { tiles } });
    const isWall = (at) =>
      stopsAtWalls &&
      game.context.world.tiles.isSolid(
        (at % layout.columns) * 10 + 5.001,
        Math.floor(at / layout.columns) * 10 + 5.001,
      );
    const old = scatter(use(Heat).values, seed, (random) => random.between(-1, 9));
    use(Heat).diffuse({ rate: 0.8, decay: 0.25, stopsAtWalls });
    const flowsInto = (at) =>
      SIDES.map((side) => neighbourOf(layout, at, ...side)).map((other) =>
        other < 0 || isWall(at) || isWall(other) ? 0 : old[other] - old[at],
      );
    const wanted = old.map((value, at) => flowsInto(at).reduce((sum, flow) => sum + flow * 0.2, value) * 0.75);
    expect(worst(use(Heat).values, wanted)).toBeLessThan(type === f32 ? 1e-5 : 1e-13);
  }));

test('distances are those to the nearest marked cell', () =>
  holds(layouts, fc.constantFrom(0, 0.002, 0.01), fc.nat(), async (layout, share, seed) => {
    const [Wood, Far] = [
      defineGrid('wood', { type: u8, ...layout, cell: 4 }),
      defineGrid('far', { type: f32, ...layout, cell: 4 }),
    ];
    const { use } = await plot([Wood, Far]);
    const { columns, rows, edges } = layout;
    const cells = scatter(use(Wood).values, seed, (random) => (random.chance(share) ? 2 : random.below(2)));
    const marked = [...cells.keys()].filter((at) => cells[at] === 2);
    const gap = (lines, all) => (edges === 'wrap' ? Math.min(Math.abs(lines), all - Math.abs(lines)) : lines);
    const apart = (at, other) =>
      Math.hypot(
        gap((at % columns) - (other % columns), columns),
        gap(Math.floor(at / columns) - Math.floor(other / columns), rows),
      );
    use(Far).distanceTo(use(Wood), { is: 2 });
    expect(
      worst(
        use(Far).values,
        Array.from(cells, (_, at) => Math.min(...marked.map((other) => apart(at, other))) * 4),
      ),
    ).toBeLessThan(1e-4);
  }));

test('areas are those of a flood fill, numbered by their first cells', () =>
  holds(layouts, fc.constantFrom(0.3, 0.6, 0.8), fc.nat(), async (layout, share, seed) => {
    const Land = defineGrid('land', { type: u16, ...layout, cell: 4 });
    const { use } = await plot([Land]);
    const cells = scatter(use(Land).values, seed, (random) => random.chance(share) * 7);
    const wanted = new Uint16Array(cells.length);
    let count = 0;
    for (const start of cells.keys()) {
      if (!cells[start] || wanted[start]) continue;
      const found = new Set([start]);
      count++;
      for (const at of found) {
        wanted[at] = count;
        for (const side of SIDES)
          if (cells[neighbourOf(layout, at, ...side)]) found.add(neighbourOf(layout, at, ...side));
      }
    }
    expect([use(Land).areasOf(use(Land)), worst(use(Land).values, wanted)]).toEqual([count, 0]);
  }));

test('a shape has the cells whose centres are in it, round the edges of a grid that wraps', async () => {
  const [Closed, Round] = ['closed', 'wrap'].map((edges) =>
    defineGrid(edges, { type: u8, columns: 100, rows: 70, cell: 10, edges }),
  );
  const { use } = await plot([Closed, Round]);
  const cellsIn = (shape) =>
    [Closed, Round].map((feature) => (use(feature).fill(0), use(feature).fill(1, shape), use(feature).sum()));
  expect(cellsIn({ x: 5, y: 5, radius: 10 })).toEqual([3, 5]);
  expect(cellsIn({ left: -20, top: 5, right: 25, bottom: 25 })).toEqual([4, 8]);
  expect(cellsIn({ from: { x: 905, y: 55 }, to: { x: 1095, y: 55 }, radius: 10 })).toEqual([31, 62]);
  expect(cellsIn({ x: 500, y: 350, radius: 1e9 })).toEqual([7000, 7000]);
  expect(cellsIn({ x: -1e12, y: 0, radius: 1 })).toEqual([0, 0]);
  const grid = use(Closed);
  for (const amount of [200, 200]) grid.stamp(amount, { x: 15, y: 5, radius: 0 });
  grid.set(2, 0, 10.6);
  grid.decay(0.5);
  expect([
    grid.get(1, 0),
    grid.at({ x: 29, y: 9 }),
    grid.get(-1, 0),
    grid.sum({ left: 0, top: 0, right: 20, bottom: 10 }),
  ]).toEqual([127, 5, 0, 127]);
});

const Ant = defineKind('ant', {
  fields: { load: u8, smell: f32, slopeX: f32, slopeY: f32, job: oneOf(['seek', 'rest']) },
});

test('a kind deposits into the cells, and samples a value and its slope', async () => {
  const Scent = defineGrid('scent', { type: f32, columns: 80, rows: 60, cell: 10 });
  const { game, use } = await plot([Scent], { kinds: [Ant] });
  const ants = [
    { x: 25, y: 35, load: 2 },
    { x: 20, y: 39, load: 3 },
    { x: -1, y: 5, load: 9 },
    { x: 25, y: 35, load: 7, job: 'rest' },
  ].map((ant) => game.pool(Ant).add(ant));
  use(Scent).deposit(Ant, { amount: 0.5, times: 'load', only: { field: 'job', is: 'seek' } });
  expect([use(Scent).get(2, 3), use(Scent).sum()]).toEqual([2.5, 2.5]);
  use(Scent).values.forEach((_, at, values) => (values[at] = (at % 80) * 3 - Math.floor(at / 80)));
  use(Scent).sample(Ant, { into: 'smell', slope: ['slopeX', 'slopeY'] });
  expect(ants[1]).toMatchObject({ smell: 3, slopeX: expect.closeTo(0.3), slopeY: expect.closeTo(-0.1) });
  use(Scent).sample(Ant, { into: 'smell', smooth: true });
  expect([ants[1].smell, use(Scent).blendAt(ants[1]), use(Scent).slopeAt(ants[1]).x]).toEqual(
    [1.1, 1.1, 0.3].map((value) => expect.closeTo(value)),
  );
});

test.each([
  ['up', f32],
  ['down', i16],
])('steering %s a slope finds its end, and leaves the rest of the kind alone', async (way, type) => {
  const Hill = defineGrid('hill', { type, columns: 80, rows: 60, cell: 10 });
  const steer = ({ world }) => world.use(Hill).steer(Ant, { speed: 100, way, only: { field: 'job', not: 'rest' } });
  const { game, use } = await plot([Hill], { kinds: [Ant], systems: [steer, move] });
  use(Hill).values.forEach(
    (_, at, values) => (values[at] = Math.hypot((at % 80) - 50, Math.floor(at / 80) - 30) * (way === 'up' ? -9 : 9)),
  );
  for (let made = 0; made < 9; made++)
    game.pool(Ant).add({ x: 100 + made * 70, y: 100, job: made === 5 ? 'rest' : 'seek' });
  const places = game
    .step(500)
    .entities('ant')
    .map(({ x, y }) => (x === 450 && y === 100 ? 'stays' : Math.hypot(x - 505, y - 305) < 40));
  expect(places).toEqual([true, true, true, true, true, 'stays', true, true, true]);
});

test('its size follows the map or the config, and it can be the cost of ways', async () => {
  const [Wear, Fine] = [
    defineGrid('wear', { type: f32, isCost: true }),
    defineGrid('fine', { type: i32, columns: 'side' }),
  ];
  const scene = { tiles: { size: 20, columns: 90, rows: 9, palette: ['mud'], layers: { main: ['1'] } } };
  const { game, use } = await plot(
    [Wear, Fine],
    { assets, config: { side: integer(180, { min: 1, max: 999 }) } },
    { scene },
  );
  expect([Wear, Fine].map(use).map(({ columns, rows, cellWidth }) => [columns, rows, cellWidth])).toEqual([
    [90, 9, 20],
    [180, 18, 10],
  ]);
  const lowest = () =>
    Math.max(...game.context.steering.route({ x: 10, y: 30 }, { x: 1700, y: 30 }).points.map(({ y }) => y));
  const before = game.step().checkpoint();
  use(Wear).fill(0.3, { left: 0, top: 140, right: 1800, bottom: 160 });
  expect([
    game.step() && lowest() > 140,
    game.context.world.tiles.costAt(5, 5),
    game.context.world.tiles.costAt(5, 150),
  ]).toEqual([true, 4, 0.3]);
  const saved = game.save();
  expect([game.restore(before) && lowest(), game.load(saved) && lowest() > 140]).toEqual([30, true]);
});

test('noise follows from its seed, is smooth, and stays from −1 to 1', () => {
  const [one, other] = [7, 8].map((seed) => createNoise(seed, { size: 50, octaves: 4 }));
  const values = Array.from({ length: 5000 }, (_, at) => one(at, at * 0.3));
  expect([one(12.5, 80), other(12.5, 80) === one(12.5, 80)]).toEqual([0.09807019007032274, false]);
  expect([
    Math.max(...values.map(Math.abs)) < 1,
    Math.max(...values) > 0.5,
    worst(values.slice(1), values) < 0.3,
  ]).toEqual([true, true, true]);
});

test.each([
  [{ type: f32, colums: 4 }, 'grid "odd": unknown option "colums"'],
  [{ columns: 4 }, 'it needs a "type"'],
  [{ type: u8, outside: -1 }, "a u8 can't hold -1"],
  [{ type: u8, cell: 4, draw: {} }, '"draw" takes a list of colours'],
  [{ type: u8 }, 'this scene has no tiles for it to follow'],
  [{ type: u8, columns: 4097 }, 'from 1 to 4096 columns and rows, and not 4097 × 3073'],
  [{ type: u8, cell: 4, draw: { palette: ['#fff'], layer: 'sky' } }, 'grid "odd": unknown layer "sky"'],
])('a faulty definition is named: %#', (definition, message) =>
  expect(async () => (await plot([defineGrid('odd', definition)])).game.snapshot()).rejects.toThrow(message),
);
