// Serves a copy of the project, with the fixture games among its own, so that tests can save without touching this one.
import { cpSync, mkdtempSync, readdirSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build, createServer, preview } from 'vite';
import { ensureChromium } from '../chromium.js';
import { ensureFirefox } from '../firefox.js';
import { furnishStudio } from './studio.js';
import { followTutorial } from './tutorial.js';

/** The pages that tests and the benchmark load, which are built with the gallery. */
const PAGES = ['tests/browser/pages', 'tests/bench/pages'];

export default async function serveProject({ provide }) {
  ensureChromium();
  ensureFirefox();
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'emberfield-browser-')));
  for (const name of [
    'engine',
    'workers',
    'editor',
    'games',
    'playground',
    'lib',
    'docs',
    ...'README.md CHANGELOG.md CONTRIBUTING.md LICENSE llms.txt'.split(' '),
    'index.html',
    'package.json',
    'tsconfig.json',
    'vite.config.ts',
    'tests/large-scenes.js',
    'tests/fixtures/grids',
    ...PAGES,
  ]) {
    cpSync(name, join(root, name), { recursive: true });
  }
  for (const game of ['easel', 'lookout', 'cells', 'corner'])
    cpSync(`tests/fixtures/${game}`, join(root, 'games', game), { recursive: true });
  symlinkSync(resolve('node_modules'), join(root, 'node_modules'), 'junction');

  const shared = { root, cacheDir: join(root, '.cache'), logLevel: 'warn' };
  const address = { host: '127.0.0.1', port: 0 };
  furnishStudio(join(root, 'games/studio'));
  const broken = 'scenes/broken.scene.json'; // a build would refuse it
  rmSync(join(root, 'games/easel', broken));
  const pages = PAGES.flatMap((folder) => readdirSync(folder).map((name) => `${folder}/${name}`));
  const input = ['index.html', ...pages.filter((name) => name.endsWith('.html'))].map((name) => join(root, name));
  // Under the test runner's NODE_ENV, Vite would leave the dev server's checks in the build.
  const { NODE_ENV } = process.env;
  process.env.NODE_ENV = 'production';
  await build({ ...shared, build: { chunkSizeWarningLimit: 2000, rolldownOptions: { input } } });
  process.env.NODE_ENV = NODE_ENV;
  cpSync(join('tests/fixtures/easel', broken), join(root, 'games/easel', broken));
  const built = await preview({ ...shared, base: '/sub/path/', preview: { ...address, headers: {} } });
  // For tests that change a game's files, while others play it.
  for (const copy of ['tuned', 'reloaded', 'mended', 'threaded', 'shared'])
    cpSync('games/arena', join(root, 'games', copy), { recursive: true });
  cpSync('tests/fixtures/easel', join(root, 'games/repainted'), { recursive: true });
  furnishStudio(join(root, 'games/studio-saved'));
  cpSync('games/starter', join(root, 'games/platformer'), { recursive: true });
  cpSync('tests/fixtures/easel/card.ts', join(root, 'games/platformer/card.ts'));
  followTutorial(join(root, 'games/platformer'), 'platformer');
  // Tests put projects of their own into `apart`, where a `tsconfig.json` or an `index.html` reloads nobody's page.
  const watch = { ignored: ['**/apart/**'] };
  const dev = await (await createServer({ ...shared, server: { ...address, watch } })).listen();
  // It would break whichever other test had a page open just then.
  const reloads = [];
  const { hot } = dev.environments.client;
  const send = hot.send.bind(hot);
  hot.send = (...message) => (message[0].type === 'full-reload' ? reloads.push(message[0]) : send(...message));
  provide('project', { root, dev: dev.resolvedUrls.local[0], built: built.resolvedUrls.local[0] });

  return async () => {
    await Promise.all([dev.close(), built.close()]);
    rmSync(root, { recursive: true });
    if (reloads.length === 0) return;
    process.exitCode = 1;
    throw new Error(`A test made the shared dev server reload every page: ${JSON.stringify(reloads)}`);
  };
}
