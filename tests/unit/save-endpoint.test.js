import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { emberfield } from 'emberfield/vite';
import { createServer } from 'vite';
import { afterAll, expect, test } from 'vitest';
import { readRequest } from '../../editor/server/save-endpoint.ts';
import { EMPTY_SCENE } from '../../engine/formats/scene-text.ts';
import { EMPTY_TUNING } from '../../engine/formats/tuning.ts';

const scratch = mkdtempSync(join(tmpdir(), 'emberfield-save-'));
const untouched = {
  'outside/game.ts': '',
  'outside/tuning.json': EMPTY_TUNING,
  'project/plain/tuning.json': EMPTY_TUNING,
  'project/linked/game.ts': '',
  'project/broken/game.ts': '',
  'project/broken/tuning.json': '{ "format": ',
  'project/newer/game.ts': '',
  'project/newer/tuning.json': EMPTY_TUNING.replace('1', '2'),
  'project/latin/game.ts': '',
  'project/latin/tuning.json': Buffer.from(`// café\n${EMPTY_TUNING}`, 'latin1'),
  'project/good/game.ts': '',
  'project/levels/game.ts': '',
  'project/levels/scenes/old.scene.json': EMPTY_SCENE,
  'outside/scenes/far.scene.json': EMPTY_SCENE,
};
for (const [path, text] of Object.entries(untouched)) {
  mkdirSync(dirname(join(scratch, path)), { recursive: true });
  writeFileSync(join(scratch, path), text);
}
symlinkSync(join(scratch, 'outside'), join(scratch, 'project/door'), 'junction');
// On Windows, a link to a file needs rights that few have, and there is no `ulimit`.
const isWindows = process.platform === 'win32';
if (!isWindows) symlinkSync(join(scratch, 'outside/tuning.json'), join(scratch, 'project/linked/tuning.json'));
symlinkSync(join(scratch, 'outside/scenes'), join(scratch, 'project/linked/scenes'), 'junction');

const root = join(scratch, 'project');
const server = await createServer({
  root,
  configFile: false,
  logLevel: 'silent',
  plugins: [emberfield()],
  server: { host: '127.0.0.1', port: 0 },
});
await server.listen();
const { port } = server.httpServer.address();
afterAll(async () => {
  await server.close();
  rmSync(scratch, { recursive: true });
});

const tuned = (speed) => EMPTY_TUNING.replace('{}', `{ "speed": ${speed} }`);

function save(path, { method = 'POST', body = { text: tuned(2), base: null }, ...headers } = {}) {
  const all = { origin: `http://127.0.0.1:${port}`, 'content-type': 'application/json', ...headers };
  return new Promise((resolve, reject) => {
    request({ host: '127.0.0.1', port, path: '/__emberfield/save', method, headers: all }, (response) =>
      resolve(response.resume().statusCode),
    )
      .on('error', reject)
      .end(JSON.stringify({ path, ...body }));
  });
}

test('of saves made at once, one is written and the others are told, and no other file is left behind', async () => {
  const statuses = await Promise.all(
    [1, 2, 3].map((speed) => save('good/tuning.json', { body: { text: tuned(speed), base: null } })),
  );
  expect(statuses.toSorted()).toEqual([204, 409, 409]);
  expect(readFileSync(join(root, 'good/tuning.json'), 'utf8')).toBe(tuned(statuses.indexOf(204) + 1));
  expect(readdirSync(join(root, 'good'))).toEqual(['game.ts', 'tuning.json']);
});

const changed = EMPTY_SCENE.replace('1', '1, "playerZoom": true');

test('a scene is made when it does not exist, and replaced when it is as expected', async () => {
  const path = 'levels/scenes/new one.scene.json';
  const statuses = [
    await save(path, { body: { text: EMPTY_SCENE, base: null } }),
    await save(path, { body: { text: changed, base: EMPTY_SCENE } }),
  ];
  expect([statuses, readFileSync(join(root, path), 'utf8')]).toEqual([[204, 204], changed]);
});

test('a scene is deleted when it is as expected', async () => {
  const path = 'levels/scenes/brief.scene.json';
  await save(path, { body: { text: EMPTY_SCENE, base: null } });
  const status = await save(path, { body: { text: null, base: EMPTY_SCENE } });
  expect([status, existsSync(join(root, path))]).toEqual([204, false]);
});

