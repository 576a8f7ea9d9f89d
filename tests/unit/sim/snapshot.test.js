import { defineKind, move } from 'emberfield/sim';
import { expect, test } from 'vitest';
import { CHUNK_RECORDS } from '../../../engine/layouts/record-buffer.ts';
import { RECORD_BYTES } from '../../../engine/layouts/record-layout.ts';
import { Random } from '../../../engine/sim/basics/random.ts';
import { sandbox, spritesOf } from './sandbox.js';

const CHUNK_BYTES = CHUNK_RECORDS * RECORD_BYTES;
const Dot = defineKind('dot', { capacity: 200_000, size: 10 });
const Post = defineKind('post', { size: 100, foot: 0.5 });
const start = (layer = {}, parts = {}) =>
  sandbox({ kinds: [Dot, Post], systems: [move], assets: { layers: { main: layer } }, ...parts });
const tintsOf = (game) => spritesOf(game.snapshot()).map(({ tint }) => tint);

test.each(['spawn', 'y', 'any'])('order %s packs only what can be seen', async (order) => {
  const game = await start({ order });
  const places = [{ x: 400 }, { x: 2000 }, { x: 1200, size: 900 }, { x: 400, alpha: 0 }, { x: 400, vx: 60_000 }];
  places.forEach((place, tint) => game.pool(Dot).add({ y: 300, tint, ...place }));
  game.step().pool(Dot).add({ x: NaN, y: 300 }); // as in a tick that failed
  expect(tintsOf(game)).toEqual([0, 2, 4]);
});

test('order y sorts by the foot, with ties in the order of spawning, across kinds', async () => {
  const game = await start({ order: 'y' });
  const random = new Random(1);
  const feet = Array.from({ length: 900 }, (_, tint) => {
    const [kind, y] = [random.pick([Dot, Post]), random.below(60) * 10 - 20];
    game.pool(kind).add({ x: 400, y, tint });
    return { tint, foot: y + (kind === Post ? 50 : 0) };
  });
  expect(tintsOf(game.step())).toEqual(feet.sort((a, b) => a.foot - b.foot).map(({ tint }) => tint));
});

test('a record carries its movement, except after a spawn, a teleport or a frozen tick', async () => {
  const spawnOne = ({ world, tick }) => tick === 0 && world.pool(Dot).add({ x: 100, y: 100, vx: 90, vy: -30 });
  const jump = ({ world, tick }) => tick === 2 && world.pool(Dot).teleport(0, 500, 500);
  const game = await start(
    {},
    { states: { play: { systems: [spawnOne, move, jump] }, still: { freezesWorld: true } } },
  );
  const movement = () => spritesOf(game.step().snapshot())[0].movement;
  expect([movement(), movement(), movement()]).toEqual([
    [0, 0],
    [1.5, -0.5],
    [0, 0],
  ]);
  game.context.states.push('still');
  expect([movement(), movement()]).toEqual([
    [1.5, -0.5],
    [0, 0],
  ]);
});

test('a trail is never longer than the way travelled, and settles where the fade reaches 1/64', async () => {
  const game = await start({ trailFade: 0.2 });
  game.pool(Dot).add({ x: 0, y: 300, vx: 360 });
  const trail = (ticks) => spritesOf(game.step(ticks).snapshot())[0].trail[0];
  expect(trail(2)).toBe(12);
  expect(trail(100)).toBeCloseTo((6 * Math.log(1 / 64)) / Math.log(0.8), 0);
  game.pool(Dot).first().vx = 0;
  expect(trail(30)).toBeLessThan(0.2);
});

test('the buffer is recycled, and follows the number in view', async () => {
  const game = await start();
  const small = game.snapshot().buffer;
  expect(game.step().snapshot().buffer).toBe(small);
  for (let made = 0; made < 200_000; made++) game.pool(Dot).spawn(400, 300);
  expect(game.snapshot().buffer.byteLength).toBe(16 * CHUNK_BYTES);
  game.pool(Dot).columns.x.fill(-1000);
  expect(game.step().snapshot().buffer.byteLength).toBe(CHUNK_BYTES);
});

test('events from the ticks between two snapshots arrive once, and those past the cap are counted', async () => {
  const game = await start({}, { systems: [({ effects, tick }) => effects.emit('ring', tick)] });
  expect(
    game
      .step(3)
      .snapshot()
      .events.map(({ payload }) => payload),
  ).toEqual([0, 1, 2]);
  expect(game.snapshot().events).toEqual([]);
  expect(game.step(1030).snapshot()).toMatchObject({ events: { length: 1024 }, droppedEvents: 6 });
});
