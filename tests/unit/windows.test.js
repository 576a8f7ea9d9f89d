import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { save } from '../../editor/server/save-endpoint.ts';
import { EMPTY_TUNING } from '../../engine/formats/tuning.ts';

vi.mock('node:fs/promises', async (original) => {
  const real = await original();
  return { ...real, rename: vi.fn(real.rename) };
});
vi.mock('node:timers/promises', () => ({ setTimeout: async () => {} }));

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'emberfield-windows-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test.each([
  ['EPERM', 8, 'fulfilled', ['game.ts', 'tuning.json']],
  ['EBUSY', 9, 'rejected', ['game.ts']],
  ['ENOSPC', 1, 'rejected', ['game.ts']],
])('a save whose rename meets %s %i times is %s, and leaves no draft', async (code, times, status, files) => {
  const root = scratch();
  writeFileSync(join(root, 'game.ts'), '');
  for (let time = 0; time < times; time++) rename.mockRejectedValueOnce(Object.assign(new Error(code), { code }));
  const [outcome] = await Promise.allSettled([save(root, { path: 'tuning.json', text: EMPTY_TUNING, base: null })]);
  expect([outcome.status, readdirSync(root)]).toEqual([status, files]);
});

test('a checkout has LF where git is set to write CRLF', () => {
  const root = scratch();
  const git = (...values) =>
    execFileSync('git', ['-c', 'core.autocrlf=true', ...values], { cwd: root, stdio: 'ignore' });
  writeFileSync(join(root, '.gitattributes'), readFileSync('.gitattributes'));
  writeFileSync(join(root, 'a.ts'), 'one;\ntwo;\n');
  git('init');
  git('add', '.');
  rmSync(join(root, 'a.ts'));
  git('checkout', 'a.ts');
  expect(readFileSync(join(root, 'a.ts'), 'utf8')).toBe('one;\ntwo;\n');
});

test('the package allows the versions of Node that Vite does', () => {
  const nodeOf = (folder) => JSON.parse(readFileSync(`${folder}/package.json`, 'utf8')).engines.node;
  expect(nodeOf('.')).toBe(nodeOf('node_modules/vite'));
});
