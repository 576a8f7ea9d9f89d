import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

/** Compiles and starts the C crowd. Returns nothing if there is no compiler. */
export function startC(scratch, dots, side) {
  const [program, file] = [join(scratch, 'crowd'), join(scratch, 'bodies')];
  const compiler = spawnSync('cc', ['-O3', '-fno-math-errno', '-o', program, 'tests/bench/peers/crowd.c', '-lm'], {
    stdio: ['ignore', 2, 2],
  });
  if (compiler.error?.code === 'ENOENT') return undefined;
  if (compiler.status !== 0) throw new Error('crowd.c did not compile.');
  writeFileSync(file, Float32Array.from(dots.flatMap(({ x, y, vx, vy }) => [x, y, vx, vy])));
  const child = spawn(program, [file, dots.length, side], { stdio: ['pipe', 'pipe', 2] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    async time(ticks) {
      child.stdin.write(`${ticks}\n`);
      return (await lines.next()).value.trim().split(' ').map(Number);
    },
    async finish() {
      child.stdin.end();
      await once(child, 'exit');
      const floats = new Float32Array(new Uint8Array(readFileSync(file)).buffer);
      return dots.map((_, index) => ({ x: floats[index * 4], y: floats[index * 4 + 1] }));
    },
  };
}
