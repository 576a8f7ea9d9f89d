import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { call, open, project } from './page.js';

const row = (page, path) => page.locator(`[data-path="${path}"]`);
const field = (page, path) => row(page, path).locator('input[type=text]');
const editor = (query = '', options = {}, game = 'arena') =>
  open(`game=${game}&state=play&paused&editor&backend=webgl2&seed=1${query}`, options);

async function type(page, path, text, end = 'Enter') {
  await field(page, path).click();
  await page.keyboard.press('Control+KeyA');
  await page.keyboard.type(text);
  if (end) await page.keyboard.press(end);
}

test('the button and the backquote key open and close the panel beside the game', async () => {
  const page = await open('game=arena&paused');
  await page.getByRole('button', { name: /^Editor/ }).click();
  const dock = page.getByRole('complementary', { name: 'Editor' });
  await dock.waitFor();
  expect((await call(page, 'toClient', 1280, 0)).x).toBeLessThanOrEqual((await dock.boundingBox()).x);
  await page.keyboard.press('Backquote');
  await dock.waitFor({ state: 'hidden' });
  await page.keyboard.press('Backquote');
  await dock.waitFor();
});

test('a typed value commits on Enter or blur, and not before', async () => {
  const page = await editor();
  await type(page, 'fireball.speed', '720', null);
  expect(await call(page, 'get', 'fireball.speed')).toBe(360);
  await page.keyboard.press('Enter');
  await type(page, 'bots.lead', '0,5', 'Tab');
  await type(page, 'fireball.color', '0af');
  await type(page, 'calmTime', '9', 'Escape');
  const values = await page.evaluate(() =>
    ['fireball.speed', 'bots.lead', 'fireball.color', 'calmTime'].map((path) => emberfield.get(path)),
  );
  expect(values).toEqual([720, 0.5, '#00aaff', 4]);
});

test('what is ambiguous, out of range or no number is refused in sight', async () => {
  const page = await editor();
  for (const [text, message] of [
    ['20,000', 'ambiguous'],
    ['12abc', 'not a number'],
    ['300000', 'from 0 to 200000'],
    ['2.5', 'whole number'],
  ]) {
    await type(page, 'bots.count', text, text === '12abc' ? 'Tab' : 'Enter');
    expect(await row(page, 'bots.count').getByRole('alert').innerText()).toContain(message);
    expect(await call(page, 'get', 'bots.count')).toBe(5);
  }
  await type(page, 'bots.count', '7');
  expect(await page.getByRole('alert').count()).toBe(0);
});

test('typing never drives the game, a key let go in a field is released, and a switch does not keep Space', async () => {
  const page = await editor();
  await type(page, 'fireball.speed', 'p`', 'Escape');
  await page.getByRole('searchbox').pressSequentially('p ');
  await call(page, 'step');
  expect((await call(page, 'stats')).state).toBe('play');

  await page.getByRole('searchbox').fill('');
  await row(page, 'bots.attackEachOther').getByRole('checkbox').click();
  await page.keyboard.down('KeyP');
  await call(page, 'step');
  await field(page, 'calmTime').click();
  await page.keyboard.up('KeyP');
  await page.keyboard.press('Enter');
  await page.keyboard.press('KeyP');
  await call(page, 'step');
  await page.getByRole('button', { name: 'Step', exact: true }).click();
  await page.keyboard.press('Space');
  await call(page, 'step', 0);
  expect([await call(page, 'stats'), await call(page, 'get', 'bots.attackEachOther')]).toMatchObject([
    { state: 'play', tick: 4 },
    true,
  ]);
});

test('a changed value is marked, and reset, undo and redo move it', async () => {
  const page = await editor();
  const state = async () => [
    await field(page, 'fireball.speed').inputValue(),
    await page.locator('.ef-changed').count(),
  ];
  await type(page, 'fireball.speed', '720');
  expect(await state()).toEqual(['720', 1]);
  await page.getByRole('button', { name: 'Reset fireball.speed to 360' }).click();
  expect(await state()).toEqual(['360', 0]);
  await field(page, 'calmTime').click(); // lil-gui stops this key from bubbling
  await page.keyboard.press('Control+KeyZ');
  expect(await state()).toEqual(['720', 1]);
  await page.keyboard.press('Control+Shift+KeyZ');
  expect([await state(), await call(page, 'get', 'fireball.speed')]).toEqual([['360', 0], 360]);
  await page.getByText('Redid: change fireball.speed.').waitFor();

  await call(page, 'set', 'fireball.speed', 99);
  await row(page, 'fireball.speed').getByText('This run has 99').waitFor();
  expect(await state()).toEqual(['360', 0]);
  await page.getByRole('button', { name: 'Take' }).click();
  expect(await state()).toEqual(['99', 1]);
});

