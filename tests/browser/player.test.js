import { expect, test } from 'vitest';
import { call, open, pointAt, started } from './page.js';

const hudAfterStep = async (page) => {
  await call(page, 'step');
  return page.evaluate(() => window.hud);
};

test('the gallery leads to a running game, which needs no isolation and takes WebGPU by itself', async () => {
  const page = await open('', { site: 'built', hasWebgpu: true });
  await page.getByRole('link', { name: 'Play Fireball Arena: brawl' }).click();
  await started(page);
  expect([await call(page, 'stats'), await page.evaluate(() => crossOriginIsolated)]).toMatchObject([
    { backend: 'webgpu', state: 'play' },
    false,
  ]);
});

test("the gallery's benchmark ends with a count and what limited it", async () => {
  const page = await open('', { site: 'built' });
  await page.getByRole('link', { name: 'How many can your machine run?' }).click();
  await page.getByRole('button', { name: 'Measure colliding bodies' }).click();
  await page.locator('.verdict strong').waitFor({ timeout: 110_000 });
  await page.getByText('This page is not cross-origin isolated').waitFor();
  expect(await page.getByRole('status').textContent()).toMatch(
    /\d,\d{3}.* at 60 frames a secondWith one thread allowed.*Simulating 100,000 takes \d/,
  );
  expect(await page.getByRole('status').textContent()).toMatch(
    /The limit was the (tick|drawing)|the most that this scene allows/,
  );
});

const hideWebGpu = (page) => page.addInitScript(() => delete Navigator.prototype.gpu);

test('without WebGPU it falls back to WebGL2', async () => {
  expect((await call(await open('game=arena&paused', { before: hideWebGpu }), 'stats')).backend).toBe('webgl2');
});

test('a browser with neither back end is told so', async () => {
  const before = (page) =>
    hideWebGpu(page).then(() => page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null)));
  const page = await open('game=arena', { before });
  expect(await page.getByRole('alert').textContent()).toContain('neither WebGPU nor WebGL2');
});

test.each([
  ['game=arenna', 'unknown game "arenna". Did you mean "arena"?'],
  ['game=<img src=x>', 'unknown game "<img src=x>".'],
  ['game=arena&scene=brall', 'unknown scene "brall". Did you mean "brawl"?'],
  ['game=arena&state=pley', 'unknown state "pley". Did you mean "play"?'],
  ['game=arena&seed=abc', 'seed: "abc" is not a number.'],
  ['game=arena&backend=webgl', 'unknown backend "webgl". Did you mean "webgl2"?'],
  ['game=arena&set=fireball.sped=1', 'unknown config path "fireball.sped". Did you mean "fireball.speed"?'],
  ['game=arena&set=fireball.speed=9999', 'fireball.speed must be a number from 0 to 3600 px/s, not 9999.'],
])('%s shows one message', async (query, message) => {
  expect(await (await open(query)).getByRole('alert').allTextContents()).toEqual([expect.stringContaining(message)]);
});

test('a broken scene, which no build has, shows one message in the dev server', async () => {
  expect(await (await open('game=easel&scene=broken', { site: 'dev' })).getByRole('alert').allTextContents()).toEqual([
    expect.stringContaining('scenes/broken.scene.json:4:37: unknown kind "lwo". Did you mean "low"?'),
  ]);
});

test('a worker that does not load is reported', async () => {
  const page = await open('game=arena', {
    before: (page) => page.route('**/*worker-*.js', (route) => route.abort()),
  });
  expect(await page.getByRole('alert').textContent()).toContain('worker could not be loaded');
});

test('an exception pauses the game and shows its message, system and tick as text, also in a build', async () => {
  const page = await open('game=easel&paused', { site: 'built' });
  await call(page, 'step', 5);
  await call(page, 'send', 'arm');
  await call(page, 'resume');
  expect(await page.getByRole('alert').textContent()).toContain('explode failed in tick 5: <b>boom</b>');
  expect(page.errors.splice(0)).toEqual([expect.stringContaining('boom')]);
  await page.getByRole('button', { name: 'Restart' }).click();
  await expect.poll(async () => (await call(page, 'stats')).tick).toBeGreaterThan(10);
  expect(await page.getByRole('alert').count()).toBe(0);
});

test('a tap between two ticks counts, the pointer is in world pixels, and a button let go outside is released', async () => {
  const page = await open('game=easel&paused');
  await page.keyboard.press('KeyG');
  await page.keyboard.press('Control+KeyG');
  await pointAt(page, 600, 150);
  expect(await hudAfterStep(page)).toMatchObject({ taps: 1, held: 1, pointer: { x: 600, y: 150 } });
  await page.mouse.down();
  await hudAfterStep(page);
  expect(await hudAfterStep(page)).toMatchObject({ taps: 2, held: 1 });
  await page.mouse.move(5, 5);
  await page.mouse.up();
  expect(await hudAfterStep(page)).toMatchObject({ held: 0 });
});

test('get, set, entities and send check their names, and dispose ends the worker and all calls', async () => {
  const page = await open('game=arena&paused&set=fireball.speed=500');
  await call(page, 'set', 'fireball.color', '#0F0');
  expect([await call(page, 'get', 'fireball.speed'), await call(page, 'get', 'fireball.color')]).toEqual([
    500,
    '#00ff00',
  ]);
  await expect(call(page, 'set', 'fireball.speed', '5')).rejects.toThrow('must be a number');
  await expect(call(page, 'get', 'fireball.sped')).rejects.toThrow('Did you mean "fireball.speed"?');
  await expect(call(page, 'entities', 'figther')).rejects.toThrow('Did you mean "fighter"?');
  await expect(call(page, 'send', 'nothing')).rejects.toThrow('unknown command');
  const pending = page.evaluate(() => [emberfield.step(1e9), emberfield.dispose()][0]);
  await expect(pending).rejects.toThrow('disposed');
  await expect.poll(() => page.workers().length).toBe(0);
  expect(await page.locator('canvas').count()).toBe(0);
});
