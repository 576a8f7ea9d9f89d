import { defineKind, move, u8 } from 'emberfield/sim';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { Random } from '../../../engine/sim/basics/random.ts';
import { centreOf, draw, onMap } from './drawn-maps.js';

const Unit = defineKind('unit', { capacity: 300, radius: 5, body: { shape: 'circle' }, fields: { order: u8 } });
const obey = ({ steering }) => steering.obey(Unit, { order: 'order', speed: 200, cell: 0 });
const stop = ({ collisions }) => collisions.stopAtWalls(Unit);
const parts = { kinds: [Unit], systems: [obey, move, stop] };
const COSTS = { '.': 1, 1: Infinity, 4: 5, 5: 0.5 };

/** The cost from every cell to the nearest goal, in steps across the sides of cells, by relaxing until nothing changes. */
function walkingCosts(rows, goals) {
  const costs = rows.map((row, y) =>
    [...row].map((_, x) => (goals.some(([a, b]) => a === x && b === y) ? 0 : Infinity)),
  );
  for (let changed = true; changed;) {
    changed = false;
    rows.forEach((row, y) =>
      [...row].forEach((tile, x) => {
        const sides = [costs[y][x - 1], costs[y][x + 1], costs[y - 1]?.[x], costs[y + 1]?.[x]];
        const cost = Math.min(...sides.map((side) => side ?? Infinity)) + COSTS[tile] * 40;
        if (cost < costs[y][x]) [costs[y][x], changed] = [cost, true];
      }),
    );
  }
  return costs;
}

test('the way to the nearest goal is found wherever there is one, is as long as a search says, and leads there', () =>
  fc.assert(
    fc.asyncProperty(fc.nat(), fc.constantFrom(0.1, 0.38), fc.boolean(), async (seed, rocks, hasCosts) => {
      const random = new Random(seed);
      const rows = draw(17, 13, () => (random.chance(rocks) ? 1 : hasCosts && random.pick([0, 0, 4, 5]))).split(' ');
      const open = rows.flatMap((row, y) => [...row].flatMap((tile, x) => (tile === '1' ? [] : [[x, y]])));
      const goals = Array.from({ length: 1 + random.below(3) }, () => random.pick(open));
      const [costs, places] = [walkingCosts(rows, goals), goals.map((goal) => centreOf(...goal))];
      const game = await onMap(rows.join(' '), parts);
      const { steering } = game.context;
      for (const [x, y] of open) {
        const way = steering.wayTo(centreOf(x, y), places);
        const isReached = costs[y][x] < Infinity;
        expect([way !== undefined, steering.canReach(centreOf(x, y), places)]).toEqual([isReached, isReached]);
        if (!isReached) continue;
        // A way at any angle is at most as long as one by steps, and a diagonal's share of it at least. The steps count all of
        // the first cell's cost and none of the last's, where a line counts half of each.
        const ends = hasCosts ? (COSTS[4] - COSTS[5]) * 20 : 0;
        expect(way.distance).toBeLessThanOrEqual(costs[y][x] * 1.1 + ends);
        expect(way.distance).toBeGreaterThanOrEqual(costs[y][x] / Math.SQRT2 - 1 - ends);
        if (random.chance(0.2)) game.pool(Unit).add(centreOf(x, y));
      }
      steering.setGoal(0, places, { press: true });
      const isThere = (unit) => places.some(({ x, y }) => Math.hypot(unit.x - x, unit.y - y) < 1);
      expect(
        game
          .step(1500)
          .entities('unit')
          .filter((unit) => !isThere(unit)),
      ).toEqual([]);
    }),
    { seed: 1, numRuns: 30 },
  ));

test('in the open, a way is straight to within a few degrees', async () => {
  const { steering } = (
    await onMap(
      draw(60, 60, () => 0),
      parts,
    )
  ).context;
  for (const [column, row] of [
    [0, 0],
    [59, 10],
    [31, 59],
    [3, 41],
  ]) {
    const [from, to] = [centreOf(column, row), centreOf(30, 30)];
    const [way, length] = [steering.wayTo(from, to), Math.hypot(to.x - from.x, to.y - from.y)];
    expect((way.x * (to.x - from.x) + way.y * (to.y - from.y)) / length).toBeGreaterThan(0.995);
    expect(way.distance / length).toBeCloseTo(1, 1);
  }
});

test('a tower that would seal the path is known before it is built, and the answers follow the map', async () => {
  const game = await onMap('..1.. ..... ..1.. .....', parts);
  const { steering, world } = game.context;
  const [from, to, hash] = [centreOf(0, 0), centreOf(4, 0), game.hash()];
  const isOpen = (...cells) => steering.canReach(from, to, { closing: cells.map((cell) => centreOf(...cell)) });
  expect([isOpen(), isOpen([2, 1]), isOpen([2, 1], [2, 3]), isOpen([2, 1], [1, 3]), isOpen()]).toEqual([
    true,
    true,
    false,
    false,
    true,
  ]);
  expect([steering.canReach(from, centreOf(2, 2)), steering.canReach(centreOf(2, 2), to)]).toEqual([true, false]);
  const short = steering.wayTo(from, to).distance;
  expect(game.hash()).toBe(hash);
  world.tiles.set('main', 2, 1, 'rock');
  expect([isOpen(), isOpen([2, 3]), steering.wayTo(from, to).distance > short + 80]).toEqual([true, false, true]);
});

