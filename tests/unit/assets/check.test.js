import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { check } from '../../../engine/cli/check.ts';
import { ASEPRITE, GDX_ATLAS, LDTK, png, XML_ATLAS } from '../../fixtures/art.js';
import { aseprite, layer } from '../../fixtures/aseprite.js';
import { readArt } from './read-art.js';

const folder = mkdtempSync(join(tmpdir(), 'emberfield-check-'));
afterAll(() => rmSync(folder, { recursive: true }));
const images = { 'hero.png': png(4081, 8), 'tiles.png': png(32, 8) };

async function checked(file, contents) {
  for (const [name, own] of Object.entries({ ...images, [file]: contents }))
    writeFileSync(join(folder, name), own.constructor === Object ? JSON.stringify(own) : own);
  const [log] = ['log', 'error'].map((method) => vi.spyOn(console, method).mockImplementation(() => {}));
  const status = await check.prepare([join(folder, file), '--json'])();
  const printed = JSON.parse(log.mock.lastCall[0]);
  vi.restoreAllMocks();
  return { status, ...printed };
}

/** The start of a JPEG of 30 × 20 px whose camera lay on its side. */
const SIDEWAYS = Buffer.from(
  'ffd8' +
    'ffe10022457869660000' +
    '4d4d002a00000008' +
    '0001' +
    '011200030000000100060000' +
    '00000000' +
    'ffc00011080014001e03012200021101031101' +
    'ffd9',
  'hex',
);

test.each([
  ['a.aseprite', aseprite({}, [layer()]), { type: 'atlas', frames: { 0: { width: 2 } } }],
  ['a.xml', XML_ATLAS, { type: 'atlas', frames: { run0: { width: 10 } } }],
  ['a.atlas', GDX_ATLAS, { type: 'atlas', frames: { panel: { borders: [1, 3, 2, 4] } } }],
  ['a.ldtk', LDTK, { type: 'project', levels: { First: { width: 22, solid: ['Ground dirt'] } } }],
  ['turned.json', { levels: LDTK.levels, defs: LDTK.defs, jsonVersion: '1.5.3' }, { type: 'project' }],
  ['a.jpg', SIDEWAYS, { type: 'image', width: 20, height: 30 }],
  ['a.png', png(4081, 1), { type: 'image', problems: [expect.stringContaining('only as a sheet')] }],
])('check reads %s', async (file, contents, expected) => {
  expect(await checked(file, contents)).toMatchObject({ status: 0, ...expected });
});

const long = {
  ...ASEPRITE,
  frames: Array(11).fill({ ...ASEPRITE.frames[0], duration: 60_000 }),
  meta: { image: 'hero.png' },
};

test.each([
  [
    'wide.json',
    { frames: { a: { frame: { x: 0, y: 0, w: 4081, h: 8 } } }, meta: { image: 'hero.png' } },
    'The most is 4080 a side.',
  ],
  ['long.json', long, 'a cycle at most 600000 ms'],
  ['a.xcf', Buffer.from('gimp xcf v011\0\xff', 'latin1'), 'this is a GIMP file'],
])('check and the game both refuse %s', async (file, contents, message) => {
  const { status, problems } = await checked(file, contents);
  expect([status, problems[0]]).toEqual([1, expect.stringContaining(message)]);
  await expect(readArt({ atlases: { a: file } }, { ...images, [file]: contents })).rejects.toThrow(message);
});
