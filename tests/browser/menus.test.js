import { describe, expect, test } from 'vitest';
import { call, fingers, frames, open } from './page.js';

const viewport = { width: 800, height: 490 };
const game = (query, options) => open(`game=${query}&paused&seed=1&backend=webgl2`, { viewport, ...options });
const button = (page, name) =>
  page.locator('.ef-menu:not([hidden])').getByRole('button', { name, exact: typeof name === 'string' });
const stateAfterStep = async (page) => (await call(page, 'step'), await call(page, 'stats')).state;
const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });

async function pause(page) {
  await call(page, 'tap', 'pause');
  await call(page, 'step');
}

async function untilLevelUp(page) {
  while ((await call(page, 'stats')).state === 'play') await call(page, 'step', 240);
}

test('in the pause, Space resumes while the button says so, and a save is replaced only when that is confirmed', async () => {
  const page = await game('horde&scene=siege');
  await pause(page);
  await button(page, 'Save').click();
  await page.getByText('Saved.').waitFor();
  const saved = await call(page, 'hash');
  for (const key of ['ArrowUp', 'ArrowRight']) await page.keyboard.down(key);
  expect(await button(page, /^Resume/).innerText()).toMatch(/Space/);
  await page.keyboard.press('Space');
  for (const key of ['ArrowUp', 'ArrowRight']) await page.keyboard.up(key);
  expect(await stateAfterStep(page)).toBe('play');

  await pause(page);
  for (const key of ['ArrowRight', 'ArrowRight']) await page.keyboard.press(key);
  expect(await button(page, /^Resume/).innerText()).not.toMatch(/Space/);
  await page.keyboard.press('Space');
  await page.getByText('Replace the saved game?').waitFor();
  await page.keyboard.press('Space');
  await button(page, 'Load').click();
  await button(page, 'Load it').click();
  await expect.poll(() => call(page, 'hash')).toBe(saved);

  await button(page, 'Main menu').click();
  await button(page, 'End it').click();
  await button(page, 'Continue').click();
  await expect.poll(() => call(page, 'hash')).toBe(saved);
});

test('a save of 0.2.0 moves out of the store that a host page clears, and a save goes to a file and back', async () => {
  const page = await game('horde&state=play');
  const inDefaultStore = (method, ...values) =>
    page.evaluate(
      async ([method, values]) => {
        const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
        const opening = indexedDB.open('keyval-store');
        opening.onupgradeneeded = () => opening.result.createObjectStore('keyval');
        const store = (await done(opening)).transaction('keyval', 'readwrite').objectStore('keyval');
        return done(store[method](...values));
      },
      [method, values],
    );
  const continued = async () => {
    await page.goto(page.url().replace('&state=play', ''));
    await button(page, 'Continue').click();
    await expect.poll(() => call(page, 'hash')).toBe(saved);
  };
  await call(page, 'step', 30);
  await pause(page);
  const saved = await call(page, 'hash');
  await inDefaultStore('put', await call(page, 'save'), 'emberfield/horde/classic/saved');
  await inDefaultStore('put', 'of a game that is still on 0.2.0', 'emberfield/other/classic/saved');
  await continued();
  expect(await inDefaultStore('getAllKeys')).toEqual(['emberfield/other/classic/saved']);
  await inDefaultStore('clear');
  await continued();

  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Save to a file').click()]);
  expect(download.suggestedFilename()).toBe('horde-classic.save.json');
  const other = await game('horde');
  async function choose(file) {
    const [chooser] = await Promise.all([other.waitForEvent('filechooser'), button(other, 'Open a file').click()]);
    await chooser.setFiles(file);
  }
  await choose({ name: 'notes.json', mimeType: 'application/json', buffer: Buffer.from('{}') });
  await other.getByText('That file did not open: notes.json').waitFor();
  await choose(await download.path());
  await other.waitForFunction(() => emberfield.stats().state === 'paused');
  expect(await call(other, 'entities', 'hero')).toEqual(await call(page, 'entities', 'hero'));
});

test.each([true, false])(
  'Save asks the browser to keep it for good, and warns unless the answer is yes: %s',
  async (isKept) => {
    const before = (page) =>
      page.addInitScript((isKept) => (navigator.storage.persist = async () => (window.answer = isKept)), isKept);
    const page = await open('game=horde&state=play&paused&backend=webgl2', { viewport, before });
    await pause(page);
    await button(page, 'Save').click();
    await page.waitForFunction(() => window.answer !== undefined);
    expect(/^Saved\.[^]*may delete it/.test(await page.locator('.ef-toast').textContent())).toBe(!isKept);
  },
);

