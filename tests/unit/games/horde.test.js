import { loadBundledGame } from 'emberfield/testing';
import { expect, test } from 'vitest';
import { placeOf, UPGRADES } from '../../../games/horde/upgrades.ts';

const start = await loadBundledGame('horde');
const enemies = (game) => game.pool({ name: 'enemy' });
const heroOf = (game) => game.pool({ name: 'hero' }).first();

/** A hero with these ranks, among tough enemies that stand still at these offsets from her. */
function duel(ranks, places = [], set = {}) {
  const game = start({ state: 'play', set: { 'spawn.rate': 0, 'enemies.speed': 0, 'enemies.life': 100, ...set } });
  game.context.variables.ranks.fill(0);
  for (const [id, rank] of Object.entries(ranks)) game.context.variables.ranks[placeOf(id)] = rank;
  for (const [x, y] of places) enemies(game).add({ x: 4000 + x, y: 4000 + y, breed: 1 });
  return game;
}
const damages = (game) => game.entities('enemy').map(({ wound, fullLife }) => Math.round(wound * fullLife));

test('a firebolt is aimed at the nearest enemy, and is spent on it', () => {
  expect(
    damages(
      duel({ bolts: 1 }, [
        [0, -120],
        [0, 80],
        [0, 110],
      ]).step(25),
    ),
  ).toEqual([0, 10, 0]);
});

test('blades orbit her, and cut only what is on their way', () => {
  const game = duel({ blades: 1 }, [
    [52, 0],
    [-52, 0],
    [0, 120],
  ]).step(110);
  expect(damages(game).map(Boolean)).toEqual([true, true, false]);
  expect(
    game
      .hold('KeyS')
      .step(20)
      .entities('blade')
      .map(({ x, y }) => Math.round(Math.hypot(x - heroOf(game).x, y - heroOf(game).y))),
  ).toEqual([52, 52]);
});

test('a lance pierces all that lies the way she faces, once each', () => {
  expect(
    damages(
      duel({ lance: 1 }, [
        [60, 0],
        [120, 0],
        [200, 4],
        [-60, 0],
      ]).step(50),
    ),
  ).toEqual([16, 16, 16, 0]);
});

test('a nova burns all around her, and throws them back', () => {
  const game = duel({ nova: 1 }, [
    [60, 0],
    [0, -60],
    [130, 0],
  ]).step(30);
  expect([damages(game), game.entities('enemy')[0].x > 4090]).toEqual([[11, 11, 0], true]);
});

test('lightning leaps on from enemy to enemy, beyond its own first reach', () => {
  expect(
    damages(
      duel({ chain: 1 }, [
        [240, 0],
        [300, 0],
        [360, 0],
        [600, 0],
      ]).step(5),
    ),
  ).toEqual([15, 15, 15, 0]);
});

const ring = Array.from({ length: 60 }, (_, index) => [
  Math.cos(index) * (40 + index * 2),
  Math.sin(index) * (40 + index * 2),
]);
/** All the damage in three seconds, to a crowd too tough to fall. */
function harm(ranks) {
  const crowd = Array.from({ length: 300 }, (_, index) =>
    [Math.cos(index * 2.4), Math.sin(index * 2.4)].map((way) => way * Math.sqrt(index + 20) * 10),
  );
  const game = duel(ranks, crowd, { 'hero.immortal': true });
  game.pool({ name: 'enemy' }).columns.fullLife.fill(1e4);
  return damages(game.step(180)).reduce((a, b) => a + b);
}

test.each(UPGRADES.slice(0, 5).map(({ id }) => id))('a higher rank of %s does more harm', (id) => {
  expect(harm({ [id]: 2 })).toBeGreaterThan(harm({ [id]: 1 }) * 1.2);
});

test('might, haste, boots, the lodestone and vigor each do what they say', () => {
  expect(damages(duel({ lance: 1, might: 2 }, [[60, 0]]).step(20))).toEqual([24]);
  expect(duel({ lance: 1, haste: 5 }).step().context.world.timers.left('lance')).toBeCloseTo(1);
  expect(heroOf(duel({ boots: 5 }).hold('KeyD').step()).vx).toBeCloseTo(135 * 1.4);
  const gathered = (ranks) => {
    const game = duel(ranks);
    game.pool({ name: 'gem' }).add({ x: 4100, y: 4000 });
    return game.step(60).context.variables.gathered;
  };
  expect([gathered({}), gathered({ magnet: 1 })]).toEqual([0, 1]);
  expect(duel({ vigor: 4 }).step(60).snapshot().hud).toMatchObject({ fullLife: 200, life: expect.closeTo(101.6, 1) });
});

test('kills drop gems, gems give a level, and a level offers three upgrades in a frozen world', () => {
  const game = duel({ nova: 1 }, ring.slice(0, 6), { 'enemies.life': 1 });
  game.stepUntil(() => game.state === 'choosing', 200);
  const { offers, ranks } = game.snapshot().hud;
  expect(new Set(offers).size).toBe(3);
  const { time } = game.context.world;
  expect(game.press('ArrowRight').step(5).context.world.time).toBe(time);
  expect(game.press('Space').step().snapshot()).toMatchObject({
    state: 'play',
    hud: { level: 2, ranks: ranks.with(offers[1], ranks[offers[1]] + 1) },
  });
  expect(game.send('choose', 0).step().state).toBe('play');
});

test('a boss comes on time, wades through a crowd, and strikes where she stood', () => {
  const game = duel({}, [], { duration: 5, 'boss.count': 1, 'boss.speed': 0, 'hero.mending': 0 });
  expect(game.stepUntil(() => enemies(game).count === 1)).toBe(150);
  expect(heroOf(game.step(80)).life).toBe(65);

  const crowd = Array.from({ length: 200 }, (_, index) => [
    -140 + (index % 10) * 12,
    -114 + Math.floor(index / 10) * 12,
  ]);
  const wading = duel({}, crowd, { 'enemies.speed': 0.01, 'hero.immortal': true });
  const { handle } = enemies(wading).add({ x: 3800, y: 4000, breed: 4 });
  Object.assign(wading.context.variables, { bossesSent: 1 }).bosses[0] = handle;
  expect(enemies(wading.step(200)).get(handle).x).toBeGreaterThan(3950); // the crowd began at 3860;
});

const SHORT_NIGHT = { duration: 120, 'spawn.rate': 500, 'spawn.first': 0.01, 'levels.first': 0.4 };

test.each([
  ['still', false],
  ['roaming', true],
])('through a short night, the %s script wins: %s', (pilot, won) => {
  const game = start({ state: 'play', set: { ...SHORT_NIGHT, 'hero.pilot': pilot } });
  game.stepUntil(() => game.state === 'over', 7300);
  expect(game.context.variables.won).toBe(won);
});

test('the siege holds its count with all weapons firing, and a checkpoint restores it', () => {
  const game = start({ scene: 'siege', set: { 'spawn.keep': 20_000 } }).step(200);
  expect([
    game.state,
    enemies(game).count,
    game.context.variables.kills > 50,
    game.context.world.camera.zoom < 1,
  ]).toEqual(['play', 20_000, true, true]);
  game.checkRestore(60);
});
