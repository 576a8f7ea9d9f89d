// The platformer of docs/platformer.md, played and edited.
import { expect, test } from 'vitest';
import { click, drag, field, named, press, save, sceneFile, SCREEN, settled, type } from './editing.js';
import { about, BACKENDS, call, frames, open, picture, started } from './page.js';

const near = (value, slack = 2) => expect.toSatisfy((actual) => Math.abs(actual - value) <= slack, `about ${value}`);
const pointsNear = (...points) => points.map((point) => point.map((value) => near(value)));

/** Opens the editor on a copy of the first level. */
async function edit(name) {
  const file = sceneFile('platformer', name);
  const page = await open('game=platformer&editor=edit&backend=webgl2&seed=1&state=play', {
    ...SCREEN,
    viewport: { width: 1600, height: 800 },
  });
  file.write(sceneFile('platformer', 'classic').text());
  await named(page, 'Scene', 'combobox').selectOption(name);
  await page.waitForURL(new RegExp(name));
  await settled(page);
  const saved = async () => (await save(page), file.json());
  return { page, saved, entity: async (id) => (await saved()).entities.find((each) => each.id === id) };
}

async function choose(page, id) {
  await page.getByPlaceholder('Search the outline').fill(id);
  await named(page, id, 'treeitem').last().click();
  await settled(page);
}

test.each(BACKENDS)('on %s the hero runs, reads a sign, jumps onto the ledge and drops through it', async (backend) => {
  const page = await open(`game=platformer&backend=${backend}&state=play&paused`, SCREEN);
  const hero = async () => (await call(page, 'entities', 'hero'))[0];
  await call(page, 'step', 30);
  await page.keyboard.down('ArrowRight');
  await call(page, 'step', 15);
  await frames(page);
  const [{ x, y }, colorAt] = [await hero(), await picture(page)];
  expect([colorAt(x - 69, y - 54), colorAt(x - 69, y - 60)]).toEqual([about([63, 64, 83]), about([142, 202, 230])]);
  await call(page, 'step', 108);
  await page.keyboard.up('ArrowRight');
  await page.keyboard.down('ArrowLeft');
  await page.keyboard.up('ArrowLeft');
  await call(page, 'set', 'jump', 650);
  await page.keyboard.press('ArrowUp');
  await call(page, 'step', 60);
  expect(await hero()).toMatchObject({ y: 242, onFloor: 1 });
  await page.keyboard.down('ArrowDown');
  await call(page, 'step', 40);
  expect(await hero()).toMatchObject({ y: 338, onFloor: 1 });
});

test('solids are drawn, reshaped, moved and undone, and one that would cross itself is refused', async () => {
  const { page, saved } = await edit('solids');
  await press(page, 'KeyC');
  for (const point of [
    [100, 60],
    [260, 60],
    [999, 9],
  ])
    await click(page, ...point);
  await press(page, 'Delete');
  for (const point of [
    [200, 160],
    [100, 60],
  ])
    await click(page, ...point);
  await named(page, 'one-way').click();
  for (const point of [
    [400, 100],
    [500, 140],
    [500, 140],
  ])
    await click(page, ...point);
  await named(page, 'one-way').click();
  await drag(page, [600, 60], [760, 160]);
  await press(page, 'KeyV');
  await drag(page, [680, 60], [680, 20]);
  await drag(page, [600, 160], [820, 100]);
  await page.getByText('the polygon crosses itself at').waitFor();
  await page.keyboard.down('Control');
  await click(page, 760, 160);
  await page.keyboard.up('Control');
  await click(page, 190, 90);
  await drag(page, [190, 90], [200, 120]);
  await press(page, 'Control+KeyD', 'Control+KeyZ');
  expect((await saved()).solids.slice(1)).toEqual([
    { id: 'solid-1', polygon: pointsNear([110, 90], [270, 90], [210, 190]) },
    { id: 'solid-2', line: pointsNear([400, 100], [500, 140]), oneWay: true },
    { id: 'solid-3', polygon: pointsNear([600, 60], [680, 20], [760, 60], [600, 160]) },
  ]);
  await choose(page, 'solid-2');
  await field(page, 'oneWay').locator('input').click();
  expect((await saved()).solids[2].oneWay).toBeUndefined();
  await choose(page, 'hero');
  await type(page, 'x', '200');
  await type(page, 'y', '20');
  await press(page, 'Control+Enter');
  await expect.poll(async () => (await call(page, 'entities', 'hero'))[0]).toMatchObject({ y: near(76), onFloor: 1 });
});

