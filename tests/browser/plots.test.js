import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { field, named } from './editing.js';
import { call, open, pointAt, tickOf } from './page.js';

test('a plot fills its past and seeks, a range is tried and applied, and a field says who changed it', async () => {
  const page = await open('game=arena&editor&paused&state=play&seed=1&backend=webgl2&set=bots.castRate=0');
  await named(page, 'Plots', 'tab').click();
  await call(page, 'step', 30);
  await pointAt(page, 1240, 360);
  await page.mouse.down({ button: 'right' });
  await page.mouse.up({ button: 'right' });
  await call(page, 'step', 90);
  const [hash, [player]] = [await call(page, 'hash'), await call(page, 'entities', 'fighter')];

  await named(page, 'Select').click();
  await page.mouse.click(...Object.values(await call(page, 'toClient', player.x, player.y)));
  await named(field(page, 'x'), 'More for x').click();
  await named(page, 'Plot', 'menuitem').click();
  async function csv() {
    const [file] = await Promise.all([page.waitForEvent('download'), named(page, 'CSV of the plots').click()]);
    return readFileSync(await file.path(), 'utf8').split('\r\n');
  }
  await expect.poll(async () => (await csv())[1]).toBe('1,640');
  expect([(await csv())[120], await call(page, 'hash')]).toEqual([`120,${player.x}`, hash]);

  const plot = page.getByRole('img', { name: /^Plot of x/ });
  await plot.click({ position: { x: (await plot.boundingBox()).width / 2, y: 10 } });
  await expect.poll(() => tickOf(page)).toBe(60);
  await named(page, 'Try a range…').click();
  await named(page, 'Value', 'combobox').selectOption('fighter.speed');
  await named(page, 'Settings', 'textbox').fill('0, 300');
  await named(page, 'Seconds', 'textbox').fill('1');
  await page.keyboard.press('Enter');
  const card = named(page, 'fighter.speed = 300', 'article');
  const [, promised] = /^x of .*: ([\d.]+)/m.exec(await card.getByText('p99 ms').innerText());
  const isPainted = (canvas) => canvas.getContext('2d').getImageData(320, 180, 1, 1).data[3] === 255;
  await expect.poll(() => card.locator('canvas').evaluate(isPainted)).toBe(true);
  await named(card, 'Apply').click();
  await page.getByText('Retuned at tick 60').waitFor();
  expect((await call(page, 'entities', 'fighter'))[0].x).toBeCloseTo(Number(promised), 1);

  await named(field(page, 'goalX'), 'More for goalX').click();
  await named(page, 'Who changed this?', 'menuitem').click();
  await page.getByText(/in tick 31: obeyPlayers changed it from 640 to 1,2[34]/).waitFor();
  expect(await tickOf(page)).toBe(31);
});

test("a panel's size is remembered", async () => {
  const page = await open('game=snake&editor&paused&backend=webgl2');
  const heightOf = async () => (await page.locator('.ef-bottom').boundingBox()).height;
  const { x, y } = await page.locator('.ef-bottom').boundingBox();
  const before = await heightOf();
  await page.mouse.move(x + 400, y + 1);
  await page.mouse.down();
  await page.mouse.move(x + 400, y - 99, { steps: 2 });
  await page.mouse.up();
  await page.reload();
  await expect.poll(heightOf).toBeCloseTo(before + 100, -1);
});

test('closing the editor while rewound plays on, also on a page that opened on the scene', async () => {
  const page = await open('game=arena&editor=edit&state=play&backend=webgl2');
  await named(page, 'Play').click();
  await expect.poll(() => tickOf(page)).toBeGreaterThan(20);
  await call(page, 'pause');
  await call(page, 'seek', 5);
  await page.keyboard.press('Backquote');
  await expect.poll(() => tickOf(page)).toBeGreaterThan(20);
});
