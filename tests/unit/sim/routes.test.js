import { loadGame } from 'emberfield/testing';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../../../engine/sim/basics/random.ts';
import rules from '../../fixtures/ways/game.ts';
import { CELL, centreOf, dijkstra, makeMap, mapOf, sceneOf, SORTS } from '../../fixtures/ways/maps.js';

const start = await loadGame(rules);
const onMap = (map) => start({ scene: sceneOf(map) });
const drawn = (drawing, rows = drawing.split(' ')) =>
  mapOf(rows[0].length, rows.length, (column, row) => Number(rows[row][column]));
const TILES = [undefined, 'rock', 'mud', 'door'];

/** What the block of `span` cells from a corner costs a team. */
const costsFor =
  ({ columns, rows, cells }, span, team) =>
  (column, row) => {
    let most = column + span > columns || row + span > rows ? Infinity : 0;
    for (let at = 0; at < span * span && most < Infinity; at++) {
      const cell = cells[(row + Math.floor(at / span)) * columns + column + (at % span)];
      most = Math.max(most, [1, Infinity, 4, team === 1 ? 1 : Infinity][cell]);
    }
    return most;
  };

/** Walks a route in small steps. Returns how near it comes to a closed cell, and what it costs. */
function walk(map, points, team) {
  const costOf = costsFor(map, 1, team);
  let [clearance, cost] = [Infinity, 0];
  points.slice(1).forEach((to, at) => {
    const from = points[at];
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    for (let step = 0, steps = Math.ceil(length / 3); step < steps; step++) {
      const [x, y] = ['x', 'y'].map((axis) => (from[axis] + ((to[axis] - from[axis]) * (step + 0.5)) / steps) / CELL);
      cost += (costOf(Math.floor(x), Math.floor(y)) * length) / steps / CELL;
      for (let row = Math.max(Math.floor(y) - 2, 0); row < Math.min(y + 2, map.rows); row++)
        for (let column = Math.max(Math.floor(x) - 2, 0); column < Math.min(x + 2, map.columns); column++)
          if (costOf(column, row) === Infinity)
            clearance = Math.min(
              clearance,
              Math.hypot(Math.max(column - x, x - column - 1, 0), Math.max(row - y, y - row - 1, 0)) * CELL,
            );
    }
  });
  return { clearance, cost };
}

function randomMap(random) {
  const [columns, rows] = [0, 0].map(() => random.pick([3, 14, 15, 30, 31, 47, 70]));
  const [rocks, mud] = [random.pick([0.02, 0.1, 0.3, 0.42]), random.pick([0, 0, 0.2])];
  if (random.chance(0.3)) return makeMap(random.pick(Object.keys(SORTS)), 70, random.below(1e6));
  return mapOf(columns, rows, () => (random.chance(rocks) ? random.pick([1, 1, 1, 3]) : random.chance(mud) * 2));
}

test('on any map, as it changes, a route is found exactly when a plain Dijkstra finds one, keeps off the walls, and is about as short', () => {
  const shares = [];
  fc.assert(
    fc.property(fc.nat(), fc.constantFrom(0, 5, 16, 20, 32), fc.constantFrom(0, 1), (seed, radius, team) => {
      const random = new Random(seed);
      const map = randomMap(random);
      const { steering, world } = onMap(map).context;
      const span = Math.max(Math.ceil(radius / 16), 1);
      const costOf = costsFor(map, span, team);
      const anyCell = () => [random.below(map.columns), random.below(map.rows)];
      const pointOf = ([column, row]) => ({ x: (column + span / 2) * CELL, y: (row + span / 2) * CELL });
      for (let round = 0; round < 4; round++) {
        const [first, ...others] = Array.from({ length: 16 }, anyCell).filter((cell) => costOf(...cell) < Infinity);
        const costs = first && dijkstra(map, first, costOf);
        for (const cell of others) {
          const [shortest, asked] = [
            costs[cell[1] * map.columns + cell[0]],
            [pointOf(cell), pointOf(first), { radius, team }],
          ];
          const route = steering.route(...asked);
          expect([!!route, steering.canReach(...asked), !!steering.wayTo(...asked)]).toEqual(
            Array(3).fill(shortest < Infinity),
          );
          if (!route || shortest === 0) continue;
          const { clearance, cost } = walk(map, route.points, team);
          expect([route.points[0], route.points.at(-1)]).toEqual(asked.slice(0, 2));
          expect(clearance).toBeGreaterThan(Math.max(radius - 0.001, 0));
          expect(cost).toBeLessThan(shortest * (map.cells.includes(2) ? 1.3 : 1.15) + 1.5);
          shares.push(cost / shortest);
        }
        for (let change = random.pick([1, 3, 40]); change > 0; change--) {
          const [[column, row], tile] = [anyCell(), random.below(4)];
          map.cells[row * map.columns + column] = tile;
          world.tiles.set('ground', column, row, TILES[tile]);
        }
      }
    }),
    { seed: 30, numRuns: Number(process.env.RUNS ?? 60) },
  );
  expect(shares.length).toBeGreaterThan(800);
  expect(shares.reduce((sum, share) => sum + share) / shares.length).toBeLessThan(1.01);
});

