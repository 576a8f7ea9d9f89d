import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadBundledGame } from 'emberfield/testing';
import { named } from './editing.js';
import { about, call, dropFile, open, picture, pointAt, project, tickOf } from './page.js';

const ARENA = 'state=play&paused&seed=1&backend=webgl2&set=calmTime=0';
const readout = (page, name) => page.locator(`[data-readout="${name}"]`);

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent('download'), named(page, name).click()]);
  return readFileSync(await file.path(), 'utf8');
}

test('the profiler blames a slow tick by name, goes to it, measures it again, compares ranges and exports', async () => {
  const page = await open('game=easel&editor&paused&backend=webgl2');
  await call(page, 'step', 150);
  await call(page, 'send', 'dawdleAt', 199);
  await call(page, 'step', 150);
  const { x, y, width } = await page.getByRole('img', { name: 'Tick chart' }).boundingBox();
  await expect.poll(() => readout(page, 'systems').locator('tbody tr').nth(1).innerText()).toMatch(/^dawdle/);
  await page.mouse.click(x + (width * 199) / 300, y + 60);
  await expect.poll(() => tickOf(page)).toBe(200);
  await named(page, 'Measure again').click();
  await expect.poll(() => readout(page, 'limit').innerText()).toContain('The cost is real: dawdle');

  for (const from of [0.1, 0.6]) {
    await page.mouse.move(x + width * from, y + 60);
    await page.mouse.down();
    await page.mouse.move(x + width * (from + 0.2), y + 60, { steps: 2 });
    await page.mouse.up();
    await page.keyboard.down('Shift');
  }
  await page.keyboard.up('Shift');
  await named(page, 'max B').click();
  await expect.poll(() => readout(page, 'systems').locator('tbody tr').nth(1).innerText()).toMatch(/^dawdle/);
  await named(page, 'Clear').click();
  expect((await download(page, 'CSV')).trim().split('\n')).toHaveLength(121);
  await named(page, 'All').click();
  expect((await download(page, 'CSV')).trim().split('\n')).toHaveLength(301);
  await page.getByText('easel.ticks-1-300.csv: ticks 1 to 300').waitFor();
  expect(JSON.parse(await download(page, 'Trace')).traceEvents.filter(({ name }) => name === 'tick')).toHaveLength(300);
  expect(await readout(page, 'timer step').innerText()).toBe('100 µs, not isolated');
});

test('the timeline scrubs and steps back, and a value changed in the past shows the new outcome beside ghosts', async () => {
  const page = await open(`game=arena&editor&${ARENA}&set=bots.count=1&set=bots.castRate=0`);
  await pointAt(page, 1240, 360);
  await page.mouse.click(...Object.values(await call(page, 'toClient', 1240, 360)), { button: 'right' });
  await call(page, 'step', 120);
  const hash = await call(page, 'hash');
  await named(page, 'Tick', 'slider').fill('61');
  await named(page, 'Step back').click();
  await expect.poll(() => tickOf(page)).toBe(60);
  await page.locator('[data-path="fighter.speed"] input').fill('400');
  await page.keyboard.press('Enter');
  await page.getByText('Retuned at tick 60').waitFor();
  const [player] = await call(page, 'entities', 'fighter');
  const at = await picture(page);
  expect([await tickOf(page), player.x, at(player.x, player.y), at(856, 360)]).toEqual([
    120,
    expect.closeTo(1148, 0),
    [255, 255, 255],
    about([97, 95, 103], 15),
  ]);
  await named(page, 'Discard').click();
  await page.getByText('Retuned at').waitFor({ state: 'hidden' });
  expect([await call(page, 'hash'), await call(page, 'get', 'fighter.speed')]).toEqual([hash, 108]);
});

