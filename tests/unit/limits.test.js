// Input past a limit is refused by a process that has too little memory and time to take it in first.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { afterAll, expect, test } from 'vitest';
import { listSettings } from '../../engine/config/schema.ts';
import { ASEPRITE, MAP, png } from '../fixtures/art.js';

const folder = mkdtempSync(join(tmpdir(), 'emberfield-limits-'));
afterAll(() => rmSync(folder, { recursive: true }));
for (const image of ['tiles.png', 'hero.png']) writeFileSync(join(folder, image), png(32, 8));

const REPORT_PEAK = 'data:text/javascript,process.on("exit",()=>console.log(process.resourceUsage().maxRSS))';

/** The exit code, the messages, and the peak of memory in MB. */
function measure(...command) {
  const node = ['--max-old-space-size=200', '--import', REPORT_PEAK, 'engine/cli/emberfield.js'];
  // By way of a shell, because on Unix a child's peak memory starts at its parent's.
  const shell = process.platform === 'win32' ? [] : ['sh', '-c', '"$0" "$@"; exit'];
  const [program, ...rest] = [...shell, process.execPath, ...node, ...command];
  const { status, stderr, stdout } = spawnSync(program, rest, {
    encoding: 'utf8',
    timeout: 60_000,
  });
  return [status, stderr, Number(stdout.trim().split('\n').at(-1)) / 1000];
}

const expectRefusal = (message, ...command) =>
  expect(measure(...command)).toEqual([1, expect.stringContaining(message), expect.toSatisfy((peak) => peak < 400)]);

const stored = (name, changes) => ({
  ...JSON.parse(readFileSync(`tests/fixtures/version-1/${name}`, 'utf8')),
  ...changes,
});
const scene = (parts) => ({ format: 'emberfield-scene', version: 1, ...parts });
const floor = (compression, bytes) => ({
  ...MAP,
  layers: [{ type: 'tilelayer', compression, data: bytes.toString('base64') }],
});
const chain = Object.fromEntries(Array.from({ length: 20_000 }, (_, link) => [`p${link}`, { prefab: `p${link + 1}` }]));
const vastImage = png(1, 1).fill(1, 17, 18);
/** Zstandard's run-length blocks: each four bytes stand for 128 kB. */
const zstdBomb = (window) =>
  Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, window, ...Array(40_000).fill([2, 0, 16, 0]).flat()]);
const laughs = Array.from({ length: 12 }, (_, n) => `<!ENTITY a${n + 1} "${`&a${n};`.repeat(10)}">`).join('');

test.each(
  [
    ['deep.scene.json', '['.repeat(1e6), 'nested more than 100 deep'],
    ['deep.tmx', `<map>${'<group>'.repeat(1e5)}${'</group>'.repeat(1e5)}</map>`, 'nested more than 100 deep'],
    ['laughs.tmx', `<!DOCTYPE map [<!ENTITY a0 "ha">${laughs}]><map class="&a12;"/>`, "isn't defined"],
    ['chain.scene.json', scene({ prefabs: chain }), 'form a circle, or are over 100'],
    ['full.scene.json', scene({ capacity: { enemy: 1e9 } }), 'expected 0 to 4194304'],
    ['heavy.scene.json', scene({ capacity: { hero: 4e6, enemy: 4e6, shot: 4e6, gem: 4e6 } }), 'the most is 2,147 MB'],
    ['wide.tmj', { ...MAP, width: 1e9 }, 'a side has 1 to'],
    [
      'thick.tmj',
      { ...MAP, width: 4000, height: 4000, layers: Array(99).fill(MAP.layers[0]) },
      'cells in all its layers',
    ],
    ['zlib.tmj', floor('zlib', deflateSync(Buffer.alloc(3e8), { level: 1 })), 'it has more than 6 cells'],
    ['zstd.tmj', floor('zstd', zstdBomb(0x58)), 'it has more than 6 cells'],
    ['window.tmj', floor('zstd', zstdBomb(0xa0)), 'layer ""'],
    ['vast.png', vastImage, 'the most is 16384 a side'],
    ['many.json', { frames: Array(20_000).fill(ASEPRITE.frames[0]), meta: { image: 'hero.png' } }, 'at most 16384'],
    ['long.replay.json', stored('run.replay.json', { ticks: 2e7 }), 'from 0 to 10000000'],
    ['big.save.json', stored('run.save.json', { bytes: 4e9 }), 'from 4 to 2147000000'],
  ].map(([name, contents, message]) => ({ name, contents, message })),
)('$name is refused', ({ name, contents, message }) => {
  const path = join(folder, name);
  writeFileSync(path, Buffer.isBuffer(contents) || typeof contents === 'string' ? contents : JSON.stringify(contents));
  expectRefusal(message, 'check', path, ...(name.includes('scene') ? ['--game', 'horde'] : []));
});

test('a file of 3 GB is refused unread', () => {
  const path = join(folder, 'huge.scene.json');
  writeFileSync(path, '');
  truncateSync(path, 3e9);
  expectRefusal('it has 3000 MB, and the most is 128 MB.', 'check', path);
});

test.each(['arena brawl', 'horde siege', 'snake pit', 'space-attack armada', 'stress crowd', 'witch swarm'])(
  'a link that sets every size in %s to its most needs under a gigabyte',
  async (words) => {
    const [name, scene] = words.split(' ');
    const { config } = (await import(`../../games/${name}/game.ts`)).default;
    const sizes = [...listSettings(config)].filter(([, { restart, max }]) => restart && max);
    const set = sizes.flatMap(([path, { max }]) => ['--set', `${path}=${max}`]);
    expect(measure('run', name, '--scene', scene, '--ticks', '1', ...set)).toEqual([
      0,
      expect.anything(),
      expect.toSatisfy((peak) => peak < 1000),
    ]);
  },
);

test('a capacity of two million that no entity uses takes next to no memory', () => {
  const peakWith = (soldiers) =>
    measure('run', 'stress', '--scene', 'crowd', '--ticks', '1', '--set', `armies.soldiers=${soldiers}`)[2];
  // The rows and their grid reserve over 400 MB.
  expect(peakWith(2_000_000) - peakWith(0)).toBeLessThan(150);
});
