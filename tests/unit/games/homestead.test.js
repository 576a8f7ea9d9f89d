import { loadBundledGame } from 'emberfield/testing';
import { describe, expect, test } from 'vitest';
import { playWell } from './homestead-player.js';

const start = await loadBundledGame('homestead');
const SECOND = 30;
const [WOOD, STONE] = [0, 1];

const hudOf = (game) => game.snapshot().hud;
const poolOf = (game, name) => game.pool({ name });
const at = (to) => ({ from: to, to });

/** A village with no trees, in which nobody comes or goes hungry, and the point some pixels from its store. */
function meadow(set, isChecked = false) {
  const calm = { 'valley.trees': 0, 'valley.food': 50, 'year.day': 1000, 'settlers.crowding': 0 };
  const game = start({ state: 'play', isChecked, set: { ...calm, ...set } });
  const store = poolOf(game, 'store').first();
  return { game, store, near: (x, y) => ({ x: store.x + x, y: store.y + y }) };
}

function playYear(player) {
  const game = start({ state: 'play', seed: 1, isChecked: false });
  while (game.state === 'play') {
    player(game);
    game.step(5 * SECOND);
  }
  return hudOf(game);
}

test('a good player brings everyone through the winter, in about twenty minutes', () => {
  const { settlers, dead, seconds } = playYear(playWell);
  expect([settlers > 24, dead, Math.round(seconds / 60)]).toEqual([true, 0, 20]);
});

test('an idle player loses everyone before the spring', () => {
  const { settlers, day } = playYear(() => {});
  expect([settlers, day <= 12]).toEqual([0, true]);
});

test('each piece of wood is in the store, in a bag or on the site, until the house stands', () => {
  const { game, store, near } = meadow();
  store.stock[WOOD] = 50;
  game.send('place', { sort: 'house', ...at(near(200, 0)) });
  const sumOf = (kind, field) => [...poolOf(game, kind)].reduce((sum, each) => sum + each[field][WOOD], 0);
  const [totals, carried] = [new Set(), new Set()];
  game.stepUntil(() => {
    if (poolOf(game, 'house').count > 0) return true;
    totals.add(store.stock[WOOD] + sumOf('settler', 'bag') + sumOf('site', 'brought'));
    carried.add(sumOf('settler', 'bag'));
  }, 200 * SECOND);
  expect([[...totals], [...carried].sort(), store.stock[WOOD]]).toEqual([[50], [0, 2, 6], 30]);
});

test('a plan that is taken back returns what was brought for it, and frees its ground', () => {
  const { game, store, near } = meadow();
  store.stock[WOOD] = 50;
  game.send('place', { sort: 'house', ...at(near(200, 0)) });
  game.stepUntil(() => poolOf(game, 'site').first()?.brought[WOOD] > 0, 60 * SECOND);
  game.send('cancel', at(near(200, 0))).step(30 * SECOND);
  expect([poolOf(game, 'site').count, store.stock[WOOD]]).toEqual([0, 50]);
  expect(
    game
      .send('place', { sort: 'field', ...at(near(200, 0)) })
      .step()
      .entities('site'),
  ).toHaveLength(1);
});

test('a wall waits for stone, and is solid once it is built', () => {
  const { game, store, near } = meadow();
  const { x, y } = near(0, 200);
  game.send('place', { sort: 'wall', from: { x, y }, to: { x: x + 64, y } }).step(5 * SECOND);
  expect([hudOf(game).waitsForStone, game.context.world.tiles.isSolid(x, y)]).toEqual([true, false]);
  store.stock[STONE] = 6;
  game.stepUntil(() => poolOf(game, 'site').count === 0, 90 * SECOND);
  expect([hudOf(game).waitsForStone, game.context.world.tiles.isSolid(x, y), store.stock[STONE]]).toEqual([
    false,
    true,
    0,
  ]);
});

test('a field lies under snow at midwinter, and is bare again before the spring', () => {
  const spriteOn = (day) => {
    const { game, near } = meadow({ 'year.firstDay': day });
    poolOf(game, 'field').add(near(16, 464));
    game.step(SECOND);
    return poolOf(game, 'field').showing(0);
  };
  expect([spriteOn(10.5), spriteOn(11.9)]).toEqual(['field/5', 'field/0']);
});

test('a wall that waits for stone keeps nobody from the field behind it', () => {
  const { game, near } = meadow({ 'valley.settlers': 1 });
  for (const y of [-100, 100, 130]) game.send('place', { sort: 'wall', from: near(-300, y), to: near(300, y) });
  const field = poolOf(game, 'field').add(near(16, 464));
  game.step(40 * SECOND);
  expect(field.growth).toBeGreaterThan(0);
});

