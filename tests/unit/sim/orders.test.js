import { defineKind, f32, handle, i16, move, u8 } from 'emberfield/sim';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Orders } from '../../../engine/sim/steering/orders.ts';
import { Random } from '../../../engine/sim/basics/random.ts';
import { centreOf, draw, onMap } from './drawn-maps.js';
import { sandbox } from './sandbox.js';

const fields = { order: i16, foe: handle, reach: f32, pace: f32, there: u8 };
const Unit = defineKind('unit', { capacity: 2000, radius: 5, body: { shape: 'circle' }, fields });
const Tower = defineKind('tower');
const kinds = [Unit, Tower];

const obey = (options) => (tick) =>
  tick.steering.obey(Unit, { order: 'order', arrived: 'there', speed: 120, ...options });
function jostle({ collisions }) {
  collisions.separate(Unit);
  collisions.stopAtWalls(Unit);
}
const marching = (options) => ({ kinds, systems: [obey(options), move, jostle] });
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

function muster(game, count, { x, y }, order = 0) {
  for (let made = 0; made < count; made++) {
    const [reach, angle] = [Math.sqrt(made) * 8.5, made * 2.4];
    game.pool(Unit).add({ x: x + Math.cos(angle) * reach, y: y + Math.sin(angle) * reach, order });
  }
}

test.each([
  ['in the open', 1, () => 0],
  ['in the open', 30, () => 0],
  ['in the open', 600, () => 0],
  ['in mud', 100, () => 4],
  ['beyond a gate', 400, (column, row) => Number(column === 16 && Math.abs(row - 8) > 1)],
  [
    'beyond a dead end',
    200,
    (column, row) =>
      Number(column === 18 ? Math.abs(row - 15) < 8 : column > 13 && column < 18 && Math.abs(row - 15) === 7),
  ],
])('%s, a group of %d spreads around its goal and comes to rest', async (_, count, tileAt) => {
  const game = await onMap(draw(40, 30, tileAt), marching());
  const goal = { x: 1150, y: 600 };
  muster(game, count, { x: 280, y: 600 });
  game.context.steering.setGoal(0, goal);
  const units = game.step(2400).entities('unit');
  const radius = 5 * Math.sqrt(count / 0.55);
  const mean = (axis) => units.reduce((sum, unit) => sum + unit[axis], 0) / count;
  expect(apart({ x: mean('x'), y: mean('y') }, goal)).toBeLessThan(radius * 0.15 + 2);
  expect(units.filter((unit) => !unit.there || apart(unit, goal) > radius * 1.8)).toEqual([]);
  expect(units.filter((unit) => units.some((other) => other !== unit && apart(unit, other) < 9.9))).toEqual([]);
  const later = game.step(60).entities('unit');
  expect(Math.max(...later.map((unit, index) => apart(unit, units[index])))).toBeLessThan(0.05);
});

test('each of 256 orders has its own goal, and any other number stands still', async () => {
  const game = await onMap(
    draw(34, 34, () => 0),
    marching(),
  );
  const goalOf = (order) => centreOf(1 + (order % 16) * 2, 1 + (order >> 4) * 2);
  for (let order = -1; order <= 256; order++) {
    const { x, y } = goalOf(order & 255);
    game.pool(Unit).add({ x: x + 40 + (order >> 8) * 15, y: y + 40, order });
    if (order >> 8 === 0) game.context.steering.setGoal(order, { x, y });
  }
  const [before, after] = [game.entities('unit'), game.step(200).entities('unit')];
  const wanted = (unit, index) => (unit.order >> 8 ? before[index] : goalOf(unit.order));
  expect(after.filter((unit, index) => apart(unit, wanted(unit, index)) > 8)).toEqual([]);
});

