import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { readApi, writeApi } from '../api-reference.js';

const api = readApi();

test('every export has a comment', () => {
  expect(api.flatMap(({ exports }) => exports.filter(({ comment }) => !comment).map(({ name }) => name))).toEqual([]);
});

test('docs/api.md is what `npm run api` writes', () => {
  expect(readFileSync('docs/api.md', 'utf8')).toBe(writeApi(api));
});

test('every link in the docs leads to a file, and to a heading in it', () => {
  const pages = [
    'README.md',
    'CONTRIBUTING.md',
    ...readdirSync('docs')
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
