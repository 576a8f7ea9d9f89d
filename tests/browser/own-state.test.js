// A game's own state, in the view and in the editor, and a project's own parts of the editor.
import { expect, test } from 'vitest';
import { click, drag, field, named, SCREEN, settled } from './editing.js';
import { call, frames, open, project, started } from './page.js';

async function openColony(query) {
  const page = await open(`paused&backend=webgl2&${query}`, {
    ...SCREEN,
    site: `${project.built}tests/browser/pages/colony.html`,
  });
  await started(page);
  return page;
}
const hud = (page) =>
  page.evaluate(() =>
    JSON.stringify(emberfield.run.snapshot.hud, (_, value) => (value instanceof Map ? [...value] : value)),
  );
async function typeInto(page, label, text) {
  await named(page, label, 'textbox').fill(text);
  await page.keyboard.press('Enter');
}

test('a view picks and watches what is not hidden, and hears a channel, while paused and with nothing logged', async () => {
  const page = await openColony('');
  const replay = await call(page, 'replay');
  const picked = await call(page, 'pick', { x: 210, y: 190 });
  expect(picked).toMatchObject({ kind: 'settler', fields: { x: 200, jobs: [{ fell: 'oak' }] } });
  for (const missed of [
    { x: 260, y: 200 },
    { x: 700, y: 500 },
  ])
    expect(await call(page, 'pick', missed)).toBeUndefined();
  await expect(call(page, 'pick', { x: 0, y: 0 }, { kinds: ['setler'] })).rejects.toThrow('Did you mean "settler"?');

  await page.evaluate((handle) => {
    window.heard = {};
    window.stopWatching = emberfield.watch(handle, (entity) => (window.heard.bag = String(entity.fields.bag)));
    emberfield.onChannel('market', (price) => (window.heard.price = price));
  }, picked.handle);
  const heard = () => page.evaluate(() => window.heard);
  await expect.poll(heard).toEqual({ bag: '3,1,0', price: 10 });
  expect(await call(page, 'replay')).toBe(replay);
  await call(page, 'step', 5);
  await expect.poll(heard).toEqual({ bag: '3,1,5', price: 15 });
  await call(page, 'seek', 2);
  await expect.poll(heard).toEqual({ bag: '3,1,2', price: 12 });
  await page.evaluate(() => window.stopWatching());
  await call(page, 'step');
  await call(page, 'pick', { x: 0, y: 0 });
  expect(await heard()).toEqual({ bag: '3,1,2', price: 13 });
});

test('the inspector shows and changes variables, features and fields of any shape, and Undo takes that back', async () => {
  const page = await openColony('editor');
  await named(page, 'Inspector', 'tab').click();
  await typeInto(page, 'gold', '7');
  await named(page, 'Entries of board').click();
  await named(page, '5 more').click();
  await named(page, 'Entries of board › 24').click();
  await typeInto(page, 'board › 24 › cost', '2,5');
  await expect.poll(() => hud(page)).toMatch(/"gold":7.*"cost":2.5}]/);
  await named(page, 'Remove board › 0').click();
  await expect.poll(() => hud(page)).toContain('"board":[{"cost":1}');
  await named(page, 'Entries of board').click();

  await named(page, 'Entries of stock').click();
  await typeInto(page, 'Add to stock', 'clay: 1');
  expect(await field(page, 'stock').getByRole('alert').textContent()).toContain('as JSON, such as "stone": 3');
  await typeInto(page, 'Add to stock', '"<b>clay": 1');
  await expect
    .poll(() => field(page, 'stock').locator('.ef-data small').allTextContents())
    .toEqual(['wood', '<b>clay']);
  await named(page, 'Entries of features.market').click();
  await typeInto(page, 'features.market › price', '40');
  await expect.poll(() => page.evaluate(() => emberfield.run.snapshot['features.market'])).toBe(40);
  await page.keyboard.press('Control+KeyZ');
  await expect.poll(() => named(page, 'features.market › price', 'textbox').inputValue()).toBe('10');

  await named(page, 'Select').click();
  await click(page, 200, 200);
  await named(page, 'Entries of bag').click();
  await typeInto(page, 'bag › 1', '6');
  await named(page, 'Entries of jobs').click();
  await typeInto(page, 'Add to jobs', '{"mine": 2}');
  await expect
    .poll(async () => (await call(page, 'entities', 'settler'))[0].jobs)
    .toEqual([{ fell: 'oak' }, { mine: 2 }]);
  expect((await call(page, 'entities', 'settler'))[0].bag[1]).toBe(6);
  await named(page, 'Write to scene').click();
  await page.getByText('Kept bag, jobs of ada').waitFor();
  await named(page, 'Stop and edit').click();
  await settled(page);
  expect((await call(page, 'entities', 'settler'))[0].jobs).toEqual([{ fell: 'oak' }, { mine: 2 }]);
});