test('a new order moves its units in the next tick, and one with no goal stops them', async () => {
  const game = await onMap(
    draw(256, 256, () => 0),
    marching({ lag: 0 }),
  );
  const { steering } = game.context;
  game.pool(Unit).add({ x: 9000, y: 9000, order: 3 });
  const velocity = () => ['vx', 'vy'].map((axis) => Math.round(game.step().entities('unit')[0][axis] / 10) + 0);
  const next = (goal) => (steering.setGoal(3, goal), game.step().entities('unit')[0]);
  expect(next({ x: 100, y: 9000 }).vx).toBeCloseTo(-120, 0);
  game.step(20);
  expect(next({ x: 8960, y: 100 }).vy).toBeCloseTo(-120, 0);
  expect(steering.goalOf(3)).toEqual([{ x: 8960, y: 100 }]);
  expect([next([]).there, velocity(), steering.goalOf(3)]).toEqual([1, [0, 0], []]);
});

test('of several places, each takes the one that is nearest on foot, and with press goes to the very point', async () => {
  const game = await onMap('....1.... ....1.... ....1.... ....1.... .........', marching());
  const exits = [centreOf(5, 0), centreOf(0, 3)];
  for (const column of [3, 8]) game.pool(Unit).add(centreOf(column, 0));
  game.context.steering.setGoal(0, exits, { press: true });
  const [west, east] = game.step(300).entities('unit');
  expect([apart(west, exits[1]), apart(east, exits[0])]).toEqual([expect.closeTo(0, 1), expect.closeTo(0, 1)]);
});

test('a walker goes round mud, and out of its way for a road', async () => {
  const trodden = async (drawing) => {
    const game = await onMap(drawing, marching());
    game.pool(Unit).add(centreOf(0, 2));
    game.context.steering.setGoal(0, centreOf(11, 2));
    const costs = new Set();
    for (let tick = 0; tick < 400; tick++) {
      const [{ x, y }] = game.step().entities('unit');
      if (Math.abs(x - 240) < 40) costs.add(game.context.world.tiles.costAt(x, y));
    }
    return [[...costs], game.entities('unit')[0].there];
  };
  expect(await trodden(draw(12, 6, (column, row) => column > 3 && column < 8 && row < 4 && 4))).toEqual([[1], 1]);
  expect(await trodden(draw(12, 6, (_, row) => row === 4 && 5))).toEqual([[0.5], 1]);
});

test('a goal in a wall gathers its group beside it', async () => {
  const game = await onMap(
    draw(20, 12, (column) => Number(column > 13)),
    marching(),
  );
  muster(game, 40, { x: 100, y: 240 });
  game.context.steering.setGoal(0, { x: 700, y: 240 });
  expect(
    game
      .step(900)
      .entities('unit')
      .filter(({ x, there }) => !there || x < 450),
  ).toEqual([]);
});

test.each([
  [
    'a goal in a thin wall, on their side of it',
    (column) => Number(column === 10),
    centreOf(16, 7),
    { x: 438, y: 300 },
  ],
  ['the far side of a kerb', (column, row) => row === 7 && column > 0 && 3, { x: 600, y: 280 }, centreOf(15, 12)],
  [
    'a gate, from beyond the map',
    (column, row) => Number(column === 0 && row !== 2),
    { x: -100, y: 400 },
    centreOf(18, 13),
  ],
  ['a point beyond the map', (column, row) => Number(column === 19 && row !== 7), centreOf(3, 3), { x: 900, y: 300 }],
])('a group finds its way to %s', async (_, tileAt, from, goal) => {
  const game = await onMap(draw(20, 15, tileAt), marching());
  muster(game, 10, from);
  game.context.steering.setGoal(0, goal);
  expect(game.context.steering.canReach(game.entities('unit')[1], goal)).toBe(true);
  const units = game.step(1500).entities('unit');
  expect(units.filter((unit) => !unit.there || apart(unit, goal) > 50)).toEqual([]);
});

test('beside one of several places, none makes for a nearer one behind a wall', async () => {
  const game = await onMap(
    draw(20, 15, (column) => Number(column === 10)),
    marching(),
  );
  const places = [
    { x: 365, y: 365 },
    { x: 445, y: 435 },
  ];
  game.pool(Unit).add({ x: 390, y: 520 });
  game.context.steering.setGoal(0, places, { press: true });
  expect(game.context.steering.wayTo({ x: 399, y: 439 }, places).x).toBeLessThan(0);
  expect(apart(game.step(300).entities('unit')[0], places[0])).toBeLessThan(1);
});

