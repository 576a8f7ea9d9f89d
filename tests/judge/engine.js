// Draws maps with the engine, in Chromium.
import { readdirSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { PNG } from 'pngjs';
import { createServer } from 'vite';
import { launchChromium } from '../chromium.js';

export const SIDE = 1024;

/** It draws maps that lie anywhere under `folder`. */
export async function startEngine(folder, backend = 'webgl2') {
  const server = await createServer({
    publicDir: resolve(folder),
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0, watch: null },
  });
  await server.listen();
  const browser = await launchChromium();
  const page = await browser.newPage({ viewport: { width: SIDE, height: SIDE } });
  await page.goto(`${server.resolvedUrls.local[0]}tests/judge/page/index.html?backend=${backend}`);
  await page.waitForFunction(() => window.show);
  const files = Object.fromEntries(
    readdirSync(folder, { recursive: true }).map((path) => [path, `/${encodeURI(path)}`]),
  );
  return {
    async draw(path, setting) {
      await page.evaluate((values) => window.show(...values), [files, relative(folder, join(path)), setting]);
      return PNG.sync.read(await page.screenshot());
    },
    close: () => Promise.all([browser.close(), server.close()]),
  };
}
