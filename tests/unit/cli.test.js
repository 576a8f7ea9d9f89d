import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';

const scratch = mkdtempSync(join(tmpdir(), 'emberfield cli '));
afterAll(() => rmSync(scratch, { recursive: true }));

const cli = (...args) => spawnSync(process.execPath, ['engine/cli/emberfield.js', ...args], { encoding: 'utf8' });
const report = (...args) => JSON.parse(cli('run', ...args, '--json').stdout);

test('run --json reports the state, the counts, the times and the rows', () => {
  const times = { p50: expect.any(Number), p95: expect.any(Number), p99: expect.any(Number), max: expect.any(Number) };
  const result = report('arena', '--state', 'play', '--ticks', '10', '--set', 'bots.count=2', '--dump', 'fighter');
  expect(result).toMatchObject({
    ticks: 10,
    state: 'play',
    entities: 3,
    kinds: { fighter: 3, fireball: 0 },
    tickMs: times,
  });
  expect(result.systems).toEqual(expect.arrayContaining(['steerFighters', 'pack'].map((name) => ({ name, ...times }))));
  expect(result.rows[0]).toMatchObject({ x: 640, y: 360, size: 72, radius: 36, human: 1 });
});

test('a game outside the project, in a path with spaces, runs as the bundled one does, and the seed matters', () => {
  cpSync('games/arena', join(scratch, 'my game'), { recursive: true });
  const { hash } = report('arena', '--state', 'play', '--seed', '7');
  expect(report(join(scratch, 'my game'), '--state', 'play', '--seed', '7').hash).toBe(hash);
  expect(report('arena', '--state', 'play', '--seed', '8').hash).not.toBe(hash);
});

const broken = join(scratch, 'broken.scene.json');
writeFileSync(
  broken,
  '{ "format": "emberfield-scene", "version": 1,\n  "entities": [{ "id": "a", "kind": "figther" }] }',
);

test.each([
  [['arenna'], 'unknown game "arenna". Did you mean "arena"?'],
  [['arena', '--scene', 'brwal'], 'unknown scene "brwal". Did you mean "brawl"?'],
  [['arena', '--scene', broken], `${broken}:2:37: unknown kind "figther". Did you mean "fighter"?`],
  [['arena', '--scene', 'no/such.json'], 'no/such.json: there is no such file.'],
  [['arena', '--state', 'paly'], 'unknown state "paly". Did you mean "play"?'],
  [['arena', '--dump', 'firebal'], 'unknown kind "firebal". Did you mean "fireball"?'],
  [['arena', '--set', 'fireball.speed=fast'], 'fireball.speed: "fast" is not a number.'],
])('run %j exits 1 with one line', (args, message) => {
  expect(cli('run', ...args)).toMatchObject({ status: 1, stdout: '', stderr: `${message}\n` });
});

test.each([
  [[]],
  [['rnu', 'arena']],
  [['run']],
  [['run', 'arena', '--tick', '1']],
  [['run', 'arena', '--ticks', 'many']],
])('the wrong call %j exits 2 with the usage', (args) =>
  expect(cli(...args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('Usage: emberfield') }),
);
