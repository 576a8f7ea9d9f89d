// What the rows share: the bundled engine, a built site, a browser, and the turn-taking of the sides.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, createRunnableDevEnvironment, preview, resolveConfig } from 'vite';
import { launchChromium, REAL_GPU } from '../chromium.js';
import { withoutStolenTime } from './stolen-time.js';

function once(make) {
  const getter = () => (getter.made ??= make());
  return getter;
}

/** Gives each side's samples. It ends early once time has been stolen. */
async function takeTurns(rounds, sides, isStolen) {
  const samples = sides.map(() => []);
  for (let round = 0; round < rounds && !isStolen?.(); round++)
    for (const [index, side] of sides.entries()) samples[index].push(...[await side()].flat());
  return samples;
}

/** What WebGL2 and WebGPU draw with in a page. */
async function nameGpus() {
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
  const webgl = gl?.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL);
  const info = (await navigator.gpu?.requestAdapter())?.info;
  return `WebGL2 on ${webgl ?? 'nothing'} and WebGPU on ${info ? `${info.vendor} ${info.architecture}` : 'nothing'}`;
}

/** `built` is a folder that already has the gallery and the benchmark's pages. Without `gpu`, drawing is in software. */
export async function openLab({ tiny, built, gpu } = {}) {
  const scratch = mkdtempSync(join(tmpdir(), 'emberfield-bench-'));
  // It stays open, since the readers of maps are imported when a game first needs them.
  const config = await resolveConfig({ configFile: false, logLevel: 'error' }, 'serve');
  const source = createRunnableDevEnvironment('ssr', config, { hot: false });
  await source.init();
  const { loadBundledGame } = await source.runner.import('./engine/testing/index.ts');
  const games = new Map();
  const started = [];
  let chromiumVersion;
  let drawing = gpu ? undefined : 'drawing in software (SwiftShader)';
  const browser = once(() => launchChromium({ isTimed: !tiny, args: gpu ? REAL_GPU : undefined }));
  const site = once(async () => {
    const pages = readdirSync('tests/bench/pages').filter((file) => file.endsWith('.html'));
    const input = ['index.html', ...pages.map((file) => `tests/bench/pages/${file}`)];
    const options = {
      logLevel: 'error',
      build: { outDir: built ?? join(scratch, 'site'), rolldownOptions: { input } },
    };
    if (!built) await build(options);
    return preview({ ...options, preview: { host: '127.0.0.1', port: 0 } });
  });
  const timed = (run, tries) => (tiny ? run() : withoutStolenTime(run, tries));
  async function interleave(rounds, sides, tries) {
    await takeTurns(1, sides);
    return timed((isStolen) => takeTurns(tiny ? 1 : rounds, sides, isStolen), tries);
  }

  return {
    scratch,
    tiny,
    /** A count, or with `--tiny` one just large enough to see that the row works. */
    size: (count) => (tiny ? Math.max(200, Math.round(count / 500)) : count),
    times: (count) => (tiny ? Math.min(count, 3) : count),

    /**
     * Starts a bundled game in Node. Its heap is shared as on an isolated page, and by default it has one thread.
     * Two runs in one bundle share their call sites, so V8 inlines less of a range's calls on this thread, but not on a helper.
     * A row that compares numbers of threads gives each run a `bundle` of its own.
     */
    async start(game, { bundle = '', ...options } = {}) {
      const key = `${game} ${bundle}`;
      if (!games.has(key)) games.set(key, await loadBundledGame(game));
      started.push(games.get(key)({ threads: 1, ...options, isChecked: false }));
      return started.at(-1);
    },

    async open(path, before) {
      const page = await (await browser()).newPage({ viewport: { width: 800, height: 640 } });
      page.setDefaultTimeout(300_000);
      page.on('pageerror', (error) => console.error(error));
      await before?.(page);
      await page.goto((await site()).resolvedUrls.local[0] + path);
      drawing ??= await page.evaluate(nameGpus);
      return page;
    },

    /** Runs what a row times outside `interleave`, and again if the host took time from it. Give `tries` as 1 for what can be done only once. */
    timed,

    /** The sides take turns, so that a busy moment of the machine falls on all alike. The first round is a warm-up. */
    interleave: (rounds, ...sides) => interleave(rounds, sides),

    /** The same for a stretch of a game that can't be played again, which so has one try. */
    interleaveOnce: (rounds, ...sides) => interleave(rounds, sides, 1),

    /** Between rows. Even an idle browser takes the processor now and then, which would show in a 99th percentile. */
    async tidy() {
      for (const game of started.splice(0)) game.dispose();
      const open = await browser.made;
      chromiumVersion = open?.version() ?? chromiumVersion;
      await open?.close();
      browser.made = undefined;
    },

    async describe() {
      const versionOf = (name) => JSON.parse(readFileSync(`node_modules/${name}/package.json`, 'utf8')).version;
      const peers = [
        'phaser',
        'pixi.js',
        '@dimforge/rapier2d-simd-compat',
        'box2d3-wasm',
        'bitecs',
        'flatbush',
        'pathfinding',
      ];
      return {
        Processor: `${cpus().length} × ${cpus()[0].model} (${process.arch})`,
        Node: process.version,
        Chromium: chromiumVersion?.concat(', ', drawing),
        Peers: peers.map((name) => `${name} ${versionOf(name)}`).join(', '),
      };
    },

    async close() {
      await (await browser.made)?.close();
      await (await site.made)?.close();
      await source.close();
      rmSync(scratch, { recursive: true });
    },
  };
}