test('orders and walls that change give the same run after a restore, a load or a replay', () =>
  fc.assert(
    fc.asyncProperty(fc.nat(), fc.integer({ min: 1, max: 40 }), async (seed, tick) => {
      function command({ random, steering, world }) {
        const place = () => ({ x: random.next() * 8000, y: random.next() * 8000 });
        if (world.ticks === 1)
          for (let made = 0; made < 60; made++) world.pool(Unit).add({ ...place(), order: made % 5 });
        const [order, line] = [random.below(5), random.below(200)];
        const [earlier] = steering.goalOf(order);
        if (random.chance(0.3))
          steering.setGoal(order, earlier && random.chance(0.5) ? { ...earlier, x: earlier.x + 50 } : place());
        if (random.chance(0.2))
          for (let cell = 20; cell < 150; cell++) world.tiles.set('main', line, cell, order ? 'rock' : 'mud');
      }
      const start = () =>
        onMap(
          draw(200, 200, () => 0),
          { kinds: [Unit], systems: [command, obey, move, stop] },
          {},
          seed,
        );
      const game = (await start()).step(tick);
      const [checkpoint, saved] = [game.checkpoint(), game.save()];
      const hash = game.step(30).hash();
      const replay = game.replay();
      expect(game.restore(checkpoint).step(30).hash()).toBe(hash);
      const other = (await start()).step(3);
      other.load(saved);
      expect(other.step(30).hash()).toBe(hash);
      other.openReplay(replay);
      expect(other.step(tick + 30).hash()).toBe(hash);
    }),
    { seed: 1, numRuns: 12 },
  ));

test('more flow tiles than their memory holds are made in rounds, and lead as a few do', async () => {
  const Ant = defineKind('ant', { capacity: 6000, radius: 2, fields: { order: u8 } });
  const walls = Array.from({ length: 2100 }, (_, row) => (row % 300 === 150 ? '.*40 1*2000' : ''));
  const tiles = { size: 8, columns: 2100, rows: 2100, palette: ['rock'], layers: { main: walls } };
  const [game, random] = [await onMap('.', { kinds: [Ant] }, { tiles }), new Random(1)];
  const anywhere = () => ({ x: random.next() * 16_800, y: random.next() * 16_800 });
  for (let order = 0; order < 256; order++) game.context.steering.setGoal(order, anywhere());
  for (let made = 0; made < 1500; made++) game.pool(Ant).add({ ...anywhere(), order: made % 256 });
  const steer = (only) => game.context.steering.obey(Ant, { order: 'order', speed: 100, lag: 0, cell: 0, only });
  const some = () => game.entities('ant').filter(({ order }) => order === 7);
  steer({ field: 'order', is: 7 });
  const alone = some();
  steer();
  expect(some()).toEqual(alone);
  expect(game.entities('ant').filter(({ vx, vy }) => Math.abs(Math.hypot(vx, vy) - 100) > 1)).toEqual([]);
});

test('a horde on a large map follows a target that moves with a few tiles in each tick, alike after a restore, and catches it', async () => {
  const random = new Random(5);
  const drawing = draw(160, 160, (_, row) => Number(row !== 80 && random.chance(0.05)));
  const targetAt = (tick) => ({ x: centreOf(40, 80).x + Math.min(tick, 200) * 8, y: centreOf(40, 80).y });
  const seek = ({ steering, world }) =>
    steering.seek(Unit, targetAt(world.ticks), { speed: 600, flow: 'hero', cell: 0 });
  const game = await onMap(drawing, { kinds: [Unit], systems: [seek, move, stop] });
  const { steering } = game.context;
  while (game.pool(Unit).count < 300) {
    const place = centreOf(random.below(160), random.below(160));
    if (steering.canReach(place, targetAt(0))) game.pool(Unit).add(place);
  }
  const takePage = vi.spyOn(steering.ways.flows.free, 'pop');
  const [occupied, ...later] = Array.from(
    { length: 60 },
    () => (takePage.mockClear(), game.step(), takePage.mock.calls.length),
  );
  expect(occupied).toBeGreaterThan(80);
  expect(Math.max(...later)).toBeLessThan(occupied / 2);
  const saved = game.save();
  const hash = game.step(70).hash();
  expect(game.load(saved).step(70).hash()).toBe(hash);
  const last = targetAt(Infinity);
  expect(
    game
      .step(1200)
      .entities('unit')
      .filter(({ x, y }) => Math.hypot(x - last.x, y - last.y) > 120),
  ).toEqual([]);
});

test('whoever asks the way anew at each step gets there, on any ground', () =>
  fc.assert(
    fc.asyncProperty(
      fc.nat(),
      fc.constantFrom([0.25, 0, 0], [0.1, 0.2, 0.1], [0, 0.3, 0.3]),
      async (seed, [rock, mud, road]) => {
        const random = new Random(seed);
        const tileAt = () => (random.chance(rock) ? 1 : random.chance(mud) ? 4 : random.chance(road) && 5);
        const { steering, world } = (await onMap(draw(50, 50, tileAt), parts)).context;
        const anywhere = () => ({ x: random.between(0, 2000), y: random.between(0, 2000) });
        for (let walk = 0; walk < 12; walk++) {
          const [walker, goal] = [anywhere(), anywhere()];
          const route = !world.tiles.isSolid(goal.x, goal.y) && steering.route(walker, goal);
          const distance = () => Math.hypot(walker.x - goal.x, walker.y - goal.y);
          if (!route) continue;
          for (let steps = route.length / 2 + 50; steps > 0 && distance() > 4; steps--) {
            const { x, y } = steering.wayTo(walker, goal);
            Object.assign(walker, { x: walker.x + x * 4, y: walker.y + y * 4 });
          }
          expect(distance()).toBeLessThanOrEqual(4);
        }
      },
    ),
    { seed: 1, numRuns: 12, examples: [[983518939, [0, 0.3, 0.3]]] },
  ));
