import { expect, test } from 'vitest';
import { ASEPRITE, png } from '../../fixtures/art.js';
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
  expect(frames[1]).toMatchObject({ width: 40, height: 80, isRotated: true, trim: [2, 6, 16, 30], pivot: [0, 1] });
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
  [tagged({ to: 4 }), 'frames 0 to 4 are not among the 4.'],
  [{ frames: { box }, animations: { run: ['bxo'] }, meta: { image: 'hero.png' } }, 'unknown frame "bxo"'],
])('a fault is named: %#', (atlas, message) => expect(read(atlas)).rejects.toThrow(message));

test('what is not supported is reported by name, and a frame may be called __proto__', async () => {
  const { notes, frames } = await read(
    `{ "frames": { "__proto__": { "vertices": [], ${JSON.stringify(box).slice(1)} }, "meta": { "image": "hero.png" } }`,
  );
  expect([notes, frames[1].name]).toEqual([[expect.stringContaining('polygon packing')], 'a/__proto__']);
});
