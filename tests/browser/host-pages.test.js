// A game on somebody else's page, and on a machine whose clocks or devices are not as ours.
/* global embed, guest, hud -- in the page */
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createServer } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { copyStarterWithOwnPage } from '../own-page.js';
import { call, frames, open, project, started } from './page.js';

const easel = (options) => open('game=easel&paused&backend=webgl2', options);
const hudOf = (page) => page.evaluate(() => guest.step(2).then(() => hud));

/** A blank page with the easel in an element, or in its shadow root. */
async function embedded({ mode, style = '', keys }) {
  const page = await easel();
  await page.evaluate(
    async ([mode, style, keys]) => {
      emberfield.dispose();
      const host = Object.assign(document.createElement('div'), { style: `width: 320px; margin: 150px; ${style}` });
      document.body.replaceChildren(host);
      window.guest = await embed('webgl2', mode ? host.attachShadow({ mode }) : host, { keys });
    },
    [mode, style, keys],
  );
  return page;
}

test.each([
  ['open', 'focus'],
  ['closed', 'focus'],
  ['closed', 'page'],
])(
  'in an %s shadow root, a game with the keys of the %s is laid out, and gets each click and key once',
  async (mode, keys) => {
    const page = await embedded({ mode, keys });
    await page.mouse.click(150 + 80, 150 + 60);
    await page.keyboard.press('KeyG');
    expect(await hudOf(page)).toMatchObject({ taps: 2, pointer: { x: 200, y: 150 } });
  },
);

test.each(['open', 'closed'])(
  "typing in the field of a web component with an %s root is not the game's",
  async (mode) => {
    const page = await embedded({ keys: 'page' });
    const field = await page.evaluateHandle((mode) => {
      const tree = document.body.appendChild(document.createElement('x-search')).attachShadow({ mode });
      return tree.appendChild(document.createElement('input'));
    }, mode);
    await field.evaluate((input) => input.focus());
    await page.keyboard.type('wagon');
    expect([await field.evaluate(({ value }) => value), (await hudOf(page)).taps]).toEqual(['wagon', 0]);
  },
);

test.each([
  ['rotate: 90deg', 60, -80],
  ['transform: scale(-1.5, 0.5)', 120, -30],
  ['rotate: 45deg', -20 / Math.SQRT2, -140 / Math.SQRT2],
])('under `%s`, the pointer and toClient are true', async (style, across, down) => {
  const page = await embedded({ style });
  const at = { x: 310 + across, y: 270 + down };
  await page.mouse.move(at.x, at.y);
  expect((await hudOf(page)).pointer).toEqual({ x: expect.closeTo(200, -1), y: expect.closeTo(150, -1) });
  expect(await page.evaluate(() => guest.toClient(200, 150))).toEqual({
    x: expect.closeTo(at.x, 1),
    y: expect.closeTo(at.y, 1),
  });
});

test("a click or a tap on a canvas in the HUD is not the game's", async () => {
  const page = await easel({ hasTouch: true });
  await page.$eval('.ef-hud', (root) => (root.innerHTML = '<canvas id=chart style="pointer-events: auto"></canvas>'));
  await page.locator('#chart').click();
  await page.locator('#chart').tap();
  await call(page, 'step');
  expect(await page.evaluate(() => hud)).toMatchObject({ taps: 0, pointer: { x: 0, y: 0 } });
});

test('idle pedals hold nothing, two drifting gamepads press nothing, and a stick with no standard layout still works', async () => {
  const before = (page) =>
    page.addInitScript(() => {
      const pad = (mapping, ...axes) => ({ mapping, axes, buttons: [] });
      window.pads = [pad('', 1, -1, 1, 1), pad('standard', 0.2, 0, 0, 0), pad('standard', 0.2, 0, 0, 0), pad('', 0, 0)];
      navigator.getGamepads = () => window.pads;
    });
  const page = await easel({ before });
  const held = async () => (await frames(page), await call(page, 'step', 2), page.evaluate(() => hud.held));
  expect(await held()).toBe(0);
  await page.evaluate(() => (window.pads[3].axes[0] = 1));
  expect(await held()).toBe(1);
});

test.each([-3_600_000, 3_600_000])(
  "with the worker's clock off by %i ms, the picture still moves between ticks",
  async (skew) => {
    const before = (page) =>
      page.addInitScript(
        (skew) => Object.defineProperty(performance, 'timeOrigin', { value: performance.timeOrigin - skew }),
        skew,
      );
    const page = await open('game=easel&backend=webgl2', { before, viewport: { width: 320, height: 280 } });
    await call(page, 'setTimeScale', 0.05);
    const seen = await page.evaluateHandle(() => {
      const behinds = new Set();
      emberfield.onFrame(({ behind }) => behind > 0.1 && behind < 0.9 && behinds.add(behind));
      return behinds;
    });
    await expect.poll(() => seen.evaluate(({ size }) => size)).toBeGreaterThan(10);
  },
);

test('under a `base`, the dev server serves a tileset, saves, and reloads hot', async () => {
  const root = join(project.root, 'apart/based');
  copyStarterWithOwnPage(root);
  const change = (file, from, to) =>
    writeFileSync(join(root, file), readFileSync(join(root, file), 'utf8').replace(from, to));
  writeFileSync(join(root, 'art/spare.tsx'), '<tileset tilewidth="8" tileheight="8"/>');
  writeFileSync(
    join(root, 'art/spare.tmx'),
    '<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="spare.tsx"/></map>',
  );
  change('assets.ts', '  layers:', "  maps: { spare: 'art/spare.tmx' },\n  layers:");
  const options = {
    root,
    base: '/my game/',
    configFile: join(project.root, 'vite.config.ts'),
    cacheDir: join(root, '.cache'),
  };
  const server = await (
    await createServer({ ...options, logLevel: 'error', server: { host: '127.0.0.1', port: 0 } })
  ).listen();
  onTestFinished(async () => (await server.close(), rmSync(root, { recursive: true })));
  const page = await open('editor&paused&backend=webgl2&set=fireflies.count=9', { site: server.resolvedUrls.local[0] });
  await started(page);
  await page.locator('[data-path="jar.speed"] input').fill('200');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Control+KeyS');
  await page.getByText('Saved tuning.json.').waitFor();
  change('systems.ts', /$/, '// Changed.\n');
  await page.getByText('Reloaded systems.ts.').waitFor();
  change('art/jar.svg', /$/, '\n');
  await page.getByText('Reloaded art/jar.svg.').waitFor();
});
