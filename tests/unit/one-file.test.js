import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { arcadeStates, defineGame, move, number } from 'emberfield/sim';
import { loadGame } from 'emberfield/testing';
import { afterAll, expect, test } from 'vitest';

const scratch = mkdtempSync(join(tmpdir(), 'emberfield-one-'));
afterAll(() => rmSync(scratch, { recursive: true }));
const cli = (...args) => spawnSync(process.execPath, ['engine/cli/emberfield.js', ...args], { encoding: 'utf8' });

test.each([
  [{ name: undefined }, 'needs a "name"'],
  [{ systems: [], states: { play: {} } }, 'both "states" and "systems"'],
  [{ systems: [move, undefined] }, 'must be a function'],
  [{ states: { play: [move] } }, 'the state "play" must be an object'],
  [{ states: arcadeStates({ play: [move] }) }, 'the state "play" must be an object'],
  [{ states: { play: { system: [move] } } }, 'Did you mean "systems"?'],
  [{ config: { speed: number(9, { min: 0, max: 1 }) } }, 'speed'],
])('defineGame refuses %j', (parts, message) => expect(() => defineGame({ name: 'x', ...parts })).toThrow(message));

test('systems with no names are told apart', async () => {
  const game = (await loadGame(defineGame({ name: 'x', systems: [() => {}, () => null.x] })))();
  expect(() => game.step(1)).toThrow('play 2 failed in tick 0');
});

test("a file beside another game's game.ts takes neither its scenes nor its tuning, and one with no game says so", () => {
  cpSync('games/arena', scratch, { recursive: true });
  const file = join(scratch, 'mine.js');
  writeFileSync(file, "import { defineGame } from 'emberfield/sim';\nexport default defineGame({ name: 'mine' });");
  expect(JSON.parse(cli('run', file, '--ticks=1', '--json').stdout)).toMatchObject({ ticks: 1, entities: 0 });
  writeFileSync(file, 'export const game = 1;');
  expect(cli('run', file)).toMatchObject({ status: 1, stderr: expect.stringContaining('as its default export') });
});

const EXAMPLES = readdirSync('games/examples').map((file) => file.replace('.ts', ''));

test.each(EXAMPLES)('the example %s plays with every control, rewinds, and shows something', async (name) => {
  const { default: example } = await import(`../../games/examples/${name}.ts`);
  const counts = Object.entries(example.config).filter(([, { restart, initial }]) => restart && initial > 2000);
  const game = (await loadGame(example))({ set: Object.fromEntries(counts.map(([path]) => [path, 2000])) }).step(30);
  game.point(example.view.width / 2, example.view.height / 2);
  for (const [control] of Object.values(example.actions)) game.hold(control).step(15).release(control);
  const before = game.hash();
  game.checkRestore(30);
  const { records, cells = [], hud } = game.snapshot();
  const isShown = records > 0 || cells.some(({ levels }) => levels.some(Boolean));
  expect([game.hash() !== before, isShown, typeof hud]).toEqual([true, true, 'string']);
});

test('fire crosses the forest from a density of 0.593, the threshold of site percolation on a square lattice', async () => {
  const start = await loadGame((await import('../../games/examples/forest.ts')).default);
  const shareCrossed = (density) => {
    const crossings = Array.from({ length: 40 }, (_, seed) => {
      const game = start({ seed, set: { density, side: 64 }, isChecked: false });
      game.stepUntil(() => game.context.variables.burning === 0 || game.context.variables.crossed);
      return game.context.variables.crossed;
    });
    return crossings.filter(Boolean).length / crossings.length;
  };
  // At the threshold, half of all square forests are crossed, whatever their size.
  const [below, at, above] = [0.54, 0.593, 0.65].map(shareCrossed);
  expect([below < 0.1, Math.abs(at - 0.5) < 0.2, above > 0.9]).toEqual([true, true, true]);
});
