import { loadBundledGame } from 'emberfield/testing';
import { expect, test } from 'vitest';
import { click, drag as dragIn, field, named, press, SCREEN, settled } from './editing.js';
import { BACKENDS, call, fingers, frames, open, pointAt } from './page.js';

const viewport = { width: 800, height: 490 };
const skirmish = (backend, options) =>
  open(`game=legions&state=play&paused&seed=1&backend=${backend}`, { viewport, ...options });
const blues = async (page) =>
  (await call(page, 'step'), await call(page, 'entities', 'company')).filter(({ team }) => team === 0);
const selected = async (page) => (await blues(page)).filter((company) => company.selected);
const button = (page, name) => page.getByRole('button', { name, exact: true });
const sightOf = (page) => page.evaluate(() => emberfield.port.screen.sight);
const hint = (page) => page.locator('.legions-hint').textContent();

async function drag(page, button, from, to = from, clickCount = 1) {
  await pointAt(page, ...from);
  await page.mouse.down({ button, clickCount });
  await pointAt(page, ...to);
  await page.mouse.up({ button, clickCount });
}

test.each(BACKENDS)('Legions teaches itself, and is played by mouse and keys on %s', async (backend) => {
  const page = await skirmish(backend);
  expect(await hint(page)).toContain('Drag a box');
  await drag(page, 'left', [1030, 1680]);
  expect(await selected(page)).toMatchObject([{ breed: 'spearmen', y: expect.closeTo(1680, -1) }]);
  const { x, y } = await call(page, 'toClient', 850, 1680);
  await page.mouse.dblclick(x, y);
  expect((await selected(page)).map(({ breed }) => breed)).toEqual(Array(4).fill('archers'));
  await page.keyboard.press('Digit3');
  expect((await selected(page)).map(({ breed }) => breed)).toEqual(Array(3).fill('riders'));
  await drag(page, 'left', [960, 1600], [1150, 1950]);
  expect(await selected(page)).toHaveLength(2);
  expect(await hint(page)).toContain('Right-click the marked stronghold');
  await page.keyboard.down('Shift');
  await page.keyboard.press('Digit5');
  await call(page, 'step');
  await page.keyboard.up('Shift');
  await page.getByRole('button', { name: 'none' }).click();
  expect(await selected(page)).toEqual([]);
  await page.keyboard.press('Digit5');

  await drag(page, 'right', [1500, 1500], [1500, 1900]);
  for (const company of await selected(page))
    expect(company).toMatchObject({ facing: expect.closeTo(0, 1), width: expect.closeTo(183, -1), isMarching: 1 });
  expect(await hint(page)).toContain('Look around');
  await page.getByRole('button', { name: 'tower' }).click();
  await drag(page, 'left', [1300, 1600]);
  await page.getByRole('button', { name: 'tower' }).click();
  await drag(page, 'left', [1300, 1700]);
  await call(page, 'step');
  await call(page, 'step');
  expect(await call(page, 'entities', 'work')).toMatchObject([{ x: 1320, y: 1608, isTower: 1 }]);
  expect(await hint(page)).toBe('Too little timber.');

  const map = await page.locator('.legions-map').boundingBox();
  await page.mouse.click(map.x + map.width / 2, map.y + map.height / 2);
  await frames(page);
  expect(await sightOf(page)).toMatchObject({
    x: expect.closeTo(2688, -2),
    y: expect.closeTo(1680, -2),
  });
  const outline = await page.locator('.ef-outline').boundingBox();
  expect([outline.x + outline.width / 2, outline.width / map.width]).toEqual([
    expect.closeTo(map.x + map.width / 2, -0.5),
    expect.closeTo(0.39, 1),
  ]);
  expect(await call(page, 'replay')).not.toContain('pointer');
});

