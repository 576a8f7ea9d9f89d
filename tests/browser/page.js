import { PNG } from 'pngjs';
import { afterAll, afterEach, expect, inject } from 'vitest';
import { launchChromium, ONLY_WEBGL } from '../chromium.js';

export const project = inject('project');
export const BACKENDS = ['webgl2', 'webgpu'];

const browsers = {};
const browserFor = (hasWebgpu) => (browsers[hasWebgpu] ??= launchChromium(hasWebgpu ? {} : { args: ONLY_WEBGL }));
const opened = [];
afterAll(() => Promise.all(Object.values(browsers).map(async (browser) => (await browser).close())));

// Any error that a page logs fails its test, unless the test takes it from `page.errors`.
afterEach(async () => {
  const pages = opened.splice(0);
  const errors = pages.flatMap((page) => page.errors);
  await Promise.all(pages.map((page) => page.context().close()));
  expect(errors).toEqual([]);
});

/** Opens the built gallery, or the `site` that is `dev` or an address, with a query, and waits for its game or its failure. With `beside`, it is a tab of that page's browser. That has WebGPU if the query names it, or with `hasWebgpu`. */
export async function open(
  query,
  { site = 'built', before, beside, hasWebgpu = query.includes('webgpu'), ...options } = {},
) {
  const context =
    beside?.context() ??
    (await (await browserFor(hasWebgpu)).newContext({ viewport: { width: 1280, height: 760 }, ...options }));
  const page = await context.newPage();
  opened.push(page);
  page.errors = [];
  page.on('pageerror', (error) => page.errors.push(error.stack ?? error.message));
  page.on('console', (message) => message.type() === 'error' && page.errors.push(message.text()));
  await before?.(page);
  await page.goto(`${project[site] ?? site}?${query}`);
  if (query.includes('game=')) await started(page);
  return page;
}

export const started = (page) =>
  page.waitForFunction(() => window.emberfield || document.querySelector('[role=alert]'));

/** Calls a method of the page's player. */
export const call = (page, method, ...values) =>
  page.evaluate(([method, values]) => emberfield[method](...values), [method, values]);

export const tickOf = async (page) => (await call(page, 'stats')).tick;

export const frames = (page, count = 2) =>
  page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);

export async function pointAt(page, x, y) {
  const client = await call(page, 'toClient', x, y);
  await page.mouse.move(client.x, client.y);
}

/** Takes a screenshot, and returns the function that gives its [r, g, b] at a point of the world. */
export async function picture(page) {
  const [origin, unit, ratio] = await page.evaluate(() => [
    emberfield.toClient(0, 0),
    emberfield.toClient(1e4, 1e4),
    devicePixelRatio,
  ]);
  const { data, width } = PNG.sync.read(await page.screenshot());
  const pixel = (value, axis) => Math.floor((origin[axis] + (value * (unit[axis] - origin[axis])) / 1e4) * ratio);
  return (x, y) => {
    const at = (pixel(y, 'y') * width + pixel(x, 'x')) * 4;
    return [...data.subarray(at, at + 3)];
  };
}

/** Matches a colour to within a few levels. */
export const about = (color, slack = 3) =>
  color.map((level) => expect.toSatisfy((actual) => Math.abs(actual - level) <= slack, `${level}`));

export async function dropFile(page, name, text, target = '.ef-root') {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.locator(target).dispatchEvent('drop', { dataTransfer });
}

/** Fingers on a page with touch. Each call gives where all of them are now, and with none they lift. */
export async function fingers(page) {
  const session = await page.context().newCDPSession(page);
  let [down, clock] = [0, Date.now() / 1000];
  return async (points = [], { after = 0.02 } = {}) => {
    const type = points.length === 0 ? 'touchEnd' : points.length > down ? 'touchStart' : 'touchMove';
    down = points.length;
    const touchPoints = points.map(({ x, y }, id) => ({ x, y, id }));
    await session.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp: (clock += after) });
    await frames(page, 1);
  };
}

/** For `before`, on the dev server: gives a game this tuning in place of its own, which unlike `set=` is no change to the run. */
export const withTuning = (game, config) => (page) =>
  page.route(`**/${game}/tuning.json`, (route) =>
    route.fulfill({ json: { format: 'emberfield-tuning', version: 1, config } }),
  );