describe('rebinding', () => {
  const controlsOf = (page, ...actions) =>
    page.evaluate(
      (actions) => actions.map((action) => emberfield.controls.labels([action], 'keyboard').join()),
      actions,
    );
  async function rebind(page, action, key) {
    await button(page, `Change ${action} on the keyboard`).click();
    await page.keyboard.press(key);
    return page.locator('[data-screen=settings] [role=status]').textContent();
  }

  test('refuses what would share a key or take the last one, and modifiers and the backquote key, and says why', async () => {
    const page = await game('space-attack');
    await button(page, 'Settings').click();
    expect(await rebind(page, 'start', 'KeyP')).toBe('P is all that "pause" has. Give that another first.');
    for (const key of ['Control', 'Alt', 'Backquote'])
      expect(await rebind(page, 'fire', key)).toContain('is kept for shortcuts');
    expect(await controlsOf(page, 'start', 'fire', 'pause')).toEqual(['Space', 'Space', 'P']);
  });

  test('keeps every action a control of its own through any changes', async () => {
    const page = await game('arena');
    const broken = await page.evaluate(() => {
      const { controls, game } = emberfield;
      const actions = Object.keys(game.actions);
      const all = [...new Set(Object.values(game.actions).flat()), 'KeyZ', 'PadY'].filter(
        (control) => !control.startsWith('Touch'),
      );
      const shares = (a, b, of) => of(a).some((control) => !control.startsWith('Touch') && of(b).includes(control));
      const counts = () =>
        actions.flatMap((action) => ['keyboard', 'gamepad'].map((device) => controls.labels([action], device).length));
      for (let turn = 0, seed = 1; turn < 3000; turn++) {
        const pick = (list) => list[(seed = (seed * 48_271) % 0x7fffffff) % list.length];
        const before = counts();
        try {
          controls.rebind(pick(actions), pick(all));
        } catch {
          continue;
        }
        const clash = actions.some((a) =>
          actions.some(
            (b) => a !== b && shares(a, b, (name) => controls.of(name)) && !shares(a, b, (name) => game.actions[name]),
          ),
        );
        if (clash || counts().some((count, at) => count === 0 && before[at] > 0)) return turn;
      }
    });
    expect(broken).toBeUndefined();
  });

  test('is called off by a click elsewhere, takes a click on its own cell, and is reset with the volume', async () => {
    const page = await game('horde&state=play');
    await pause(page);
    await button(page, 'Settings').click();
    await button(page, 'Change first on the keyboard').click();
    await page.mouse.click(10, 200);
    expect(await controlsOf(page, 'first')).toEqual(['1']);
    await button(page, 'Change first on the keyboard').dblclick();
    expect(await controlsOf(page, 'first')).toEqual(['1']);
    await button(page, 'Change first on the keyboard').click();
    expect(await button(page, 'Change first on the keyboard').textContent()).toBe('Left click');
    await button(page, 'Quieter').click();
    await button(page, /^Reset/).click();
    expect([await controlsOf(page, 'first'), await page.evaluate(() => emberfield.sound.volume)]).toEqual([['1'], 0.8]);

    await rebind(page, 'second', 'KeyX');
    await rebind(page, 'start', 'KeyE');
    await button(page, 'Back').click();
    await page.keyboard.press('KeyE');
    await call(page, 'step');
    await untilLevelUp(page);
    expect(await page.locator('.horde-offers :is(kbd, p)').allTextContents()).toEqual([
      '1',
      'X',
      '3',
      'Click one, press its key, or choose with ← → and E.',
    ]);
  });
});

test("a second finger takes one of Horde's cards while the first is on the stick", async () => {
  const page = await game('horde&state=play', phone(320, 568));
  const middleOf = async (selector) =>
    (({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 }))(
      await page.locator(selector).first().boundingBox(),
    );
  const [touch, thumb] = [await fingers(page), await middleOf('[data-control=TouchStick]')];
  await touch([thumb]);
  await untilLevelUp(page);
  await touch([thumb, await middleOf('.horde-offers button')]);
  await touch();
  expect(await stateAfterStep(page)).toBe('play');
});

describe.each([
  [320, 568],
  [667, 331],
])('on a phone of %i × %i', (width, height) => {
  /** The buttons that show, and are not wholly on the screen. */
  async function lost(page) {
    await frames(page);
    return page.evaluate(async () => {
      for (const animation of document.getAnimations())
        if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
      const shown = [...document.querySelectorAll('button, [data-control]')].filter(
        (each) => each.offsetParent && !each.closest('td'),
      );
      const isOff = ({ left, top, right, bottom }) =>
        left < 0 || top < 0 || right > innerWidth + 0.5 || bottom > innerHeight + 0.5;
      return shown.length < 3
        ? ['too few']
        : shown.filter((each) => isOff(each.getBoundingClientRect())).map((each) => each.textContent);
    });
  }

  test.each(['arena', 'homestead', 'horde', 'landslide', 'legions', 'snake', 'space-attack', 'witch'])(
    "all of %s's buttons are on the screen",
    async (name) => {
      const page = await game(name, phone(width, height));
      expect(await lost(page)).toEqual([]);
      await button(page, 'Settings').tap();
      await page
        .getByRole('columnheader', { name: 'touch' })
        .or(page.getByRole('cell', { name: 'touch', exact: true }))
        .waitFor();
      expect(await lost(page)).toEqual([]);
      await button(page, 'Back').tap();
      await button(page, 'Play').tap();
      expect([await stateAfterStep(page), await lost(page)]).toEqual(['play', []]);
      await pause(page);
      expect(await lost(page)).toEqual([]);
      if (name !== 'horde') return;
      await pause(page);
      await untilLevelUp(page);
      expect(await lost(page)).toEqual([]);
    },
  );
});

test('the gallery shows a phone how to play by touch, and no keys', async () => {
  const page = await open('', phone(320, 568));
  await page.getByText('The stick flies, and the button casts.').waitFor();
  expect(await page.locator('kbd').count()).toBe(0);
});
