import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { expect, test } from 'vitest';
import { click, editArena, named, press, save, sceneFile, sceneText, SCREEN, settled } from './editing.js';
import { call, dropFile, open, project, started } from './page.js';

const places = async (page) => (await call(page, 'entities', 'fighter')).map(({ x }) => x);
const moved = (x) => sceneText([{ id: 'a', kind: 'fighter', x, y: 300 }]);

async function nudged(name) {
  const { page, file } = await editArena(name, [{ x: 300, y: 300 }]);
  await click(page, 300, 300);
  await press(page, 'ArrowRight');
  return { page, file };
}

test('a change on disk just appears, unless there is unsaved work, and then saving asks', async () => {
  const { page, file } = await editArena('conflict', [{ x: 300, y: 300 }]);
  file.write(moved(500));
  await expect.poll(() => places(page)).toEqual([500]);
  await click(page, 500, 300);
  await press(page, 'ArrowRight');
  file.write(moved(700));
  await page.getByText('changed on disk. Saving will ask').waitFor();

  await page.keyboard.press('Control+KeyS');
  await named(page, 'Cancel').click();
  expect([file.text(), await places(page)]).toEqual([moved(700), [501]]);
  await page.keyboard.press('Control+KeyS');
  await named(page, 'Overwrite').click();
  await expect.poll(file.text).toBe(moved(501));

  await named(page, 'a', 'treeitem').click();
  await press(page, 'ArrowRight');
  file.write(moved(900));
  await page.keyboard.press('Control+KeyS');
  await named(page, 'Load theirs').click();
  await expect.poll(() => places(page)).toEqual([900]);
  await page.getByText('changed on disk. Saving will ask').waitFor({ state: 'hidden' });
});

test('of two tabs on one scene, the second to save is asked', async () => {
  const { page, file } = await nudged('shared');
  const other = await open(new URL(page.url()).search.slice(1), SCREEN);
  await settled(other);
  await click(other, 300, 300);
  await press(other, 'ArrowLeft');
  await save(other);
  await page.keyboard.press('Control+KeyS');
  await named(page, 'Overwrite').waitFor();
  expect([file.text(), await places(page)]).toEqual([moved(299), [301]]);
});

test('names from a file stay text in the outline, the palette, the inspector and messages', async () => {
  const markup = '<img src=x id=injected>';
  const { page, file } = await editArena('markup', [{ id: markup, prefab: markup, x: 300, y: 300 }], {
    prefabs: { [markup]: { kind: 'fighter' } },
  });
  await named(page, markup, 'treeitem').click();
  await named(page, `Edit ${markup}`).waitFor();
  file.write(sceneText([{ id: 'a', kind: markup }]));
  await page.getByText(`unknown kind "${markup}"`).first().waitFor();
  expect(await page.locator('#injected').count()).toBe(0);
});

test('unsaved work is offered back after a reload, once', async () => {
  const { page, file } = await nudged('draft');
  await save(page);
  await press(page, 'ArrowRight', 'Control+KeyD');
  const drafts = () => page.evaluate(async () => (await indexedDB.databases()).length);
  await expect.poll(drafts).toBe(1);
  await page.reload();
  await named(page, 'Restore').click();
  await expect.poll(() => places(page)).toEqual([302, 318]);
  await save(page);
  expect([file.json().entities.length, file.text()]).toEqual([2, expect.stringContaining('// by hand')]);
});

test('a scene that is left keeps its work, and a save that fails keeps the work and offers a download', async () => {
  const { page, file } = await nudged('failing');
  await named(page, 'New').click();
  await named(page, 'Scene', 'combobox').selectOption({ label: 'failing ●' });
  await expect.poll(() => places(page)).toEqual([301]);
  await page.route('**/__emberfield/save', (route) => route.abort());
  await page.keyboard.press('Control+KeyS');
  const [download] = await Promise.all([page.waitForEvent('download'), named(page, 'Download instead').click()]);
  expect([readFileSync(await download.path(), 'utf8'), file.text()]).toEqual([moved(301), moved(300)]);
  expect([await page.getByText('unsaved').isVisible(), page.errors.splice(0).length]).toEqual([true, 1]);
});

