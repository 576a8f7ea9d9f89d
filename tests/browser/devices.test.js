import { expect, test } from 'vitest';
import { call, frames, open, started, withTuning } from './page.js';

const PHONE = { viewport: { width: 390, height: 740 }, hasTouch: true, isMobile: true };
const PAD = { A: 0, B: 1, RT: 7, Start: 9, Down: 13 };

/** Chromium has no way to plug in a gamepad, so the page is given one that the test moves. */
const withPad = (page) =>
  page.addInitScript(() => {
    window.pad = { axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false })) };
    navigator.getGamepads = () => [null, window.pad];
  });

async function pressPad(page, ...buttons) {
  for (const button of buttons) {
    for (const pressed of [true, false]) {
      await page.evaluate(([index, pressed]) => (window.pad.buttons[index].pressed = pressed), [PAD[button], pressed]);
      await frames(page);
    }
  }
}

async function after(page, ticks = 1) {
  await frames(page);
  await call(page, 'step', ticks);
  const [player] = await call(page, 'entities', 'fighter');
  return { state: (await call(page, 'stats')).state, player, fireballs: await call(page, 'entities', 'fireball') };
}

const arena = (options) =>
  open('game=arena&paused&seed=1&backend=webgl2&set=calmTime=0&set=bots.castRate=0&set=bots.count=1', options);

test('a gamepad works the menus, walks, aims and shoots, and lets go when unplugged', async () => {
  const page = await arena({ before: withPad });
  await pressPad(page, 'Down', 'Down', 'A');
  await page.getByRole('button', { name: 'Quieter' }).waitFor();
  await pressPad(page, 'Down', 'A', 'Start', 'B');
  expect([await page.evaluate(() => emberfield.sound.volume), (await after(page)).state]).toEqual([0.7, 'menu']);
  await page.getByText('Left stick').first().waitFor();
  await pressPad(page, 'A');
  expect(await after(page)).toMatchObject({ state: 'play', fireballs: [] });

  await page.evaluate(() => (window.pad.axes = [-1, 0.1, 0, -1]));
  expect((await after(page, 60)).player).toMatchObject({ x: expect.closeTo(532, 1), y: 360 });
  await pressPad(page, 'RT');
  expect((await after(page)).fireballs).toMatchObject([{ vx: 0, vy: -360 }]);
  await page.evaluate(() => (window.pad = null));
  expect((await after(page, 20)).player.vx).toBe(0);
});

test('on a phone the stick walks while a second finger casts, and a cancelled touch lets go', async () => {
  const page = await arena(PHONE);
  await page.getByRole('button', { name: 'Play' }).tap();
  expect((await after(page)).state).toBe('play');
  const { x, y, width } = await page.locator('[data-control=TouchStick]').boundingBox();
  const thumb = { id: 1, x: x + width - 5, y: y + width / 2 };
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
  await touch('touchStart', thumb);
  expect((await after(page, 60)).player).toMatchObject({ x: expect.closeTo(748, 1), y: 360 });
  await touch('touchStart', thumb, { id: 2, ...(await call(page, 'toClient', 748, 20)) });
  expect(await after(page)).toMatchObject({ player: { vx: 108 }, fireballs: [{ vy: expect.closeTo(-360, 0) }] });
  await touch('touchCancel');
  expect((await after(page, 20)).player.vx).toBe(0);
  await page.getByRole('button', { name: 'pause' }).tap();
  expect((await after(page)).state).toBe('paused');
});

test('a key is rebound in the settings by keyboard alone, swaps with its rival, and is kept for the next visit', async () => {
  const page = await arena();
  for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  await page.getByRole('button', { name: 'Change cast on the keyboard' }).press('Space');
  await page.keyboard.press('KeyP');
  await page.keyboard.press('Escape');
  await page.reload();
  await started(page);
  expect(await page.locator('[data-screen=menu] dt').allTextContents()).toEqual(['Right click', 'P', 'Q']);
  await page.keyboard.press('Enter');
  await after(page, 100);
  await page.mouse.move(640, 50);
  await page.keyboard.press('KeyP');
  expect(await after(page)).toMatchObject({ state: 'play', fireballs: { length: 1 } });
  await page.keyboard.press('KeyQ');
  expect((await after(page)).state).toBe('paused');

  await page.locator('[data-screen=paused]').getByRole('button', { name: 'Settings' }).click();
  await page.getByRole('button', { name: 'Reset controls' }).click();
  expect(await page.evaluate(() => emberfield.controls.of('cast'))).toEqual(['KeyQ', 'Touch']);
});

const blockStorage = (page) =>
  page.addInitScript(() =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('blocked', 'SecurityError');
      },
    }),
  );

test.each([
  ['kept', undefined, 1],
  ['blocked', blockStorage, 0],
])('with storage %s, the game runs and shows its best score, which a tuned game never sets', async (_, block, kept) => {
  const config = { calmTime: 0, 'bots.count': 1, 'bots.castRate': 0, 'hit.damage': 72 };
  const before = (page) => Promise.all([withTuning('arena', config)(page), block?.(page)]);
  const page = await open('game=arena&paused&seed=1&backend=webgl2', { site: 'dev', before });
  async function finish(path, value) {
    await page.keyboard.press('Space');
    await call(page, 'step');
    if (path) await call(page, 'set', path, value);
    await page.keyboard.press('KeyQ');
    expect((await after(page, 300)).state).toBe('over');
    if (path) await call(page, 'set', path, config[path]);
    await frames(page);
    return page.locator('[data-screen=over] > div > p').textContent();
  }
  expect(await finish('hit.damage', 70)).toBe('1 hit · 1 knockout\nBest: 0 knockouts');
  expect(await finish()).toContain('Best: 1 knockout');
  await page.reload();
  await started(page);
  expect(await finish('hit.damage', 70)).toContain(`Best: ${kept} knockout`);
});

test('a progress bar shows while files load, and a file that is missing is named', async () => {
  const failOnceOthersLoaded = async (page, route) => {
    await page.waitForFunction(() => document.querySelector('progress').value > 0.6);
    await route.fulfill({ status: 404 });
  };
  const before = (page) => page.route('**/ding.wav', (route) => failOnceOthersLoaded(page, route));
  const page = await open('game=easel', { before, site: 'dev' });
  expect(await page.getByRole('alert').textContent()).toBe('games/easel/art/ding.wav could not be loaded (404).');
  expect([await page.locator('progress').count(), page.errors.splice(0).length]).toEqual([0, 1]);
});
