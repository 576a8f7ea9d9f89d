import { loadBundledGame } from 'emberfield/testing';
import { expect, test } from 'vitest';
import { BACKENDS, call, open } from './page.js';

const witchOf = async (page) => (await call(page, 'entities', 'witch'))[0];
const stateAfter = async (page, ticks) => {
  await call(page, 'step', ticks);
  return (await call(page, 'stats')).state;
};

test.each(BACKENDS)(
  'the witch is played with keys from the menu to game over and a restart, on %s',
  async (backend) => {
    const page = await open(`game=witch&seed=1&paused&backend=${backend}`, { viewport: { width: 480, height: 400 } });
    await page.getByRole('heading', { name: 'Witch' }).waitFor();
    await page.keyboard.press('Space');
    expect([await stateAfter(page, 1), await call(page, 'entities', 'missile')]).toEqual(['play', []]);

    await page.keyboard.down('ArrowRight');
    await page.keyboard.down('Space');
    await call(page, 'step', 20);
    await page.keyboard.up('ArrowRight');
    await page.keyboard.up('Space');
    expect([await witchOf(page), await call(page, 'entities', 'missile')]).toMatchObject([{ x: 280 }, [{}, {}]]);
    await page.getByText('♥ 100').waitFor();
    await page.getByText('✿ 0 / 20').waitFor();
    expect(await page.locator('.witch-map i').count()).toBe(20);

    await call(page, 'set', 'witch.damage', 100);
    expect(await stateAfter(page, 1500)).toBe('over');
    await page.getByRole('heading', { name: 'Off the broom' }).waitFor();
    const animationOf = (selector) => page.locator(selector).evaluate((node) => getComputedStyle(node).animationName);
    expect(await animationOf('[data-screen=over] > div')).toBe('witch-swoop');

    await call(page, 'set', 'monsters.spawnRate', 0);
    await call(page, 'resume');
    await page.keyboard.press('Space');
    expect(await animationOf('.ef-curtain > div')).toBe('witch-iris');
    expect(await witchOf(page)).toMatchObject({ x: 200, life: 100 });
  },
);

test('the witch is played by touch on a phone', async () => {
  const phone = { viewport: { width: 390, height: 740 }, hasTouch: true, isMobile: true };
  const page = await open('game=witch&seed=1&paused', phone);
  await page.locator('[data-screen=menu] .ef-primary').tap();
  expect(await stateAfter(page, 1)).toBe('play');

  const touchPoints = [];
  for (const [id, control, across] of [
    [0, 'TouchStick', 0.02],
    [1, 'TouchA', 0.5],
  ]) {
    const locator = page.locator(`[data-control=${control}]`);
    await locator.waitFor();
    const { x, y, width, height } = await locator.boundingBox();
    touchPoints.push({ id, x: x + width * across, y: y + height / 2 });
  }
  const session = await page.context().newCDPSession(page);
  await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
  await call(page, 'step', 10);
  expect(await witchOf(page)).toMatchObject({ x: expect.closeTo(160, 0), flipX: 1 });
  expect(await call(page, 'entities', 'missile')).toMatchObject([{ vx: -560 }]);
});

test('swarm has one hash in Chromium and in Node', async () => {
  const page = await open('game=witch&scene=swarm&seed=7&paused', {
    site: 'built',
    viewport: { width: 480, height: 400 },
  });
  await call(page, 'step', 300);
  const start = await loadBundledGame('witch');
  expect(await call(page, 'hash')).toBe(start({ scene: 'swarm', seed: 7 }).step(300).hash());
});
