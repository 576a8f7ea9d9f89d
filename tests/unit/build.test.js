import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { emberfield } from '../../editor/server/index.ts';
import { alias } from '../../vite.config.ts';

test.each([
  ["import { mix } from 'three/tsl'; console.log(mix);", false],
  ["void import('./own.js');", true],
])('a build with %s has all of three.js: %s', async (line, isWhole) => {
  const root = mkdtempSync(resolve('node_modules/.emberfield-build-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  writeFileSync(join(root, 'index.html'), '<script type="module" src="main.js"></script>');
  writeFileSync(join(root, 'main.js'), `import { mount } from 'emberfield/player'; console.log(mount); ${line}`);
  writeFileSync(join(root, 'own.js'), "export { SkinnedMesh } from 'three/webgpu';");
  const options = { root, configFile: false, logLevel: 'error', resolve: { alias }, build: { write: false } };
  const { output } = await build({ ...options, plugins: [emberfield()] });
  expect(output.some(({ code }) => code?.includes('XRWebGLBinding'))).toBe(isWhole);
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