test('the search box finds values by name and by help', async () => {
  const page = await editor();
  const found = async (words) => {
    await page.getByRole('searchbox').fill(words);
    return page.locator('[data-path]:visible').evaluateAll((rows) => rows.map(({ dataset }) => dataset.path));
  };
  expect([await found('spawn rate'), await found('QUICK'), await found('in flight'), await found('zzz')]).toEqual([
    ['bots.spawnRate'],
    ['player.quickCast'],
    ['fireball.speed'],
    [],
  ]);
});

test('a choice acts at once, and restart keeps the seed and applies what waited for it', async () => {
  const page = await open('game=stress&scene=crowd&paused&editor&set=count=50');
  const first = await call(page, 'hash');
  await call(page, 'step', 30);
  const restart = async () => {
    await page.getByRole('button', { name: 'Restart' }).click();
    await expect.poll(async () => (await call(page, 'stats')).tick).toBe(0);
  };
  await restart();
  expect(await call(page, 'hash')).toBe(first);
  await row(page, 'order').locator('select').selectOption('y');
  await type(page, 'count', '80');
  await call(page, 'step');
  expect([await call(page, 'get', 'order'), (await call(page, 'stats')).entities]).toEqual(['y', 50]);
  await restart();
  expect((await call(page, 'stats')).entities).toBe(80);
});

test('the toolbar runs, scales and pauses the clock, and the readout shows what it costs', async () => {
  const page = await editor();
  await page.getByRole('combobox', { name: 'Time scale' }).selectOption('4×');
  await page.getByRole('button', { name: 'Resume' }).click();
  await expect.poll(async () => (await call(page, 'stats')).tick).toBeGreaterThan(30);
  await page.getByRole('button', { name: 'Pause' }).click();
  await page.getByRole('button', { name: 'Resume' }).first().waitFor();
  expect(await page.evaluate(() => emberfield.port.run.snapshot.period)).toBeCloseTo(1000 / 240);
  const stats = await call(page, 'stats');
  const readout = () =>
    page
      .locator('[data-readout]')
      .evaluateAll((parts) => Object.fromEntries(parts.map((part) => [part.dataset.readout, part.textContent])));
  await expect.poll(readout).toMatchObject({
    tick: expect.stringMatching(/^\d+\.\d+ ms$/),
    budget: '16.7 ms',
    systems: expect.stringContaining('pack'),
    'main thread': expect.stringMatching(/ms$/),
    'frame rate': expect.stringMatching(/fps$/),
    'back end': 'WebGL2',
    entities: String(stats.entities),
    sprites: String(stats.sprites),
    'draw calls': String(stats.drawCalls),
  });
});

test('Ctrl+S writes each value to the file that decides it, with no reload, and the next visit has them', async () => {
  const files = ['tuning.json', 'scenes/brawl.scene.json'].map((name) => join(project.root, 'games/tuned', name));
  const before = files.map((file) => readFileSync(file, 'utf8'));
  onTestFinished(() => files.forEach((file, index) => writeFileSync(file, before[index])));
  const page = await editor('&scene=brawl', { site: 'dev' }, 'tuned');
  await page.evaluate(() => (window.sameVisit = true));
  await type(page, 'bots.spawnRate', '50');
  await type(page, 'fireball.speed', '500', 'Control+KeyS');
  await page.getByText('Saved games/tuned/tuning.json and games/tuned/scenes/brawl.scene.json.').waitFor();
  expect(JSON.parse(readFileSync(files[0], 'utf8')).config).toEqual({ 'fireball.speed': 500 });
  expect(readFileSync(files[1], 'utf8')).toBe(before[1].replace('"bots.spawnRate": 2000', '"bots.spawnRate": 50'));
  expect(await page.locator('.ef-changed').count()).toBe(0);

  const next = await editor('&scene=brawl', { site: 'dev' }, 'tuned');
  expect([await call(next, 'get', 'fireball.speed'), await call(next, 'get', 'bots.spawnRate')]).toEqual([500, 50]);
  expect(await page.evaluate(() => window.sameVisit)).toBe(true);

  writeFileSync(files[0], before[0]);
  await page.getByText('Reloaded games/tuned/tuning.json.').waitFor();
  expect(await page.evaluate(() => window.sameVisit)).toBe(true);
});

test('a save that fails says so and keeps the changes', async () => {
  const page = await editor('', { site: 'dev' });
  await page.route('**/__emberfield/save', (route) => route.abort());
  await type(page, 'fireball.speed', '500', 'Control+KeyS');
  expect(await page.getByRole('alert').innerText()).toContain('Not saved. The dev server does not answer.');
  expect([await page.locator('.ef-changed').count(), page.errors.splice(0).length]).toEqual([1, 1]);
});

test('a built site offers the changed file as a download', async () => {
  const page = await editor('', { site: 'built' });
  await type(page, 'fireball.speed', '500');
  const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Control+KeyS')]);
  expect([download.suggestedFilename(), JSON.parse(readFileSync(await download.path(), 'utf8')).config]).toEqual([
    'tuning.json',
    { 'fireball.speed': 500 },
  ]);
});
