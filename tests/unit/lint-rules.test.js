import { ESLint } from 'eslint';
import { expect, test } from 'vitest';

const eslint = new ESLint({ overrideConfigFile: 'eslint.config.js' });
const rulesBrokenBy = async (filePath, code) =>
  (await eslint.lintText(code, { filePath }))[0].messages.map(({ ruleId }) => ruleId);

test.each([
  ['games/arena/a.ts', 'export const a = Math.sin(1);', 'emberfield/no-unrepeatables'],
  ['engine/sim/a.ts', 'export const a = Math.random();', 'emberfield/no-unrepeatables'],
  ['games/arena/systems/a.ts', 'export const a = 2 ** 0.5;', 'emberfield/no-unrepeatables'],
  ['engine/sim/a.ts', 'export const a = performance.now();', 'emberfield/no-unrepeatables'],
  ['games/arena/a.ts', "export { Pool } from '../../engine/sim/entities/pool.ts';", 'project/folder-imports'],
  ['engine/player/a.ts', "export type { Pool } from '../sim/entities/pool.ts';", 'project/folder-imports'],
  ['editor/a.ts', "export { move } from 'emberfield/sim';", 'project/folder-imports'],
  ['workers/a.ts', "export { Pool } from '../engine/sim/entities/pool.ts';", 'project/folder-imports'],
  ['games/arena/a.ts', 'export const { cos } = Math;', 'emberfield/no-unrepeatables'],
  ['games/arena/a.ts', 'export const a = (b: string) => b.localeCompare(b);', 'emberfield/no-unrepeatables'],
  ['games/arena/a.ts', 'export const a = (b: number) => b.toLocaleString();', 'emberfield/no-unrepeatables'],
  ['games/arena/a.ts', 'export const a = new Date(2020, 1);', 'emberfield/no-unrepeatables'],
  ['games/arena/a.ts', 'export const a = new Date(0).getDay();', 'emberfield/no-unrepeatables'],
  ['games/arena/a.ts', 'export const a = Date.now();', 'emberfield/no-unrepeatables'],
  ['games/arena/a.ts', 'let n = 0;\nexport const a = () => n++;', 'emberfield/no-module-state'],
  ['games/arena/a.ts', 'const seen = new Set();\nexport const a = () => seen.add(1);', 'emberfield/no-module-state'],
  ['games/arena/a.ts', 'const s = { a: [0] };\nexport const a = () => (s.a![0] += 1);', 'emberfield/no-module-state'],
  ['games/arena/a.ts', 'const s = {};\nexport const a = () => Object.assign(s, {});', 'emberfield/no-module-state'],
  ['games/arena/a.ts', "import { s } from './b.ts';\nexport const a = () => s.pop();", 'emberfield/no-module-state'],
  ['engine/sim/entities/kind.ts', "export type { Pool } from './pool.ts';", 'project/no-cycles'],
  ['engine/sim/entities/a.ts', "export type { World } from '../world.ts';", 'project/folder-imports'],
  ['engine/sim/ranges/a.ts', "export type { Fog } from '../fog/fog.ts';", 'project/folder-imports'],
  ['engine/runner/a.ts', "export { Camera } from '../sim/camera/camera.ts';", 'project/folder-imports'],
  ['engine/sim/tiles/a.ts', "export { Fog } from '../fog/fog.ts';", 'project/folder-imports'],
  ['engine/sim/entities/kind.ts', "export const a = () => import('./pool.ts');", 'project/no-cycles'],
  ['engine/player/a.ts', "export { Run } from '../history/run.ts';", 'project/folder-imports'],
])('%s may not hold %s', async (file, code, rule) => expect(await rulesBrokenBy(file, code)).toEqual([rule]));

test('a view may use the clock, and the worker may import types of the simulation', async () => {
  expect(await rulesBrokenBy('games/arena/view.ts', 'export const a = Math.sin(performance.now());')).toEqual([]);
  expect(await rulesBrokenBy('workers/a.ts', "export type { Pool } from '../engine/sim/entities/pool.ts';")).toEqual(
    [],
  );
});

test('rules may use a date in UTC', async () => {
  const code = 'export const a: Date = new Date(Date.UTC(2024, 0, 1));\nexport const b = a.getUTCHours();';
  expect(await rulesBrokenBy('games/arena/a.ts', code)).toEqual([]);
});

test('rules may read a table that their module filled, and keep state of their own inside a function', async () => {
  const code = `const table: number[] = [];
for (let n = 0; n < 9; n++) table.push(Math.sqrt(n));
export function sum(performance: number[]) {
  let total = 0;
  for (const n of table.toSorted()) total += table[n];
  performance.push(total);
}`;
  expect(await rulesBrokenBy('games/arena/a.ts', code)).toEqual([]);
});
