import { expect, test } from 'vitest';
import { cellSide, GUTTER, paintFrame } from '../../../engine/assets/atlas-cells.ts';
import { layOutAtlas } from '../../../engine/assets/atlas-layout.ts';
import { readArt } from './read-art.js';

const cut = async (image, attributes) =>
  (
    await readArt(
      { images: { bat: { file: 'a.svg', ...image } } },
      { 'a.svg': `<svg xmlns="http://www.w3.org/2000/svg" ${attributes}></svg>` },
    )
  ).manifest;
const frame = (width, height) => ({ file: 'a.png', width, height, resolution: 1 });

test('a sheet is cut into named frames, row by row', async () => {
  const { frames } = await cut({ columns: 2, rows: 2 }, 'viewBox="0 0 60 40"');
  expect(frames.map(({ name, x, y, width, height }) => [name, x, y, width, height]).slice(1)).toEqual([
    ['bat/0', 0, 0, 30, 20],
    ['bat/1', 30, 0, 30, 20],
    ['bat/2', 0, 20, 30, 20],
    ['bat/3', 30, 20, 30, 20],
  ]);
});

test('an image that has no size, or does not divide into its cells, is named', async () => {
  await expect(cut({}, '')).rejects.toThrow('a.svg: expected a PNG, JPEG or WebP, or an SVG');
  await expect(cut({ columns: 7 }, 'width="60" height="9"')).rejects.toThrow('a.svg: 60×9 px does not divide');
});

test('frames lie apart on the mipmap grid, on as many pages as they need', () => {
  const frames = Array.from({ length: 60 }, (_, index) =>
    frame(1 + ((index * 577) % 1500), 1 + ((index * 331) % 1500)),
  );
  const { size, pages, placements } = layOutAtlas(frames);
  const cells = [...placements.values()].map(({ page, x, y, width, height }) => ({
    page,
    x: x - GUTTER,
    y: y - GUTTER,
    w: cellSide(width),
    h: cellSide(height),
  }));
  expect(pages).toBeGreaterThan(1);
  for (const a of cells) {
    expect([a.x % GUTTER, a.y % GUTTER, a.x + a.w <= size && a.y + a.h <= size]).toEqual([0, 0, true]);
    expect(
      cells.filter(
        (b) => a.page === b.page && a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h,
      ),
    ).toEqual([a]);
  }
  expect(() => layOutAtlas([frame(5000, 1)])).toThrow('a.png: a frame of 5000×1 px is too large');
});

test('a frame is premultiplied, and its edges fill its gutter', () => {
  const page = new Uint8Array(24 * 24 * 4);
  paintFrame(
    page,
    24,
    { page: 0, x: 8, y: 8, width: 2, height: 1 },
    Uint8ClampedArray.of(255, 100, 0, 128, 9, 9, 9, 0),
  );
  expect([[...page.slice(0, 4)], [...page.slice(-4)]]).toEqual([
    [128, 50, 0, 128],
    [0, 0, 0, 0],
  ]);
});

test.each([
  [16_000, 4000],
  [13, 2100],
])('%d frames of %d px are refused before any page is made', (count, side) => {
  expect(() => layOutAtlas(Array.from({ length: count }, () => frame(side, side)))).toThrow('and the most is 12');
});