test('save as writes a new file, and asks before it replaces one', async () => {
  const { page, file } = await nudged('first');
  const copy = sceneFile('arena', 'second');
  async function saveAs(name) {
    await named(page, 'Save as…').click();
    await page.keyboard.type(name);
    await page.keyboard.press('Enter');
  }
  await saveAs('../up');
  await page.getByRole('dialog').getByText('Use up to 80 letters').waitFor();
  await page.keyboard.press('Escape');
  await saveAs('second');
  await page.waitForURL(/second/);
  await saveAs('first');
  await page.getByText('exists already').waitFor();
  await page.keyboard.press('Escape');
  expect([file.text(), copy.text()]).toEqual([moved(300), moved(301)]);
});

test('a built site opens a scene by picker or drop, names a fault in one, and saves by download', async () => {
  const page = await open('game=arena&editor=edit&backend=webgl2', { ...SCREEN, site: 'built' });
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), named(page, 'Open…').click()]);
  await chooser.setFiles({ name: 'mine.scene.json', mimeType: 'application/json', buffer: Buffer.from(moved(400)) });
  await expect.poll(() => places(page)).toEqual([400]);
  const drop = (text) => dropFile(page, 'mine.scene.json', text, '.ef-viewport');
  await drop(moved(1).replace('fighter', 'figther'));
  expect(await page.getByRole('alert').innerText()).toMatch(/^mine.scene.json:6:22: unknown kind "figther"/);
  await drop(moved(600));
  await expect.poll(() => places(page)).toEqual([600]);
  await settled(page);
  await click(page, 600, 300);
  await press(page, 'ArrowLeft', 'Control+KeyS');
  const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Enter')]);
  expect([download.suggestedFilename(), readFileSync(await download.path(), 'utf8')]).toEqual([
    'mine.scene.json',
    moved(599),
  ]);
});

test("a scene that is dropped on an embedded game is its editor's alone", async () => {
  const page = await open('game=easel&paused&backend=webgl2');
  await page.evaluate(async () => {
    emberfield.dispose();
    document.body.replaceChildren();
    window.emberfield = await window.embedWithEditor('webgl2');
  });
  await dropFile(page, 'mine.scene.json', sceneText([{ id: 'a', kind: 'low', x: 70 }]));
  await expect.poll(() => call(page, 'entities', 'low')).toMatchObject([{ x: 70 }]);
  expect(await page.getByRole('alert').allInnerTexts()).toEqual([]);
});

test("a game that is only played loads no editor, and a build without the editor's entry holds none of it", async () => {
  const scripts = [];
  const before = (page) =>
    page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response.text()));
  await started(await open('game=arena&paused', { site: 'built', before }));
  const outDir = join(project.root, 'apart/player-only');
  // Other tests put broken scenes into the served arena.
  cpSync('games/arena', join(project.root, 'apart/arena-built'), { recursive: true });
  const input = {
    player: join(project.root, 'engine/player/index.ts'),
    view: join(project.root, 'apart/arena-built/game.ts?view'),
  };
  await build({
    root: project.root,
    logLevel: 'error',
    build: { outDir, rolldownOptions: { input, preserveEntrySignatures: 'strict' } },
  });
  const built = readdirSync(join(outDir, 'assets'))
    .filter((name) => name.endsWith('.js'))
    .map((name) => readFileSync(join(outDir, 'assets', name), 'utf8'));
  for (const code of [(await Promise.all(scripts)).join(), built.join()]) {
    expect(['ef-stage', 'steerFighters', 'lil-controller', 'ef-workbench'].map((word) => code.includes(word))).toEqual([
      true,
      true,
      false,
      false,
    ]);
  }
});
