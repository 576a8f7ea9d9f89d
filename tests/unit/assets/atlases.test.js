import { expect, test } from 'vitest';
import { ASEPRITE, GDX_ATLAS, png, XML_ATLAS } from '../../fixtures/art.js';
import { readArt } from './read-art.js';

const read = async (atlas, more = {}) =>
  (await readArt({ atlases: { a: 'art/a.json' } }, { 'art/a.json': atlas, 'art/hero.png': png(32, 16), ...more }))
    .manifest;
const tagged = (tag) => ({
  ...ASEPRITE,
  meta: { image: 'hero.png', frameTags: [{ name: 't', from: 0, to: 3, ...tag }] },
});
const box = { frame: { x: 0, y: 0, w: 8, h: 8 } };

test.each([
  [{ direction: 'forward' }, '0123', true],
  [{ direction: 'reverse' }, '3210', true],
  [{ direction: 'pingpong' }, '012321', true],
  [{ direction: 'pingpong_reverse' }, '321012', true],
  [{ direction: 'forward', repeat: '2' }, '01230123', false],
  [{ direction: 'pingpong', repeat: '1' }, '0123', false],
  [{ direction: 'pingpong', repeat: '3' }, '0123210123', false],
])('the Aseprite tag %j plays %s, each frame for its own time', async (tag, order, loops) => {
  const steps = [...order].map((index) => ({ frame: Number(index) + 1, ms: 50 * (Number(index) + 1) }));
  expect((await read(tagged(tag))).animations).toMatchObject([{ name: 'a/t', loops, steps }]);
});

test("a hash keeps the file's order, also when its frames are named by numbers", async () => {
  const frames = [10, 2, 1].map((name, index) => `"${name}": ${JSON.stringify(ASEPRITE.frames[index])}`);
  const manifest = await read(`{ "frames": { ${frames} }, "meta": { "image": "hero.png" } }`);
  expect(manifest.animations[0].steps.map(({ frame }) => manifest.frames[frame].name)).toEqual(['a/10', 'a/2', 'a/1']);
});

test('a slice is a frame of its own, with its pivot', async () => {
  expect((await read(ASEPRITE)).frames.at(-1)).toMatchObject({
    name: 'a/head',
    width: 4,
    height: 4,
    x: 8,
    pivot: [0.25, 1],
  });
});

test('a turned, trimmed frame of a scaled atlas has its whole size in world pixels', async () => {
  const ship = {
    frame: { x: 0, y: 0, w: 16, h: 30 },
    rotated: true,
    spriteSourceSize: { x: 2, y: 6 },
    sourceSize: { w: 20, h: 40 },
    anchor: { x: 0, y: 1 },
  };
  const { frames, animations } = await read({
    frames: { ship },
    animations: { fly: ['ship'] },
    meta: { image: 'hero.png', scale: '0.5' },
  });
  expect(frames[1]).toMatchObject({ width: 40, height: 80, turns: 1, trim: [2, 6, 16, 30], pivot: [0, 1] });
  expect(animations[0].name).toBe('a/fly');
});

test("Phaser's textures form, and pages that name each other in a circle, give the frames of every page", async () => {
  const page = (name, other) => ({
    frames: { [name]: box },
    meta: { image: 'hero.png', related_multi_packs: [other] },
  });
  const textures = ['x', 'y'].map((filename) => ({ image: 'hero.png', scale: 1, frames: [{ filename, ...box }] }));
  for (const { frames } of [
    await read({ textures }),
    await read(page('x', 'b.json'), { 'art/b.json': page('y', 'a.json') }),
  ])
    expect(frames.map(({ name }) => name)).toEqual(['disc', 'a/x', 'a/y']);
});

test('a byte-order mark, CRLF, comments, trailing commas, and backslashes, spaces and accents in a path change nothing', async () => {
  const text = (image) => JSON.stringify({ ...ASEPRITE, meta: { ...ASEPRITE.meta, image } }, null, 1);
  const files = { ['art/mes images/hé.png'.normalize('NFD')]: png(32, 8) };
  const messy = `\uFEFF// exported\n${text('.\\mes images\\hé.png').replace(/\n}$/, ',\n}')}`.replaceAll('\n', '\r\n');
  expect(await read(messy, files)).toEqual(await read(text('mes images/hé.png'.normalize('NFD')), files));
});

