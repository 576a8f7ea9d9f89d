import { ESLint } from 'eslint';
import { expect, test } from 'vitest';

const eslint = new ESLint();
const rulesBrokenBy = async (filePath, code) =>
  (await eslint.lintText(code, { filePath }))[0].messages.map(({ ruleId }) => ruleId);

test.each([
  ['games/arena/a.ts', 'export const a = Math.sin(1);', 'no-restricted-properties'],
  ['engine/sim/a.ts', 'export const a = Math.random();', 'no-restricted-properties'],
  ['games/arena/systems/a.ts', 'export const a = 2 ** 0.5;', 'no-restricted-syntax'],
  ['engine/sim/a.ts', 'export const a = performance.now();', 'no-restricted-globals'],
  ['games/arena/a.ts', "export { Pool } from '../../engine/sim/entities/pool.ts';", 'emberfield/folder-imports'],
  ['engine/player/a.ts', "export type { Pool } from '../sim/pool.ts';", 'emberfield/folder-imports'],
  ['editor/a.ts', "export { move } from 'emberfield/sim';", 'emberfield/folder-imports'],
  ['workers/a.ts', "export { Pool } from '../engine/sim/pool.ts';", 'emberfield/folder-imports'],
])('%s may not hold %s', async (file, code, rule) => expect(await rulesBrokenBy(file, code)).toEqual([rule]));

test('a view may use the clock, and the worker may import types of the simulation', async () => {
  expect(await rulesBrokenBy('games/arena/view.ts', 'export const a = Math.sin(performance.now());')).toEqual([]);
  expect(await rulesBrokenBy('workers/a.ts', "export type { Pool } from '../engine/sim/pool.ts';")).toEqual([]);
});
