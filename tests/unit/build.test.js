import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { runInNewContext } from 'node:vm';
import { uneval } from 'devalue';
import { loadBundledGame } from 'emberfield/testing';
import { x } from 'tinyexec';
import { build, createLogger, resolveConfig } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { readForBuild } from '../../editor/server/built-files.ts';
import { emberfield } from '../../editor/server/index.ts';
import { viteCheck } from '../../editor/server/vite-check.ts';
import { hashOf } from '../../engine/formats/hash.ts';
import { diskFolder } from '../../engine/testing/disk-folder.ts';
import { alias } from '../../vite.config.ts';
import { png } from '../fixtures/art.js';
import { copyStarterWithOwnPage } from '../own-page.js';

/** A project of these files, perhaps on top of the starter. `built` gives its build's files. */
function projectOf(files, isStarter) {
  const root = mkdtempSync(resolve('node_modules/.emberfield-build-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  if (isStarter) copyStarterWithOwnPage(root);
  function write(more) {
    for (const [path, contents] of Object.entries(more)) {
      const file = join(root, path);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, typeof contents === 'function' ? contents(readFileSync(file, 'utf8')) : contents);
    }
  }
  write(files);
  const warnings = [];
  const customLogger = { ...createLogger('silent'), warn: (text) => warnings.push(text) };
  const shared = {
    root,
    configFile: false,
    logLevel: 'silent',
    customLogger,
    resolve: { alias },
    build: { write: false },
  };
  const built = async (config) => (await build({ ...shared, plugins: [emberfield()], ...config })).output;
  return { root, write, built, warnings };
}
const valueOf = (module) => new Function(module.replace('export default', 'return'))();
const shippedBy = (output) => valueOf(output.find(({ names }) => names?.includes('game-data.js')).source).files;

test('by default a build isolates only its own documents, and full isolation is asked for', async () => {
  const { built, write } = projectOf({ 'index.html': '<head></head>' });
  const filesOf = async (options) =>
    Object.fromEntries(
      (await built({ plugins: [emberfield(options)] })).map(({ fileName, source }) => [fileName, source]),
    );
  const full = (policy) => `/*\n  Cross-Origin-Opener-Policy: same-origin\n  Cross-Origin-Embedder-Policy: ${policy}\n`;
  expect(await filesOf()).toEqual({
    'index.html': '<head></head>',
    _headers: '/*\n  Document-Isolation-Policy: isolate-and-credentialless\n',
  });
  expect((await filesOf({ headers: 'require-corp' }))._headers).toBe(full('require-corp'));
  expect((await filesOf({ isolate: true }))._headers).toBe(full('credentialless'));
  expect(Object.keys(await filesOf({ headers: 'none' }))).toEqual(['index.html']);
  expect(() => emberfield({ headers: 'require-crop' })).toThrow('Did you mean "require-corp"?');
  expect(() => emberfield({ header: 'none' })).toThrow('Did you mean "headers"?');
  write({ 'public/_headers': '' });
  expect(Object.keys(await filesOf({ isolate: true })).sort()).toEqual(['index.html', 'isolation.js']);
});

test("the dev server keeps the project's own headers", async () => {
  const headers = { 'cross-origin-opener-policy': 'same-origin-allow-popups', 'X-Own': '1' };
  const plugins = [emberfield({ headers: 'require-corp' })];
  const { server, preview } = await resolveConfig({ configFile: false, plugins, server: { headers } }, 'serve');
  expect([server.headers, preview.headers]).toEqual(
    Array(2).fill({ ...headers, 'Cross-Origin-Embedder-Policy': 'require-corp' }),
  );
});

test.each([
  ['7.3.8', false],
  [undefined, false],
  ['8.1.7', false],
  ['8.2.0', true],
  ['8.10.0', true],
  ['9.0.0', false],
])('Vite %s is taken: %s', (viteVersion, isTaken) => {
  const check = expect(() => viteCheck().config.call(viteVersion && { meta: { viteVersion } }));
  (isTaken ? check.not : check).toThrow('Emberfield needs Vite ^8');
});

test.each(['horde', 'witch', 'snake'])('what a build has read of %s comes back whole', async (name) => {
  const folder = resolve('games', name);
  const { files, bytes, layout } = await readForBuild(join(folder, 'game.ts'), diskFolder(folder).files, {
    configFile: false,
  });
  const { files: shipped, layout: packed } = valueOf(`export default ${uneval({ files, layout })}`);
  expect(shipped).toStrictEqual(files);
  expect(shipped.manifest.frames.slice(1).map((frame) => packed.placements.get(frame))).toEqual([
    ...layout.placements.values(),
  ]);
  expect(hashOf(shipped.manifest)).toBe(hashOf(files.manifest));
  expect([...files.read.keys()]).toEqual([files.tuning, ...files.scenes.values()].map(({ path }) => path));
  expect([...bytes.keys()]).toEqual(expect.arrayContaining(files.manifest.frames.flatMap(({ file }) => file || [])));
});

test('a build fails on a fault in any scene or picture that its view lists, and ships no scene that it does not', async () => {
  const scene = '{ "format": "emberfield-scene", "version": 1,\n"state": "plya" }';
  const { built, write } = projectOf({ 'draft.scene.json': scene }, true);
  expect([...shippedBy(await built()).scenes.keys()]).toEqual(['classic']);
  write({ 'scenes/later.scene.json': scene });
  await expect(built()).rejects.toThrow(/scenes\/later.scene.json:2:\d+.*"plya".*"play"/);
  write({ 'art/jar.svg': '' });
  await expect(built()).rejects.toThrow('art/jar.svg: expected a PNG');
});

test("a build, the command line and tests read a game with its project's aliases, defines, plugins and .env files", async () => {
  const svg = (side) => `<svg xmlns="http://www.w3.org/2000/svg" width="${side}" height="${side}"/>`;
  const { root, built } = projectOf(
    {
      '.env': 'VITE_THEME=winter',
      '.env.production': 'VITE_THEME=spring',
      '.env.test': 'VITE_THEME=autumn',
      'art/winter.svg': svg(11),
      'art/spring.svg': svg(22),
      'art/autumn.svg': svg(33),
      'lib/folder.ts': "export { default } from 'virtual:folder';",
      'assets.ts': (text) =>
        `import folder from '@/folder.ts';\n${text}`.replace(
          "'art/jar.svg'",
          '`${folder}/${import.meta.env.VITE_THEME}${ENDING}`',
        ),
      'kinds.ts': (text) => text.replace('size: 56, ', ''),
      'vite.config.ts': `const own = { name: 'own', resolveId: (id) => id === 'virtual:folder' && '\\0folder' || null,
          load: (id) => id === '\\0folder' ? 'export default "art"' : null,
          closeBundle() { if (this.environment.name === 'ssr') throw new Error('It uploaded the wrong bundle.'); } };
        export default { plugins: [own], worker: { plugins: () => [own] }, define: { ENDING: '".svg"' }, resolve: { alias: { '@': import.meta.dirname + '/lib' } } };`,
    },
    true,
  );
  const { manifest } = shippedBy(await built({ configFile: join(root, 'vite.config.ts') }));
  expect(manifest.frames.find(({ name }) => name === 'jar').file).toBe('art/spring.svg');

  const widthOnCommandLine = async (...more) => {
    const run = ['engine/cli/emberfield.js', 'run', root, '--ticks', '0', '--dump', 'jar', '--json', ...more];
    return JSON.parse((await x(process.execPath, run, { throwOnError: true })).stdout).rows[0].size;
  };
  expect([await widthOnCommandLine(), await widthOnCommandLine('--mode', 'production')]).toEqual([11, 22]);
  expect((await loadBundledGame(root))().entities('jar')[0].size).toBe(33);
});

test("a build prints the importers' notes, and fails where a map's solids would stop nothing", async () => {
  const property = (name, value) => [{ name, type: 'bool', value }];
  const tileset = {
    firstgid: 1,
    name: 'set',
    image: 'a.png',
    tilewidth: 8,
    tileheight: 8,
    tiles: [{ id: 0, properties: property('solid', true) }],
  };
  const mapWith = (own, object = { id: 1, class: 'ghost', x: 0, y: 0 }) => ({
    'art/cave.tmj': JSON.stringify({
      ...{ orientation: 'orthogonal', width: 1, height: 1, tilewidth: 8, tileheight: 8, tilesets: [tileset] },
      layers: [
        { type: 'tilelayer', name: 'rock', width: 1, height: 1, data: [1], mode: 'overlay', ...own },
        { type: 'objectgroup', name: 'things', objects: [object] },
      ],
    }),
  });
  const { built, write, warnings } = projectOf(
    {
      ...mapWith({ parallaxx: 0.5 }),
      'art/a.png': png(8, 8),
      'assets.ts': (text) => text.replace('  layers:', "  maps: { cave: 'art/cave.tmj' },\n  layers:"),
      'scenes/cave.scene.json': '{ "format": "emberfield-scene", "version": 1, "map": "cave" }',
    },
    true,
  );
  await built();
  expect(warnings.filter((text) => text.includes('art/cave.tmj: '))).toEqual(
    ['an offset or parallax', 'the blend mode "overlay"', 'the class "ghost" is no kind'].map((text) =>
      expect.stringContaining(text),
    ),
  );
  write(mapWith({ offsetx: 3 }));
  await expect(built()).rejects.toThrow(
    /would not stop where the map says.\nart\/cave.tmj: layer "rock" has an offset/,
  );
  const polygon = [
    [0, 0],
    [8, 8],
    [8, 0],
    [0, 8],
  ].map(([x, y]) => ({ x, y }));
  write(mapWith({ offsetx: 3, properties: property('solid', false) }, { id: 1, class: 'solid', x: 0, y: 0, polygon }));
  await expect(built()).rejects.toThrow(
    /map says.\nart\/cave.tmj: object 1: [^\n]*Only its sides are solid.(\n(?!art)|$)/,
  );
});

test('a built worker has every method of the engine, and the names of its systems', async () => {
  const { built } = projectOf({
    'index.html': '<script type="module" src="main.js"></script>',
    'main.js': "new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });",
    'worker.js': `import { arcadeStates, followParents, move } from 'emberfield/sim';
    import { Steering } from '${resolve('engine/sim/steering/steering.ts')}';
    function declared() {}
    const größer = () => {};
    const systems = [declared, größer, function written() {}, move, followParents];
    globalThis.names = arcadeStates({ play: { systems } }).play.systems.map(({ name }) => name);
    globalThis.act = Steering.prototype[order];`,
  });
  const context = { order: 'flee' };
  runInNewContext((await built()).find(({ fileName }) => fileName.includes('worker-')).source, context);
  expect(context.names).toEqual(['declared', 'größer', 'written', 'move', 'followParents', 'awaitPause']);
  expect(context.act).toBeTypeOf('function');
});
