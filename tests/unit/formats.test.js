import { expect, test } from 'vitest';
import { hashOf } from '../../engine/formats/hash.ts';
import { readScene } from '../../engine/formats/read-scene.ts';
import { JSON_SCHEMAS } from '../../engine/formats/json-schema.ts';
import { sourceOf } from '../../engine/formats/source-file.ts';
import { Runner } from '../../engine/runner/runner.ts';
import arena from '../../games/arena/game.ts';
import { loadGame } from 'emberfield/testing';

const start = await loadGame(arena, 'games/arena');
const { vocabulary } = start().runner.simulation.library;
const sceneWith = (line) => `{\n  "format": "emberfield-scene",\n  "version": 1,\n  ${line}\n}\n`;
const read = (text) => readScene({ path: 'a.scene.json', text }, vocabulary);

test.each([
  ['"entities": [{ "id": "a", "kind": "figther" }]', '4:37: unknown kind "figther". Did you mean "fighter"?'],
  [
    '"entities": [{ "id": "a", "kind": "fighter", "radus": 3 }]',
    '4:57: unknown fighter field "radus". Did you mean "radius"?',
  ],
  [
    '"entities": [{ "id": "a", "kind": "fighter", "human": 300 }]',
    '4:57: human must be a whole number from 0 to 255, not 300.',
  ],
  ['"entities": [{ "id": "a", "kind": "fighter", "x": "12" }]', '4:53: "12" is text. Write the number without quotes.'],
  ['"entities": [{ "id": "a", "kind": "fighter", "x": null }]', '4:53: expected a number or a config path, not null.'],
  ['"entities": [{ "kind": "fighter" }]', '4:16: "id" is missing.'],
  ['"entities": [{ "id": "a" }]', '4:16: this needs a "kind" or a "prefab".'],
  [
    '"entities": [{ "id": "a", "kind": "fighter" }, { "id": "a", "kind": "fighter" }]',
    '4:58: the id "a" is used twice.',
  ],
  ['"entities": {}', '4:15: expected a list in [ ], not {}.'],
  ['"entites": []', '4:14: unknown key "entites". Did you mean "entities"?'],
  ['"spawners": [{ "id": "a", "kind": "fighter", "rat": 1 }]', '4:55: unknown key "rat". Did you mean "rate"?'],
  [
    '"spawners": [{ "id": "a", "kind": "fighter", "rate": "bots.spawnrate" }]',
    '4:56: unknown config path "bots.spawnrate". Did you mean "bots.spawnRate"?',
  ],
  ['"spawners": [{ "id": "a", "kind": "fighter", "count": -1 }]', '4:57: count must be at least 0, not -1.'],
  ['"background": NaN', '4:17: expected a finite number.'],
  ['"prefabs": { "a": { "prefab": "b" }, "b": { "prefab": "a" } }', '4:21: prefab "a" is based on itself.'],
  ['"config": { "fireball.speed": 1e6 }', '4:33: fireball.speed must be a number from 0 to 3600 px/s, not 1000000.'],
  ['"config": { "player.quickCast": 1 }', '4:35: player.quickCast must be true or false, not 1.'],
  ['"config": { "calmTime": 1, "calmTime": 2 }', '4:30: "calmTime" is given twice. Keep one.'],
  ['"state": "ply"', '4:12: unknown state "ply". Did you mean "play"?'],
  ['"layers": { "fighters": { "order": "z" } }', '4:38: unknown order "z".'],
  ['"world": { "width": 0, "height": 1 }', '4:23: width must be at least 1, not 0.'],
  ['"state": "play" "playerZoom": true', '4:19: expected a comma before this.'],
  ['"state": “play”', '4:12: this is not JSON. Names and text go in straight double quotes.'],
])('%s is refused with its place', (line, message) => {
  expect(() => read(sceneWith(line))).toThrow(`a.scene.json:${message}`);
});

test.each([
  ['', 'a.scene.json: the file is empty.'],
  ['[]', 'a.scene.json:1:1: expected "format": "emberfield-scene", not nothing.'],
  ['{ "format": "emberfield-scene", "version": 2 }', 'a.scene.json:1:44: version 2 comes from a newer Emberfield.'],
  ['{\0"\0', 'a.scene.json: this is not UTF-8 text.'],
])('the file %j is refused', (text, message) => expect(() => read(text)).toThrow(message));

test("a byte-order mark, CRLF, comments, trailing commas and people's own keys change nothing", () => {
  const line = '"entities": [{ "id": "a", "kind": "fighter", "x": 5 }]';
  const typed = sceneWith(`"author": "me", // mine\n  ${line.replace('5 }', '5, },')},`);
  expect(read(`\uFEFF${typed.replaceAll('\n', '\r\n')}`)).toEqual(read(sceneWith(line)));
});

test('later sources win: defaults, tuning, the scene, set, then a live edit', () => {
  const paths = ['hit.damage', 'hit.heal', 'hit.slowTime', 'hit.shake'];
  const from = (first, value) => Object.fromEntries(paths.slice(first).map((path) => [path, value]));
  const file = (format, config) => ({
    path: format,
    text: JSON.stringify({ format: `emberfield-${format}`, version: 1, config }),
  });
  const files = {
    ...start().runner.files,
    tuning: file('tuning', from(0, 1)),
    scenes: new Map([['classic', file('scene', from(1, 2))]]),
  };
  const runner = Runner.start(arena, files, { seed: 1, set: ['hit.slowTime=3', 'hit.shake=3'] });
  runner.patch('hit.shake', 4);
  expect(runner.simulation.context.config.hit).toEqual({ slowTo: 0.8, damage: 1, heal: 2, slowTime: 3, shake: 4 });
});

test('a file may hold the replacement character, and one that is not UTF-8 is refused', () => {
  expect(sourceOf('a.json', Buffer.from('"\uFFFD é"')).text).toBe('"\uFFFD é"');
  expect(() => sourceOf('a.json', Buffer.from('"é"', 'latin1'))).toThrow('a.json: this is not UTF-8 text.');
});

test("the scene's JSON Schema knows named parts, amounts, pairs and which keys are closed", () => {
  const { properties, required } = JSON_SCHEMAS.scene;
  const emitter = properties.emitters.additionalProperties;
  expect([required, emitter.additionalProperties, properties.entities.items.required]).toEqual([
    ['format', 'version'],
    false,
    ['id'],
  ]);
  expect(emitter.properties).toMatchObject({
    blend: { enum: ['normal', 'add'] },
    count: { type: 'array', minItems: 2, additionalItems: false },
  });
  expect(JSON.stringify(emitter.properties.life)).toMatch(/"number".*"string".*"boolean".*"path"/);
});

test('a list of numbers has one hash, wherever in its buffer it begins', () => {
  const hashes = [0, 1, 2, 3].map((skipped) =>
    hashOf(Uint8Array.of(...Array(skipped), 1, 2, 3, 4, 5).subarray(skipped)),
  );
  expect(new Set(hashes).size).toBe(1);
});
