import { loadBundledGame } from 'emberfield/testing';
import { expect, test } from 'vitest';
import { BACKENDS, call, open, picture } from './page.js';

async function after(page, ticks) {
  await call(page, 'step', ticks);
  const [{ x, y }] = await call(page, 'entities', 'head');
  return [(await call(page, 'stats')).state, x, y];
}

test.each(BACKENDS)('snake is played with keys from the menu to game over and a restart, on %s', async (backend) => {
  const page = await open(`game=snake&seed=1&paused&backend=${backend}`);
  await page.getByRole('heading', { name: 'Snake' }).waitFor();
  await page.keyboard.press('Space');
  expect(await after(page, 1)).toEqual(['play', 187.5, 12.5]);

  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('ArrowLeft');
  expect(await after(page, 18)).toEqual(['play', 162.5, 37.5]);
  const isSnake = ([red, , blue]) => red > 180 && red > blue;
  // Both corners join their neighbours, and leave their outer angles to the lawn.
  const joins = async () => {
    const at = await picture(page);
    return [at(175, 12.5), at(187.5, 25), at(175, 37.5), at(198, 48)].map(isSnake);
  };
  await expect.poll(joins).toEqual([true, true, true, false]);

  for (const state of ['paused', 'play']) {
    await page.keyboard.down('KeyP');
    expect((await after(page, 1))[0]).toBe(state);
    await page.keyboard.down('KeyP'); // the key repeats
    expect((await after(page, 2))[0]).toBe(state);
    await page.keyboard.up('KeyP');
  }

  expect(await after(page, 100)).toEqual(['over', 12.5, 37.5]);
  await page.getByRole('heading', { name: 'Bonk!' }).waitFor();
  await page.keyboard.press('Space');
  expect(await after(page, 1)).toEqual(['play', 187.5, 12.5]);
});

test('snake is played on a phone by swipes and by the stick', async () => {
  const phone = { viewport: { width: 390, height: 740 }, hasTouch: true, isMobile: true };
  const page = await open('game=snake&seed=1&paused', phone);
  const session = await page.context().newCDPSession(page);
  async function drag(from, to) {
    await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [from] });
    await session.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [to] });
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  }
  await page.getByRole('button', { name: /^Play/ }).tap();
  expect(await after(page, 1)).toEqual(['play', 187.5, 12.5]);
  await page.locator('[data-screen=menu]').waitFor({ state: 'hidden' });

  await drag({ x: 200, y: 350 }, { x: 205, y: 420 });
  expect(await after(page, 18)).toEqual(['play', 187.5, 62.5]);

  const { x, y, width } = await page.locator('[data-control=TouchStick]').boundingBox();
  const centre = { x: x + width / 2, y: y + width / 2 };
  await drag(centre, { x: centre.x + 50, y: centre.y - 22 });
  expect(await after(page, 18)).toEqual(['play', 237.5, 62.5]);

  await page.getByRole('button', { name: 'pause' }).tap();
  expect(await after(page, 18)).toEqual(['paused', 237.5, 62.5]);
});

test('pit has one hash in Chromium and in Node', async () => {
  const page = await open('game=snake&scene=pit&seed=7&paused', { site: 'built' });
  await call(page, 'step', 400);
  const game = (await loadBundledGame('snake'))({ scene: 'pit', seed: 7 });
  expect(await call(page, 'hash')).toBe(game.step(400).hash());
});
