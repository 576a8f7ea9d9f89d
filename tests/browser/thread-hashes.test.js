import { json } from 'node:stream/consumers';
import { loadBundledGame } from 'emberfield/testing';
import { preview } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { openInFirefox } from '../firefox.js';
import { LARGE_SCENES } from '../large-scenes.js';
import { open, project } from './page.js';

const PAGE = 'tests/browser/pages/threads.html';
const expected = {};
let site, onReport;

beforeAll(async () => {
  const takeReport = async (request, response, next) =>
    request.method === 'POST' ? (onReport(await json(request)), response.end()) : next();
  const reports = { name: 'reports', configurePreviewServer: ({ middlewares }) => void middlewares.use(takeReport) };
  site = await preview({
    root: project.root,
    logLevel: 'error',
    plugins: [reports],
    preview: { host: '127.0.0.1', port: 0 },
  });
  const starters = {};
  for (const { game, scene, set } of LARGE_SCENES) {
    starters[game] ??= await loadBundledGame(game);
    expected[`${game}/${scene}`] = Array(8).fill(
      starters[game]({ scene, set, state: 'play', isChecked: false }).step(20).hash(),
    );
  }
});
afterAll(() => site.close());

test.each([
  ['Chromium', (address) => open('', { site: address })],
  ['Firefox', (address) => onTestFinished(openInFirefox(address))],
])(
  "in %s, every large scene has Node's hash on 1, 2, 3 and 8 threads, also after a seek, a load or a replay",
  async (_, openPage) => {
    const report = new Promise((resolve) => (onReport = resolve));
    await openPage(site.resolvedUrls.local[0] + PAGE);
    expect(await report).toEqual(expected);
  },
  400_000,
);