test.each([
  [{ frames: { box }, meta: { image: 'gone.png' } }, 'art/a.json: the image "gone.png" is missing.'],
  [{ frames: { box }, meta: { image: `${'deep/'.repeat(80)}gone.png` } }, 'deep/gone.png" is missing.'],
  [{ frames: { big: { frame: { x: 30, y: 0, w: 8, h: 8 } } }, meta: { image: 'hero.png' } }, '"big" reaches outside'],
  [tagged({ from: 3, to: 2 }), 'tag "t" ends before it begins.'],
  [
    { frames: { box }, meta: tagged({ from: 2 }).meta },
    'its tags cover 4 frames, and it has 1, whose names do not say which.',
  ],
  [XML_ATLAS.replace('x="8"', 'x="-8"'), 'art/a.json: frame "run1": x: expected a whole number from 0'],
  [GDX_ATLAS.replace('xy: 8, 0', 'xy: 8'), 'art/a.json:17: xy takes 2 numbers'],
  [png(8, 8), 'art/a.json: this is an image, and not an atlas.'],
  ['<?xml version="1.0"?><plist version="1.0"/>', 'this is a cocos2d or SpriteKit atlas'],
  [
    Buffer.from('8BPS\0\x01\xff', 'latin1'),
    "this is a Photoshop file, which can't be used as it is. Export it as PNG.",
  ],
  [{ frames: { box }, animations: { run: ['bxo'] }, meta: { image: 'hero.png' } }, 'unknown frame "bxo"'],
])('a fault is named: %#', (atlas, message) => expect(read(atlas)).rejects.toThrow(message));

test('what is not supported is reported by name, and a frame may be called __proto__', async () => {
  const { notes, frames } = await read(
    `{ "frames": { "__proto__": { "vertices": [], ${JSON.stringify(box).slice(1)} }, "meta": { "image": "hero.png" } }`,
  );
  expect([notes, frames[1].name]).toEqual([[expect.stringContaining('polygon packing')], 'a/__proto__']);
});

const [IDLE, RUN, DIE] = [
  ['idle', 0, 1],
  ['run', 2, 4],
  ['die', 5, 7],
].map(([name, from, to]) => ({ name, from, to }));
const exported = (names, frameTags) => ({
  frames: names.map((name) => ({
    ...box,
    filename: typeof name === 'number' ? `hero ${name}.aseprite` : name,
    duration: 50,
  })),
  meta: { image: 'hero.png', frameTags },
});

test.each([
  ['one tag', [0, 1, 2], [IDLE, RUN], { run: '0 1 2' }],
  ['the first tag', [0, 1], [IDLE, RUN], { idle: '0 1' }],
  [
    'one tag, by its name',
    ['hero #die 0.ase', 'hero #die 1.ase', 'hero #die 2.ase'],
    [IDLE, RUN, DIE],
    { die: '0 1 2' },
  ],
  ["one tag, by the sprite's numbers", [2, 3, 4], [IDLE, RUN, DIE], { run: '2 3 4' }],
  ['no empty frames', [0, 1, 2, 4, 5, 6], [IDLE, RUN, DIE], { idle: '0 1', run: '2 - 4', die: '5 6 -' }],
  ['no empty first frame', [1, 2, 3, 4, 5], [IDLE], { idle: '- 1' }],
  ['one tag with no empty frames', [0, 2], [IDLE, RUN], { run: '0 - 2' }],
  ['names from 1', ['a1', 'a2', 'a3', 'a4', 'a5'], [IDLE, RUN], { idle: '1 2', run: '3 4 5' }],
  ['names within each tag', ['idle0', 'idle1', 'run0', 'run1', 'run2'], [IDLE, RUN], { idle: '0 1', run: '0 1 2' }],
])('an Aseprite export with %s plays the right frames', async (_, names, tags, expected) => {
  const { frames, animations } = await read(exported(names, tags));
  const shown = ({ frame }) => (frames[frame].trim[2] === 0 ? '-' : /\d/.exec(frames[frame].name)[0]);
  expect(Object.fromEntries(animations.map(({ name, steps }) => [name.slice(2), steps.map(shown).join(' ')]))).toEqual(
    expected,
  );
});

