import { expect, test } from 'vitest';
import {
  click,
  drag,
  editArena,
  field,
  named,
  press,
  save,
  sceneFile,
  SCREEN,
  selected,
  settled,
  type,
} from './editing.js';
import { call, open, picture, pointAt, started } from './page.js';

const near = (value, slack = 3) => expect.toSatisfy((actual) => Math.abs(actual - value) <= slack, `about ${value}`);
const fighters = (page) => call(page, 'entities', 'fighter');

test('a Witch level is made from an empty scene with mouse and keys, saved, reloaded and won', async () => {
  const file = sceneFile('witch', 'my glade');
  const page = await open('game=witch&editor=edit&backend=webgl2&seed=1', SCREEN);
  await named(page, 'New').click();
  await page.getByText('The scene is empty.').waitFor();
  await settled(page);
  await named(page, 'Snapping', 'combobox').selectOption('lines');
  const palette = page.getByRole('region', { name: 'Palette' });
  await named(palette, 'witch').click();
  await click(page, 104, 398);
  const { x, y } = await call(page, 'toClient', 400, 400);
  const viewport = await page.locator('.ef-viewport').boundingBox();
  await named(palette, 'herb').dragTo(page.locator('.ef-viewport'), {
    targetPosition: { x: x - viewport.x, y: y - viewport.y },
  });
  await named(palette, 'obstacle').click();
  await click(page, 600, 200);
  await named(page, 'Choose the sprite').click();
  await named(named(page, 'Sprites', 'dialog'), 'oak').click();
  await named(page, 'Make prefab').click();
  await page.keyboard.type('old oak');
  await press(page, 'Enter');
  await named(page, 'Edit old oak').waitFor();
  await press(page, 'Escape', 'Escape');
  await drag(page, [800, 300], [850, 300]);

  await page.keyboard.press('Control+KeyS');
  await page.keyboard.type('my glade');
  await page.keyboard.press('Enter');
  await page.getByText('Saved games/witch/').waitFor();
  expect(file.text()).toBe(`{
  "format": "emberfield-scene",
  "version": 1,
  "prefabs": {
    "old oak": { "kind": "obstacle", "sprite": "oak" }
  },
  "world": {
    "width": 850,
    "height": 600
  },
  "entities": [
    { "id": "witch-1", "kind": "witch", "x": 100, "y": 400 },
    { "id": "herb-1", "kind": "herb", "x": 400, "y": 400 },
    { "id": "obstacle-1", "prefab": "old oak", "x": 600, "y": 200 }
  ]
}
`);

  await page.waitForURL(/my\+glade/);
  await page.reload();
  await started(page);
  await named(page, 'Play').click();
  await page.locator('[data-screen=menu]').waitFor();
  await page.keyboard.press('Space');
  await page.keyboard.down('ArrowRight');
  await call(page, 'step', 200);
  expect([(await call(page, 'stats')).state, await call(page, 'entities', 'herb')]).toEqual(['over', []]);
  await page.keyboard.up('ArrowRight');
  await press(page, 'Control+Enter');
  expect([await call(page, 'entities', 'witch'), await page.getByText('unsaved').isVisible()]).toMatchObject([
    [{ x: 100, y: 400 }],
    false,
  ]);
});

test('a click picks the top one and then those beneath, a box and Shift select more, and the locked and hidden are passed over', async () => {
  const { page } = await editArena('picking', [
    { x: 300, y: 300 },
    { x: 320, y: 300 },
    { x: 600, y: 300 },
    { x: 900, y: 300, human: 1 },
  ]);
  const after = async (action) => (await action, selected(page));
  expect([
    await after(click(page, 310, 300)),
    await after(click(page, 310, 300)),
    await after(click(page, 100, 600)),
  ]).toEqual(['b', 'a', '']);
  expect(await after(drag(page, [200, 200], [650, 400]))).toBe('abc');
  await page.keyboard.down('Shift');
  expect([await after(click(page, 900, 300)), await after(click(page, 600, 300))]).toEqual(['abcd', 'abd']);
  await page.keyboard.up('Shift');
  await press(page, 'Escape');

  await named(named(page, 'b', 'treeitem'), 'Lock').click();
  await named(named(page, 'd', 'treeitem'), 'Hide').click();
  expect([
    await after(click(page, 310, 300)),
    await after(click(page, 900, 300)),
    (await call(page, 'stats')).sprites,
  ]).toEqual(['a', '', 3]);
  await named(page, 'c', 'treeitem').dblclick({ position: { x: 42, y: 10 } });
  await page.keyboard.type('<b>boss</b>');
  await press(page, 'Enter');
  await page.getByRole('searchbox').fill('BOSS');
  await expect
    .poll(() =>
      page
        .getByRole('treeitem')
        .allInnerTexts()
        .then((rows) => rows.map((row) => row.split('\n')[0])),
    )
    .toEqual(['fighters layer', 'fighter', '<b>boss</b>']);
});

