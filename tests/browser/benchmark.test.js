import { join } from 'node:path';
import { x } from 'tinyexec';
import { expect, inject, test } from 'vitest';

test("every row of the benchmark runs at a tiny size, and passes its own checks of each side's work", async () => {
  const built = join(inject('project').root, 'dist');
  const { stdout, stderr, exitCode } = await x(process.execPath, [
    'tests/bench/main.js',
    '--tiny',
    '--json',
    '--built',
    built,
  ]);
  expect(exitCode, stderr).toBe(0);
  const rows = [...stderr.matchAll(/^\[\d+\/\d+\] (.+)$/gm)].map(([, id]) => id);
  expect([...new Set(JSON.parse(stdout).results.map(({ id }) => id))]).toEqual(rows);
}, 900_000);
