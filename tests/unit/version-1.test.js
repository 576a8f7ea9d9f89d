// What version 1 stored opens, whole, in every later version. Never write these fixtures again: migrate instead.
import { readFileSync } from 'node:fs';
import { loadGame } from 'emberfield/testing';
import { expect, test } from 'vitest';
import { openReplay, openSavedGame } from '../../engine/runner/recordings.ts';
import { TestGame } from '../../engine/testing/test-game.ts';
import keepsake from '../fixtures/version-1/game.ts';

const start = await loadGame(keepsake, 'tests/fixtures/version-1');
const { files } = start().runner;
const stored = (path) => ({ path, text: readFileSync(`tests/fixtures/version-1/${path}`, 'utf8') });

function expectEnding(game) {
  expect([game.context.tick, game.context.variables.score, game.context.config.speed]).toEqual([120, 12, 50]);
  // The sun was pushed against the flipped wall tile, and its moon went with it.
  expect([game.entities('ball')[0], game.entities('moon')[0]]).toMatchObject([
    { x: expect.closeTo(120, 1), bumps: 2 },
    { x: expect.closeTo(120, 1), y: 78 },
  ]);
  expect(game.entities('ball').map(({ bumps }) => bumps)).toEqual([2, 8, 1, 1, 0, 0, 0]);
  expect(game.hash()).toBe(JSON.parse(stored('run.replay.json').text).hash);
}

test('a version 1 scene and tuning open', () => {
  const game = start();
  expect(game.entities('ball')).toMatchObject([
    { x: 100, y: 48, radius: 10, tint: 0xff8000 },
    { radius: 5 },
    { radius: 5 },
  ]);
  expect(game.context).toMatchObject({
    config: { speed: 40, walls: true },
    world: { width: 640, camera: { x: 200, zoom: 2 } },
  });
  expect(game.snapshot().tuning.look).toMatchObject({
    background: 0x102030,
    playerZoom: true,
    layers: [{ backdrop: { width: 40 } }, { order: 'y', trailFade: 0.2 }],
    emitters: [{ count: [2, 4] }],
    texts: [{ size: 20 }],
    post: { bloom: 0.5 },
  });
});

test('a version 1 replay plays to its end', () => {
  const { runner, replay, problems } = openReplay(keepsake, files, stored('run.replay.json'));
  expectEnding(new TestGame(runner).step(replay.end));
  expect([problems, runner.timeline.differsAt]).toEqual([[], undefined]);
});

test('a version 1 saved game resumes', () => {
  expectEnding(new TestGame(openSavedGame(keepsake, files, stored('run.save.json'), 1)));
});