test('settlers go past a store that is walled in, and eat at the next', () => {
  const { game, store, near } = meadow({ 'settlers.hunger': 20 });
  const { tiles } = game.context.world;
  const [column, row] = [Math.floor(store.x / 32), store.y / 32];
  for (let step = -3; step <= 3; step++)
    for (const side of [-3, 3]) {
      tiles.set('things', column + step, row + side, 'wall');
      tiles.set('things', column + side, row + step, 'wall');
    }
  for (const settler of poolOf(game, 'settler')) settler.teleport(store.x + 170, store.y);
  poolOf(game, 'store').add({ ...near(-416, 0), stock: [0, 0, 500] });
  expect(hudOf(game.step(90 * SECOND))).toMatchObject({ settlers: 12, dead: 0 });
});

test('a tree that the player marks is gone for good, where foresters would plant it again', () => {
  const { game, near } = meadow({ 'work.foresters': true });
  const tree = poolOf(game, 'tree').add({ ...near(150, 0), size: 45 });
  game.send('mark', { job: 'fell', ...at(near(150, 0)) }).step(30 * SECOND);
  expect(tree.alive).toBe(false);
});

test('a wall that is taken back leaves the road that it crossed, and a box outside the map removes nothing', () => {
  const game = start({ scene: 'city', set: { 'valley.settlers': 100, 'valley.trees': 0 } });
  const road = (column) => game.context.world.tiles.at('works', column, 20);
  const onRoad = at({ x: 2.5 * 32, y: 20.5 * 32 });
  game.send('place', { sort: 'wall', ...onRoad }).step();
  const planned = road(2);
  game
    .send('cancel', onRoad)
    .send('remove', at({ x: -500, y: 20.5 * 32 }))
    .step(2);
  expect([planned, road(2), road(0)]).toEqual(['plot', 'road', 'road']);
});

test('a fire spreads to the house downwind and spares the one upwind, and what burns down is planned anew', () => {
  const { game, near } = meadow({ 'valley.settlers': 1 });
  const { wind } = hudOf(game);
  const [upwind, middle, downwind] = [-110, 0, 110].map((way) =>
    poolOf(game, 'house').add(near(-900 + Math.cos(wind) * way, Math.sin(wind) * way)),
  );
  middle.fire = 0.1;
  game.stepUntil(() => !middle.alive, 60 * SECOND);
  expect([upwind.fire, downwind.fire > 0, game.step().entities('site').length]).toEqual([0, true, 1]);
});

test('settlers put out a fire that they can hear', () => {
  const { game, near } = meadow();
  const house = poolOf(game, 'house').add({ ...near(200, 0), fire: 0.1 });
  game.step(40 * SECOND);
  expect([house.alive, house.fire]).toEqual([true, 0]);
});

test('the way between the store and a site wears into a path that is quicker', () => {
  const { game, store, near } = meadow({ 'paths.steps': 1 });
  store.stock[WOOD] = 50;
  game.send('place', { sort: 'house', ...at(near(0, 400)) }).step(70 * SECOND);
  const { tiles } = game.context.world;
  const leastAcross = (y) => Math.min(...[-32, 0, 32].map((x) => tiles.costAt(store.x + x, store.y + y)));
  expect([leastAcross(200), leastAcross(600)]).toEqual([expect.closeTo(0.8, 1), 1]);
});

test('two players build one village, and a refusal goes only to the one who asked', () => {
  const { game, near } = meadow({}, true);
  const second = game.player(1).join();
  game
    .send('place', { sort: 'house', ...at(near(200, 0)) })
    .step()
    .snapshot();
  second.send('place', { sort: 'house', ...at(near(200, 0)) });
  second.send('place', { sort: 'field', ...at(near(-200, 0)) });
  const { events } = game.step().snapshot();
  expect(game.entities('site').map(({ sort }) => sort)).toEqual(['house', 'field']);
  expect(events.map(({ name }) => name)).toEqual(['refused 1']);
});

describe('the city', () => {
  const city = (settlers, options) =>
    start({ scene: 'city', set: { 'valley.settlers': settlers, 'valley.trees': settlers * 10 }, ...options });

  test('starts in play with 20,000 at work among 200,000 trees', () => {
    const game = start({ scene: 'city', isChecked: false }).step(2 * SECOND);
    const busy = [...poolOf(game, 'settler')].filter(({ jobs }) => jobs[0] > 0).length;
    expect([game.state, hudOf(game).settlers, hudOf(game).beds, poolOf(game, 'tree').count, busy > 18_000]).toEqual([
      ...['play', 20_000, 20_000, 200_000, true],
    ]);
  });

  test('of two hamlets lives through a winter with no input', () => {
    const game = city(200, { isChecked: false }).step(560 * SECOND);
    expect(hudOf(game)).toMatchObject({ season: 'spring', settlers: expect.toSatisfy((count) => count >= 190) });
  });

  test('is saved, loaded and rewound exactly', () => {
    const game = city(300).step(10 * SECOND);
    game.checkRestore(60);
    const loaded = city(300).load(game.save());
    expect(loaded.step(90).hash()).toBe(game.step(90).hash());
  });
});