test('dragging, the gizmo and the arrows transform an entity, each as one undo step, and a drag is seen as it goes', async () => {
  const { page, file } = await editArena('gizmo', [{ x: 300, y: 300, radius: 50, human: 1 }]);
  const original = file.text();
  await drag(page, [300, 300], [500, 400], {
    async midway() {
      await settled(page);
      const at = await picture(page);
      expect([at(510, 410)[0], at(310, 310)[0] < 60]).toEqual([255, true]);
    },
  });
  await drag(page, [500, 400], [900, 600], { midway: () => page.keyboard.press('Escape') });
  await drag(page, [550, 450], [600, 500]);
  await drag(page, [500, 300], [500, 250]);
  await drag(page, [500, 250], [800, 400], { off: [0, -26] });
  await press(page, 'ArrowLeft', 'Shift+ArrowDown');
  await save(page);
  expect(file.json().entities).toMatchObject([
    { x: near(499), y: near(425), radius: near(100), stretch: near(1.5, 0.05), angle: near(Math.PI / 2, 0.03) },
  ]);
  await press(page, ...Array(6).fill('Control+KeyZ'));
  expect([await fighters(page), await named(page, 'Undo').isDisabled()]).toMatchObject([
    [{ x: 300, y: 300, radius: 50, angle: 0 }],
    true,
  ]);
  await save(page);
  expect(file.text()).toBe(original);
});

test('the view zooms at the pointer, pans, and frames the selection; panels resize; ? lists the shortcuts', async () => {
  const { page } = await editArena('view', [{ x: 300, y: 300 }]);
  const before = await call(page, 'toClient', 300, 300);
  await pointAt(page, 300, 300);
  await page.mouse.wheel(0, -400);
  await expect.poll(async () => (await call(page, 'toClient', 400, 300)).x - before.x).toBeGreaterThan(100);
  expect(await call(page, 'toClient', 300, 300)).toEqual({ x: near(before.x), y: near(before.y) });
  const target = await call(page, 'toClient', 400, 350);
  await drag(page, [300, 300], [400, 350], { button: 'right' });
  expect(await call(page, 'toClient', 300, 300)).toEqual({ x: near(target.x), y: near(target.y) });

  await page.mouse.move(232, 300);
  await page.mouse.down();
  await page.mouse.move(332, 300);
  await page.mouse.up();
  await click(page, 300, 300);
  await press(page, 'KeyF');
  const { x, y, width, height } = await page.locator('.ef-viewport').boundingBox();
  expect([x, await call(page, 'toClient', 300, 300)]).toEqual([
    332,
    { x: near(x + width / 2), y: near(y + height / 2) },
  ]);
  await page.keyboard.press('?');
  expect(await page.getByRole('dialog').innerText()).toContain('Scatter brush');
});

test('many are edited at once with mixed values shown, aligned and distributed; prefab instances follow, override and revert', async () => {
  const { page } = await editArena('many', [
    { x: 200, y: 200, radius: 20 },
    { x: 300, y: 400, radius: 20 },
    { x: 800, y: 300, radius: 40 },
  ]);
  await press(page, 'Control+KeyA');
  expect(await field(page, 'radius').locator('input').getAttribute('placeholder')).toBe('mixed');
  await type(page, 'radius', '30');
  for (const choice of ['top', 'x'])
    await named(page, 'Arrange the selection', 'combobox')
      .selectOption(choice)
      .then(() => settled(page));
  expect(await fighters(page)).toMatchObject([200, 500, 800].map((x) => ({ x, y: 200, radius: 30 })));

  await named(page, 'Make prefab').click();
  await page.keyboard.type('imp');
  await press(page, 'Enter', 'Escape');
  await click(page, 500, 200);
  await type(page, 'radius', '60');
  await named(page, 'Edit imp').click();
  await type(page, 'radius', '15');
  const radii = async () => (await fighters(page)).map(({ radius }) => radius);
  expect(await radii()).toEqual([15, 60, 15]);
  await click(page, 500, 200);
  await named(page, 'Revert radius').click();
  await expect.poll(radii).toEqual([15, 15, 15]);
  await type(page, 'human', '2.5');
  expect(await page.getByRole('alert').innerText()).toBe('This must be a whole number from 0 to 255.');
});

