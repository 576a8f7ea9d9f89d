// A game of one file, in a folder that is no project, through the command line.
import { spawn } from 'node:child_process';
import { on } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { x } from 'tinyexec';
import { preview } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { about, call, open, picture, started } from './page.js';

const CLI = resolve('engine/cli/emberfield.js');
const env = { ...process.env, NODE_ENV: undefined, NO_COLOR: '1' };
const squareOf = (fill) => `<svg width="40" height="40"><path d="M0 0h40v40H0z" fill="${fill}"/></svg>`;

const GAME = `import { defineGame, defineKind, number } from 'emberfield/sim';
const Box = defineKind('box', { sprite: 'box' });
export default defineGame({
  name: 'boxes',
  config: { step: number(1, { min: 0, max: 9 }) },
  assets: { images: { box: '${squareOf('#f00')}' } },
  variables: { score: 0 },
  kinds: [Box],
  start: ({ world }) => void world.pool(Box).add({ x: 100, y: 300 }),
  systems: [({ variables, config }) => void (variables.score += config.step)],
  hud: ({ variables }) => '<b>' + variables.score,
});`;

function folderWithGame() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'emberfield one file ')));
  onTestFinished(() => rmSync(folder, { recursive: true, maxRetries: 10 }));
  const read = (file) => readFileSync(join(folder, file), 'utf8');
  const write = (file, text) => writeFileSync(join(folder, file), text);
  write('boxes.ts', GAME);
  const cli = (...values) =>
    x(process.execPath, [CLI, ...values], { throwOnError: true, nodeOptions: { cwd: folder, env } });
  return { folder, read, write, cli, change: (from, to) => write('boxes.ts', read('boxes.ts').replace(from, to)) };
}

test('dev plays it, reloads its code and art hot, saves beside it, and takes up a view', async () => {
  const { folder, read, write, change } = folderWithGame();
  const server = spawn(process.execPath, [CLI, 'dev', 'boxes.ts', '--host', '127.0.0.1', '--port', '0'], {
    cwd: folder,
    env,
  });
  onTestFinished(() => void server.kill());
  let site;
  for await (const [output] of on(server.stdout, 'data')) if ((site = /http:\S+/.exec(output)?.[0])) break;
  const page = await open('paused&backend=webgl2', { site });
  await started(page);
  await call(page, 'step', 5);
  const seen = async () => [await page.locator('.ef-text').textContent(), (await picture(page))(100, 300)];
  expect([await seen(), await page.title(), await page.evaluate(() => crossOriginIsolated)]).toEqual([
    ['<b>5', about([255, 0, 0])],
    'boxes',
    true,
  ]);

  change("'<b>'", "'Score '");
  await expect.poll(seen).toEqual(['Score 5', about([255, 0, 0])]);
  change('#f00', '#00f');
  await expect.poll(seen).toEqual(['Score 5', about([0, 0, 255])]);
  change(/box: '.*' \}/, "box: 'box.svg' }, layers: { floor: {}, glow: { blend: 'add' } }");
  await page.getByRole('alert').getByText('unknown file "box.svg"').waitFor();
  write('box.svg', squareOf('#0f0').replace('<svg', '<svg xmlns="http://www.w3.org/2000/svg"'));
  await expect.poll(seen).toEqual(['Score 5', about([0, 255, 0])]);

  await page.getByRole('button', { name: 'Editor' }).click();
  await page.locator('[data-path="step"] input').fill('3');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Control+KeyS');
  await page.getByText('Saved tuning.json.').waitFor();
  expect([read('tuning.json'), existsSync(join(folder, 'scenes'))]).toEqual([
    expect.stringContaining('"step": 3'),
    false,
  ]);
  await page.getByRole('button', { name: 'Stop and edit' }).click();
  await page.getByRole('button', { name: 'Save as…' }).click();
  await page.getByRole('textbox', { name: 'Name' }).fill('second');
  await page.keyboard.press('Enter');
  await page.getByText(/Saved .*second/).waitFor();
  expect(readdirSync(join(folder, 'scenes'))).toEqual(['classic.scene.json', 'second.scene.json']);

  write('view.ts', "import { defineView } from 'emberfield/player';\nexport default defineView({ title: 'Own' });");
  await expect.poll(() => page.title().catch(() => '')).toBe('Own');
});

test('build gives a site that plays as run does, and holds no file that the game does not use', async () => {
  const { folder, write, change, cli } = folderWithGame();
  write('secrets.json', '"hunter2"');
  change(
    '  kinds:',
    "  scene: { background: '#000080', spawners: [{ id: 'more', kind: 'box', count: 3 }] },\n  kinds:",
  );
  await cli('build', 'boxes.ts');
  const built = readdirSync(join(folder, 'dist/assets')).map((name) =>
    readFileSync(join(folder, 'dist/assets', name), 'utf8'),
  );
  expect(built.filter((text) => /hunter2|secrets|ef-workbench/.test(text))).toEqual([]);
  const server = await preview({
    root: folder,
    configFile: false,
    logLevel: 'silent',
    preview: { host: '127.0.0.1', port: 0 },
  });
  onTestFinished(() => server.close());
  const page = await open('paused&seed=1&set=step=2&backend=webgl2', { site: server.resolvedUrls.local[0] });
  await started(page);
  await call(page, 'step', 30);
  const { hash, entities } = JSON.parse((await cli('run', 'boxes.ts', '--ticks=30', '--set=step=2', '--json')).stdout);
  expect([await call(page, 'hash'), entities, await page.locator('.ef-text').textContent()]).toEqual([
    hash,
    4,
    '<b>60',
  ]);
  expect((await picture(page))(100, 300)).toEqual(about([255, 0, 0]));
});
