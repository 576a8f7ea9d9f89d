// 10,000 ticks of random play in each game, recorded in Node, must end on the same hash in Firefox.
import { spawn, spawnSync } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { loadBundledGame } from '../../lib/engine/testing/index.js';
import { randomPlayer } from '../random-play.js';
import { GAMES } from './games.js';
import { servePage } from './page.js';

export default async function* firefox() {
  const command = ['firefox-esr', 'firefox'].find((name) => spawnSync(name, ['--version']).status === 0);
  if (!command) return console.log('Firefox is not installed, so its hashes were not compared.\n');
  const replays = {};
  for (const [name, options] of Object.entries(GAMES)) {
    const game = (await loadBundledGame(name))({ ...options, state: 'play' });
    const act = randomPlayer(game, 2);
    for (let tick = 0; tick < 10_000; tick++) void (act(), game.step());
    replays[name] = game.replay();
  }

  const page = new EventEmitter();
  const server = await servePage('replays', async (request, response) => {
    if (request.method === 'POST') page.emit('hashes', await json(request));
    response.end(JSON.stringify(replays));
  });
  const profile = mkdtempSync(join(tmpdir(), 'emberfield-firefox-'));
  const browser = spawn(command, ['--headless', '--no-remote', '--profile', profile, server.resolvedUrls.local[0]], {
    stdio: 'ignore',
  });
  try {
    const [hashes] = await once(page, 'hashes', { signal: AbortSignal.timeout(300_000) });
    for (const [name, replay] of Object.entries(replays)) {
      const { hash } = JSON.parse(replay);
      yield { game: name, Node: hash, Firefox: hashes[name], holds: hash === hashes[name] };
    }
  } finally {
    browser.kill();
    await Promise.all([once(browser, 'exit'), server.close()]);
    rmSync(profile, { recursive: true, maxRetries: 5 });
  }
}