test('a group rests around a goal that creeps', async () => {
  const creep = ({ steering, tick }) => steering.setGoal(0, { x: 600 + tick / 100, y: 400 });
  const game = await sandbox({ kinds, systems: [creep, ...marching().systems] });
  muster(game, 100, { x: 300, y: 400 });
  expect(
    game
      .step(900)
      .entities('unit')
      .filter(({ there }) => there).length,
  ).toBeGreaterThan(95);
});

test.each([11, 14, 17])('two of radius %d that reach a gap together both get through', async (radius) => {
  const game = await onMap(
    draw(12, 11, (column, row) => Number(column === 5 && row !== 5)),
    marching(),
  );
  for (const row of [3, 7]) game.pool(Unit).add({ ...centreOf(4, row), radius });
  game.context.steering.setGoal(0, centreOf(10, 5));
  expect(
    game
      .step(900)
      .entities('unit')
      .filter(({ x }) => x < 300),
  ).toEqual([]);
});

test('every seeker gets its turn, however seldom the game asks, and a restore keeps the turn', async () => {
  const ask = ({ collisions, tick }) =>
    tick % 10 === 0 && collisions.nearestEach(Unit, Unit, { into: 'foe', every: 4 });
  const game = await sandbox({ kinds, systems: [ask] });
  muster(game, 100, { x: 300, y: 400 });
  const checkpoint = game.step(15).checkpoint();
  const hash = game.step(10).hash();
  expect(game.restore(checkpoint).step(10).hash()).toBe(hash);
  expect(
    game
      .step(10)
      .entities('unit')
      .filter(({ foe }) => !foe),
  ).toEqual([]);
});

test('each chases its own target of any kind, stops in range, and goes back to its order when that is gone', async () => {
  const game = await sandbox(marching({ target: 'foe', range: 'reach' }));
  const [tower, sentry] = [game.pool(Tower).add({ x: 600, y: 100 }), game.pool(Unit).add({ x: 600, y: 400, order: 9 })];
  game.pool(Unit).add({ x: 50, y: 100, foe: tower.handle, reach: 200 });
  game.pool(Unit).add({ x: 50, y: 400, foe: sentry.handle, reach: 30 });
  game.context.steering.setGoal(0, { x: 100, y: 250 });
  expect(
    game
      .step(60)
      .entities('unit')
      .map(({ there }) => there),
  ).toEqual([1, 0, 0]);
  const [, archer, spear] = game.step(400).entities('unit');
  expect([archer, spear]).toMatchObject([
    { x: expect.closeTo(406, 0), vx: expect.closeTo(0, 1), there: 1 },
    { x: expect.closeTo(571, 0), vx: expect.closeTo(0, 1), there: 1 },
  ]);
  game.pool(Tower).destroy(0);
  game.step().pool(Tower).add({ x: 700, y: 0 }); // it takes the dead one's slot
  expect(apart(game.step(400).entities('unit')[1], { x: 100, y: 250 })).toBeLessThan(8);
});

test('a flock turns as brute force says, wherever the rest of its kind are', () =>
  fc.assert(
    fc.asyncProperty(fc.nat(), fc.constantFrom(8, 30, 90), async (seed, radius) => {
      const [game, random] = [await sandbox({ kinds }), new Random(seed)];
      for (let made = 0; made < 240; made++) {
        const [x, y] = [(made % 6) * 1777 + random.next() * 150, random.next() * 150 - (made % 2) * 9000];
        game.pool(Unit).add({ x, y, vx: random.between(-50, 50), vy: random.between(-50, 50) });
      }
      const before = game.entities('unit');
      game.context.steering.flock(Unit, { speed: 40, radius, align: 0.8, cohere: 0.3, lag: 0 });
      game.entities('unit').forEach(({ vx, vy }, index) => {
        const own = before[index];
        const seen = before.filter((other) => other !== own && apart(own, other) <= radius);
        const way = (place, speed) =>
          seen.reduce(
            (sum, other) => sum + (other[speed] * 0.8 + ((other[place] - own[place]) * 12) / radius) / seen.length,
            own[speed],
          );
        const length = Math.hypot(way('x', 'vx'), way('y', 'vy'));
        expect(Math.hypot(vx - (way('x', 'vx') * 40) / length, vy - (way('y', 'vy') * 40) / length)).toBeLessThan(0.1);
      });
    }),
    { seed: 1, numRuns: 20 },
  ));

