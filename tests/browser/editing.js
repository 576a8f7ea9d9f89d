// Working the scene editor as a person does.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { call, frames, open, pointAt, project } from './page.js';

export const SCREEN = { site: 'dev', viewport: { width: 1280, height: 720 } };
export const named = (page, name, role = 'button') => page.getByRole(role, { name, exact: true });
export const field = (page, key) => page.locator(`[data-field="${key}"]`);

/** A scene file in the served project. It stays, because a page of another test may be loading it. */
export function sceneFile(game, name) {
  const path = join(project.root, 'games', game, 'scenes', `${name}.scene.json`);
  const text = () => readFileSync(path, 'utf8');
  return {
    text,
    write: (contents) => writeFileSync(path, contents),
    json: () => JSON.parse(text().replace(/\/\/.*/g, '')),
  };
}

export const sceneText = (entities, rest = {}) =>
  `{\n  // by hand\n${Object.entries({ format: 'emberfield-scene', version: 1, ...rest })
    .map(([key, value]) => `  "${key}": ${JSON.stringify(value)},\n`)
    .join('')}  "entities": [\n${entities.map((entity) => `    ${JSON.stringify(entity)}`).join(',\n')}\n  ]\n}\n`;

/** Opens the arena's editor on a new scene file with these fighters. */
export async function editArena(name, fighters, rest) {
  const file = sceneFile('arena', name);
  const page = await open('game=arena&editor=edit&backend=webgl2&seed=1&state=play', SCREEN);
  file.write(
    sceneText(
      fighters.map((values, index) => ({ id: 'abcdef'[index], kind: 'fighter', ...values })),
      rest,
    ),
  );
  await named(page, 'Scene', 'combobox').selectOption(name);
  await page.waitForURL(new RegExp(name));
  await settled(page);
  return { page, file };
}

/** Waits until the worker has answered all that was asked of it, and the screen shows that. */
export async function settled(page) {
  await frames(page);
  await page.locator('[aria-busy=true]').waitFor({ state: 'detached' });
  await page.evaluate(async ({ run } = emberfield.port) => run.shown((await run.call('place', [])).revision));
}

export async function click(page, x, y) {
  await pointAt(page, x, y);
  await page.mouse.down();
  await page.mouse.up();
  await settled(page);
}

/** `off` moves the start by some pixels of the page, for a handle that stands off from what it moves. */
export async function drag(page, from, to, { off = [0, 0], button = 'left', midway } = {}) {
  const [start, end] = [await call(page, 'toClient', ...from), await call(page, 'toClient', ...to)];
  await page.mouse.move(start.x + off[0], start.y + off[1]);
  await page.mouse.down({ button });
  await page.mouse.move(end.x, end.y, { steps: 3 });
  await midway?.();
  await page.mouse.up({ button });
  await settled(page);
}

export async function type(page, key, text) {
  await field(page, key).locator('input[type=text]').fill(text);
  await page.keyboard.press('Enter');
  await settled(page);
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  await settled(page);
}

export async function save(page) {
  await page.keyboard.press('Control+KeyS');
  await page.getByText('unsaved').waitFor({ state: 'hidden' });
}

export const selected = (page) =>
  page.getByRole('treeitem', { selected: true }).evaluateAll((rows) => rows.map((row) => row.ariaLabel).join(''));
