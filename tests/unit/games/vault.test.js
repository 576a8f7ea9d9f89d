import { loadGame } from 'emberfield/testing';
import { expect, test } from 'vitest';
import vault from '../../../games/vault/game.ts';

const start = await loadGame(vault, 'games/vault');
const thiefOf = (game) => game.pool({ name: 'thief' }).first();

function walk(game, key, from, ticks) {
  thiefOf(game).teleport(from.x, from.y);
  game.hold(key).step(ticks).release(key).step();
  return thiefOf(game);
}

test("the map's gate stops the thief until its lever is pulled, and a note says so", () => {
  const game = start();
  const belowGate = { x: 784, y: 336 };
  expect(walk(game, 'ArrowUp', belowGate, 20).y).toBeCloseTo(320 + 32 * 0.35);
  expect(game.snapshot().hud).toBe('Coins left: 21. A lever in the west opens this gate.');
  walk(game, 'ArrowLeft', { x: 160, y: 432 }, 20);
  expect(walk(game, 'ArrowUp', belowGate, 35).y).toBeLessThan(240);
  expect(game.snapshot().hud).toBe('Coins left: 20. ');
});

test('a guard on its round sends the thief back to the entrance', () => {
  const game = start();
  const { x, y } = thiefOf(game);
  thiefOf(game).teleport(592, 200);
  expect(thiefOf(game.step(160))).toMatchObject({ x, y });
});
