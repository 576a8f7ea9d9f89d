import { expect, test } from 'vitest';
import { call, frames, open, pointAt, started } from './page.js';

const button = (page, name) => page.getByRole('button', { name });
const small = { viewport: { width: 800, height: 560 } };

/** Runs in the page. */
async function savedGames() {
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await done(indexedDB.open('emberfield-saves'));
  return done(database.transaction('saves').objectStore('saves').getAll());
}

async function clickAt(page, { x, y }) {
  await pointAt(page, x, y);
  await page.mouse.down();
  await page.mouse.up();
}

test('the hints lead to a first house, a settler has a card, and the game that saved itself is there after a reload and after another game', async () => {
  const page = await open('game=homestead&seed=1&paused&state=play', small);
  const hint = page.locator('.homestead-hint');
  await expect.poll(() => hint.textContent()).toMatch(/Choose Fell/);
  const [store] = await call(page, 'entities', 'store');
  await button(page, /^house/).click();
  await expect.poll(() => hint.textContent()).toMatch(/Click on open ground/);
  await clickAt(page, { x: store.x + 130, y: store.y });
  await call(page, 'step', 30);
  expect(await call(page, 'entities', 'site')).toMatchObject([{ sort: 'house' }]);

  await page.keyboard.press('Escape');
  const settlers = await call(page, 'entities', 'settler');
  const nearest = settlers.sort(
    (a, b) => Math.hypot(a.x - store.x, a.y - store.y) - Math.hypot(b.x - store.x, b.y - store.y),
  )[0];
  await clickAt(page, { x: nearest.x - 5, y: nearest.y - 5 });
  await page.getByRole('heading', { name: nearest.name }).waitFor();

  await call(page, 'step', 1800);
  await frames(page);
  await expect.poll(() => page.locator('button', { hasText: 'Continue' }).getAttribute('hidden')).toBe(null);
  const hash = await call(page, 'hash');
  await page.goto(page.url().replace('&state=play', ''));
  await started(page);
  await button(page, 'Continue').click();
  await expect.poll(() => call(page, 'hash')).toBe(hash);

  await page.goto(`${page.url().replace('seed=1', 'seed=2')}&state=play`);
  await started(page);
  await call(page, 'step', 1830);
  await expect.poll(() => page.evaluate(savedGames)).toHaveLength(2);

  // A pause saves, and going on with the later game keeps the earlier.
  await page.goto(page.url().replace('&state=play', ''));
  await started(page);
  await button(page, 'Continue').click();
  await expect.poll(() => call(page, 'stats').then(({ tick }) => tick)).toBeGreaterThan(1000);
  const before = await page.evaluate(savedGames);
  await call(page, 'step', 10);
  await call(page, 'tap', 'pause');
  await call(page, 'step', 2);
  await expect.poll(async () => (await page.evaluate(savedGames)).join() !== before.join()).toBe(true);
  await button(page, 'Menu').click();
  await button(page, 'Previous game').click();
  await button(page, 'Open it').click();
  await expect.poll(() => call(page, 'hash')).toBe(hash);
});
