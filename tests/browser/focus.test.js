// Who gets a key, and what happens when the page loses the keyboard, the screen or its sharpness.
/* global embed, ghosts, hud, players, taken -- in the page */
import { expect, test } from 'vitest';
import { call, frames, open, picture, pointAt, tickOf } from './page.js';

const easel = (options) => open('game=easel&paused&backend=webgl2', options);
const heldAfterSteps = async (page) => {
  await call(page, 'step', 2);
  return page.evaluate(() => hud.held);
};

test('a key that is down as the window loses the focus is let go', async () => {
  const page = await easel();
  await page.keyboard.down('KeyG');
  expect(await heldAfterSteps(page)).toBe(1);
  await page.evaluate(() => dispatchEvent(new Event('blur')));
  expect(await heldAfterSteps(page)).toBe(0);
});

test("the browser's shortcuts and keys that the game does not bind are left to the browser", async () => {
  const page = await easel();
  await page.evaluate(() => {
    window.taken = [];
    addEventListener('keydown', (event) => event.defaultPrevented && taken.push(event.code));
  });
  for (const keys of ['Control+KeyG', 'Meta+KeyG', 'Alt+KeyG', 'F12', 'Tab', 'KeyG']) await page.keyboard.press(keys);
  expect(await page.evaluate(() => taken)).toEqual(['KeyG']);
});

test('on an AZERTY keyboard the key in the place of A turns left, and the menu calls it Q', async () => {
  const before = (page) =>
    page.addInitScript(
      () =>
        (navigator.keyboard.getLayoutMap = async () =>
          new Map([
            ['KeyW', 'z'],
            ['KeyA', 'q'],
          ])),
    );
  const page = await open('game=snake&paused&backend=webgl2', { before });
  expect(await page.locator('[data-screen=menu] dt').first().textContent()).toBe('Arrows or ZQSD');
  await page.keyboard.press('Space');
  await call(page, 'step');
  await page.keyboard.press('ArrowDown');
  await call(page, 'step', 30);
  const [{ x }] = await call(page, 'entities', 'head');
  const session = await page.context().newCDPSession(page);
  await session.send('Input.dispatchKeyEvent', { type: 'keyDown', code: 'KeyA', key: 'q', text: 'q' });
  await call(page, 'step', 30);
  expect((await call(page, 'entities', 'head'))[0].x).toBeLessThan(x);
});

test('two embedded games share a page: keys go to the one that was clicked, and dispose frees only its own', async () => {
  const page = await easel({ hasWebgpu: true });
  const session = await page.context().newCDPSession(page);
  const listeners = async () => {
    const { result } = await session.send('Runtime.evaluate', { expression: 'window' });
    return (await session.send('DOMDebugger.getEventListeners', { objectId: result.objectId })).listeners.length;
  };
  await page.evaluate(() => (emberfield.dispose(), document.body.replaceChildren()));
  await page.mouse.click(5, 5);
  const before = await listeners();
  await page.evaluate(async () => void (window.players = [await embed('webgl2'), await embed('webgpu')]));
  await page.evaluate(() => void (window.ghosts = players.map((player) => new WeakRef(player))));
  const taps = () =>
    page.evaluate(() =>
      Promise.all(players.map((player) => player.step().then(() => player.port.run.snapshot.hud.taps))),
    );
  await page.keyboard.press('KeyG');
  expect(await taps()).toEqual([0, 0]);
  await page.evaluate(() => players[1].focus());
  await page.keyboard.press('KeyG');
  expect(await taps()).toEqual([0, 1]);
  await page.evaluate(() => players.pop().dispose());
  await page.locator('canvas').click();
  await page.keyboard.press('KeyG');
  expect(await taps()).toEqual([2]);
  await page.evaluate(() => players.pop().dispose());
  await expect.poll(() => page.workers().length).toBe(0);
  await expect
    .poll(() => page.requestGC().then(() => page.evaluate(() => ghosts.some((ghost) => ghost.deref()))))
    .toBe(false);
  expect(await listeners()).toBe(before);
});

test('a hidden page stops the clock, and the game goes on from there', async () => {
  const page = await open('game=easel&backend=webgl2');
  const setHidden = (value) =>
    page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, value);
  await setHidden(true);
  const hash = await call(page, 'hash');
  await frames(page, 20);
  expect(await call(page, 'hash')).toBe(hash);
  const tick = await tickOf(page);
  await setHidden(false);
  await expect.poll(() => tickOf(page)).toBeGreaterThan(tick);
});

test('after a container of no size and a new pixel ratio, the picture is sharp and the pointer true', async () => {
  const page = await easel({ viewport: { width: 800, height: 640 } });
  await call(page, 'send', 'put', [{ sprite: 'quarters', x: 400, y: 300 }]);
  for (const display of ['none', '']) {
    await page.$eval('.ef-root', (root, display) => (root.style.display = display), display);
    await call(page, 'step');
  }
  await frames(page, 3);
  expect((await picture(page))(370, 290)).toEqual([255, 0, 0]);
  const session = await page.context().newCDPSession(page);
  await session.send('Emulation.setDeviceMetricsOverride', {
    width: 400,
    height: 640,
    deviceScaleFactor: 1.5,
    mobile: false,
  });
  await expect.poll(() => page.$eval('canvas', (canvas) => [canvas.width, canvas.height])).toEqual([600, 450]);
  await pointAt(page, 600, 150);
  await call(page, 'step');
  expect(await page.evaluate(() => hud.pointer)).toEqual({ x: 600, y: 150 });
});
