// From the packed tarball to a game on a static host, as a new user goes.
import { spawn } from 'node:child_process';
import { on, once } from 'node:events';
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { x } from 'tinyexec';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { BACKENDS, call, open, started } from './page.js';
import { followTutorial } from './tutorial.js';

const root = realpathSync(mkdtempSync(join(tmpdir(), 'emberfield-user-')));
const folder = join(root, 'my gäme');
const UNSET = Object.fromEntries(Object.keys(process.env).map((name) => [name, undefined]));
const env = Object.fromEntries(
  Object.entries({ ...process.env, NO_COLOR: '1' }).filter(([name]) => !/^(NODE_ENV|FORCE_COLOR|VITEST.*)$/.test(name)),
);
/** On Windows `npm` is a batch file, which `child_process` does not start without a shell. */
async function run(cwd, command, ...values) {
  const { stdout, stderr, exitCode } = await x(command, values, { nodeOptions: { cwd, env: { ...UNSET, ...env } } });
  if (exitCode !== 0) throw Object.assign(new Error(`${command} ${values.join(' ')}: ${stderr}${stdout}`), { stdout });
  return stdout;
}
const install = (cwd, ...what) => run(cwd, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', ...what);
const change = (file, from, to) =>
  writeFileSync(join(folder, file), readFileSync(join(folder, file), 'utf8').replace(from, to));
let packed;

beforeAll(async () => {
  [packed] = JSON.parse(await run('.', 'npm', 'pack', '--json', '--pack-destination', root));
  writeFileSync(join(root, 'package.json'), '{}');
  await install(root, `./${packed.filename}`);
  await run(root, 'npx', 'emberfield', 'new', folder);
  await expect(run(root, 'npx', 'emberfield', 'new', folder)).rejects.toThrow('is not an empty folder');
  rmSync(join(root, 'node_modules'), { recursive: true });
  await install(folder);
  expect(followTutorial(folder, 'starter')).toHaveLength(7);
}, 300_000);
afterAll(() => rmSync(root, { recursive: true }));

test('the package holds no tests and no peers, and publint and attw find nothing in it', async () => {
  const paths = packed.files.map(({ path }) => path);
  expect(paths.filter((path) => /^tests\/|node_modules/.test(path))).toEqual([]);
  expect(readFileSync(join(folder, 'package-lock.json'), 'utf8')).not.toMatch(/phaser|pixi|rapier2d|bitecs/);
  expect(paths).toContain('lib/engine/player/index.js.map');
  expect(await run('.', 'npx', 'publint', '--strict', join(root, packed.filename))).toContain('All good');
  const { analysis } = JSON.parse(await run('.', 'npx', 'attw', '--format', 'json', join(root, packed.filename)));
  expect(analysis.types).toEqual({ kind: 'included' });
  expect(Object.keys(analysis.entrypoints)).toEqual(Object.keys(JSON.parse(readFileSync('package.json')).exports));
  expect(analysis.problems.filter(({ kind }) => kind !== 'CJSResolvesToESM')).toEqual([]); // it is ES modules only
});

test("the tutorial's game passes its type check, its lint and its tests", async () => {
  await run(folder, 'npm', 'run', 'lint');
  await run(folder, 'npm', 'run', 'typecheck');
  expect(await run(folder, 'npm', 'test')).toContain('5 passed');

  writeFileSync(join(folder, 'slip.ts'), 'let calls = 0;\nexport const slip = () => calls++ ** 0.5;');
  onTestFinished(() => rmSync(join(folder, 'slip.ts')));
  await expect(run(folder, 'npm', 'run', 'lint')).rejects.toMatchObject({
    stdout: expect.stringMatching(/no-module-state[^]*no-unrepeatables|no-unrepeatables[^]*no-module-state/),
  });
});

test('the first game grows from a bare project, and passes its type check, its lint, its test and a build', async () => {
  const flock = join(root, 'flock');
  await run(folder, 'npx', 'emberfield', 'new', flock, '--bare');
  symlinkSync(join(folder, 'node_modules'), join(flock, 'node_modules'), 'junction');
  expect(followTutorial(flock, 'first-game')).toHaveLength(6);
  await Promise.all(['lint', 'typecheck', 'build'].map((script) => run(flock, 'npm', 'run', script)));
  expect(await run(flock, 'npm', 'test')).toContain('1 passed');
});

test("the platformer's page makes a game that passes its type check, its lint and its tests", async () => {
  const hills = join(root, 'hills');
  cpSync(folder, hills, { recursive: true, filter: (path) => !/node_modules|bats\./.test(path) });
  symlinkSync(join(folder, 'node_modules'), join(hills, 'node_modules'), 'junction');
  followTutorial(hills, 'platformer');
  await run(hills, 'npm', 'run', 'lint');
  await run(hills, 'npm', 'run', 'typecheck');
  expect(await run(hills, 'npm', 'test')).toContain('2 passed');
});

test('from the dev server it is played, tuned, saved and reloaded hot, with a Tiled tileset among its art', async () => {
  writeFileSync(join(folder, 'art/spare.tsx'), '<?xml version="1.0"?>\n<tileset tilewidth="8" tileheight="8"/>');
  writeFileSync(
    join(folder, 'art/spare.tmx'),
    '<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="spare.tsx"/></map>',
  );
  change('assets.ts', '  layers:', "  maps: { spare: 'art/spare.tmx' },\n  layers:");
  const server = spawn(
    process.execPath,
    ['node_modules/emberfield/engine/cli/emberfield.js', 'dev', '--host', '127.0.0.1', '--port', '0'],
    {
      cwd: folder,
      env,
    },
  );
  onTestFinished(() => {
    server.kill();
    change('assets.ts', /.*spare.*\n/, '');
  });
  let address;
  for await (const [output] of on(server.stdout, 'data')) if ((address = /http:\S+/.exec(output)?.[0])) break;

  const page = await open('editor&paused&seed=4&set=fireflies.count=300&backend=webgl2', { site: address });
  await started(page);
  await page.evaluate(() => (window.sameVisit = true));
  await page.keyboard.press('Space');
  await call(page, 'step');
  await page.keyboard.down('ArrowRight');
  await call(page, 'step', 60);
  expect((await call(page, 'entities', 'jar'))[0].x).toBeCloseTo(970, 0);
  expect((await call(page, 'stats')).kinds.bat).toBe(1);
  await page.getByRole('row', { name: /^hunt/ }).first().waitFor();

  await page.locator('[data-path="bats.speed"] input').fill('200');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Control+KeyS');
  await expect.poll(() => readFileSync(join(folder, 'tuning.json'), 'utf8')).toContain('"bats.speed": 200');

  change('bats.ts', 'collisions.separate(Bat);', 'for (const bat of world.pool(Bat)) bat.tint = 7;');
  await page.getByText('Reloaded bats.ts.').waitFor();
  await call(page, 'step');
  expect([(await call(page, 'entities', 'bat'))[0].tint, await page.evaluate(() => window.sameVisit)]).toEqual([
    7,
    true,
  ]);

  change('bats.ts', 'bat.tint = 7', 'bat.tint = Math.random()');
  onTestFinished(() => change('bats.ts', 'Math.random()', '7'));
  const stepped = () => call(page, 'step').catch(({ message }) => message);
  await expect.poll(stepped).toMatch(/hunt failed in tick \d+: Math.random gives other numbers/);
  await expect.poll(() => page.errors.splice(0)).toEqual([expect.stringContaining('Math.random')]);
});

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

/** Returns its address. `code` gets the gzipped bytes of each script, style, JSON and WebAssembly file that is asked for. */
async function serveBuild(code = new Map()) {
  const host = createServer(({ url }, response) => {
    const { pathname, search } = new URL(url, 'http://host');
    const file = join(folder, 'dist', pathname.replace('/games/mine', '').replace(/\/$/, '/index.html'));
    if (pathname === '/')
      return response.end(
        `<!doctype html><link rel=icon href=data:,><iframe width=800 height=450 src="games/mine/${search}">`,
      );
    if (pathname.endsWith('/nothing')) return response.writeHead(204).end();
    if (!pathname.startsWith('/games/mine/') || !existsSync(file)) return response.writeHead(404).end();
    if (/\.(js|css|json|wasm)$/.test(file)) code.set(pathname, gzipSync(readFileSync(file)).length);
    response.writeHead(200, { 'content-type': TYPES[extname(file)] ?? 'text/plain' }).end(readFileSync(file));
  }).listen(0, '127.0.0.1');
  await once(host, 'listening');
  onTestFinished(() => host.close());
  return `http://127.0.0.1:${host.address().port}/`;
}

test('its build plays in an iframe, under a sub-path of a plain server, on 340 kB of code, as `run .` does', async () => {
  await run(folder, 'npm', 'run', 'build');
  const built = readdirSync(join(folder, 'dist/assets')).map((name) => readFileSync(join(folder, 'dist/assets', name)));
  expect(built.filter((bytes) => /may only read|follows a clock/.test(bytes))).toEqual([]); // the checks are left out
  // WebKit would run the worker's entry a second time.
  const [entry] = /[\w.]*worker-[\w-]+\.js/.exec(built.find((bytes) => /new Worker\(new URL/.test(bytes)));
  expect(built.filter((bytes) => bytes.includes(`./${entry}`)).length).toBe(0);
  const code = new Map();
  const site = await serveBuild(code);
  const { hash } = JSON.parse(
    await run(folder, 'npx', ...'emberfield run . --state play --ticks 90 --json'.split(' ')),
  );

  for (const backend of BACKENDS) {
    code.clear();
    const page = await open(`paused&state=play&seed=1&backend=${backend}`, { site });
    const frame = page.frames()[1];
    await started(frame);
    await call(frame, 'step', 90);
    expect([await call(frame, 'hash'), (await call(frame, 'stats')).backend]).toEqual([hash, backend]);
    await page.mouse.click(400, 300);
    await page.keyboard.press('KeyP');
    await call(frame, 'step');
    expect((await call(frame, 'stats')).state).toBe('paused');
    expect([...code.values()].reduce((sum, bytes) => sum + bytes)).toBeLessThan(340_000);
    expect(
      [...code.keys()].filter((path) =>
        /import-|read-atlas|game-files|readers|scene|post|tiles|texts|workbench/.test(path),
      ),
    ).toEqual([]);
  }
});

test('with `isolate` and the oldest Vite in its range, its build runs on several threads from a host that sends no headers, whose empty replies still arrive', async () => {
  await install(folder, '-D', `vite@${JSON.parse(readFileSync('package.json')).peerDependencies.vite.slice(1)}`);
  writeFileSync(
    join(folder, 'vite.config.ts'),
    "import { emberfield } from 'emberfield/vite';\nexport default { plugins: [emberfield({ isolate: true, headers: 'require-corp' })] };",
  );
  await run(folder, 'npm', 'run', 'build');
  const page = await open('paused&state=play&set=fireflies.count=15000&threads=2&backend=webgl2', {
    site: `${await serveBuild()}games/mine/`,
  });
  const threads = () => call(page, 'step').then(async () => (await call(page, 'stats')).threads);
  await expect.poll(() => threads().catch(() => 0)).toBe(2);
  expect(await page.evaluate(async () => (await fetch('nothing')).status)).toBe(204);
});
