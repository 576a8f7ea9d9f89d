import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { fragmentOf } from '../../playground/link.ts';
import { about, call, dropFile, open, picture, project } from './page.js';
import { pngOf } from './studio.js';

const CODE = `import { defineGame, defineKind, number } from 'emberfield/sim';
const Box = defineKind('box', { size: 900 });
export default defineGame({
  name: 'counter',
  config: { step: number(1, { min: 0, max: 9 }) },
  variables: { score: 0 },
  kinds: [Box],
  start: ({ world }) => void world.pool(Box).add({ x: 640, y: 360 }),
  systems: [({ variables, config }) => {
    variables.score += config.step;
  }],
  hud: ({ variables }) => 'A ' + variables.score,
});`;

async function frameOf(page) {
  const frame = await (await page.waitForSelector('iframe')).contentFrame();
  await frame.waitForFunction(() => window.emberfield);
  return frame;
}

async function openCode(query = '', code = CODE) {
  const page = await open(`playground&backend=webgl2${query}${await fragmentOf({ code, files: new Map() })}`);
  const type = async (text) => {
    await page.getByRole('textbox', { name: 'Code' }).click();
    await page.keyboard.press('Control+KeyA');
    await page.keyboard.insertText(text);
  };
  const hud = () => page.frameLocator('iframe').locator('.ef-text').textContent();
  return { page, frame: await frameOf(page), type, hud, fault: page.locator('footer [role=alert]') };
}

test('its first example moves on under 900 kB, on one thread where the page is not isolated, and then the types load', async () => {
  const asked = [];
  const page = await open('playground&paused&backend=webgl2', {
    before: (own) => own.on('request', (request) => request.url().startsWith('http') && asked.push(request.url())),
  });
  const frame = await frameOf(page);
  await call(frame, 'step');
  expect(await call(frame, 'stats')).toMatchObject({ tick: 1, entities: 100_000, threads: 1 });
  await expect.poll(() => asked.at(-1)).toContain('playground-types');
  const first = asked.slice(
    0,
    asked.findIndex((url) => /type-help/.test(url)),
  );
  const sizes = await Promise.all(first.map(async (url) => gzipSync(await (await fetch(url)).arrayBuffer()).length));
  expect([first.some((url) => url.includes('playground-frame')), sizes.reduce((sum, size) => sum + size)]).toEqual([
    true,
    expect.toSatisfy((bytes) => bytes < 900_000),
  ]);
  await page.getByRole('button', { name: 'Examples' }).click();
  await expect.poll(() => page.getByRole('dialog').locator('img').count()).toBeGreaterThan(9);
});

test('the stage and the Run button say that the compiler is loading, and that it failed to', async () => {
  let request;
  const page = await open(`playground${await fragmentOf({ code: CODE, files: new Map() })}`, {
    before: (own) => own.route(/\/compile[-.][^/]*$/, (held) => void (request = held)),
  });
  const texts = () => page.locator('.stage > p, header button:text-matches("^(Run|Stop)$")').allTextContents();
  await expect.poll(() => request).toBeDefined();
  expect(await texts()).toEqual(['Stop', 'Loading…']);
  await page.getByRole('button', { name: 'Stop' }).click();
  expect(await texts()).toEqual(['Run', 'Stopped. Press Run.']);
  await page.getByRole('button', { name: 'Run' }).click();
  await request.fulfill({ contentType: 'text/javascript', body: 'throw new Error("cut off");' });
  await expect.poll(texts).toEqual(['Run', expect.stringContaining('The compiler did not load')]);
});

test('an edit keeps the world, and after each sort of error the last good code plays on', async () => {
  const { page, frame, type, hud, fault } = await openCode('&paused');
  await call(frame, 'step', 500);
  await type(CODE.replace("'A '", "'B '"));
  await expect.poll(hud).toBe('B 500');
  await call(frame, 'resume');
  for (const [line, wrong, message] of [
    [10, 'variables.score += ;', 'Unexpected token'],
    [10, 'throw new Error("<b>late");', '<b>late'],
    [2, "const Box = defineKind('box', { size: 1, radius: 1 });", 'both a size and a radius'],
    [2, "import three from 'three'; const Box = three;", 'only "emberfield/sim"'],
    [undefined, 'while (true) console.log(1);', 'endless loop'],
  ]) {
    await type(
      CODE.replace("'A '", "'C '")
        .split('\n')
        .with((line ?? 10) - 1, wrong)
        .join('\n'),
    );
    await expect.poll(() => fault.textContent()).toContain(message);
    if (line)
      expect([await fault.getByRole('button').textContent(), await page.locator('.fault-line').textContent()]).toEqual([
        `Line ${line}`,
        wrong,
      ]);
    const { tick } = await call(frame, 'stats');
    await expect.poll(async () => (await call(frame, 'stats')).tick).toBeGreaterThan(tick + 20);
    expect(await hud()).toMatch(/^B ([5-9]\d\d|\d{4})/);
  }
  expect(page.errors.splice(0)).toEqual([expect.stringContaining('<b>late')]);
  await type(CODE);
  await expect.poll(hud).toMatch(/^A ([5-9]\d\d|\d{4})/);
  expect(await fault.isVisible()).toBe(false);
});

