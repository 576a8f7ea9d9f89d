import { loadBundledGame } from 'emberfield/testing';
import { expect, test } from 'vitest';
import { click, drag, named, press, sceneFile, SCREEN, settled, type } from './editing.js';
import { call, open, started } from './page.js';

const SMALL = { viewport: { width: 640, height: 400 } };
const stateAfter = async (page, ticks) => (await call(page, 'step', ticks), (await call(page, 'stats')).state);

test('Horde is played from the menu through an upgrade and a saved game to its end, rewound and replayed', async () => {
  const page = await open('game=horde&seed=1&paused&backend=webgl2&set=levels.first=0.5', SMALL);
  await page.keyboard.press('Space');
  await call(page, 'step');
  await page.keyboard.down('KeyD');
  await call(page, 'step', 40);
  await page.keyboard.up('KeyD');
  expect((await call(page, 'entities', 'hero'))[0].x).toBeCloseTo(4090, 0);
  const hash = await call(page, 'hash');
  expect(await stateAfter(page, 1500)).toBe('choosing');
  await page.locator('.horde-offers button').first().click();
  await call(page, 'set', 'levels.first', 40);
  expect(await stateAfter(page, 1)).toBe('play');

  await page.keyboard.press('KeyP');
  await call(page, 'step');
  await named(page, 'Save').click();
  await page.getByText('Saved.').waitFor();
  const saved = await call(page, 'hash');
  await page.keyboard.press('Space');
  let state;
  for (let stretch = 0; stretch < 20 && state !== 'over'; stretch++) {
    state = await stateAfter(page, 3000);
    if (state === 'choosing') await page.keyboard.press('Digit1');
  }
  expect(state).toBe('over');
  await page.getByRole('heading', { name: 'Overrun' }).waitFor();
  const [replay, { tick }, last] = [await call(page, 'replay'), await call(page, 'stats'), await call(page, 'hash')];
  await call(page, 'seek', 41);
  expect(await call(page, 'hash')).toBe(hash);

  await page.reload();
  await started(page);
  await named(page, 'Continue').click();
  await expect.poll(() => call(page, 'hash')).toBe(saved);
  await call(page, 'openReplay', replay);
  await call(page, 'seek', tick);
  expect(await call(page, 'hash')).toBe(last);
});

test('the siege gives one hash in Node and Chromium', async () => {
  const page = await open('game=horde&scene=siege&seed=7&paused', SMALL);
  await call(page, 'step', 70);
  expect(await call(page, 'hash')).toBe((await loadBundledGame('horde'))({ scene: 'siege', seed: 7 }).step(70).hash());
});

test('tiles are filled, painted, erased and undone in the editor, saved a row a line, and stop the hero', async () => {
  const file = sceneFile('horde', 'yard');
  const page = await open('game=horde&editor=edit&backend=webgl2&state=play&set=look.bloom=0', SCREEN);
  await named(page, 'New').click();
  await page.getByText('The scene is empty.').waitFor();
  await settled(page);
  const use = async (...names) => {
    for (const name of names) await named(page, name).click();
  };
  await use('moss', 'fill');
  await click(page, 100, 100);
  await use('wall', 'rectangle');
  await named(page, 'Tile layer', 'combobox').selectOption('walls');
  await drag(page, [330, 70], [400, 200]);
  await use('brush', 'flip');
  await drag(page, [30, 350], [220, 350]);
  await use('erase');
  await click(page, 100, 350);
  await click(page, 160, 350);
  await press(page, 'Control+KeyZ');
  await use('hero');
  await click(page, 100, 100);
  await use('lamp');
  await click(page, 120, 100);
  await type(page, 'attachTo', 'hero-1');
  await call(page, 'set', 'look.bloom', 0.55);
  await page.keyboard.press('Control+KeyS');
  await page.keyboard.type('yard');
  await page.keyboard.press('Enter');
  await page.getByText('Saved games/horde').waitFor();
  const { tiles } = file.json();
  expect(tiles).toMatchObject({
    size: 64,
    columns: 20,
    rows: 12,
    palette: ['moss', 'wall'],
    layers: { ground: Array(12).fill('1*20') },
  });
  expect(tiles.layers.walls.slice(0, 6)).toEqual(['', '.*5 2*2', '.*5 2*2', '.*5 2*2', '', '2x . 2x*2']);
  expect(file.text()).toContain('\n        "2x . 2x*2",\n');

  await call(page, 'set', 'look.bloom', 0);
  await named(page, 'Play').click();
  await named(page, 'Pause').click();
  await page.keyboard.down('KeyD');
  await call(page, 'step', 150);
  const [[hero], [lamp]] = [await call(page, 'entities', 'hero'), await call(page, 'entities', 'lamp')];
  expect([hero.x, lamp.x - hero.x]).toEqual([expect.closeTo(311.6, 1), expect.closeTo(20, -1)]);
});