test('the brush places thousands as one step; copies go to another scene; duplicate and delete', async () => {
  const { page } = await editArena('brush', [{ x: 300, y: 300, prefab: 'big' }], {
    prefabs: { big: { kind: 'fighter', radius: 70 }, shot: { kind: 'fireball' } },
  });
  await named(page, 'shot').click();
  await press(page, 'KeyB');
  await named(page, 'Entities in a dab', 'textbox').fill('1000');
  await press(page, 'Enter');
  await drag(page, [200, 400], [1000, 400]);
  await expect.poll(async () => (await call(page, 'stats')).kinds.fireball).toBeGreaterThan(6500);
  expect(await page.getByRole('treeitem').count()).toBeLessThan(40);
  await press(page, 'Control+KeyZ', 'Escape');
  expect((await call(page, 'stats')).kinds).toEqual({ fighter: 1, fireball: 0 });

  await click(page, 300, 300);
  await press(page, 'Control+KeyC');
  await named(page, 'New').click();
  await page.getByText('The scene is empty.').waitFor();
  await settled(page);
  await pointAt(page, 800, 500);
  await press(page, 'Control+KeyV');
  await press(page, 'Control+KeyD');
  expect(await fighters(page)).toMatchObject([
    { x: near(800), y: near(500), radius: 70 },
    { x: near(816), radius: 70 },
  ]);
  await press(page, 'Delete');
  expect(await fighters(page)).toHaveLength(1);
});

test('spawners, bodies, the camera, layers, emitters and config are edited, saved, and used by the game', async () => {
  const { page, file } = await editArena('settings', [{ x: 300, y: 300, radius: 100, human: 1 }]);
  await press(page, 'KeyN');
  await drag(page, [700, 100], [900, 200]);
  await drag(page, [900, 200], [1000, 300]);
  await type(page, 'count', 'bots.count');
  await named(page, 'shapes').click();
  await click(page, 300, 250);
  await drag(page, [400, 300], [350, 300]);

  await named(page, 'Scene', 'tab').click();
  await type(page, 'background', '#203040');
  await type(page, 'camera.zoom', '2');
  await drag(page, [320, 180], [100, 100]);
  for (const folder of ['layers', 'fighters', 'config', 'emitters', 'sparks'])
    await page
      .locator('.lil-title:visible', { hasText: new RegExp(`^${folder}$`) })
      .first()
      .click();
  await field(page, 'layers.fighters.blend').locator('select').selectOption('add');
  await type(page, 'calmTime', '7');
  for (const end of ['least', 'most']) await type(page, `emitters.sparks.count.${end}`, '77');
  await expect.poll(async () => (await call(page, 'stats')).particles).toBe(77);
  await save(page);
  expect(file.json()).toMatchObject({
    spawners: [
      {
        kind: 'fighter',
        area: { x: near(700), y: near(100), width: near(300), height: near(200) },
        count: 'bots.count',
      },
    ],
    bodies: { fighter: { diameter: near(0.5, 0.03) } },
    camera: { zoom: 2, x: near(420), y: near(280) },
    config: { calmTime: 7 },
  });

  await named(page, 'Play').click();
  await expect.poll(async () => (await call(page, 'stats')).kinds.fighter).toBe(6);
  await named(page, 'shapes').waitFor();
  await settled(page);
  const { tuning, inspection } = await page.evaluate(() => ({
    tuning: emberfield.port.run.config,
    inspection: emberfield.port.run.snapshot.inspection,
  }));
  expect(tuning).toMatchObject({
    values: { calmTime: 7 },
    look: {
      background: 0x203040,
      layers: [{}, {}, {}, { name: 'fighters', blend: 'add' }, {}],
      emitters: [{}, { count: [77, 77] }, {}],
    },
  });
  expect(inspection.shapes.slice(0, 5)).toEqual([300, 300, 0, 0, near(50)]);
});
