// Files of every sort, damaged at random from a seed: each gives a result or a clear error.
import { readFileSync } from 'node:fs';
import { defineGame, defineKind, u8 } from 'emberfield/sim';
import { loadGame } from 'emberfield/testing';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openReplay, openSavedGame } from '../../engine/runner/recordings.ts';
import { Runner } from '../../engine/runner/runner.ts';
import keepsake from '../fixtures/version-1/game.ts';
import { ASEPRITE, GDX_ATLAS, LDTK, MAP, png, TMX, TSX, XML_ATLAS } from '../fixtures/art.js';
import { readArt } from './assets/read-art.js';

const ODD = [
  null,
  true,
  -1,
  0,
  0.5,
  70_000,
  1e10,
  1e300,
  -1e300,
  '',
  'x',
  '#f',
  '__proto__',
  'constructor',
  'toString',
  'speed',
  [],
  [[]],
  {},
  { path: 'speed', times: 1e300 },
];
const KEYS = ['__proto__', 'constructor', 'prototype', 'toString', 'length', ''];
const changes = fc.array(fc.tuple(fc.nat(), fc.nat(4), fc.nat()), { minLength: 1, maxLength: 3 });

const placesIn = (value) =>
  typeof value === 'object' && value
    ? Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])])
    : [];

function mutateJson(text, steps) {
  const root = JSON.parse(text);
  for (const [where, how, which] of steps) {
    const places = placesIn(root);
    if (places.length === 0) break;
    const [parent, key] = places[where % places.length];
    const [other, otherKey] = places[which % places.length];
    const put = (name, value) =>
      Object.defineProperty(parent, name, { value, enumerable: true, configurable: true, writable: true });
    if (how < 2) put(key, structuredClone(ODD[which % ODD.length]));
    if (how === 2) put(key, JSON.parse(JSON.stringify(other[otherKey])));
    if (how === 3 && !Array.isArray(parent)) put(KEYS[which % KEYS.length], parent[key]);
    if (how >= 3) void (Array.isArray(parent) ? parent.splice(key, 1) : delete parent[key]);
  }
  return JSON.stringify(root);
}

function mutateText(text, steps) {
  return steps.reduce((text, [where, how, which]) => {
    const parts = text.split(/(?<=["<>,:])/);
    parts[where % parts.length] =
      how === 0 ? '' : how === 1 ? parts[which % parts.length] : `${ODD[which % ODD.length]}"`;
    return parts.join('');
  }, text);
}

const stored = (name) => readFileSync(`tests/fixtures/version-1/${name}`, 'utf8');
const { files } = (await loadGame(keepsake, 'tests/fixtures/version-1'))().runner;
const file = (text) => ({ path: 'damaged', text });

function exercise(runner) {
  for (let tick = 0; tick < 12; tick++) runner.tick();
  runner.snapshot(new ArrayBuffer(0), { zoom: 1 });
}

async function playArt(assets, art, scene) {
  const kinds = [defineKind('bat', { fields: { hp: u8 } })];
  const game = defineGame({ name: 'art', view: { width: 80, height: 60 }, assets, kinds, states: { play: {} } });
  const scenes = { 'scenes/classic.scene.json': { format: 'emberfield-scene', version: 1, ...scene } };
  exercise(
    Runner.start(game, await readArt(assets, { 'hero.png': png(32, 8), 'tiles.png': png(32, 8), ...scenes, ...art }), {
      seed: 1,
    }),
  );
}
const playMap = (art) =>
  playArt({ maps: { cave: 'cave.map' } }, { 'cave.map': TMX, 'cave.tsx': TSX, ...art }, { map: 'cave' });

const READERS = {
  scene: [
    stored('scenes/classic.scene.json'),
    (text) => exercise(Runner.start(keepsake, { ...files, scenes: new Map([['classic', file(text)]]) }, { seed: 1 })),
  ],
  tuning: [
    stored('tuning.json'),
    (text) => exercise(Runner.start(keepsake, { ...files, tuning: file(text) }, { seed: 1 })),
  ],
  replay: [stored('run.replay.json'), (text) => exercise(openReplay(keepsake, files, file(text)).runner)],
  'saved game': [stored('run.save.json'), (text) => exercise(openSavedGame(keepsake, files, file(text), 1))],
  atlas: [JSON.stringify(ASEPRITE), (text) => playArt({ atlases: { a: 'a.json' } }, { 'a.json': text })],
  'XML atlas': [XML_ATLAS, (text) => playArt({ atlases: { a: 'a.xml' } }, { 'a.xml': text })],
  'libGDX atlas': [GDX_ATLAS, (text) => playArt({ atlases: { a: 'a.atlas' } }, { 'a.atlas': text })],
  'LDtk project': [
    JSON.stringify(LDTK),
    (text) => playArt({ maps: { w: 'w.ldtk' } }, { 'w.ldtk': text }, { map: 'w/First' }),
  ],
  map: [JSON.stringify(MAP), (text) => playMap({ 'cave.map': text })],
  TMX: [TMX, (text) => playMap({ 'cave.map': text })],
  TSX: [TSX, (text) => playMap({ 'cave.tsx': text })],
};

test.each(Object.entries(READERS))(
  'a damaged %s opens, or is refused with a short message',
  async (_, [clean, read]) => {
    await read(clean);
    const outcomes = new Set();
    const property = fc.asyncProperty(changes, fc.nat(3), async (steps, sort) => {
      const text = (sort > 0 && clean.startsWith('{') ? mutateJson : mutateText)(clean, steps);
      try {
        await read(text);
        outcomes.add('opened');
      } catch (error) {
        const isNotFinite = /Both must be finite/.test(error.message);
        if (!(isNotFinite || (error.name === 'InputError' && error.message.length < 700)))
          throw new Error(text, { cause: error });
        outcomes.add('refused');
      }
    });
    await fc.assert(property, { seed: 9, numRuns: 500, endOnFailure: true });
    expect([[...outcomes].sort(), Object.keys(Object.prototype)]).toEqual([['opened', 'refused'], []]);
  },
);

test.each(['scene', 'tuning', 'replay', 'saved game'])('a %s of a newer version is refused as that', async (sort) => {
  const [clean, read] = READERS[sort];
  expect(() => read(JSON.stringify({ ...JSON.parse(clean), version: 3, novelty: 1 }))).toThrow(
    'comes from a newer Emberfield',
  );
});
