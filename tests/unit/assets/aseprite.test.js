import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import {
  aseprite,
  cel,
  layer,
  linked,
  oldPalette,
  palette,
  slice,
  tags,
  tileCel,
  tileset,
} from '../../fixtures/aseprite.js';
import { loadArt } from './read-art.js';

const [RED, BLUE, WHITE, NONE] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
  [255, 255, 255, 255],
  [0, 0, 0, 0],
];
const load = (file) => loadArt({ atlases: { a: 'a.ase' } }, { 'a.ase': file });

/** The pixels of each frame, row by row. */
async function pixelsOf(file) {
  const { files, bytes } = await load(file);
  return files.manifest.frames.slice(1).map(({ file, x, y, width, height }) => {
    const sheet = PNG.sync.read(Buffer.from(bytes.get(file)));
    return Array.from({ length: width * height }, (_, at) => {
      const from = ((y + Math.floor(at / width)) * sheet.width + x + (at % width)) * 4;
      return [...sheet.data.subarray(from, from + 4)];
    });
  });
}

const reds = cel([[RED, RED]]);
const blue = (layer, more) => cel([[BLUE]], { layer, ...more });

test.each([
  [
    'grey',
    { bits: 16 },
    [
      layer(),
      cel(
        [
          [
            [90, 255],
            [9, 0],
          ],
        ],
        { isRaw: true },
      ),
    ],
    [[90, 90, 90, 255], NONE],
  ],
  ['indexes', { bits: 8, clearIndex: 1 }, [palette(RED, BLUE), layer(), cel([[[0], [1]]])], [RED, NONE]],
  [
    'indexes on a background',
    { bits: 8 },
    [oldPalette([255, 0, 0], [0, 0, 255]), layer({ flags: 9 }), cel([[[0], [1]]])],
    [RED, BLUE],
  ],
  ['a cel past its edge', {}, [layer(), cel([[RED, BLUE]], { x: -1 })], [BLUE, NONE]],
  ['both opacities', {}, [layer(), layer({ opacity: 128 }), reds, blue(1, { opacity: 128 })], [[191, 0, 64, 255], RED]],
  [
    'hidden and reference layers',
    {},
    [layer(), layer({ flags: 0 }), layer({ flags: 65 }), reds, blue(1), blue(2)],
    [RED, RED],
  ],
  [
    'a hidden group',
    {},
    [layer({ type: 1, flags: 0 }), layer({ level: 1 }), layer(), blue(1), blue(2, { x: 1 })],
    [NONE, BLUE],
  ],
  [
    'a group whose opacity does not count',
    {},
    [layer({ type: 1, opacity: 0 }), layer({ level: 1 }), blue(1)],
    [BLUE, NONE],
  ],
  [
    'a group that is drawn whole',
    { flags: 3 },
    [layer({ type: 1, opacity: 128 }), layer({ level: 1 }), layer({ level: 1 }), cel([[RED]], { layer: 1 }), blue(2)],
    [[0, 0, 255, 128], NONE],
  ],
  ['a z-index', {}, [layer(), layer(), reds, blue(1, { depth: -1 })], [RED, RED]],
  [
    'a tile map',
    { width: 4 },
    [tileset([[NONE, NONE]], [[RED, BLUE]]), layer({ type: 2 }), tileCel([1, 1 + (1 << 31)])],
    [RED, BLUE, BLUE, RED],
  ],
])('a sprite with %s is drawn as Aseprite draws it', async (_, header, chunks, expected) => {
  expect(await pixelsOf(aseprite(header, chunks))).toEqual([expected]);
});

test.each([
  ['multiply', 1, [40, 20, 0]],
  ['screen', 2, [211, 131, 255]],
  ['difference', 10, [149, 49, 255]],
  ['luminosity', 15, [119, 59, 0]],
  ['subtract', 17, [149, 49, 0]],
])('the blend mode %s mixes with what lies below, and is plain over nothing', async (_, blend, color) => {
  const above = [51, 51, 255, 255];
  const [[mixed, alone]] = await pixelsOf(
    aseprite({}, [layer(), layer({ blend }), cel([[[200, 100, 0, 255]]]), cel([[above, above]], { layer: 1 })]),
  );
  expect([mixed, alone]).toEqual([[...color.map((level) => expect.closeTo(level, -1.1)), 255], above]);
});

const HERO = aseprite(
  { width: 4 },
  [
    layer(),
    cel([[RED, WHITE, WHITE, RED]]),
    tags(['blink', 1, 2, 3, 0], ['once', 0, 1, 0, 1]),
    slice('bar', 1, [1, 0, 3, 1], [1, 0, 1, 1], [3, 1]),
  ],
  [blue(0)],
  [linked(0)],
);

test('frames have their times and linked cels, and tags and slices their names', async () => {
  const { frames, animations } = (await load(HERO)).files.manifest;
  expect((await pixelsOf(HERO)).slice(1, 3)).toEqual([
    [BLUE, NONE, NONE, NONE],
    [RED, WHITE, WHITE, RED],
  ]);
  expect(animations).toMatchObject([
    {
      name: 'a/blink',
      loops: true,
      steps: [
        { frame: 3, ms: 30 },
        { frame: 2, ms: 20 },
      ],
    },
    { name: 'a/once', loops: false },
  ]);
  expect(frames[4]).toMatchObject({ name: 'a/bar', y: frames[2].y, width: 3, pivot: [1, 1], borders: [1, 0, 1, 0] });
});

test("as an image or a tileset's, it is its first frame", async () => {
  const tilesets = [{ firstgid: 1, tilewidth: 2, tileheight: 1, image: 'a.ase' }];
  const map = {
    orientation: 'orthogonal',
    width: 1,
    height: 1,
    tilewidth: 2,
    tileheight: 1,
    tilesets,
    layers: [{ type: 'tilelayer', data: [2] }],
  };
  const { files, bytes } = await loadArt(
    { images: { a: 'a.ase' }, maps: { m: 'm.json' } },
    { 'a.ase': HERO, 'm.json': map },
  );
  const [, whole, tile] = files.manifest.frames;
  expect([whole.width, tile.x, tile.file]).toEqual([4, 2, whole.file]);
  expect([...PNG.sync.read(Buffer.from(bytes.get(whole.file))).data]).toEqual([RED, WHITE, WHITE, RED].flat());
});

test('one that is too large, cut short or damaged anywhere is refused with its name', async () => {
  await expect(load(aseprite({ width: 65_535, height: 65_535 }, []))).rejects.toThrow(
    'a.ase: its frames take 65535×65535 px',
  );
  await expect(load(HERO.subarray(0, -1))).rejects.toThrow('a.ase: this Aseprite file is cut short or damaged.');
  const tiled = aseprite({ bits: 8, flags: 3 }, [
    palette(RED),
    tileset([[[0]]]),
    layer({ type: 2 }),
    tileCel([0]),
    layer({ type: 1 }),
  ]);
  const outcomes = new Set();
  for (const clean of [HERO, tiled])
    for (let at = 0; at < clean.length; at++)
      for (const value of [0, 3, 0xff])
        outcomes.add(
          await load(Buffer.from(clean).fill(value, at, at + 1)).then(
            () => 'opened',
            ({ name, message }) => (name === 'InputError' ? 'refused' : message),
          ),
        );
  expect(outcomes).toEqual(new Set(['opened', 'refused']));
});
