import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, preview } from 'vite';

/** Builds one of the pages beside this file as a game's site is built, and serves it. `api` answers the other paths. */
export async function servePage(name, api) {
  const outDir = mkdtempSync(join(tmpdir(), 'emberfield-soak-'));
  process.on('exit', () => rmSync(outDir, { recursive: true }));
  const shared = {
    configFile: 'vite.config.ts',
    root: `tests/soak/${name}`,
    logLevel: 'warn',
    build: { outDir, emptyOutDir: true },
  };
  await build(shared);
  const plugins = api
    ? [{ name: 'api', configurePreviewServer: ({ middlewares }) => void middlewares.use('/api', api) }]
    : [];
  return preview({ ...shared, plugins, preview: { host: '127.0.0.1', port: 0 } });
}
