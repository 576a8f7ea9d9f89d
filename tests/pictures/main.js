// Takes the gallery's and the docs' pictures from the running games. `npm run pictures -- arena` takes one game's.
import { readdirSync } from 'node:fs';
import { createServer } from 'vite';
import { launchChromium } from '../chromium.js';

const wanted = process.argv.slice(2);
const server = await (
  await createServer({ logLevel: 'warn', server: { host: '127.0.0.1', port: 0, watch: null } })
).listen();
const browser = await launchChromium();
try {
  for (const game of readdirSync(new URL('poses', import.meta.url)).map((file) => file.replace('.js', ''))) {
    if (wanted.length > 0 && !wanted.includes(game)) continue;
    const { default: poses } = await import(`./poses/${game}.js`);
    for (const {
      site = '',
      scene,
      query = '',
      pose,
      path = `games/gallery/pictures/${game}-${scene}.jpg`,
      viewport,
    } of poses) {
      const page = await browser.newPage({ viewport: viewport ?? { width: 880, height: 700 } });
      await page.goto(
        `${server.resolvedUrls.local[0]}${site}?game=${game}&scene=${scene}&state=play&seed=3&paused&${query}`,
      );
      const frame = game === 'examples' ? await (await page.waitForSelector('iframe')).contentFrame() : page;
      await frame.waitForFunction(() => window.emberfield);
      await pose(page, (ticks) => frame.evaluate((ticks) => emberfield.step(ticks), ticks));
      await page.waitForTimeout(600); // the profiler draws a few times a second
      await (viewport ? page : frame.locator('.ef-stage')).screenshot({
        path,
        quality: path.endsWith('.jpg') ? 82 : undefined,
      });
      await page.close();
      console.error(path);
    }
  }
} finally {
  await Promise.all([browser.close(), server.close()]);
}