test('one of two tags of one length is told by the name of its file, or else refused', async () => {
  const files = { 'hero.png': png(8, 8), 'hero_die.json': exported([0, 1, 2], [IDLE, RUN, DIE]) };
  expect((await readArt({ atlases: { a: 'hero_die.json' } }, files)).manifest.animations).toMatchObject([
    { name: 'a/die' },
  ]);
  await expect(read(files['hero_die.json'])).rejects.toThrow(
    'only one tag was exported, and it could be "run" or "die".',
  );
});

test("Aseprite's inner padding is no part of a frame", async () => {
  const sizes = { spriteSourceSize: { x: 1, y: 0, w: 7, h: 8 }, sourceSize: { w: 8, h: 8 }, duration: 50 };
  const { frames } = await read({
    frames: [{ frame: { x: 4, y: 0, w: 11, h: 12 }, ...sizes }],
    meta: { image: 'hero.png' },
  });
  expect(frames[1]).toMatchObject({ x: 6, y: 2, width: 8, height: 8, trim: [1, 0, 7, 8] });
});

test("9-patch borders come from Phaser's and PixiJS's forms, and from slices", async () => {
  const center = { x: 1, y: 2, w: 4, h: 2 };
  const { frames } = await read({
    frames: { a: { ...box, scale9Borders: center }, b: { ...box, borders: { left: 1, top: 2, right: 3, bottom: 4 } } },
    meta: { image: 'hero.png', scale: 2, slices: [{ name: 'c', keys: [{ frame: 0, bounds: box.frame, center }] }] },
  });
  expect(frames.slice(1).map(({ borders }) => borders)).toEqual(Array(3).fill([0.5, 1, 1.5, 2]));
});

test("an XML atlas gives trimmed and turned frames, also when its image has the atlas's own name", async () => {
  const { frames } = await read(XML_ATLAS.replace('hero.png', 'sheet.png'), { 'art/a.png': png(16, 8) });
  expect(frames.slice(1)).toMatchObject([
    { name: 'a/run0', file: 'art/a.png', width: 10, height: 8, trim: [0, 2, 8, 6], turns: 0, pivot: [0.5, 1] },
    { name: 'a/run1', x: 8, width: 8, height: 6, trim: [0, 0, 8, 6], turns: 1 },
  ]);
});

test("libGDX's older and newer forms give the same frames, and numbered ones an animation", async () => {
  const newer =
    'hero.png\nsize:32,8\npanel\nbounds:0,0,8,8\nsplit:1,2,3,4\nrun\nindex:2\nbounds:8,0,4,10\noffsets:1,2,8,16\nrotate:90\n\nhero.png\nsize:32,8\nrun\nindex:1\nbounds:20,0,8,8';
  const manifest = await read(GDX_ATLAS);
  expect(manifest.frames.slice(1)).toMatchObject([
    { name: 'a/panel', borders: [1, 3, 2, 4] },
    { name: 'a/run/2', width: 8, height: 16, trim: [1, 4, 4, 10], turns: 3 },
    { name: 'a/run/1', x: 20, turns: 0 },
  ]);
  expect(manifest.animations).toMatchObject([{ name: 'a/run', steps: [{ frame: 3 }, { frame: 2 }] }]);
  for (const text of [newer, `\uFEFF${GDX_ATLAS.replaceAll('\n', ' \r\n')}`])
    expect(await read(text)).toEqual(manifest);
});

test('borders that do not fit their frame are reported, and not used', async () => {
  const { frames, notes } = await read({
    frames: { box: { ...box, borders: { left: 5, right: 5, top: 0, bottom: 0 } } },
    meta: { image: 'hero.png' },
  });
  expect([frames[1].borders, notes]).toEqual([undefined, [expect.stringContaining('do not fit in 8×8')]]);
});

test('an atlas is not taken for another format because of a name in it', async () => {
  expect((await read({ frames: { skeleton: box }, meta: { image: 'hero.png' } })).frames[1].name).toBe('a/skeleton');
  for (const page of ['PKG.png', 'BMX.png', 'PVR1.png', 'DDS 1.png', 'a़ॆ.png']) {
    const { frames } = await read(`${page}\nsize:8,8\nhero.world\nbounds:0,0,8,8`, { [`art/${page}`]: png(8, 8) });
    expect(frames[1].name).toBe('a/hero.world');
  }
});
