// Small files that other engines' importers have got wrong.
import { readdirSync, readFileSync } from 'node:fs';
import { defineKind, handle, text } from 'emberfield/sim';
import { expect, test } from 'vitest';
import { sandboxWithArt } from '../sim/sandbox.js';

const FOLDER = 'tests/fixtures/faults';
const files = Object.fromEntries(readdirSync(FOLDER).map((name) => [name, readFileSync(`${FOLDER}/${name}`)]));
const play = (file, { kinds = [], edit, ...options } = {}) =>
  sandboxWithArt(
    { kinds, assets: { maps: { m: { file, ...options } } } },
    {
      scene: { map: file.endsWith('.ldtk') ? 'm/L' : 'm' },
      files: { ...files, ...(edit && { [file]: edit(JSON.parse(files[file])) }) },
    },
  );
const layersOf = (game) => game.context.world.tiles.data.layers;

test("an IntGrid's colours show only where its level has no other picture, or the game asks", async () => {
  const withoutArt = (project) => (project.levels[0].layerInstances.pop(), project);
  const alphas = [];
  for (const options of [{}, { showsValues: true }, { edit: withoutArt }, { edit: withoutArt, showsValues: false }])
    alphas.push(layersOf(await play('intgrid-over-art.ldtk', options)).at(-1).alpha);
  expect(alphas).toEqual([0, 0.5, 0.5, 0]);
});

test("an entity's tile is read as LDtk 1.0 wrote it", async () => {
  const game = await play('src-rect.ldtk', { kinds: [defineKind('E')] });
  expect(game.context.world.pool(game.context.world.kinds[0]).first().showing).toContain('0,0 16×16');
});

test('tiles that lie side by side off the grid are one layer', async () => {
  expect(layersOf(await play('false-stack.ldtk')).map(({ cells }) => cells.filter(Boolean).length)).toEqual([65]);
});

test("the rules read a level's fields and a Tiled map's properties", async () => {
  const level = (await play('drop-level-field.ldtk')).context.world;
  const edit = (map) => ({ ...map, properties: [{ name: 'gravity', type: 'float', value: 9.5 }] });
  const game = await play('drop-blend.tmj', { edit });
  expect([
    level.property('music'),
    level.property('toString'),
    game.load(game.save()).context.world.property('gravity'),
  ]).toEqual(['cave', undefined, 9.5]);
  expect(game.files.manifest.notes).toEqual([]);
});

test('a link to another level names that level and its entity in a text, and is reported in a handle', async () => {
  const edit = (project) => ({
    ...project,
    levels: [...project.levels, { identifier: 'Cave', iid: 'other', pxWid: 32, pxHei: 32 }],
  });
  const named = await play('drop-other-level.ldtk', {
    edit,
    kinds: [defineKind('E', { fields: { to: text, iid: text } })],
  });
  expect(named.entities('E')).toMatchObject([{ to: 'm/Cave#b', iid: 'a' }]);
  const empty = await play('drop-other-level.ldtk', { kinds: [defineKind('E', { fields: { to: handle } })] });
  expect([empty.entities('E')[0].to, empty.snapshot().tuning.notes]).toEqual([
    0,
    [expect.stringContaining('another level')],
  ]);
});

test("a layer keeps Tiled's blend mode Screen", async () => {
  expect(layersOf(await play('drop-blend.tmj'))).toMatchObject([{ mode: 'screen' }]);
});
