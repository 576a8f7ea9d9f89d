import { expect, test } from 'vitest';
import { sourceOf } from '../../../engine/formats/source-file.ts';
import { png } from '../../fixtures/art.js';
import { readArt } from './read-art.js';

const NAMESPACE = 'http://www.w3.org/2000/svg';
const svg = (attributes, inside = '') => `<svg ${attributes} width="8" height="8">${inside}</svg>`;
const readImage = (file, data) => readArt({ images: { a: file } }, { [file]: data });
const readFont = (data) => readArt({ font: { file: 'a.ttf' } }, { 'a.ttf': data });

test.each([
  ['is not well-formed', 'a.svg', svg(`xmlns="${NAMESPACE}"`, '<g>')],
  ['only if its <svg> has xmlns', 'a.svg', svg('')],
  ['is cut short', 'a.png', png(64, 64).subarray(0, -20)],
  ['is cut short', 'a.png', png(64, 64).subarray(0, 33)],
])('an image that a browser would fail on, or draw only in part, is refused: %s', async (message, file, data) => {
  await expect(readImage(file, data)).rejects.toThrow(message);
});

test.each([
  ["Illustrator's entities", 'a.svg', `\uFEFF<!DOCTYPE svg [<!ENTITY ns "${NAMESPACE}">]>${svg('xmlns="&ns;"')}`],
  ['no last chunk', 'a.png', png(8, 8).subarray(0, -12)],
])('an image with %s is read', async (_, file, data) => {
  expect((await readImage(file, data)).manifest.frames.at(-1)).toMatchObject({ width: 8, height: 8 });
});

test('a font is refused wherever it is cut', async () => {
  const font = Buffer.alloc(40);
  [0x10000, 0x10000, 0, 0, 0, 28, 12].forEach((word, at) => font.writeUInt32BE(word, at * 4));
  await readFont(font);
  for (const length of [6, 20, 39]) await expect(readFont(font.subarray(0, length))).rejects.toThrow('is cut short');
});

test('only text is told to be saved as UTF-8', () => {
  const read = (bytes) => () => sourceOf('a', Buffer.from(bytes));
  expect(read(Buffer.from('\uFEFF{}', 'utf16le'))).toThrow('Save it as UTF-8');
  expect(read([0x49, 0x44, 0x33, 4, 0, 0xff, 0xfb])).toThrow('of no format that is read here');
});