test('Legions is played by touch on a phone, and fills it whichever way that is held', async () => {
  const page = await skirmish('webgl2', { hasTouch: true, isMobile: true, viewport: { width: 667, height: 375 } });
  const touch = await fingers(page);
  const at = async (x, y) => [await call(page, 'toClient', x, y)];
  async function tap(x, y) {
    await touch(await at(x, y), { after: 1 });
    await touch();
  }
  await tap(1030, 1680);
  expect(await selected(page)).toHaveLength(1);
  expect(await hint(page)).toContain('Tap the marked');
  await tap(1500, 1700);
  expect(await selected(page)).toMatchObject([{ goalX: expect.closeTo(1500, -1) }]);
  await touch(await at(1300, 1800), { after: 1 });
  await touch(await at(1700, 1800), { after: 0.5 });
  await touch();
  expect(await selected(page)).toMatchObject([
    { facing: expect.closeTo(-Math.PI / 2, 1), width: expect.closeTo(400, -1) },
  ]);
  const [stage, map] = await Promise.all(['.ef-stage', '.legions-map'].map((part) => page.locator(part).boundingBox()));
  const bar = await page.locator('.legions-buttons').boundingBox();
  expect([bar.x > map.x + map.width, bar.x + bar.width < stage.x + stage.width]).toEqual([true, true]);

  const [lying, hash] = [await sightOf(page), await call(page, 'hash')];
  await page.setViewportSize({ width: 390, height: 844 });
  await expect.poll(() => page.locator('.ef-stage').boundingBox()).toEqual({ x: 0, y: 40, width: 390, height: 804 });
  await frames(page);
  const { width, height } = await sightOf(page);
  expect(width / height).toBeCloseTo(390 / 804);
  expect(width * height).toBeCloseTo(lying.width * lying.height);
  expect(await call(page, 'hash')).toBe(hash);
  await tap(850, 2300);
  expect(await selected(page)).toMatchObject([{ breed: 'riders' }]);
  const small = await page.locator('.legions-map').boundingBox();
  await expect
    .poll(() => call(page, 'toWorld', small.x + 2 + (small.width - 4) / 4, small.y + 2 + (small.height - 4) / 4))
    .toEqual({ x: expect.closeTo(5376 / 4, -2), y: expect.closeTo(3360 / 4, -2) });
});

test('in the pause a badge is clicked, building is answered, the arrows pan, and sides change only when that is confirmed', async () => {
  // In so small a company, no soldier stands under the badge.
  const page = await open('game=legions&state=play&paused&set=company.size=10&backend=webgl2', { viewport });
  async function key(name) {
    await page.keyboard.press(name);
    await call(page, 'step');
    return (await call(page, 'stats')).state;
  }
  const panel = page.locator('[data-screen=paused] > div');
  await key('KeyP');
  await button(page, 'Menu').waitFor();
  const { width, height } = await panel.boundingBox();
  expect((width * height) / (viewport.width * viewport.height)).toBeLessThan(0.04);

  await drag(page, 'left', [1030, 1600]);
  expect(await selected(page)).toMatchObject([{ breed: 'spearmen', y: expect.closeTo(1680, -1) }]);
  await button(page, 'tower 60 timber').click();
  await drag(page, 'left', [2100, 1700]);
  await call(page, 'step');
  await call(page, 'step');
  expect(await page.locator('.legions-hint').evaluate((line) => !line.hidden && line.textContent)).toBe(
    'Out of sight.',
  );

  for (const [arrow, axis] of [
    ['ArrowRight', 'x'],
    ['ArrowDown', 'y'],
  ]) {
    const before = (await sightOf(page))[axis];
    await page.keyboard.down(arrow);
    await expect.poll(async () => (await sightOf(page))[axis]).toBeGreaterThan(before);
    await page.keyboard.up(arrow);
  }
  expect([await key('Space'), await key('KeyP')]).toEqual(['play', 'paused']);

  await button(page, 'Menu').click();
  await button(page, 'Lobby').click();
  for (const [answer, isTogether] of [
    ['Cancel', false],
    ['Change it', true],
  ]) {
    await button(page, 'Together against the computer').click();
    await button(page, answer).click();
    expect(await call(page, 'get', 'together')).toBe(isTogether);
  }
  await button(page, 'Back').click();
  for (const name of ['ArrowRight', 'ArrowRight']) await key(name);
  expect(await panel.locator(':focus').textContent()).toBe('Save');
  await key('Escape');
  await button(page, 'Menu').waitFor();
  expect(await key('Space')).toBe('play');
});

test('a game of Legions is saved in its pause, and continued after a reload with the camera where it was', async () => {
  const page = await open('game=legions&paused&seed=1&backend=webgl2', { viewport });
  await page.keyboard.press('Space');
  await call(page, 'step');
  await page.keyboard.press('Digit4');
  await drag(page, 'right', [1600, 1700]);
  await call(page, 'step', 200);
  await page.keyboard.press('KeyP');
  await call(page, 'step');
  await page.locator('.legions-map').click();
  await page.mouse.move(400, 200);
  await page.mouse.wheel(0, -5000);
  await expect.poll(async () => (await sightOf(page)).width).toBeCloseTo(160, 6);
  const sight = await sightOf(page);
  await button(page, 'Menu').click();
  await button(page, 'Save').click();
  await page.getByText('Saved.').waitFor();
  const hash = await call(page, 'hash');
  await page.reload();
  await page.getByRole('button', { name: 'Continue' }).click();
  await expect.poll(() => page.evaluate(() => window.emberfield?.hash())).toBe(hash);
  await expect.poll(() => sightOf(page)).toEqual(sight);

  // A save with no camera, as an earlier version wrote it, or with a spoilt one, still opens.
  const saved = JSON.parse(await call(page, 'save'));
  delete saved.cameras;
  for (const cameras of [undefined, [{ x: 'far' }], [[]], 7]) {
    await call(page, 'load', JSON.stringify({ cameras, ...saved }));
    expect(await call(page, 'hash')).toBe(hash);
  }
});

