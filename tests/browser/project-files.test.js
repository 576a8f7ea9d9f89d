import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { click, named, press, save, sceneFile, SCREEN, settled } from './editing.js';
import { call, dropFile, open, project, started } from './page.js';

const GAME = 'game=mended&state=play&paused&seed=1&backend=webgl2';
const TUNING = join(project.root, 'games/mended/tuning.json');
const tuning = () => JSON.parse(readFileSync(TUNING, 'utf8')).config;
const writeTuning = (config) =>
  writeFileSync(TUNING, JSON.stringify({ format: 'emberfield-tuning', version: 1, config }));
const speedOf = (page) => call(page, 'get', 'fireball.speed');

async function tune(page, path, value) {
  await page.locator(`[data-path="${path}"] input[type=text]`).fill(String(value));
  await page.keyboard.press('Enter');
}

async function saveThroughDialog(page) {
  await page.keyboard.press('Control+KeyS');
  await page.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
}

test('unsaved tuning survives a rewind and a reload, two tabs both get theirs saved, and a change by hand reaches the game', async () => {
  const page = await open(`${GAME}&editor`, SCREEN);
  await call(page, 'step', 100);
  await tune(page, 'fireball.speed', 900);
  await call(page, 'step', 100);
  await call(page, 'seek', 50);
  await page.getByText('At this tick: 360').waitFor();
  await page.reload();
  await named(page, 'Restore').click();
  await started(page);
  await expect.poll(() => speedOf(page)).toBe(900);

  const other = await open(`${GAME}&editor`, SCREEN);
  await tune(other, 'calmTime', 9);
  await save(other);
  await page.getByText('with your edits on top').waitFor();
  await save(page);
  expect(tuning()).toEqual({ calmTime: 9, 'fireball.speed': 900 });

  writeTuning({ 'fireball.speed': 200 });
  await expect.poll(() => Promise.all([page, other].map(speedOf))).toEqual([200, 200]);
  writeTuning({});
  await expect.poll(() => speedOf(page)).toBe(360);
});

test('a broken tuning opens the editor, and with or without that, the game starts once it is mended', async () => {
  writeTuning({ 'fireball.speed': -1 });
  const pages = [await open(`${GAME}&editor`, SCREEN), await open(GAME, SCREEN)];
  await named(pages[0], 'Save as…').waitFor();
  for (const page of pages)
    expect(await page.getByRole('alert').innerText()).toContain('fireball.speed must be a number');
  writeTuning({ 'fireball.speed': 5 });
  for (const page of pages) {
    await page.waitForFunction(
      () => window.emberfield?.stats().entities > 0 && !document.querySelector('[role=alert]'),
    );
    await expect.poll(() => speedOf(page)).toBe(5);
  }
  await named(pages[0], 'Stop and edit').waitFor();
  writeTuning({});
  for (const page of pages) await expect.poll(() => speedOf(page)).toBe(360);
});

test('a scene that is not UTF-8 stops no other, and opens the editor with its message', async () => {
  const file = sceneFile('mended', 'giants');
  const text = file.text();
  onTestFinished(() => file.write(text));
  const watcher = await open(`${GAME}&editor=edit&scene=giants`, SCREEN);
  file.write(Buffer.from(`// café\n${text}`, 'latin1'));
  await watcher.getByText('this is not UTF-8 text').waitFor();
  await watcher.reload();
  await named(watcher, 'Save as…').waitFor();
  await watcher.getByText('giants.scene.json: this is not UTF-8 text').waitFor();
  expect((await call(await open(GAME, SCREEN), 'stats')).state).toBe('play');
});

test("a new scene is saved only if it would load, appears among the page's links, and is written again after it was deleted", async () => {
  const page = await open(`${GAME}&editor=edit`, SCREEN);
  await named(page, 'New').click();
  await settled(page);
  await named(page, 'fighter').click();
  for (const x of [300, 600]) await click(page, x, 300);
  await named(page, 'Scene', 'tab').click();
  await page.getByRole('button', { name: /capacity$/i }).click();
  await page.locator('[data-field="capacity.fighter"] input').fill('1');
  await saveThroughDialog(page);
  await page.getByText('Not saved. "untitled" would not load').waitFor();
  await press(page, 'Control+KeyZ');
  await saveThroughDialog(page);
  await named(page, 'untitled', 'link').waitFor();

  const file = sceneFile('mended', 'untitled');
  const text = file.text();
  rmSync(join(project.root, 'games/mended/scenes/untitled.scene.json'));
  await page.getByText('was deleted. Saving writes it again').waitFor();
  await saveThroughDialog(page);
  await page.getByRole('alert').waitFor({ state: 'detached' });
  expect(file.text()).toBe(text);
  expect(page.errors).toEqual([]);
});

test('a dropped replay shows its own scene and seed, stops at its end with its verdict, and changes nothing that Save writes', async () => {
  const recorder = await open('game=arena&scene=giants&state=play&paused&seed=77&backend=webgl2&set=calmTime=1');
  await call(recorder, 'step', 30);
  const page = await open('game=arena&state=play&paused&seed=1&backend=webgl2&editor');
  await tune(page, 'fireball.speed', 900);
  await dropFile(page, 'run.replay.json', await call(recorder, 'replay'));
  await page.getByText('The replay ended at tick 30, and matches the recording.').waitFor();
  expect([
    await named(page, 'Scene', 'combobox').inputValue(),
    await named(page, 'Restart').getAttribute('title'),
  ]).toEqual(['giants', 'Restart with the same seed (77)']);

  await named(page, 'Restart').click();
  await page.getByText('The replay ended').waitFor({ state: 'detached' });
  const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Control+KeyS')]);
  expect([JSON.parse(readFileSync(await download.path(), 'utf8')).config, await speedOf(page)]).toEqual([
    { 'fireball.speed': 900 },
    900,
  ]);
});
