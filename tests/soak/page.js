import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build, preview } from 'vite';
import { gamePage } from '../../lib/editor/server/game-page.js';

/** Builds the page in a folder, or else the engine's own for the game there, as a game's site is built, and serves it. `api` answers the other paths. */
export async function servePage(root, api) {
  const outDir = mkdtempSync(join(tmpdir(), 'emberfield-soak-'));
  process.on('exit', () => rmSync(outDir, { recursive: true }));
  const shared = {
    configFile: 'vite.config.ts',
    root,
    plugins: existsSync(join(root, 'index.html')) ? [] : [gamePage(resolve(root, 'game.ts'), false)],
    logLevel: 'warn',
    build: { outDir, emptyOutDir: true },
  };
  await build(shared);
  const plugins = api
    ? [{ name: 'api', configurePreviewServer: ({ middlewares }) => void middlewares.use('/api', api) }]
    : [];
  return preview({ ...shared, plugins, preview: { host: '127.0.0.1', port: 0 } });
}