test("the editor's palette shows each side's company in its colour, and no magenta", async () => {
  const page = await open('game=legions&editor=edit&backend=webgl2', { viewport: { width: 1100, height: 720 } });
  const palette = page.getByRole('region', { name: 'Palette' });
  const tally = (name) =>
    palette
      .getByRole('button', { name, exact: true })
      .locator('canvas')
      .evaluate((canvas) => {
        const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        const found = { red: 0, blue: 0, magenta: 0 };
        for (let at = 0; at < data.length; at += 4) {
          const [isRed, isBlue] = [data[at] - data[at + 1] > 60, data[at + 2] - data[at + 1] > 60];
          if (data[at + 3] > 200 && (isRed || isBlue)) found[isRed && isBlue ? 'magenta' : isRed ? 'red' : 'blue']++;
        }
        return Object.keys(found).filter((colour) => found[colour] > 50);
      });
  expect([await tally('blue'), await tally('red')]).toEqual([['blue'], ['red']]);
});

test("the bar names the keys as they are bound, and the camera's keys can't be given to an action", async () => {
  const page = await skirmish('webgl2');
  const rebind = (...values) => page.evaluate((values) => emberfield.controls.rebind(...values), values);
  await expect(rebind('pause', 'KeyD')).rejects.toThrow('D is taken by the camera');
  await rebind('spearmen', 'KeyZ');
  await call(page, 'step');
  await expect.poll(() => page.locator('.legions-buttons small').first().textContent()).toBe('Z');
});

test('a map is made in the editor, with a river, a bridge, woods and keeps, and is played', async () => {
  const page = await open('game=legions&editor=edit&backend=webgl2&state=play', SCREEN);
  const use = async (...names) => {
    for (const name of names) await named(page, name).click();
    await settled(page);
  };
  await use('New');
  await page.getByText('The scene is empty.').waitFor();
  await use('river');
  await named(page, 'Cells across the brush', 'textbox').fill('3');
  await press(page, 'Enter');
  await dragIn(page, [624, 0], [624, 720]);
  await use('woods');
  await named(page, 'Symmetry', 'combobox').selectOption('across');
  await click(page, 264, 120);
  await use('bridge', 'rectangle');
  await dragIn(page, [552, 312], [648, 408]);
  // The eyedropper takes a tree, which is painted with its mirror image, and then selected and moved.
  await press(page, 'KeyI');
  await click(page, 264, 120);
  await click(page, 168, 600);
  await press(page, 'KeyM');
  await dragIn(page, [150, 590], [200, 640]);
  await dragIn(page, [168, 600], [264, 600]);
  for (const [team, x] of Object.entries({ blue: 120, red: 1160 })) {
    await use('keep');
    await click(page, x, 360);
    await field(page, 'team').locator('select').selectOption(team);
    await settled(page);
  }
  await use('blue');
  await click(page, 400, 360);
  await use('Play');
  await call(page, 'pause');
  await call(page, 'set', 'look.fog', false);
  await call(page, 'step', 2);
  const game = (await loadBundledGame('legions'))().openReplay(await call(page, 'replay'));
  const { tiles } = game.step(game.end).context.world;
  const row = (layer, down, ...columns) => columns.map((column) => tiles.at(layer, column, down));
  expect(row('water', 2, 10, 11, 14, 15)).toEqual([undefined, 'water bank', 'water bank', undefined]);
  expect([tiles.isSolid(624, 120), tiles.ray({ x: 400, y: 360 }, { x: 900, y: 360 })]).toEqual([true, undefined]);
  expect([264, 1032, 500].map((x) => tiles.costAt(x, 120))).toEqual([2.5, 2.5, 1]);
  expect([168, 264, 1128].map((x) => tiles.costAt(x, 600))).toEqual([1, 2.5, 2.5]);
  expect([tiles.isSolid(120, 360), game.entities('unit').length > 100]).toEqual([true, true]);
});