test("a flipped tile's solid part is reshaped for every cell, and reverted", async () => {
  const { page, saved } = await edit('tiles');
  await press(page, 'KeyC');
  await named(page, 'tile').click();
  await click(page, 328, 312);
  const { x, y } = await call(page, 'toClient', 336, 304);
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, -900);
  await settled(page);
  await drag(page, [320, 288], [320, 304]);
  await drag(page, [340, 292], [348, 300]);
  expect((await saved()).tileSolids).toEqual({
    ramp: [
      {
        polygon: [
          [0, 1],
          [1, 0.5],
          [1, 1],
        ],
      },
      {
        polygon: [
          [0.375, 0.125],
          [0.125, 0.125],
          [0.125, 0.375],
          [0.375, 0.375],
        ],
      },
    ],
  });
  await named(page, 'revert').click();
  expect((await saved()).tileSolids).toBeUndefined();
});

test('links are picked, and stay right through renaming, copying, cutting and deleting', async () => {
  const { page, entity, saved } = await edit('links');
  await choose(page, 'lever');
  await named(field(page, 'opens'), 'Pick').click();
  await click(page, 130, 320);
  expect((await entity('lever')).opens).toBe('welcome');
  await type(page, 'opens', 'gat');
  await page.getByText('No entity has this id.').waitFor();
  await type(page, 'opens', 'gate');
  await choose(page, 'gate');
  await field(page, 'slides').locator('select').selectOption('down');
  await type(page, 'id', 'portcullis');
  expect([(await entity('lever')).opens, (await entity('portcullis')).slides]).toEqual(['portcullis', 'down']);
  await page.keyboard.down('Shift');
  await click(page, 790, 349);
  await page.keyboard.up('Shift');
  await press(page, 'Control+KeyD');
  expect([(await entity('lever')).opens, (await entity('lever-1')).opens]).toEqual(['portcullis', 'portcullis-1']);
  await choose(page, 'portcullis');
  await press(page, 'Control+KeyX');
  expect((await entity('lever')).opens).toBeUndefined();
  await press(page, 'Control+KeyV');
  expect((await entity('lever')).opens).toBe('portcullis');
  await choose(page, 'portcullis-1');
  await press(page, 'Delete');
  expect((await saved()).entities.flatMap(({ opens }) => opens ?? [])).toEqual(['portcullis']);
});

test('a region, a text, a path and a scene are edited, and are there after a reload and in the running game', async () => {
  const { page, entity } = await edit('fields');
  await named(page.getByRole('region', { name: 'Palette' }), 'sign').click();
  await drag(page, [300, 60], [420, 140]);
  await press(page, 'KeyV');
  await drag(page, [420, 100], [500, 100]);
  await type(page, 'says', '<b>Mind</b> the "gap"');
  expect(await entity('sign-1')).toMatchObject({ x: near(400), y: near(100), width: near(200), height: near(80) });
  await choose(page, 'lift');
  await drag(page, [1055, 163], [1000, 150]);
  await named(field(page, 'route'), 'Draw').click();
  for (const point of [
    [800, 100],
    [800, 100],
  ])
    await click(page, ...point);
  await named(page, 'speed', 'textbox').fill('900');
  await page.keyboard.press('Enter');
  await page.getByText('This must be a number from 1 to 600.').waitFor();
  await press(page, 'Escape');
  await choose(page, 'door');
  await field(page, 'to').locator('select').selectOption('classic');
  await choose(page, 'hero');
  expect(await field(page, 'onFloor').count()).toBe(0);
  await save(page);
  await page.reload();
  await started(page);
  await settled(page);
  await press(page, 'Control+Enter');
  const first = async (kind, index = 0) => (await call(page, 'entities', kind))[index];
  await expect.poll(() => first('sign', 1)).toMatchObject({ says: '<b>Mind</b> the "gap"' });
  expect([(await first('door')).to, (await first('lift')).route.map(({ x, y }) => [x, y])]).toEqual([
    'classic',
    pointsNear([1055, 359], [1000, 150], [800, 100]),
  ]);
});
