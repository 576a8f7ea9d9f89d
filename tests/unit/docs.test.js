import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { readApi, writeApi } from '../api-reference.js';
import { writeGuide } from '../assistant-guide.js';

const api = readApi();
/** In the reference these are type parameters or the browser's own, though some file has a type of the same name. */
const NOT_OURS = ['Value', 'Tag', 'Sendable', 'PointerEvent'];

test('every export has a comment', () => {
  expect(api.flatMap(({ exports }) => exports.filter(({ comment }) => !comment).map(({ name }) => name))).toEqual([]);
});

test('docs/api.md is what `npm run api` writes', () => {
  expect(readFileSync('docs/api.md', 'utf8')).toBe(writeApi(api));
});

test('llms.txt is what `npm run api` writes', () => {
  expect(readFileSync('llms.txt', 'utf8')).toBe(writeGuide());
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

test('every type that a function or a method takes is in the reference, with all that it is made of', () => {
  const declared = readdirSync('lib', { recursive: true })
    .filter((file) => file.endsWith('.d.ts'))
    .flatMap((file) => readFileSync(join('lib', file), 'utf8').match(/(?<=^(export )?(interface|type) )\w+/gm) ?? []);
  const page = readFileSync('docs/api.md', 'utf8');
  const sections = new Map(page.split(/^### /m).map((section) => [section.split('\n')[0], section]));
  const typesIn = (code) =>
    (code.match(/\b[A-Z]\w+/g) ?? []).filter((name) => declared.includes(name) && !NOT_OURS.includes(name));
  // The types of plain parameters, and in `defineGame` those that are joined with `&`.
  const wanted = new Set(
    [...page.matchAll(/[(,] ?\w+\??: (\w+)|[}>] & (\w+)</g)].flatMap(([, ...names]) => typesIn(names.join(' '))),
  );
  for (const name of ['Rules', 'KindDefinition', 'Assets', 'MountOptions', 'View'])
    expect(wanted.has(name) || sections.has(name)).toBe(true);
  for (const name of ['Rules', 'Assets', 'KindDefinition', 'MountOptions'])
    for (const [, code] of sections.get(name)?.matchAll(/^- `\w+\??: ([^(`]*)`/gm) ?? [])
      for (const part of typesIn(code)) wanted.add(part);
  expect([...wanted].filter((name) => !sections.has(name))).toEqual([]);
  expect(sections.get('Rules')).toMatch(
    /`tickRate\?: number`[^]*`states\?: [^]*`commands\?[^]*`payloads\?[^]*`migrations\?/,
  );
  expect(sections.get('defineGame')).not.toContain('?:');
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
