import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, preview } from 'vite';

/** Builds the page in a folder as a game's site is built, and serves it. `api` answers the other paths. */
export async function servePage(root, api) {
  const outDir = mkdtempSync(join(tmpdir(), 'emberfield-soak-'));
  process.on('exit', () => rmSync(outDir, { recursive: true }));
  const shared = {
    configFile: 'vite.config.ts',
    root,
    logLevel: 'warn',
    build: { outDir, emptyOutDir: true },
  };
  await build(shared);
  const plugins = api
    ? [{ name: 'api', configurePreviewServer: ({ middlewares }) => void middlewares.use('/api', api) }]
    : [];
  return preview({ ...shared, plugins, preview: { host: '127.0.0.1', port: 0 } });
}
