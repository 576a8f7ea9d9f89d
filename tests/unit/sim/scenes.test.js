import { defineGame, defineKind } from 'emberfield/sim';
import { loadGame } from 'emberfield/testing';
import { expect, test } from 'vitest';
import { assets } from '../../fixtures/easel/assets.ts';
import { sandbox } from './sandbox.js';

const Dot = defineKind('dot');
const play = { enter: ({ world, variables }) => (variables.newest = world.pool(Dot).add({}).handle) };
const variables = { score: 0, combo: 0, newest: 0, friend: 0 };
const easel = defineGame({
  name: 'scenes',
  view: { width: 800, height: 600 },
  assets,
  variables,
  kinds: [Dot],
  states: { play },
});
const start = await loadGame(easel, 'tests/fixtures/easel');

test('another scene keeps the chosen variables, and a handle carried into it names nothing', () => {
  const game = start();
  Object.assign(game.context.variables, { score: 7, combo: 3, friend: game.context.variables.newest });
  game.context.states.loadScene('vast', { keep: ['score', 'friend'] });
  const { world, variables } = game.step().context;
  expect([game.scene, world.width, variables.score, variables.combo]).toEqual(['vast', 2e6, 7, 0]);
  expect([world.pool(Dot).rowOf(variables.newest), world.pool(Dot).rowOf(variables.friend)]).toEqual([0, -1]);
  game.context.states.restart();
  expect([game.step().scene, game.context.variables.score]).toEqual(['classic', 0]);
});

test('checkpoints go back and forth across a change of scene', () => {
  const game = start().step(3);
  const [before, hashBefore] = [game.checkpoint(), game.hash()];
  game.context.states.loadScene('vast');
  const [after, hashAfter] = [game.step(3).checkpoint(), game.hash()];
  expect([game.restore(before).scene, game.hash(), game.snapshot().tuning.scene]).toEqual([
    'classic',
    hashBefore,
    'classic',
  ]);
  expect([start().restore(after).scene, game.restore(after).hash()]).toEqual(['vast', hashAfter]);
});

test('a scene that does not exist is named', () => {
  const game = start();
  game.context.states.loadScene('vats');
  expect(() => game.step()).toThrow('unknown scene "vats". Did you mean "vast"?');
});

test('5,000 playings of a sound become one cue, placed like the loudest, and far ones are not heard', () => {
  const game = start();
  const { effects } = game.context;
  for (let hit = 0; hit < 5000; hit++) effects.sound('ding', { x: 1000, y: 300 });
  effects.sound('ding', { x: 200, y: 300, pitch: 2 });
  effects.sound('tune', { x: 1200, y: 300 });
  effects.music('tune');
  expect(game.snapshot()).toMatchObject({
    sounds: [{ name: 'ding', count: 5001, volume: 1, pan: -0.25, pitch: 2 }],
    music: 'tune',
  });
  expect([game.snapshot().sounds, game.hash()]).toEqual([[], start().hash()]);
});

test("a scene that places more than a kind's capacity gets room for them, unless it names a capacity", async () => {
  const kinds = [defineKind('dot', { capacity: 2 })];
  const entities = ['a', 'b', 'c'].map((id) => ({ id, kind: 'dot' }));
  expect((await sandbox({ kinds }, { scene: { entities } })).snapshot().kinds.dot).toMatchObject({
    count: 3,
    capacity: 5,
  });
  await expect(sandbox({ kinds }, { scene: { entities, capacity: { dot: 2 } } })).rejects.toThrow('the scene places 3');
});
