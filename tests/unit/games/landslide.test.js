import { loadBundledGame } from 'emberfield/testing';
import { expect, test } from 'vitest';
import { LEVELS } from '../../../games/landslide/levels.ts';
import { digThrough, SOLUTIONS } from './landslide-pilot.js';

const startBundled = await loadBundledGame('landslide');
const start = (options) => startBundled({ state: 'play', seed: 1, isChecked: false, ...options });
const hudOf = (game) => game.snapshot().hud;

function playOut(game) {
  const { level } = hudOf(game);
  for (let second = 0; second < 40 && game.state === 'play' && hudOf(game).level === level; second++) game.step(60);
  return hudOf(game);
}

test('the five levels can be won, and each leads to the next with its score', () => {
  const game = start();
  const ends = LEVELS.map(({ scene }) => playOut(digThrough(game, SOLUTIONS[scene])));
  expect(ends.map(({ level }) => level)).toEqual([1, 2, 3, 4, 4]);
  expect(ends.every(({ score }, at) => score > (ends[at - 1]?.score ?? 0) + 4000)).toBe(true);
  expect([game.state, ends[4].outcome]).toEqual(['over', 'won']);
});

test('the wrong side of the mill buries a hut, and the same level is tried again', () => {
  const game = digThrough(start({ scene: 'mill' }), [[0, [690, 370], [645, 260]]]);
  expect([playOut(game).outcome, game.state]).toEqual(['buried', 'over']);
  game.press('Space').step(2);
  expect([game.state, game.entities('hut').length, hudOf(game)]).toMatchObject([
    'play',
    3,
    { level: 1, score: 0, spade: 1 },
  ]);
});

test('bedrock does not give way, and a worn spade digs no more and ends the level', () => {
  const game = digThrough(start({ set: { 'spade.cells': 30 } }), [[0, [100, 600], [300, 600]]]);
  expect(hudOf(game).spade).toBe(1);
  digThrough(game, [[0, [30, 300], [30, 440]]]);
  expect([playOut(game).outcome, game.context.variables.dug]).toEqual(['stuck', 30]);
});

test('the avalanche starts in play with 50,000, and what it loses comes back', () => {
  const whole = startBundled({ scene: 'avalanche' });
  expect([whole.state, hudOf(whole).bodies]).toEqual(['play', 50_000]);
  const small = start({ scene: 'avalanche', set: { 'rubble.most': 1500 } }).step(400);
  expect([hudOf(small).bodies, hudOf(small).loaded > 0, small.entities('rock').some(({ y }) => y < 500)]).toEqual([
    1500,
    true,
    true,
  ]);
});

test('a stroke that ends within a tick is dug whole, and one that is held into a new level digs only where it is', () => {
  const earthAt = (game, x, y) => game.context.world.tiles.at('earth', x / 8, y / 8);
  const game = start().point(40, 320).hold('MouseLeft').step().point(200, 400).release('MouseLeft').step();
  expect([earthAt(game, 120, 360), earthAt(game, 200, 400)]).toEqual([undefined, undefined]);
  game.hold('MouseLeft').step().press('KeyR').step(3);
  expect([earthAt(game, 120, 360), earthAt(game, 96, 192)]).toEqual([expect.any(String), expect.any(String)]);
});
