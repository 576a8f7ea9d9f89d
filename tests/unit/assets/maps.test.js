import { readFile } from 'node:fs/promises';
import { readFileSync } from 'node:fs';
import { deflateSync, gzipSync } from 'node:zlib';
import { defineGame, defineKind, u8 } from 'emberfield/sim';
import { expect, test } from 'vitest';
import { outlinesInCell } from '../../../engine/formats/cell-outlines.ts';
import { FLIPS } from '../../../engine/layouts/cells.ts';
import { Runner } from '../../../engine/runner/runner.ts';
import { TestGame } from '../../../engine/testing/test-game.ts';
import { GIDS, MAP, png, TILESET, TMX, TSX } from '../../fixtures/art.js';
import { sandboxWithArt } from '../sim/sandbox.js';
import { readArt } from './read-art.js';

const assets = { maps: { cave: 'cave.map' } };
const folderOf = (map, more) => ({
  'cave.map': map,
  'cave.tsx': TSX,
  'cave.tsj': TILESET,
  'tiles.png': png(32, 8),
  'scenes/classic.scene.json': { format: 'emberfield-scene', version: 1, map: 'cave' },
  ...more,
});
const read = async (map, more) => (await readArt(assets, folderOf(map, more))).manifest;
const withFloor = (floor, rest) => ({
  ...MAP,
  ...rest,
  layers: [{ type: 'tilelayer', name: 'floor', ...floor }, MAP.layers[1]],
});
const withObjects = (...objects) => ({ ...MAP, layers: [{ type: 'objectgroup', objects }] });

async function play(map, more) {
  const kinds = [defineKind('bat', { fields: { hp: u8 } })];
  const game = defineGame({ name: 'cave', view: { width: 24, height: 16 }, assets, kinds, states: { play: {} } });
  await game.load(readFile);
  return new TestGame(Runner.start(game, await readArt(assets, folderOf(map, more)), { seed: 1 }));
}

const cells = Buffer.from(Uint32Array.from(GIDS).buffer);
/** A Zstandard frame with one raw block. */
const zstd = Buffer.concat([
  Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, cells.length, (cells.length << 3) | 1, 0, 0]),
  cells,
]);
const packed = (compression, bytes) => withFloor({ encoding: 'base64', compression, data: bytes.toString('base64') });
const column = (x) => ({ x, y: 0, width: 1, height: 2, data: [GIDS[x], GIDS[x + 3]] });
const tmxWith = (data) => TMX.replace(/<data[^]*<\/data>/, data);

test('a map gives a world its size, tiles, flips, animation and solid boxes, and its objects become entities', async () => {
  const game = await play(MAP);
  const { tiles, width } = game.context.world;
  expect([width, tiles.at('floor', 1, 0), tiles.at('floor', 2, 0)]).toEqual([24, 'cave 1', undefined]);
  expect([tiles.isSolid(12, 2), tiles.isSolid(12, 6), tiles.isSolid(4, 6)]).toEqual([false, true, false]);
  expect(game.entities('bat')).toMatchObject([{ x: 12, y: 8, size: 8, hp: 9 }]);
  const { maps, animations } = await read(MAP);
  expect([...maps.cave.layers[0].cells]).toEqual([1, 0x8002, 0, 3, 2, 0x2001]);
  expect(animations).toMatchObject([{ steps: [{ ms: 200 }, { ms: 200 }] }]);
});

test("a tile's cost is that of its ground, and one that is no cost is reported", async () => {
  const tiles = [3, 'deep'].map((value, index) => ({ id: index * 2, properties: [{ name: 'Cost', value }] }));
  const game = await play({ ...MAP, tilesets: [{ firstgid: 1, ...TILESET, tiles }] });
  expect([4, 12].map((y) => game.context.world.tiles.costAt(4, y))).toEqual([3, 1]);
  expect(game.snapshot().tuning.notes.join()).toContain('tile "cave 2" counts as plain ground');
});

test.each(
  Object.entries({
    base64: packed('', cells),
    zlib: packed('zlib', deflateSync(cells)),
    gzip: packed('gzip', gzipSync(cells)),
    zstd: packed('zstd', zstd),
    'infinite chunks': withFloor({ chunks: [2, 0, 1].map(column) }, { infinite: true, width: 30, height: 20 }),
    'a .tsj tileset': { ...MAP, tilesets: [{ firstgid: 1, source: '.\\cave.tsj' }] },
    'a .tsx tileset': { ...MAP, tilesets: [{ firstgid: 1, source: 'cave.tsx' }] },
    TMX,
    'TMX with a byte-order mark and CRLF': `\uFEFF${TMX.replaceAll('\n', '\r\n')}`,
    'TMX with zlib': tmxWith(
      `<data encoding="base64" compression="zlib">\n ${deflateSync(cells).toString('base64')}\n</data>`,
    ),
    'TMX with an element a tile': tmxWith(`<data>${GIDS.map((gid) => `<tile gid="${gid}"/>`).join('')}</data>`),
    "1.9's class": JSON.stringify(MAP).replace('"type":"bat"', '"class":"bat"'),
    "1.0's keyed tiles and properties": JSON.stringify({
      ...MAP,
      tilesets: [
        { firstgid: 1, ...TILESET, tiles: Object.fromEntries(TILESET.tiles.map(({ id, ...tile }) => [id, tile])) },
      ],
    }).replace(/"properties":\[.*?\]/, '"properties":{"hp":9}'),
  }),
)('%s reads like the plain map', async (_, map) => expect(await read(map)).toEqual(await read(MAP)));

