// What version 1 stored opens, whole, in every later version. Never write these fixtures again: migrate instead.
import { readFileSync } from 'node:fs';
import { loadGame } from 'emberfield/testing';
import { expect, test } from 'vitest';
import { SceneText } from '../../engine/formats/scene-text.ts';
import keepsake from '../fixtures/version-1/game.ts';

const start = await loadGame(keepsake, 'tests/fixtures/version-1');
const stored = (path) => readFileSync(`tests/fixtures/version-1/${path}`, 'utf8');

/** Where the release that wrote the files had its balls in the end. */
const PLACES = ['120.0 48.0', '241.6 240.1', '391.7 300.0', '171.5 227.7', '38.2 275.5', '80.4 212.5', '87.6 247.5'];

function expectEnding(game) {
  expect([game.context.tick, game.context.variables.score, game.context.config.speed]).toEqual([120, 12, 50]);
  // The sun was pushed against the flipped wall tile, and its moon went with it.
  expect([game.entities('ball')[0], game.entities('moon')[0]]).toMatchObject([
    { x: expect.closeTo(120, 1), bumps: 2 },
    { x: expect.closeTo(120, 1), y: 78 },
  ]);
  expect(game.entities('ball').map(({ bumps }) => bumps)).toEqual([2, 8, 1, 1, 0, 0, 0]);
  expect(game.entities('ball').map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`)).toEqual(PLACES);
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

test('a version 1 replay plays to its end, and says once that it is unchecked', () => {
  const game = start().openReplay(stored('run.replay.json'));
  expectEnding(game.step(game.end));
  expect([game.notes, game.difference]).toEqual([[expect.stringContaining('it is unchecked')], undefined]);
  const again = start().openReplay(game.replay());
  expect([again.notes, again.step(120).hash()]).toEqual([[], game.hash()]);
});

test('a version 1 saved game resumes, in the state that its replay ends in', () => {
  const [resumed, replayed] = [start().load(stored('run.save.json')), start().openReplay(stored('run.replay.json'))];
  expectEnding(resumed);
  // Version 1 kept bodies 0.002 px from a wall, where they now touch it.
  const near = (entity) =>
    Object.fromEntries(Object.entries(entity).map(([name, value]) => [name, expect.closeTo(value, 2)]));
  const expectAlike = () => {
    for (const kind of ['ball', 'moon']) expect(resumed.entities(kind)).toEqual(replayed.entities(kind).map(near));
    const differing = resumed.runner.digests().differences(replayed.runner.digests());
    expect(differing.filter((part) => !/^(ball|moon)\.[xy]$/.test(part))).toEqual([]);
  };
  replayed.step(120);
  expectAlike();
  for (const game of [resumed, replayed]) game.press('Space').step(100);
  expectAlike();
});

test.each([
  ['solids', 'the walls'],
  ['solids', ['wall', { id: 'crate', line: 12 }]],
  ['solid', { walls: true }],
  ['tileSolids', { wall: 'all of it' }],
])('a scene with a note under "%s" opens, and keeps that when it gains a solid', (key, note) => {
  const scene = { format: 'emberfield-scene', version: 1, [key]: note };
  expect(start({ scene }).context.world.solids).toEqual([]);
  const [text, data] = [
    new SceneText(JSON.stringify(scene)),
    {
      id: 'a',
      line: [
        [0, 0],
        [9, 9],
      ],
    },
  ];
  expect(text.write(text.settings, [])).toBe(JSON.stringify(scene));
  const written = JSON.parse(text.write(text.settings, [{ item: { list: 'solids', data } }]));
  expect(Object.values(written)).toContainEqual(note);
  expect(start({ scene: written }).context.world.solids).toEqual([data]);
});
