// What version 2 stored opens, whole, in every later version. Never write these fixtures again: migrate instead.
import { readFileSync } from 'node:fs';
import { loadGame } from 'emberfield/testing';
import { expect, test } from 'vitest';
import kites from '../fixtures/version-2/game.ts';

const start = await loadGame(kites, 'tests/fixtures/version-2');
const stored = (path) => readFileSync(`tests/fixtures/version-2/${path}`, 'utf8');
const near = (value) => expect.closeTo(value, 2);

/** Bo and Cy came at the start. After a second the wind doubled, Bo's kite began to swell, Bo pulled, and Cy left. */
test.each([
  ['replay', () => start().openReplay(stored('run.replay.json')).step(120)],
  ['saved game', () => start().load(stored('run.save.json'))],
])('a version 2 %s has its players, what they hold, and a tween that is under way', (_, open) => {
  const game = open();
  expect([game.context.tick, game.difference, game.context.players.at(1).input.down('pull')]).toEqual([
    120,
    undefined,
    true,
  ]);
  expect(game.entities('kite')).toMatchObject([
    { label: 'Player 1', shape: 'box', x: near(30), radius: 5 },
    { label: 'Bo', shape: 'delta', x: near(10), y: 77.5, radius: expect.closeTo(15, 0) },
  ]);
  expect(game.step(70).entities('kite')[1].radius).toBe(25);
});
