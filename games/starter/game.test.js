import { loadGame } from 'emberfield/testing';
import { expect, test } from 'vitest';
import fireflies from './game.ts';

const start = await loadGame(fireflies, new URL('.', import.meta.url));

test('the jar moves with the arrows, and catches what it touches', () => {
  const game = start({ state: 'play' }).hold('ArrowRight').step(60);
  expect(game.entities('jar')[0].x).toBeCloseTo(970, 0);
  expect(game.entities('firefly').length).toBeLessThan(3000);
});

test('the game ends when the time is up', () => {
  expect(start({ state: 'play', set: { seconds: 1 } }).step(60).state).toBe('over');
});

test('all of its state is in checkpoints, so rewinding and replays work', () => {
  expect(() => start({ state: 'play' }).step(30).checkRestore(30)).not.toThrow();
});