test('groups add their offsets and multiply their parallax, tint and opacity; image layers repeat', async () => {
  const look = { offsetx: 3, parallaxx: 0.5, opacity: 0.5 };
  const sky = { type: 'imagelayer', image: 'tiles.png', repeatx: true, visible: false };
  const group = {
    type: 'group',
    ...look,
    tintcolor: '#80ff00',
    layers: [{ ...MAP.layers[0], ...look, tintcolor: '#ff8000' }],
  };
  const [image, floor] = (await read({ ...MAP, layers: [sky, group] })).maps.cave.layers;
  expect(floor).toMatchObject({ x: 6, parallax: [0.25, 1, 0, 0], alpha: 0.25, tint: 0x808000 });
  expect([image.cellWidth, image.rows, image.columns > 100, image.alpha]).toEqual([32, 1, true, 0]);
});

test('an infinite map that reaches left of its origin is moved, with its objects', async () => {
  const game = await play(withFloor({ chunks: [{ ...column(1), x: -16 }, column(0)] }, { infinite: true }));
  expect([game.context.world.tiles.at('floor', 0, 0), game.entities('bat')[0].x]).toEqual(['cave 1', 12 + 128]);
});

test('a tile object hangs from its bottom left, turns about that, and takes what its template gives', async () => {
  const template = `<template><tileset firstgid="5" source="cave.tsx"/><object type="bat" gid="${6 + 0x80000000}" width="8" height="8">
    <properties><property name="hp" type="int" value="4"/></properties></object></template>`;
  const map = {
    ...withObjects({ id: 1, template: 'bat.tx', x: 8, y: 8, rotation: 90 }),
    tilesets: [{ firstgid: 1, source: 'cave.tsx' }],
  };
  const game = await play(map, { 'bat.tx': template });
  expect(game.entities('bat')).toMatchObject([{ x: 12, y: 12, flipX: 1, hp: 4, angle: expect.closeTo(Math.PI / 2) }]);
});

test('what is not used is reported by name', async () => {
  const road = {
    id: 2,
    name: 'road',
    type: 'path',
    polyline: [
      { x: 0, y: 0 },
      { x: 9, y: 0 },
    ],
  };
  const game = await play(withObjects(road, { type: 'bat', properties: [{ name: 'mood', value: 'sour' }] }));
  expect(game.snapshot().tuning.notes.join('\n')).toMatch(
    /class "path" is no kind.*To make it solid[^]*"mood" is no field/,
  );
});

test.each([
  [{ ...MAP, orientation: 'oblique' }, 'expected "orthogonal" or "isometric" or "staggered" or "hexagonal"'],
  [{ ...MAP, orientation: 'hexagonal', hexsidelength: 9 }, 'cells of 8×8 px with a side of 9 have no shape.'],
  [{ ...MAP, tilesets: [{ firstgid: 1, source: 'gone.tsx' }] }, 'the tileset "gone.tsx" is missing.'],
  [withFloor({ data: [1, 2] }), 'layer "floor": it has 2 cells, and its size calls for 6.'],
  [packed('zlib', cells), 'its data is not base64 of zlib.'],
  [
    withObjects({ id: 3, type: 'bat', properties: [{ name: 'hp', value: 300 }] }),
    'object 3: hp must be a whole number from 0 to 255, not 300.',
  ],
  [TMX.replace('</layer>', ''), 'cave.map: Missing end tag for element layer'],
])('a fault is named: %#', (map, message) => expect(play(map)).rejects.toThrow(message));

async function sceneOf(name, layers) {
  const files = Object.fromEntries(
    [`${name}.tmx`, 'two.png'].map((file) => [file, readFileSync(`tests/fixtures/tiled/${file}`)]),
  );
  return (await sandboxWithArt({ assets: { layers, maps: { m: `${name}.tmx` } } }, { scene: { map: 'm' }, files }))
    .context.world.scene;
}

test('objects are drawn top-down, under later tile layers, and with their offset scaled', async () => {
  expect((await sceneOf('draw-order')).scenery).toMatchObject([
    { isUnder: false, pictures: [{ sprite: 'm/2' }, { sprite: 'm/1' }] },
  ]);
  expect((await sceneOf('tiles-over-objects')).scenery).toMatchObject([{ isUnder: true, above: 0 }]);
  expect(await sceneOf('tiles-over-objects', { ground: {}, props: {} })).toMatchObject({
    scenery: [{ layer: 1, isUnder: true }],
    tiles: { layers: [{ layer: 'props' }] },
  });
  expect((await sceneOf('scaled-offset')).scenery[0].pictures).toMatchObject([{ x: 12 + 24, width: 48 }]);
});

test("an empty image collection loads, and an older file's image layer lies at its x and y", async () => {
  expect((await sceneOf('empty-collection')).tiles.palette).toHaveLength(1);
  expect((await sceneOf('image-layer-xy')).tiles.layers).toMatchObject([{ x: 20, y: 30 }]);
});

test("a turned tile's solid part changes its width and height, on the cell's bottom left corner", () => {
  const tall = { solid: [0, -1, 1, 1], overhang: [0, 8, 0, 0] };
  const [{ polygon }] = outlinesInCell(tall, FLIPS.d, { cellWidth: 8, cellHeight: 8 });
  expect(polygon).toEqual([
    [0, 0],
    [0, 8],
    [16, 8],
    [16, 0],
  ]);
});

test('attributes and blend modes that are not used are named', async () => {
  const map = TMX.replace('<map ', '<map skewx="2" ').replace('<layer ', '<novelty/><layer mode="overlay" ');
  expect((await read(map)).notes.join('\n')).toMatch(
    /blend mode "overlay"[^]*attribute "novelty"[^]*attribute "skewx"/,
  );
});