test("a browser's replay gives the same hash in Node, and when dropped on the page; a saved game resumes", async () => {
  const page = await open(`game=arena&${ARENA}`);
  await pointAt(page, 200, 100);
  await page.keyboard.press('KeyQ');
  await call(page, 'step', 100);
  await call(page, 'set', 'fireball.speed', 800);
  await call(page, 'step', 55);
  const [text, saved, hash] = [await call(page, 'replay'), await call(page, 'save'), await call(page, 'hash')];
  const inNode = (await loadBundledGame('arena'))().openReplay(text).step(155);
  expect([inNode.hash(), inNode.difference, text.length < 4000]).toEqual([hash, undefined, true]);

  await call(page, 'restart');
  await dropFile(page, 'run.replay.json', text.replace(/(?<=\[120,0,".{6})..../, 'AAAA'));
  await page.getByText('Playing run.replay.json').waitFor();
  await call(page, 'seek', 155);
  await page.getByText('The run differs from the recording, first in tick 120: fighter.x.').waitFor();
  expect(await call(page, 'hash')).toBe(hash);
  await call(page, 'restart');
  await call(page, 'load', saved);
  expect([await tickOf(page), await call(page, 'hash')]).toEqual([155, hash]);
});

test('saving a system swaps the code and keeps the world; a syntax error shows; a change that cannot keep it restarts', async () => {
  const page = await open(`game=reloaded&editor&${ARENA}`, { site: 'dev' });
  const change = (file, from, to) => {
    const path = join(project.root, 'games/reloaded', file);
    writeFileSync(path, readFileSync(path, 'utf8').replace(from, to));
  };
  await page.evaluate(() => (window.sameVisit = true));
  await call(page, 'step', 100);
  const before = await call(page, 'entities', 'fighter');

  change('kinds.ts', 'fields: {', 'defaults: { luck: 7 }, fields: { luck: f32,');
  await page.getByText('Reloaded games/reloaded/kinds.ts.').waitFor();
  expect(await call(page, 'entities', 'fighter')).toEqual(before.map((fighter) => ({ ...fighter, luck: 7 })));
  change('config.ts', 'defineConfig({', "defineConfig({ fortune: number(9, { min: 0, max: 99, help: 'New.' }),");
  await page.locator('[data-path=fortune]').waitFor();

  change('systems/judge.ts', 'const fallen', 'const const fallen');
  expect(await page.getByRole('alert').innerText()).toMatch(/judge\.ts:8[^]*The game goes on/);
  await call(page, 'step');
  change(
    'systems/judge.ts',
    'const const fallen',
    'world.pool(Fighter).columns.luck[0] += config.fortune; const fallen',
  );
  await page.getByText('Reloaded games/reloaded/systems/judge.ts.').waitFor();
  await call(page, 'step', 2);
  expect([await tickOf(page), (await call(page, 'entities', 'fighter'))[0].luck]).toEqual([103, 25]);

  const fighters = await call(page, 'entities', 'fighter');
  change('game.ts', 'kinds: [Fighter, Fireball]', 'kinds: [Fireball, Fighter]');
  await page.getByText('Reloaded games/reloaded/game.ts.').waitFor();
  expect(await call(page, 'entities', 'fighter')).toEqual(fighters);
  change('setup.ts', 'won: false', 'won: 0');
  await page.getByText('and dropped what no longer fits: the variable "won" was a boolean').waitFor();
  expect(await tickOf(page)).toBe(103);

  change('game.ts', "name: 'arena',", "name: 'arena', tickRate: 30,");
  await page.getByText('and restarted: the tick rate changed from 60 to 30').waitFor();
  await expect.poll(() => tickOf(page)).toBe(0);
  expect([await page.evaluate(() => window.sameVisit), await readout(page, 'timer step').innerText()]).toEqual([
    true,
    expect.stringMatching(/^\d+ µs$/),
  ]);
});

test('saving an image updates the running game', async () => {
  const page = await open('game=repainted&paused&backend=webgl2', { site: 'dev' });
  await call(page, 'send', 'put', [{ x: 400, y: 300, sprite: 'quarters' }]);
  await call(page, 'step');
  const svg =
    '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><rect width="8" height="8" fill="#0ff"/></svg>';
  writeFileSync(join(project.root, 'games/repainted/art/quarters.svg'), svg);
  await expect.poll(async () => (await picture(page))(380, 280)).toEqual([0, 255, 255]);
  expect(await tickOf(page)).toBe(1);
});
