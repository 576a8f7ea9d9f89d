// A file ten times the usual size must cost about ten times as much to read, in a process of its own.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ASEPRITE, MAP, png, TMX, TSX } from '../fixtures/art.js';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const recorded = JSON.parse(readFileSync('tests/fixtures/version-1/run.replay.json', 'utf8'));

/** For each: a large usual count, its unit, the file, and the game to check it against. */
const FILES = {
  'scene.json': [
    50_000,
    'entities',
    (count) => ({
      format: 'emberfield-scene',
      version: 1,
      entities: times(count, (id) => ({ id: `f${id}`, kind: 'fighter', x: id % 999, y: id % 777 })),
    }),
    'arena',
  ],
  'replay.json': [
    100_000,
    'log entries',
    (count) => ({ ...recorded, ticks: count, log: times(count, (tick) => [tick, 'pointer', tick / 7, 5]) }),
    'tests/fixtures/version-1',
  ],
  'atlas.json': [
    1600,
    'frames',
    (count) => ({
      frames: Object.fromEntries(
        times(count, (index) => [`frame ${index}`, { ...ASEPRITE.frames[index % 4], duration: 20 }]),
      ),
      meta: { image: 'tiles.png' },
    }),
  ],
  'map.tmj': [
    1_000_000,
    'cells',
    (count) => ({
      ...MAP,
      width: 2500,
      height: count / 2500,
      layers: [{ type: 'tilelayer', data: times(count, (cell) => cell % 5) }],
    }),
  ],
  'map.tmx': [20_000, 'objects', (count) => TMX.replace(/<object .*?<\/object>/s, (object) => object.repeat(count))],
};

export default async function* reading() {
  const folder = mkdtempSync(join(tmpdir(), 'emberfield-reading-'));
  writeFileSync(join(folder, 'tiles.png'), png(32, 8));
  writeFileSync(join(folder, 'cave.tsx'), TSX);
  try {
    for (const [name, [usual, unit, make, game]] of Object.entries(FILES)) {
      const [least, small, large] = [usual / 100, usual, usual * 10].map((count) => {
        const contents = make(count);
        const path = join(folder, name);
        writeFileSync(path, typeof contents === 'string' ? contents : JSON.stringify(contents));
        const script = `import { main } from './lib/engine/cli/main.js';
          const start = performance.now();
          process.exitCode = await main(${JSON.stringify(['check', path, ...(game ? ['--game', game] : [])])});
          console.log(JSON.stringify([(performance.now() - start) / 1000, process.resourceUsage().maxRSS / 1000]));`;
        // By way of a shell, because a child's peak memory starts at its parent's.
        const output = execFileSync('sh', ['-c', '"$0" --input-type=module; exit', process.execPath], {
          input: script,
          encoding: 'utf8',
        });
        return JSON.parse(output.trim().split('\n').at(-1));
      });
      // What any file costs is taken off, but never so much that noise would count as growth.
      const growth = [0.05, 10].map(
        (floor, part) => (large[part] - least[part]) / Math.max(small[part] - least[part], floor),
      );
      yield {
        file: `${name}, ${usual.toLocaleString('en-US')} ${unit}`,
        seconds: `${small[0].toFixed(2)} → ${large[0].toFixed(2)}`,
        'peak MB': `${Math.round(small[1])} → ${Math.round(large[1])}`,
        holds: growth.every((factor) => factor < 16),
      };
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
