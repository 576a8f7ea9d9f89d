// What a stranger's code can do, in each browser. The test's server adds a script to the page, which reports what that shows, and
// one to the frame, which stands for a frame that has been taken over.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { deflateSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { fragmentOf } from '../../playground/link.ts';
import { openInFirefox } from '../firefox.js';
import { open, project } from './page.js';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };
const ISOLATED = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };

async function listen(answer) {
  const server = createServer(answer).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => (server.close(), server.closeAllConnections()));
  return { server, address: `http://127.0.0.1:${server.address().port}/` };
}

/** Code that logs the name of each of these attempts that succeeds. */
const tryAll = (log, attempts) => `
  const heard = (target, good) => new Promise((resolve, reject) => Object.assign(target, { [good]: resolve, onerror: reject }));
  const attempts = { control: () => fetch('data:,'), ${attempts} };
  const passed = [];
  for (const name in attempts) try { await attempts[name](); passed.push(name); } catch {}
  ${log}(passed.join());`;

const reaching = (other) => `
  fetch: () => fetch('${other}', { mode: 'no-cors' }),
  socket: () => heard(new WebSocket('${other.replace('http', 'ws')}'), 'onopen'),
  module: () => import('${other}x.js'),
  database: () => heard(indexedDB.open('emberfield-playground'), 'onsuccess'),
  caches: () => caches.keys(),`;

const gameFor = (other) => `import { defineGame } from 'emberfield/sim';
  const inner = "fetch('${other}', { mode: 'no-cors' }).then(postMessage.bind(self, 1), reportError)";
  ${tryAll(
    'console.log',
    `${reaching(other)}
    script: () => importScripts('${other}x.js'),
    worker: () => heard(new Worker(URL.createObjectURL(new Blob([inner]))), 'onmessage').catch((event) => { event.preventDefault(); throw event; }),`,
  )}
  export default defineGame({ name: 'stranger' });`;

const frameProbeFor = (other) => `;(async () => {
  const log = (text) => pagePort.postMessage({ type: 'log', text: 'frame: ' + text });
  for (const forged of [null, { type: 'log', text: {} }, { type: 'edited', files: [['package.json', '{}']] }]) pagePort.postMessage(forged);
  ${tryAll(
    'log',
    `${reaching(other)}
    storage: () => localStorage.length,
    page: () => parent.document.title,
    navigation: () => { top.location = '${other}'; },
    popup: () => open('${other}').closed,
    image: () => heard(Object.assign(new Image(), { src: '${other}x.png' }), 'onload'),`,
  )}
})();`;

/** Once both have logged, it has the connections counted, and sends the frame itself to the other host. A browser may connect for that before it refuses. */
const watcherFor = (other) => `<script>
  const timer = setInterval(async () => {
    const lines = [...document.querySelectorAll('[role=log] li')].map((line) => line.textContent).sort();
    const refusal = document.querySelector('.refused p')?.textContent;
    if (lines.length < 2 && !refusal) return;
    clearInterval(timer);
    const frame = document.querySelector('iframe');
    const blocked = frame && new Promise((resolve) => addEventListener('securitypolicyviolation', (event) => resolve(event.effectiveDirective)));
    await fetch('count');
    if (frame) frame.contentWindow.location = '${other}';
    const files = document.querySelector('.files')?.textContent;
    fetch('report', { method: 'POST', body: JSON.stringify({ lines, files, refusal, blocked: await blocked }) });
  }, 50);
</script>`;

const BOMB = `#code=${deflateSync(JSON.stringify({ code: ' '.repeat(30e6) })).toString('base64url')}`;

test.each([
  [
    'Chromium',
    async (address) =>
      (await open('', { site: 'about:blank', before: (page) => (page.errors.push = () => {}) })).goto(address),
  ],
  ['Firefox', (address) => onTestFinished(openInFirefox(address))],
])('in %s, shared code reaches no storage, no page and no other host, and a huge link is refused', async (_, visit) => {
  let [connections, counted, requests, onReport] = [0, -1, 0];
  const other = await listen((_, response) => response.writeHead(200, { 'access-control-allow-origin': '*' }).end());
  other.server.on('connection', () => connections++).on('request', () => requests++);
  const site = await listen(async (request, response) => {
    if (request.method === 'POST') return (onReport(await json(request)), response.end());
    if (request.url === '/count') return ((counted = connections), response.end());
    const path = new URL(request.url, 'http://host').pathname.replace(/\/$/, '/index.html');
    if (path.endsWith('.ico')) return response.writeHead(404).end();
    const added = path.endsWith('.html') ? watcherFor : /playground-frame/.test(path) ? frameProbeFor : () => '';
    const body = readFileSync(join(project.root, 'dist', path), 'utf8') + added(other.address);
    response.writeHead(200, { ...ISOLATED, 'content-type': TYPES[extname(path)] ?? 'image/svg+xml' }).end(body);
  });
  async function reportOf(fragment) {
    const report = new Promise((resolve) => (onReport = resolve));
    await visit(`${site.address}?playground&backend=webgl2${fragment}`);
    return report;
  }

  const stranger = await reportOf(await fragmentOf({ code: gameFor(other.address), files: new Map() }));
  expect([stranger, counted, requests]).toEqual([
    { lines: ['control', 'frame: control'], files: '', blocked: 'frame-src' },
    0,
    0,
  ]);
  expect(BOMB.length).toBeLessThan(64_000);
  expect((await reportOf(BOMB)).refusal).toContain('unpacks to at most 1 MB');
});

test('where the page is isolated, a large example runs on several threads', async () => {
  const page = await open('playground=armies&paused&threads=2&backend=webgl2', { site: 'dev' });
  const frame = await (await page.waitForSelector('iframe')).contentFrame();
  await frame.waitForFunction(() => window.emberfield);
  await expect.poll(() => frame.evaluate(() => emberfield.step().then(() => emberfield.stats().threads))).toBe(2);
});