test('a map that was changed tile by tile gives the very routes of one that began so', () =>
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const random = new Random(seed);
      const map = randomMap(random);
      const { steering, world } = onMap(map).context;
      const anyPoint = () => ({
        x: random.between(-40, map.columns * CELL + 40),
        y: random.between(-40, map.rows * CELL + 40),
      });
      const places = [anyPoint(), anyPoint()].slice(random.below(2));
      for (let change = 0; change < 25; change++) {
        const [column, row, tile] = [random.below(map.columns), random.below(map.rows), random.below(4)];
        map.cells[row * map.columns + column] = tile;
        world.tiles.set('ground', column, row, TILES[tile]);
        steering.route(anyPoint(), places);
      }
      const [starts, fresh] = [Array.from({ length: 12 }, anyPoint), onMap(map).context.steering];
      const backwards = starts.toReversed().map((from) => fresh.route(from, places));
      expect(starts.map((from) => steering.route(from, places))).toEqual(backwards.toReversed());
    }),
    { seed: 30, numRuns: Number(process.env.RUNS ?? 30) },
  ));

test('what was asked from sealed pockets changes no bit of a later answer', () => {
  const [map, random] = [mapOf(200, 200, () => 0), new Random(3)];
  for (let cell = 0; cell < map.cells.length; cell++) map.cells[cell] = random.chance(0.36);
  const rock = centreOf(map.cells.indexOf(1, 20_100) % 200, 100);
  const starts = Array.from({ length: 300 }, () => centreOf(random.below(200), random.below(200)));
  const { steering } = onMap(map).context;
  const alone = starts.map((from) => (steering.wayTo(from, from), steering.wayTo(from, rock)));
  for (const from of starts) steering.canReach(from, rock);
  expect(alone.filter(Boolean).length).toBeGreaterThan(20);
  expect(starts.map((from) => steering.wayTo(from, rock))).toEqual(alone);
});

test('a route across open ground is one line, and one past a far wall has one corner at each of its edges', () => {
  const { steering } = onMap(mapOf(200, 120, (column, row) => column === 150 && row > 20)).context;
  const [from, to] = [{ x: 41.5, y: 3000 }, centreOf(140, 3)];
  expect(steering.route(from, to)).toEqual({
    points: [from, to],
    length: expect.closeTo(Math.hypot(to.x - 41.5, to.y - 3000)),
  });
  const { points, length } = steering.route(from, centreOf(190, 110));
  const taut = Math.hypot(4800 - from.x, 672 - from.y) + 32 + Math.hypot(6096 - 4832, 3536 - 672);
  expect([points.length <= 4, length / taut]).toEqual([true, expect.closeTo(1.01, 1.7)]);
});

test('a wide body takes the wide gap, and one that fits a gap exactly takes that', () => {
  const { steering } = onMap(mapOf(21, 14, (column, row) => column === 10 && ![2, 9, 10].includes(row))).context;
  const lowest = (radius) =>
    Math.max(...(steering.route(centreOf(2, 2), centreOf(18, 2), { radius })?.points ?? []).map(({ y }) => y));
  expect([0, 16, 16.1, 20, 32, 32.1].map(lowest)).toEqual([80, 80, 320, 320, 320, -Infinity]);
});

test('a goal in rock is reached at the side of the rock, though a sealed hollow lies nearer, but not from a sealed room', () => {
  const { steering } = onMap(drawn('0000001111111 1110001111111 1010001110111 1110001111111 0000001111111')).context;
  const goal = centreOf(10, 2);
  expect(steering.route(centreOf(4, 2), goal, { radius: 6 }).points.at(-1)).toEqual({ x: expect.closeTo(186), y: 80 });
  expect([centreOf(1, 2), centreOf(9, 2)].map((from) => steering.canReach(from, goal))).toEqual([false, true]);
  expect(steering.canReach(centreOf(4, 2), centreOf(9, 2))).toBe(false);
});

test('a solid tile is reached at whichever side is nearest on foot', () => {
  const { steering } = onMap(drawn('00000 00100 00000')).context;
  const ends = [centreOf(0, 1), centreOf(4, 1), centreOf(2, 0)].map((from) =>
    steering.route(from, centreOf(2, 1), { radius: 5 }).points.at(-1),
  );
  expect(ends.map(({ x, y }) => [Math.round(x), Math.round(y)])).toEqual([
    [59, 48],
    [101, 48],
    [80, 27],
  ]);
});

test('with no map a route is the straight line to the nearest place', () => {
  const { steering } = start().context;
  const [from, near] = [
    { x: 0, y: 0 },
    { x: 30, y: 40 },
  ];
  expect(steering.route(from, [{ x: 90, y: 0 }, near])).toEqual({ points: [from, near], length: 50 });
  expect(() => steering.route(from, near, { radius: -1 })).toThrow('route takes a radius of 0 or more pixels, not -1.');
  expect(() => steering.route(from, { x: 1 })).toThrow('route takes points with a finite x and y');
});

test('the largest map has routes from corner to corner', () => {
  const rows = Array.from({ length: 4096 }, (_, row) => (row === 2000 ? '1*4000' : ''));
  const { steering } = start({
    scene: { tiles: { size: CELL, columns: 4096, rows: 4096, palette: ['rock'], layers: { ground: rows } } },
  }).context;
  const { length } = steering.route(centreOf(0, 0), centreOf(0, 4095));
  expect(length / CELL / (Math.hypot(4000, 2000) + Math.hypot(4000, 2095))).toBeCloseTo(1.005, 2);
});
