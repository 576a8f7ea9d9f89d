import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { preview } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { emberfield as plugin } from '../../editor/server/index.ts';
import { BACKENDS, call, frames, open, project } from './page.js';

const CROWD = 'game=stress&scene=crowd&set=count=30000&paused&seed=1';
const threadsOf = async (page) => (await call(page, 'step'), (await call(page, 'stats')).threads);
const readout = (page, name) => page.locator(`[data-readout="${name}"]`);
const withWorkerCode = (code) => (page) =>
  page.route(/worker\.ts/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `${code()};${await response.text()}` });
  });
const withCores = (cores) =>
  withWorkerCode(() => `Object.defineProperty(navigator, 'hardwareConcurrency', { value: ${cores} })`);

test.each(BACKENDS)(
  'on %s, three threads draw the picture that a page with no isolation draws on one',
  async (backend) => {
    const [plain, shared] = [
      await open(`${CROWD}&backend=${backend}&threads=3`),
      await open(`${CROWD}&backend=${backend}&threads=3`, { site: 'dev' }),
    ];
    await expect.poll(() => threadsOf(shared)).toBe(3);
    await call(plain, 'step', (await call(shared, 'stats')).tick);
    const pictures = [];
    for (const page of [plain, shared]) {
      await frames(page);
      pictures.push([await call(page, 'hash'), await page.locator('canvas').screenshot()]);
    }
    expect([pictures[0][0], pictures[0][1].equals(pictures[1][1])]).toEqual([pictures[1][0], true]);
    expect([(await call(plain, 'stats')).threads, plain.workers().length, shared.workers().length]).toEqual([1, 1, 3]);
    await shared.evaluate(() => emberfield.dispose());
    await expect.poll(() => shared.workers().length).toBe(0);
  },
);

test('by default a large scene takes all the cores but one, and a small one starts no helper', async () => {
  const large = await open(`${CROWD}&backend=webgl2`, { site: 'dev', before: withCores(4) });
  await expect.poll(() => threadsOf(large)).toBe(3);
  const small = await open('game=stress&scene=crowd&set=count=900&paused&editor&backend=webgl2', {
    site: 'dev',
    before: withCores(4),
  });
  expect([await threadsOf(small), small.workers().length]).toEqual([1, 1]);
  await expect.poll(() => readout(small, 'threads').textContent()).toBe('1: the scene has fewer than 10,000 entities');
});

test('the profiler says why a page has one thread, and a wrong number is refused', async () => {
  const page = await open(`${CROWD}&backend=webgl2&editor&threads=2`);
  await expect.poll(() => readout(page, 'threads').textContent()).toBe('1: the page is not cross-origin isolated');
  const wrong = await open(`${CROWD}&threads=17`);
  expect(await wrong.getByRole('alert').textContent()).toContain('threads takes a whole number from 1 to 16, not 17.');
  wrong.errors.length = 0;
});

test('the profiler and its trace have a lane for each thread, and a hot reload leaves no helper behind', async () => {
  const page = await open('game=threaded&scene=brawl&paused&editor&backend=webgl2&threads=2', { site: 'dev' });
  await expect.poll(() => threadsOf(page)).toBe(2);
  await call(page, 'step', 90);
  await expect.poll(() => readout(page, 'lanes').innerText()).toMatch(/tick \d+%\s+helper 1 \d+%/);
  expect(await readout(page, 'limit').textContent()).toMatch(/\d+% runs on one thread, where \w.* takes longest/);
  expect(await readout(page, 'systems').innerText()).toMatch(/parallel\s+waiting/);
  async function helperSpans() {
    await call(page, 'step', 30);
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name: 'Trace' }).click(),
    ]);
    const { traceEvents } = JSON.parse(readFileSync(await download.path(), 'utf8'));
    const { tid } = traceEvents.find(({ args }) => args?.name === 'Helper 1');
    return traceEvents.filter((event) => event.tid === tid).map(({ name }) => name);
  }
  // On a busy machine, the tick's own thread may take all of a system's rows before the helper gets a core.
  await expect.poll(helperSpans, { timeout: 60_000 }).toContain('steerFighters');

  const earlier = page.workers();
  const file = join(project.root, 'games/threaded/systems/steer-fighters.ts');
  writeFileSync(
    file,
    readFileSync(file, 'utf8').replace('const edge = radius[row];', 'const edge = (radius[row] = 7);'),
  );
  await page.getByText(/Reloaded .*steer-fighters\.ts/).waitFor();
  await expect.poll(() => threadsOf(page)).toBe(2);
  await expect.poll(() => page.workers().map((worker) => earlier.includes(worker))).toEqual([false, false]);
  await call(page, 'step');
  expect((await call(page, 'entities', 'fighter')).filter(({ radius }) => radius === 7).length).toBeGreaterThan(19_000);
});

test('by default the plugin gives Chromium threads, and the page may still frame another site', async () => {
  const options = { root: project.root, configFile: false, logLevel: 'error', plugins: [plugin()] };
  const site = await preview({ ...options, preview: { host: '127.0.0.1', port: 0 } });
  onTestFinished(() => site.close());
  const page = await open(`${CROWD}&backend=webgl2&threads=2`, { site: site.resolvedUrls.local[0] });
  await expect.poll(() => threadsOf(page)).toBe(2);
  const frame = (src) => void document.body.append(Object.assign(document.createElement('iframe'), { src }));
  await page.evaluate(frame, project.built);
  await page.frameLocator('iframe').getByText('Fireball Arena').first().waitFor();
});

test('a helper that stops in the middle of its work leads to Restore, which loses nothing', async () => {
  let sabotage = `if (self.name) {
    const { Instance } = WebAssembly;
    WebAssembly.Instance = function (...values) {
      return { exports: { ...new Instance(...values).exports, separateBands: () => undefined.fail } };
    };
  }`;
  const page = await open(`${CROWD}&backend=webgl2&threads=2`, { site: 'dev', before: withWorkerCode(() => sabotage) });
  await call(page, 'resume').catch(() => {}); // the tick that would show it may be the one that fails
  await page.getByText('A helper thread stopped in the middle of its work.').waitFor();
  sabotage = '';
  await page.getByRole('button', { name: 'Restore' }).click();
  await call(page, 'step');
  const plain = await open(`${CROWD}&backend=webgl2`);
  await call(plain, 'step', (await call(page, 'stats')).tick);
  expect([await call(page, 'hash'), await page.getByRole('alert').count()]).toEqual([await call(plain, 'hash'), 0]);
  expect(page.errors.splice(0).filter((error) => !/helper thread stopped|reading 'fail'/.test(error))).toEqual([]);
});