test.each([
  [
    'deleting a scene that changed meanwhile',
    'levels/scenes/old.scene.json',
    { body: { text: null, base: '{}' } },
    409,
  ],
  ['deleting a tuning', 'broken/tuning.json', { body: { text: null, base: '{ "format": ' } }, 403],
  ['a scene that changed meanwhile', 'levels/scenes/old.scene.json', { body: { text: changed, base: '{}' } }, 409],
  ['a new scene over an old one', 'levels/scenes/old.scene.json', { body: { text: changed, base: null } }, 409],
  ['text that is no scene', 'levels/scenes/old.scene.json', { body: { text: 'alert(1)', base: EMPTY_SCENE } }, 422],
  ['a scene in a linked folder', 'linked/scenes/far.scene.json', { body: { text: changed, base: EMPTY_SCENE } }, 403],
  ['a new scene in a linked folder', 'linked/scenes/new.scene.json', { body: { text: changed, base: null } }, 403],
  ['another origin', 'good/tuning.json', { origin: 'http://localhost:1' }, 403],
  ['no origin', 'good/tuning.json', { origin: '' }, 403],
  ['a form', 'good/tuning.json', { 'content-type': 'text/plain' }, 415],
  ['a PUT', 'good/tuning.json', { method: 'PUT' }, 405],
  ['half a character', 'good/tuning.json', { body: { text: `// \uD83D\n${EMPTY_TUNING}`, base: null } }, 400],
  ['source code', 'good/game.ts', {}, 403],
  ['a folder with no game', 'plain/tuning.json', {}, 403],
  ['a way out by ..', '../outside/tuning.json', {}, 403],
  ['an absolute path', join(scratch, 'outside/tuning.json'), {}, 403],
  ['a linked folder', 'door/tuning.json', {}, 403],
  ...(isWindows ? [] : [['a linked file', 'linked/tuning.json', {}, 403]]),
  ['a broken file that the editor has not seen', 'broken/tuning.json', {}, 409],
  [
    'a file of a newer version',
    'newer/tuning.json',
    { body: { text: tuned(2), base: EMPTY_TUNING.replace('1', '2') } },
    422,
  ],
  [
    'a file that is not UTF-8',
    'latin/tuning.json',
    { body: { text: tuned(2), base: `// caf\uFFFD\n${EMPTY_TUNING}` } },
    422,
  ],
])('%s is refused, and nothing is written', async (_, path, options, status) => {
  expect(await save(path, options)).toBe(status);
  for (const [file, text] of Object.entries(untouched))
    expect(readFileSync(join(scratch, file))).toEqual(Buffer.from(text));
});

test.each([
  ['another machine', '192.0.2.1', 'localhost:5173'],
  ['a site that resolves to this machine', '127.0.0.1', 'site.example:5173'],
])('a request from %s is refused', async (_, remoteAddress, host) => {
  const mock = { method: 'POST', socket: { remoteAddress }, headers: { host, origin: `http://${host}` } };
  await expect(readRequest(mock)).rejects.toThrow('Only a browser on the same machine');
});

test.skipIf(isWindows).each([
  ['a full disk', 'ulimit -f 1;', 0o666, 'EFBIG'],
  ['a read-only file', '', 0o444, 'EACCES'],
])('a save that meets %s fails, and leaves the old file whole and no other', (name, limit, mode, code) => {
  const folder = join(root, name);
  mkdirSync(join(folder, 'scenes'), { recursive: true });
  writeFileSync(join(folder, 'game.ts'), '');
  writeFileSync(join(folder, 'scenes/a.scene.json'), EMPTY_SCENE);
  for (const [path, bits] of [
    [scratch, 0o755],
    [join(folder, 'scenes'), 0o777],
    [join(folder, 'scenes/a.scene.json'), mode],
  ])
    chmodSync(path, bits);
  const request = { path: 'scenes/a.scene.json', base: EMPTY_SCENE, text: changed + ' '.repeat(5000) };
  const script = `import { save } from './lib/editor/server/save-endpoint.js';
    if (process.getuid() === 0) process.setuid(65534); // root may write any file
    await save(${JSON.stringify(folder)}, ${JSON.stringify(request)});`;
  const { stderr } = spawnSync('sh', ['-c', `${limit} exec "$0" --input-type=module`, process.execPath], {
    input: script,
  });
  expect(String(stderr)).toContain(code);
  expect(readdirSync(join(folder, 'scenes')).map((file) => readFileSync(join(folder, 'scenes', file), 'utf8'))).toEqual(
    [EMPTY_SCENE],
  );
});
