/* global pane -- in the page */
import { describe, expect, test } from 'vitest';
import { drag, named, press, save, sceneFile, SCREEN, settled } from './editing.js';
import { about, BACKENDS, call, open, picture, pointAt } from './page.js';

const GREY = about([128, 128, 128]);
const seen = (page, ...points) => expect.poll(() => picture(page).then((at) => points.map((point) => at(...point))));
const box = (left, top, side = 100) => ({ left, top, right: left + side, bottom: top + side });

describe.each(BACKENDS)('on %s', (backend) => {
  test('grids are drawn by a ramp, a palette, a material and as a tint, and follow the config, light, a rewind, a minimap and fog', async () => {
    const page = await open(`game=cells&paused&backend=${backend}`, { viewport: { width: 800, height: 640 } });
    const { drawCalls } = await call(page, 'stats');
    for (const [grid, value, shape] of [
      ['heat', 1, box(100, 100)],
      ['heat', 2, box(200, 100)],
      ['sort', 1, box(100, 300)],
      ['sort', 2, box(200, 300)],
      ['shade', 1, box(600, 0)],
      ['glow', 5, box(400, 300)],
      ['glow', 1, box(400, 400)],
    ])
      await call(page, 'send', 'put', { grid, value, ...shape });
    await call(page, 'step');
    const BLUE = about([0, 0, 255]);
    await seen(page, [150, 150], [200, 150], [250, 150], [500, 200]).toEqual([
      about([255, 0, 0], 6),
      about([255, 128, 0], 6),
      about([255, 255, 0], 6),
      GREY,
    ]);
    await seen(page, [198, 350], [202, 350], [650, 50], [750, 50], [450, 450]).toEqual([
      BLUE,
      about([191, 191, 191]),
      about([0, 255, 255]),
      about([255, 255, 255]),
      about([0, 25, 0]),
    ]);
    expect((await call(page, 'stats')).drawCalls).toBe(drawCalls);

    await call(page, 'set', 'daylight', '#404040');
    await call(page, 'set', 'lamp', true);
    await seen(page, [150, 150], [150, 350], [185, 350], [215, 350], [650, 50]).toEqual([
      about([64, 0, 0]),
      about([0, 0, 64]),
      about([0, 0, 192]),
      about([144, 144, 144]),
      about([0, 64, 64]),
    ]);
    await call(page, 'set', 'daylight', '#ffffff');
    await call(page, 'set', 'lamp', false);

    await call(page, 'set', 'hottest', 4);
    await page.evaluate(
      () =>
        void pane('left: 0; top: 470px; width: 160px; height: 120px', {
          sight: { x: 400, y: 300, width: 800, height: 600 },
        }),
    );
    await seen(page, [250, 150], [30, 540]).toEqual([about([255, 0, 0], 6), BLUE]);
    await call(page, 'set', 'fog', true);
    await seen(page, [150, 350]).toEqual([about([0, 0, 0])]);
    await call(page, 'seek', 0);
    await seen(page, [250, 150], [150, 350], [650, 50]).toEqual([GREY, GREY, about([255, 255, 255])]);
  });
});

const readout = (page) => expect.poll(() => page.locator('[data-readout=pointer]').textContent());

test('the editor paints a grid in a scene and in the running game, reads it under the pointer, and plots its sum', async () => {
  const page = await open('game=cells&editor=edit&backend=webgl2&paused', SCREEN);
  await settled(page);
  await named(page, 'Cells').click();
  await named(page, 'Grid to paint', 'combobox').selectOption('sort');
  await drag(page, [110, 510], [310, 510]);
  await readout(page).toContain('sort 1');
  await seen(page, [210, 512]).toEqual([about([0, 0, 255], 30)]);
  await save(page);
  expect(sceneFile('cells', 'classic').json().grids.sort).toMatchObject([{ value: 1, radius: 20 }]);

  await named(page, 'Play').click();
  await page.waitForFunction(() => !emberfield.port.run.snapshot.isPreview);
  await call(page, 'pause');
  await named(page, 'Cells').click();
  await named(page, 'Value to paint', 'textbox').fill('2');
  await page.keyboard.press('Enter');
  await drag(page, [210, 400], [210, 510]);
  await readout(page).toContain('sort 2');
  await press(page, 'Control+KeyZ');
  await readout(page).toContain('sort 1');
  await named(page, 'Plots', 'tab').click();
  await page.getByRole('combobox', { name: /plot/i }).selectOption({ label: 'sum of heat' });
  await page.getByText('sum of heat').and(page.locator(':not(option)')).first().waitFor();
  await named(page, 'Stop and edit').click();
  await settled(page);
  await named(page, 'Cells').click();
  await named(page, 'clear').click();
  await pointAt(page, 200, 510);
  await readout(page).toContain('sort 0');
  await save(page);
});

test('the editor shows a generated world, and bakes it into a scene that starts the same', async () => {
  const page = await open('game=cells&scene=made&seed=4&paused&backend=webgl2', SCREEN);
  const world = async () =>
    [await call(page, 'entities', 'post'), await call(page, 'entities', 'flag')].map((all) =>
      all.map(({ x, size, next, marks }) => [x.toFixed(2), size, next > 0, marks]),
    );
  const generated = await world();
  await page.goto(`${page.url()}&editor=edit`);
  await named(page, 'Bake').waitFor();
  await settled(page);
  await seen(page, [775, 110], [225, 110]).toEqual([about([255, 255, 255], 30), about([0, 0, 0], 30)]);
  await named(page, 'Tiles').click();
  await drag(page, [100, 100], [200, 100]);
  await page.getByText('To change them by hand, press Bake.').waitFor();

  await named(page, 'Bake').click();
  await page.getByText("Baked the world's size, its tiles and 3 entities").waitFor();
  await press(page, 'Control+KeyZ');
  await named(page, 'Bake').waitFor();
  await press(page, 'Control+Shift+KeyZ');
  await save(page);
  const { baked, entities, tiles } = sceneFile('cells', 'made').json();
  expect([baked, tiles.columns, tiles.layers.ground[0], entities.map(({ next }) => next)]).toEqual([
    true,
    20,
    '.*10 1*10',
    [undefined, 'post-1', 'post-2', 'post-3'],
  ]);
  await page.goto(page.url().replace('&editor=edit', '').replace('seed=4', 'seed=5'));
  await page.waitForFunction(() => window.emberfield);
  expect(await world()).toEqual(generated);
});
