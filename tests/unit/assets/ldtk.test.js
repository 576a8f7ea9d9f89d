import { defineKind, handle, oneOf, path, text, u8 } from 'emberfield/sim';
import { expect, test } from 'vitest';
import { FLIPS, TILE_MASK } from '../../../engine/layouts/cells.ts';
import { LDTK, png } from '../../fixtures/art.js';
import { sandboxWithArt } from '../sim/sandbox.js';
import { readArt } from './read-art.js';

const Bat = defineKind('bat', {
  size: 5,
  fields: { hp: u8, mood: oneOf(['calm', 'angry']), loot: text, route: path, mate: handle },
  defaults: { hp: 9 },
});
const art = { 'tiles.png': png(32, 8), 'w.ldtk': LDTK };
const play = (given = 'w.ldtk', map = 'w/First') =>
  sandboxWithArt({ kinds: [Bat], assets: { maps: { w: given } } }, { scene: { map }, files: art });
const read = async (project, more) =>
  (await readArt({ maps: { w: 'w.ldtk' } }, { ...art, 'w.ldtk': project, ...more })).manifest;

test('a level gives its size, background and entities, with their fields and references', async () => {
  const game = await play();
  const [first, second] = game.entities('bat');
  expect([game.context.world.width, game.snapshot().tuning.look.background]).toEqual([22, 0x102030]);
  expect(first).toMatchObject({ x: 4, y: 4, size: 5, hp: 3, mood: 'angry', loot: 'Meat, Key', mate: second.id });
  expect(first.route).toEqual([
    { x: 4, y: 4 },
    { x: 20, y: 4 },
  ]);
  expect(second).toMatchObject({ hp: 9, mate: 0 });
  expect(game.context.world.scene.notes).toContainEqual(
    expect.stringContaining('mate names an entity of another level'),
  );
  await expect(play('w.ldtk', 'w/Frist')).rejects.toThrow('Did you mean "w/First"?');
});

test.each([
  [{}, [true, false]],
  [{ solid: ['ladder'] }, [false, true]],
  [{ solid: ['Ground/1', 2] }, [true, true]],
  [{ solid: [] }, [false, false]],
])('with %j, dirt and ladders are solid: %j', async (options, expected) => {
  const { tiles } = (await play({ file: 'w.ldtk', ...options })).context.world;
  expect([tiles.isSolid(4, 12), tiles.isSolid(20, 4), tiles.at('Ground', 2, 0)]).toEqual([
    ...expected,
    'Ground ladder',
  ]);
  await expect(play({ file: 'w.ldtk', solid: ['drit'] })).rejects.toThrow('Did you mean "dirt"?');
});

test('stacked tiles keep their order, flips and opacity, over values that are not shown', async () => {
  const { maps, frames } = await read(LDTK);
  const { layers, palette } = maps['w/First'];
  const shown = layers.slice(1).map(({ cells }) => {
    const { x, opacity } = frames.find(({ name }) => name === palette[(cells[3] & TILE_MASK) - 1].sprite);
    return [x, opacity, cells[3] & ~TILE_MASK];
  });
  expect([layers.map(({ alpha }) => alpha), shown]).toEqual([
    [0, 1, 1],
    [
      [0, undefined, FLIPS.x],
      [16, 0.5, FLIPS.y],
    ],
  ]);
});

test('a tile off the grid that covers a later cell is drawn after it', async () => {
  const project = structuredClone(LDTK);
  project.levels[0].layerInstances[1].autoLayerTiles = [
    { px: [8, 0], src: [0, 0] },
    { px: [3, 0], src: [8, 0] },
  ];
  const { layers, palette } = (await read(project)).maps['w/First'];
  expect(palette[layers[2].cells[0] - 1].overhang).toEqual([0, 0, 3, 0]);
});

test('levels in their own files, and in one world, are the same; those of several worlds have its name', async () => {
  const [level] = LDTK.levels;
  const apart = { ...LDTK, levels: [{ ...level, layerInstances: null, externalRelPath: 'w/First.ldtkl' }] };
  const inWorlds = (...names) => ({
    ...LDTK,
    levels: [],
    worlds: names.map((identifier) => ({ identifier, levels: [level] })),
  });
  expect([await read(apart, { 'w/First.ldtkl': level }), await read(inWorlds('A'))]).toEqual(
    Array(2).fill(await read(LDTK)),
  );
  expect(Object.keys((await read(inWorlds('A', 'B'))).maps)).toEqual(['w/A/First', 'w/B/First']);
  await expect(read(apart)).rejects.toThrow('w.ldtk: the level "w/First.ldtkl" is missing.');
  await expect(read({ ...LDTK, levels: [{ ...level, pxWid: 1e6 }] })).rejects.toThrow('a side has at most 4096');
});

test.each([
  ['Cover', { x: 2, y: 1, cellWidth: 8, cellHeight: 12, columns: 1, rows: 1 }],
  ['Repeat', { x: -1, y: -10, cellWidth: 8, cellHeight: 12, columns: 3, rows: 3 }],
])(
  "a level's background is cropped, scaled and placed as %s says, under a layer with its parallax",
  async (bgPos, place) => {
    const project = structuredClone(LDTK);
    Object.assign(project.defs.layers[1], { parallaxFactorX: 0.25, parallaxFactorY: -0.5 });
    Object.assign(project.levels[0], {
      ...{ bgPos, bgRelPath: 'tiles.png', bgPivotX: 0.5, bgPivotY: 0.5 },
      __bgPos: { cropRect: [8, 2, 4, 4], scale: [2, 3], topLeftPx: [2, 1] },
    });
    const { maps, frames } = await read(project);
    const { layers, palette } = maps['w/First'];
    expect(layers[0]).toMatchObject(place);
    expect(new Set(layers[0].cells).size).toBe(1);
    const { sprite } = palette[(layers[0].cells[0] & TILE_MASK) - 1];
    expect(frames.find(({ name }) => name === sprite)).toMatchObject({ x: 8, y: 2, width: 4, height: 4 });
    expect(layers.at(-1).parallax).toEqual([0.75, 1.5, 11, 8]);
  },
);
