import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { runInNewContext } from 'node:vm';
import { parse, stringify } from 'devalue';
import { build } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { emberfield } from '../../editor/server/index.ts';
import { readForBuild } from '../../editor/server/built-files.ts';
import { hashOf } from '../../engine/formats/hash.ts';
import { diskFolder } from '../../engine/testing/disk-folder.ts';
import { alias } from '../../vite.config.ts';

test.each([
  ["import { mix } from 'three/tsl'; console.log(mix);", false, true],
  ["void import('./own.js');", true, true],
  ['', false, false],
])('a build with `%s` has all of three.js: %s, and its names of colours: %s', async (line, isWhole, hasNames) => {
  const root = mkdtempSync(resolve('node_modules/.emberfield-build-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  writeFileSync(join(root, 'index.html'), '<script type="module" src="main.js"></script>');
  writeFileSync(join(root, 'main.js'), `import { mount } from 'emberfield/player'; console.log(mount); ${line}`);
  writeFileSync(join(root, 'own.js'), "export { SkinnedMesh } from 'three/webgpu';");
  const options = { root, configFile: false, logLevel: 'error', resolve: { alias }, build: { write: false } };
  const { output } = await build({ ...options, plugins: [emberfield()] });
  expect(output.some(({ code }) => code?.includes('XRWebGLBinding'))).toBe(isWhole);
  expect(output.some(({ code }) => code?.includes('papayawhip'))).toBe(hasNames);
});

test('a build has the headers for a host, unless the project has its own, and with `isolate` a service worker', async () => {
  const root = mkdtempSync(resolve('node_modules/.emberfield-build-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  writeFileSync(join(root, 'index.html'), '<head></head>');
  async function filesOf(options) {
    const { output } = await build({
      root,
      configFile: false,
      logLevel: 'error',
      build: { write: false },
      plugins: [emberfield(options)],
    });
    return Object.fromEntries(output.map(({ fileName, source }) => [fileName, source]));
  }
  expect(await filesOf()).toEqual({
    'index.html': '<head></head>',
    _headers: '/*\n  Cross-Origin-Opener-Policy: same-origin\n  Cross-Origin-Embedder-Policy: credentialless\n',
  });
  mkdirSync(join(root, 'public'));
  writeFileSync(join(root, 'public/_headers'), '');
  expect(Object.keys(await filesOf({ isolate: true })).sort()).toEqual(['index.html', 'isolation.js']);
});

test.each(['horde', 'witch', 'snake'])('what a build has read of %s comes back whole', async (name) => {
  const folder = resolve('games', name);
  const { files, bytes, layout } = await readForBuild(folder, diskFolder(folder).files);
  const { files: shipped, layout: packed } = parse(stringify({ files, layout }));
  expect(shipped).toStrictEqual(files);
  expect(shipped.manifest.frames.slice(1).map((frame) => packed.placements.get(frame))).toEqual([
    ...layout.placements.values(),
  ]);
  expect(hashOf(shipped.manifest)).toBe(hashOf(files.manifest));
  expect([...files.read.keys()]).toEqual([files.tuning, ...files.scenes.values()].map(({ path }) => path));
  expect([...bytes.keys()]).toEqual(expect.arrayContaining(files.manifest.frames.flatMap(({ file }) => file || [])));
});

test('a build fails on a fault in any scene or picture that its view lists, and ships no scene that it does not', async () => {
  const root = mkdtempSync(resolve('node_modules/.emberfield-build-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  cpSync('games/starter', root, { recursive: true });
  const options = { root, configFile: false, logLevel: 'silent', resolve: { alias }, build: { write: false } };
  const built = () => build({ ...options, plugins: [emberfield()] });
  const scene = '{ "format": "emberfield-scene", "version": 1,\n"state": "plya" }';
  writeFileSync(join(root, 'draft.scene.json'), scene);
  const { source } = (await built()).output.find(({ names }) => names?.includes('game.json'));
  expect([...parse(source).files.scenes.keys()]).toEqual(['classic']);
  writeFileSync(join(root, 'scenes/later.scene.json'), scene);
  await expect(built()).rejects.toThrow(/scenes\/later.scene.json:2:\d+.*"plya".*"play"/);
  writeFileSync(join(root, 'art/jar.svg'), '');
  await expect(built()).rejects.toThrow('art/jar.svg: expected a PNG');
});

test("a built worker keeps the names of the game's systems and the engine's, and of nothing else", async () => {
  const root = mkdtempSync(resolve('node_modules/.emberfield-build-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  writeFileSync(join(root, 'index.html'), '<script type="module" src="main.js"></script>');
  writeFileSync(join(root, 'main.js'), "new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });");
  writeFileSync(
    join(root, 'worker.js'),
    `import { arcadeStates, clamp, followParents, move } from 'emberfield/sim';
    function declared() {}
    const größer = () => {};
    const systems = [declared, größer, function written() {}, move, followParents, clamp];
    globalThis.names = arcadeStates({ play: { systems } }).play.systems.map(({ name }) => name);`,
  );
  const { output } = await build({
    root,
    configFile: false,
    logLevel: 'error',
    resolve: { alias },
    build: { write: false },
    plugins: [emberfield()],
  });
  const context = {};
  runInNewContext(output.find(({ fileName }) => fileName.includes('worker-')).source, context);
  expect(context.names).toEqual([
    'declared',
    'größer',
    'written',
    'move',
    'followParents',
    expect.stringMatching(/^..?$/),
    'awaitPause',
  ]);
});
