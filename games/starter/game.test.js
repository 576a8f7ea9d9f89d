import { readFileSync } from 'node:fs';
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

// With each release, store the text of one more `game.save()` here. If this fails after a change, say what changed under
// `migrations` in game.ts, and your players keep their saved games too.
test('a saved game from the first version still opens, and goes on', () => {
  const game = start().load(readFileSync(new URL('saves/first.save.json', import.meta.url), 'utf8'));
  expect([game.state, game.context.variables.caught, game.entities('firefly').length]).toEqual(['play', 2, 148]);
  expect(game.step(60).context.world.time).toBe(3);
});
