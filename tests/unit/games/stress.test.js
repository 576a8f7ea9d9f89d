import { loadBundledGame } from 'emberfield/testing';
import { expect, test } from 'vitest';

const start = await loadBundledGame('stress');

test('sprites bounce inside the view, turning', () => {
  const game = start({ scene: 'sprites', set: { count: 500 } });
  const before = game.entities('dot');
  const after = game.step(900).entities('dot');
  expect(after.filter(({ x, y, size }) => size === 16 && x >= 8 && x <= 792 && y >= 8 && y <= 592)).toHaveLength(500);
  expect(after.filter(({ vx }, index) => vx === -before[index].vx).length).toBeGreaterThan(100);
  expect(after.filter(({ angle }) => angle === 0)).toEqual([]);
});

test('the crowd covers a quarter of a square that is all in view, and ends in a known state', () => {
  const game = start({ scene: 'crowd', set: { count: 10_000 } }).step(130);
  const { world, sprites, tuning } = game.snapshot();
  expect((10_000 * Math.PI * 16) / (world.width * world.height)).toBeCloseTo(0.25);
  expect([sprites, tuning.look.layers[0].order]).toEqual([10_000, 'any']);
  // These two change only when the simulation's arithmetic does, and then `ARITHMETIC` must rise. They are the same on every machine.
  expect([game.entities('dot')[0].x.toFixed(2), game.hash()]).toMatchInlineSnapshot(`
    [
      "983.37",
      "389be283860d36b6",
    ]
  `);
  game.checkRestore();
});

test('churn replaces a tenth of the dots in every tick', () => {
  const game = start({ scene: 'churn', set: { count: 1000 } }).step(25);
  const before = new Set(game.entities('dot').map(({ id }) => id));
  const after = game.step().entities('dot');
  expect([after.length, after.filter(({ id }) => !before.has(id)).length, game.snapshot().kinds.dot.refused]).toEqual([
    1000, 100, 0,
  ]);
});

test.each([10_000, 1_000_000])('bursts keep about %d particles alive', (count) => {
  const { particles } = start({ scene: 'particles', set: { count } }).step(300).snapshot();
  expect(particles / count).toBeCloseTo(1, 1);
});

test.each(['apart', 'front', 'squads', 'mixed'])(
  'armies that stand %s aim at the other side, and close in on it',
  (shape) => {
    const game = start({
      scene: 'armies',
      set: { 'armies.soldiers': 400, 'armies.shape': shape, 'armies.reach': 1e6 },
    });
    function farthest() {
      const soldiers = new Map(game.entities('soldier').map((soldier) => [soldier.id, soldier]));
      const pairs = [...soldiers.values()].map((own) => [own, soldiers.get(own.target)]);
      expect(pairs.filter(([own, enemy]) => own.team !== enemy.team)).toHaveLength(400);
      return Math.max(...pairs.map(([own, enemy]) => Math.hypot(own.x - enemy.x, own.y - enemy.y)));
    }
    game.step();
    const before = farthest();
    game.step(60);
    expect(farthest()).toBeLessThan(before - 5);
  },
);

test('each squad marches to its own goal, and nobody ends in a wall', () => {
  const game = start({ scene: 'squads', set: { 'armies.soldiers': 640 } });
  const { steering, world } = game.context;
  const way = ({ x, y, order }) => steering.wayTo({ x, y }, steering.goalOf(order)).distance;
  const laggards = () => game.entities('soldier').filter(({ order }) => order > 50);
  const before = laggards().map(way);
  game.step(600);
  expect(laggards().filter((soldier, index) => way(soldier) > before[index] - 600)).toEqual([]);
  expect(game.entities('soldier').filter(({ x, y }) => world.tiles.isSolid(x, y))).toEqual([]);
  game.checkRestore();
});

test('everybody in the queue gets to an exit, and joins it again', () => {
  const game = start({ scene: 'queue', set: { 'armies.soldiers': 1500 } });
  const [passed, rejoined] = [new Set(), new Set()];
  for (let second = 0; second < 70; second++)
    for (const { id, x } of game.step(60).entities('soldier'))
      if (x > 2200) passed.add(id);
      else if (x < 200 && passed.has(id)) rejoined.add(id);
  expect(rejoined.size).toBe(1500);
});

test('walkers go up and down the hills without leaving the ground', () => {
  const game = start({ scene: 'hills', set: { 'hills.walkers': 500 } }).step(90);
  const before = game.entities('walker');
  for (let tick = 0; tick < 120; tick++)
    expect(
      game
        .step()
        .entities('walker')
        .filter(({ onFloor }) => !onFloor),
    ).toEqual([]);
  const heights = new Map(before.map(({ id, y }) => [id, y]));
  expect(game.entities('walker').filter(({ id, y }) => Math.abs(y - heights.get(id)) > 4).length).toBeGreaterThan(100);
  game.checkRestore();
});

test('every dot of `tweens` swings', () => {
  const game = start({ scene: 'tweens', set: { count: 500 } });
  const before = game.entities('dot');
  expect(
    game
      .step(45)
      .entities('dot')
      .filter(({ y }, row) => y > before[row].y + 5),
  ).toHaveLength(500);
  game.checkRestore();
});