test('an entity that was placed in the running game, under the fog, is written to the scene with its array', async () => {
  const page = await openColony('editor');
  await named(page, 'Place').click();
  await named(page, 'settler').click();
  await click(page, 600, 400);
  await page.getByText('settler · live').waitFor();
  await named(page, 'Entries of bag').click();
  await typeInto(page, 'bag › 1', '6');
  await expect.poll(async () => (await call(page, 'entities', 'settler'))[2].bag[1]).toBe(6);
  await named(page, 'Write to scene').click();
  await page.getByText('with its bag, x, y').waitFor();
  await named(page, 'Stop and edit').click();
  await settled(page);
  expect((await call(page, 'entities', 'settler'))[2]?.bag[1]).toBe(6);
});

test('the game holds while an entry is typed, an array refuses what it cannot hold, and a prefab takes arrays and data', async () => {
  const page = await openColony('editor');
  const isRunning = () => page.evaluate(() => emberfield.run.snapshot.running);
  await named(page, 'Select').click();
  await click(page, 200, 200);
  await named(page, 'Entries of bag').click();
  await call(page, 'resume');
  await named(page, 'bag › 1', 'textbox').click();
  await expect.poll(isRunning).toBe(false);
  await frames(page, 3);
  await typeInto(page, 'bag › 1', '70000');
  expect(await field(page, 'bag').getByRole('alert').textContent()).toContain('from 0 to 65535');
  await typeInto(page, 'bag › 1', '7');
  await expect.poll(isRunning).toBe(true);
  await expect(call(page, 'pick', 100, 200)).rejects.toThrow('pick takes a point');

  await named(page, 'Stop and edit').click();
  await settled(page);
  await named(page, 'Select').click();
  await click(page, 200, 200);
  await page.getByRole('button', { name: /Make prefab/ }).click();
  await typeInto(page, 'Name', 'porter');
  const prefab = () =>
    page.evaluate(() => JSON.parse(emberfield.run.editedFiles().scenes.get('classic').text).prefabs?.porter);
  await expect.poll(prefab).toMatchObject({ bag: [3, 1], jobs: [{ fell: 'oak' }] });
});

test("a project's tool and panel edit the scene, each in one step, and a fault of theirs is told", async () => {
  const page = await openColony('editor=edit');
  const census = () => page.locator('.ef-project-panel p').textContent();
  await named(page, 'Census', 'tab').click();
  await named(page, 'Row').click();
  await drag(page, [100, 400], [500, 400]);
  await expect.poll(census).toBe('5 settlers, 1 with a bag');
  await named(page, 'Pack').click();
  await expect.poll(census).toBe('5 settlers, 4 with a bag');
  await page.keyboard.down('Shift');
  await drag(page, [100, 100], [500, 100]);
  await page.keyboard.up('Shift');
  expect(await page.getByRole('alert').textContent()).toBe('add a row: unknown kind "setler". Did you mean "settler"?');

  await named(page, 'Inspector', 'tab').click();
  await typeInto(page, 'jobs', '["rest"]');
  await settled(page);
  expect((await call(page, 'entities', 'settler')).slice(2).map(({ bag, jobs }) => [bag[0], jobs])).toEqual(
    Array(3).fill([9, ['rest']]),
  );
  await named(page, 'Census', 'tab').click();
  for (let undone = 0; undone < 3; undone++) await page.keyboard.press('Control+KeyZ');
  await expect.poll(census).toBe('2 settlers, 1 with a bag');
});