test.each([
  [(steering) => steering.obey(Unit, { order: 'ordre', speed: 9 }), 'Did you mean "order"?'],
  [(steering) => steering.obey(Unit, { order: 'reach', speed: 9 }), /"order".*reach/],
  [(steering) => steering.obey(Unit, { speed: 9 }), '"order" takes the name of a field of unit'],
  [(steering) => steering.obey(Unit, { order: 'order' }), '"speed" takes a number, not nothing'],
  [(steering) => steering.flock(Unit, { speed: 9 }), '"radius" takes a number'],
  [(steering) => steering.chase(Unit, { target: 'order', speed: 9 }), /"target".*handle/],
  [(steering) => steering.chase(Unit, { target: 'foe', range: -1, speed: 9 }), '"range" takes 0 or more'],
  [(steering) => steering.setGoal(256, { x: 0, y: 0 }), 'from 0 to 255, not 256'],
  [(steering) => steering.setGoal(1, { x: NaN, y: 0 }), 'a finite x and y'],
  [(steering) => steering.wayTo({ x: 0, y: 0 }, []), 'from 1 to 256 points, not 0'],
])('a wrong call is refused: %s', async (call, message) => {
  const game = await sandbox({ kinds });
  expect(() => call(game.context.steering)).toThrow(message);
});

test('costAt follows a tile that is set, and a restore', async () => {
  const game = await onMap(
    draw(3, 1, (column) => column === 0 && 4),
    marching(),
  );
  const { tiles } = game.context.world;
  const costs = () => [-20, 20, 60].map((x) => game.context.world.tiles.costAt(x, 20));
  const [[, mud], checkpoint] = [costs(), game.checkpoint()];
  tiles.set('main', 0, 0);
  tiles.set('main', 1, 0, 'road');
  expect([mud > 1, costs()]).toEqual([true, [1, 1, 0.5]]);
  game.restore(checkpoint);
  expect(costs()).toEqual([1, mud, 1]);
});

test.each([
  [15, 1, 1, 1],
  [15, 5, 5, 0],
  [19, 5, 5, 1],
  [10, 20, 20, 1],
])(
  'of radius %d, %d fill a dead end, and %d more with order %d come to rest behind them',
  async (radius, first, more, order) => {
    const game = await onMap(
      draw(30, 9, (column, row) => Number(column >= 15 && (row !== 4 || column > 27))),
      marching(),
    );
    for (const [count, own] of [
      [first, 0],
      [more, order],
    ]) {
      for (let at = 0; at < count; at++)
        game.pool(Unit).add({ x: 500 - Math.floor(at / 6) * radius * 2.2, y: 60 + (at % 6) * 40, order: own, radius });
      game.context.steering.setGoal(own, centreOf(27, 4));
      game.step(2400);
    }
    const [units, later] = [game.entities('unit'), game.step(30).entities('unit')];
    expect(units.filter(({ there, x }) => !there || x < 600)).toEqual([]);
    expect(Math.max(...later.map((unit, index) => apart(unit, units[index])))).toBeLessThan(0.5);
  },
);

test('an order that pressed stops pressing when it gets a goal close by', () => {
  const orders = new Orders();
  orders.set(0, [{ x: 0, y: 0 }], true);
  orders.get(0).rest = 50; // as for a group that is cut off
  orders.set(0, [{ x: 1, y: 0 }], false);
  expect(orders.get(0)).toMatchObject({ places: [{ x: 1, y: 0 }], press: false });
});
