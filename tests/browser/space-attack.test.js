import { loadBundledGame } from 'emberfield/testing';
import { expect, test } from 'vitest';
import { BACKENDS, call, frames, open, picture, withTuning } from './page.js';

const GAME = 'game=space-attack&seed=1&paused';
const viewport = { width: 640, height: 520 };
const shipOf = async (page) => (await call(page, 'entities', 'ship'))[0];
const gauge = (page, label) => page.locator(`[data-gauge=${label}] b`).textContent();
const stateAfter = async (page, ticks) => {
  await call(page, 'step', ticks);
  return (await call(page, 'stats')).state;
};

test.each(BACKENDS)(
  'keys play from the menu to game over and a restart, which keeps the best score, on %s',
  async (backend) => {
    const before = withTuning('space-attack', { 'aliens.speed': 0, 'aliens.bombRate': 0 });
    const page = await open(`${GAME}&backend=${backend}`, { viewport, site: 'dev', before });
    await page.getByRole('heading', { name: 'Space Attack' }).waitFor();
    await page.keyboard.press('Space');
    expect(await stateAfter(page, 1)).toBe('play');

    await page.keyboard.down('ArrowRight');
    await page.keyboard.down('Space');
    await call(page, 'step', 25);
    expect([await shipOf(page), await call(page, 'entities', 'rocket')]).toMatchObject([
      { x: 525 },
      [{ x: 400 }, { x: 500 }],
    ]);
    await page.keyboard.up('ArrowRight');
    await call(page, 'step', 16);
    await page.keyboard.up('Space');
    await call(page, 'step', 60);
    await expect.poll(() => gauge(page, 'Score')).toBe('10');

    await call(page, 'set', 'aliens.bombRate', 50);
    expect(await stateAfter(page, 600)).toBe('over');
    await page.getByRole('heading', { name: 'Game over' }).waitFor();
    await page.keyboard.press('Space');
    expect([await stateAfter(page, 1), await shipOf(page)]).toMatchObject(['play', { x: 400, y: 565 }]);
    await expect
      .poll(() => Promise.all(['Score', 'Best', 'Lives'].map((label) => gauge(page, label))))
      .toEqual(['0', '10', '♥♥♥']);
  },
);

test('the stars scroll in the menu, and arrows and Space never scroll the page in any state', async () => {
  const page = await open(`${GAME}&set=aliens.bombRate=100`, { viewport });
  const sky = async () => {
    await frames(page);
    const at = await picture(page);
    return Array.from({ length: 500 }, (_, y) => at(30, 50 + y));
  };
  const before = await sky();
  expect(await stateAfter(page, 50)).toBe('menu');
  expect(await sky()).not.toEqual(before);

  await page.addStyleTag({
    content: 'html { overflow: scroll !important } body { width: 3000px; padding-bottom: 3000px }',
  });
  await page.evaluate(() => {
    scrollTo(20, 20);
    window.unprevented = [];
    addEventListener('keydown', ({ code, defaultPrevented }) => defaultPrevented || window.unprevented.push(code));
  });
  const hold = async (...keys) => {
    for (const key of keys) {
      await page.keyboard.down(key);
      await page.keyboard.down(key); // the key repeats
      await page.keyboard.up(key);
    }
  };
  const arrows = ['ArrowDown', 'ArrowUp', 'ArrowRight', 'ArrowLeft'];
  await hold('Space', ...arrows);
  expect(await stateAfter(page, 1)).toBe('play');
  await page.locator('.ef-menu[data-screen=menu]').waitFor({ state: 'hidden' });
  await hold('Space', ...arrows, 'KeyP');
  expect(await stateAfter(page, 1)).toBe('paused');
  await page.getByRole('heading', { name: 'Paused' }).waitFor();
  await hold('Space', ...arrows);
  expect(await stateAfter(page, 1000)).toBe('over');
  await page.getByRole('heading', { name: 'Game over' }).waitFor();
  await hold('Space', ...arrows);
  await frames(page);
  expect(await page.evaluate(() => [scrollX, scrollY, window.unprevented])).toEqual([20, 20, []]);
});

test('on a phone, one finger steers while another fires', async () => {
  const page = await open(GAME, { viewport: { width: 390, height: 740 }, hasTouch: true, isMobile: true });
  await page.getByRole('button', { name: /^Play/ }).tap();
  expect(await stateAfter(page, 1)).toBe('play');
  const finger = async (control, across, id) => {
    const target = page.locator(`[data-control=${control}]`);
    await target.waitFor();
    const { x, y, width, height } = await target.boundingBox();
    return { x: x + width * across, y: y + height / 2, id };
  };
  await page.locator('.ef-menu[data-screen=menu]').waitFor({ state: 'hidden' });
  const touchPoints = [await finger('TouchStick', 0.05, 0), await finger('TouchA', 0.5, 1)];
  const session = await page.context().newCDPSession(page);
  await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
  await frames(page);
  await call(page, 'step', 25);
  expect([(await shipOf(page)).x, (await call(page, 'entities', 'rocket')).length]).toEqual([275, 2]);
});

test('the armada has one hash in Chromium and in Node', async () => {
  const page = await open(`${GAME}&scene=armada`, { site: 'built', viewport });
  await call(page, 'step', 200);
  const start = await loadBundledGame('space-attack');
  expect(await call(page, 'hash')).toBe(start({ scene: 'armada', seed: 1 }).step(200).hash());
});
