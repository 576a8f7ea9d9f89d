import { expect, test } from 'vitest';
import { click, drag, named, press, save, sceneFile, sceneText, SCREEN, settled } from './editing.js';
import { call, open, pointAt } from './page.js';

const near = (value, slack = 3) => expect.toSatisfy((actual) => Math.abs(actual - value) <= slack, `about ${value}`);

test('by mouse, a plank is hung on a pin and a rope, a polygon is reshaped, all settles, and a gem is dragged as it plays', async () => {
  const file = sceneFile('landslide', 'by-mouse');
  const page = await open('game=landslide&editor=edit&backend=webgl2&seed=1&state=play', SCREEN);
  const solids = [
    {
      id: 'floor',
      line: [
        [0, 600],
        [1280, 600],
      ],
    },
  ];
  const entities = [{ id: 'gem', kind: 'gem', x: 1000, y: 300, size: 200 }];
  file.write(
    sceneText(entities, {
      solids,
      config: { 'level.goal': 0 },
      layers: { sky: { backdrop: { sprite: 'valley', alpha: 0 } } },
    }),
  );
  await named(page, 'Scene', 'combobox').selectOption('by-mouse');
  await page.waitForURL(/by-mouse/);
  await settled(page);
  const saved = async () => (
    await save(page),
    Object.fromEntries(file.json().entities.map((each) => [each.kind, each]))
  );

  await named(page, 'plank').click();
  await drag(page, [200, 300], [600, 300]);
  await named(page, 'pin').click();
  await click(page, 220, 300);
  await named(page, 'rope').click();
  await drag(page, [500, 100], [500, 300]);
  await press(page, 'KeyV');
  await drag(page, [500, 100], [400, 100]);
  await named(page, 'shapes').click();
  await click(page, 1000, 300);
  await drag(page, [1100, 300], [1140, 300]);
  await named(page, 'Settle').click();
  await page.getByText(/^Settled \d+ entities\.$/).waitFor();
  const { plank, pin, rope, gem } = await saved();
  expect([plank, pin.body, rope, gem.y, file.json().bodies.gem.polygons[0][0]]).toMatchObject([
    { x: near(400), y: near(300), size: near(400) },
    plank.id,
    { body: plank.id, size: near(Math.hypot(100, 200)) },
    near(600 - 50 * Math.sqrt(3)),
    [near(0.7, 0.02), near(0, 0.02)],
  ]);

  await page.keyboard.press('Control+Enter');
  await named(page, 'sleep').click();
  await named(page, 'contacts').click();
  await named(page, 'Select').click();
  await pointAt(page, gem.x, gem.y);
  await page.mouse.down();
  await pointAt(page, 900, 300);
  await pointAt(page, 900, 200);
  await expect
    .poll(async () => (await call(page, 'entities', 'gem'))[0])
    .toMatchObject({ x: near(900, 8), y: near(200, 8) });
  await page.mouse.up();
  await expect.poll(async () => (await call(page, 'entities', 'gem'))[0].y).toBeGreaterThan(450);
});
