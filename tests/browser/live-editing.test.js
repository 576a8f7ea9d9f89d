import { expect, test } from 'vitest';
import { click, drag, editArena, field, named, press, save, SCREEN, settled, type } from './editing.js';
import { call, open, picture } from './page.js';

const valueOf = async (page, key) => Number(await field(page, key).locator('input[type=text]').inputValue());

test('one entity among 100,000 is picked, watched, changed, followed and deleted', async () => {
  const page = await open('game=stress&scene=crowd&editor&paused&seed=1&backend=webgl2&set=count=100000', SCREEN);
  await call(page, 'step', 5);
  await named(page, 'Select').click();
  const target = await page.evaluate(async () => (await emberfield.entities('dot'))[77_777]);
  const current = () =>
    page.evaluate(async (id) => (await emberfield.entities('dot')).find((dot) => dot.id === id), target.id);
  const { x, y } = await call(page, 'toClient', target.x, target.y);
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, -1800);
  await expect.poll(async () => (await call(page, 'stats')).sprites).toBeLessThan(5000);
  await click(page, target.x, target.y);
  await expect.poll(() => valueOf(page, 'vx')).toBeCloseTo(target.vx, 2);

  await type(page, 'tint', '#ff00ff');
  await named(page, 'Follow').click();
  await call(page, 'step', 30);
  await settled(page);
  const later = await current();
  const box = await page.locator('.ef-viewport').boundingBox();
  expect([await valueOf(page, 'x'), (await picture(page))(later.x, later.y)]).toEqual([
    expect.closeTo(later.x, 1),
    [255, 0, 255],
  ]);
  expect((await call(page, 'toClient', later.x, later.y)).x).toBeCloseTo(box.x + box.width / 2, 0);
  await press(page, 'Delete');
  expect([await current(), (await call(page, 'stats')).entities]).toEqual([undefined, 99_999]);
});

test('Play runs the unsaved scene, live changes can be written back, and Stop drops the rest', async () => {
  const config = { 'fighter.speed': 0, calmTime: 40 };
  const { page, file } = await editArena(
    'live',
    [
      { x: 300, y: 300, human: 1 },
      { x: 900, y: 300 },
    ],
    { config },
  );
  await click(page, 300, 300);
  await type(page, 'y', '500');
  await press(page, 'Control+Enter');
  await named(page, 'Pause').click();
  await named(page, 'Select').click();
  await click(page, 300, 500);
  await type(page, 'radius', '55');
  await named(page, 'Write to scene').click();
  await click(page, 900, 300);
  await drag(page, [900, 300], [700, 200]);
  await named(page, 'Place').click();
  await named(page, 'fighter').click();
  await click(page, 600, 600);
  await page.getByText('fighter · live').waitFor();
  await named(page, 'Write to scene').click();
  expect((await call(page, 'entities', 'fighter')).map(({ x }) => Math.round(x / 10) * 10)).toEqual([300, 700, 600]);

  await named(page, 'Stop and edit').click();
  await save(page);
  expect(file.json().entities).toMatchObject([
    { y: 500, radius: 55 },
    { x: 900, y: 300 },
    { id: 'fighter-1', y: expect.closeTo(600, -1) },
  ]);
});

test('overlays draw shapes, velocities, contacts and grid load, and change nothing in the run', async () => {
  const page = await open('game=stress&scene=crowd&editor&paused&seed=1&backend=webgl2&set=count=300', SCREEN);
  const inked = () =>
    page.$eval(
      '.ef-viewport',
      (canvas) =>
        canvas
          .getContext('2d')
          .getImageData(0, 0, canvas.width, canvas.height)
          .data.filter((level, at) => at % 4 === 3 && level).length,
    );
  for (const overlay of ['shapes', 'velocities', 'contacts', 'grid load']) {
    await named(page, overlay).click();
    await call(page, 'step');
    await expect.poll(inked).toBeGreaterThan(300);
    await named(page, overlay).click();
    await expect.poll(inked).toBe(0);
  }
  const hash = await call(page, 'hash');
  await call(page, 'restart');
  await call(page, 'step', 4);
  expect(await call(page, 'hash')).toBe(hash);
});
