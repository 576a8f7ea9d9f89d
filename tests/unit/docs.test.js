import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { writeGuide } from '../reference/assistant-guide.js';
import { writeApi } from '../reference/pages.js';
import { readApi } from '../reference/read-api.js';

const api = readApi();

test('every export has a comment', () => {
  expect(api.flatMap(({ exports }) => exports.filter(({ comment }) => !comment).map(({ name }) => name))).toEqual([]);
});

test('the reference is what `npm run api` writes', () => {
  const paths = ['docs/api.md', ...readdirSync('docs/api').map((file) => `docs/api/${file}`)];
  expect(Object.fromEntries(paths.map((path) => [path, readFileSync(path, 'utf8')]))).toEqual(writeApi(api));
});

test('llms.txt is what `npm run api` writes', () => {
  expect(readFileSync('llms.txt', 'utf8')).toBe(writeGuide());
});

test('every link in the docs leads to a file, and to a heading in it', () => {
  const pages = [
    'README.md',
    'CONTRIBUTING.md',
    ...readdirSync('docs', { recursive: true })
      .filter((file) => file.endsWith('.md'))
      .map((file) => `docs/${file}`),
  ];
  const anchorsOf = (page) =>
    readFileSync(page, 'utf8')
      .match(/^#+ .*/gm)
      .map((heading) =>
        heading
          .toLowerCase()
          .replace(/^#+ |[^\w -]/g, '')
          .replaceAll(' ', '-'),
      );
  const broken = pages.flatMap((page) =>
    [
      ...readFileSync(page, 'utf8')
        .replace(/`.*?`/g, '')
        .matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g),
    ]
      .filter(([, file, anchor]) => {
        const target = file ? join(dirname(page), file) : page;
        return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
      })
      .map(([link]) => `${page} ${link}`),
  );
  expect(broken).toEqual([]);
});

test('the reference has a section for each export and for nothing else', () => {
  const headings = Object.entries(writeApi(api)).flatMap(([path, text]) =>
    path === 'docs/api.md' ? [] : text.match(/(?<=^## ).*/gm),
  );
  expect(headings.sort()).toEqual(api.flatMap(({ exports }) => exports.map(({ name }) => name)).sort());
});

test.each([
  [
    'defineGame',
    /^`function defineGame\([^<]*`$[^]*`tickRate\?: number`[^]*`states\?: [^]*`commands\?[^]*`payloads\?[^]*`migrations\?/m,
  ],
  ['Entity', /`get handle\(\)[^]*`destroy\(\)[^]*`teleport\(/],
  ['Assets', /`maps\?[^\n]*\n {2}- `file/],
  ['number', /`min: number`[^]*`max: number`/],
  ['MountOptions', /`backend\?: [^`]*'webgl2'/],
  ['MountOptions', /`seed\?: number`/],
])('the section of %s has what it takes, though that has no exported type', (name, pattern) => {
  expect(api.flatMap(({ exports }) => exports).find((own) => own.name === name).text).toMatch(pattern);
});

test("the manual's slowest speeds are those at which a position stops moving", () => {
  const rows = [
    ...readFileSync('docs/concepts.md', 'utf8').matchAll(/^\| ([\d,]+) +\| [\d.]+ px +\| ([\d.]+) px\/s/gm),
  ];
  expect(rows).toHaveLength(4);
  for (const [, place, speed] of rows) {
    const x = Number(place.replaceAll(',', ''));
    expect([0.85, 1.15].map((share) => Math.fround(x + (speed * share) / 60) > x)).toEqual([false, true]);
  }
});