test('a loop that hangs the start can be stopped and mended, also after a reload', async () => {
  const { page, type, hud } = await openCode();
  await type(`while (true);\n${CODE}`);
  await page.reload();
  await page.getByRole('button', { name: 'Stop', exact: true }).click();
  expect(await page.locator('iframe').count()).toBe(0);
  await page.getByRole('button', { name: 'Run' }).click();
  await type(CODE.replace("'A '", "'B '"));
  await expect.poll(hud).toMatch(/^B/);
  await frameOf(page);
  expect(await page.evaluate(() => document.activeElement.ariaLabel)).toBe('Code');
});

test('after a visit that ended without notice, the same work waits for Run', async () => {
  const before = (page) =>
    page.addInitScript(() => self === top && localStorage.setItem('emberfield/playground/suspect', '"towers"'));
  const page = await open('playground=towers&paused&backend=webgl2', { before });
  await page.getByText('so it waits for Run').waitFor();
  expect(await page.locator('iframe').count()).toBe(0);
  await page.getByRole('button', { name: 'Run' }).click();
  expect((await call(await frameOf(page), 'stats')).kinds.tower).toBe(33);
});

test('half-typed code costs neither a tuned value nor the entities of a kind', async () => {
  const { page, frame, type, fault } = await openCode();
  await frame.locator('[data-path="step"] input').fill('7');
  await page.keyboard.press('Enter');
  const step = () => call(frame, 'get', 'step');
  await type(CODE.replace('max: 9', 'max: 2'));
  await expect.poll(step).toBe(1);
  await type(CODE.replace('max: 9', 'max: 20'));
  await expect.poll(step).toBe(7);
  await type(
    CODE.replace('kinds: [Box]', 'kinds: []').replace('variables.score += config.step', 'throw new Error("early")'),
  );
  await fault.getByText('early').waitFor();
  await expect.poll(async () => (await call(frame, 'stats')).kinds).toEqual({ box: 1 });
  expect(page.errors.splice(0)).toEqual([expect.stringContaining('early')]);
});

test("the engine's types give completion, help and errors", async () => {
  const { page, type } = await openCode('&paused');
  await type(CODE.replace('config.step', 'config.stpe'));
  await expect.poll(() => page.locator('.cm-lintRange-error').allTextContents()).toEqual(['stpe']);
  await page.locator('.cm-line').getByText('defineKind').last().hover();
  await page.getByText('Declares a kind of entity.').waitFor();
  await page.mouse.move(0, 0);
  await page.getByText('variables.score +=').click();
  await page.keyboard.press('End');
  await page.keyboard.type(' variables.s');
  await page.getByRole('option', { name: 'score' }).waitFor();
});

test('code, art and tuning survive a reload, and go into a link and a project', async () => {
  const { page, frame, type, fault } = await openCode('&paused');
  const code = CODE.replace('size: 900', "size: 900, sprite: 'box'").replace(
    '  kinds',
    "  assets: { images: { box: 'art/my box.png' } },\n  kinds",
  );
  await type(code);
  await fault.getByText('unknown file "art/my box.png"').waitFor();
  await dropFile(page, 'notes.docx', 'x', '.cm-content');
  await page.getByText('notes.docx is no picture').waitFor();
  await page
    .locator('header input[type=file]')
    .setInputFiles({ name: 'my box.png', mimeType: 'image/png', buffer: pngOf('g') });
  await fault.waitFor({ state: 'hidden' });
  await frame.locator('[data-path="step"] input').fill('3');
  await page.keyboard.press('Enter');
  await page.getByRole('list', { name: 'Files' }).getByText('tuning.json').waitFor();

  await page.getByRole('button', { name: 'Share' }).click();
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  await page.reload();
  const friend = await open(`playground&paused&backend=webgl2${new URL(link).hash}`, { site: project.dev });
  for (const each of [page, friend]) {
    const own = await frameOf(each);
    const { x, y } = await each.locator('iframe').boundingBox();
    const shifted = {
      screenshot: () => each.screenshot({ clip: { x, y, width: 600, height: 600 } }),
      evaluate: (read) => own.evaluate(read),
    };
    expect([await call(own, 'get', 'step'), (await picture(shifted))(640, 360)]).toEqual([3, about([0, 255, 0])]);
  }

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Download', exact: true }).first().click(),
  ]);
  const zipped = Object.entries(unzipSync(readFileSync(await download.path())));
  const files = Object.fromEntries(zipped.map(([path, bytes]) => [path.replace('counter/', ''), bytes]));
  const { scripts, dependencies } = JSON.parse(strFromU8(files['package.json']));
  expect([strFromU8(files['game.ts']), scripts.start]).toEqual([code, 'emberfield dev']);
  expect(Object.keys(files)).toEqual(
    expect.arrayContaining(['art/my box.png', 'tuning.json', dependencies.emberfield.slice('file:'.length)]),
  );
});
