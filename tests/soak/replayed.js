import { EventEmitter, once } from 'node:events';
import { json } from 'node:stream/consumers';
import { loadBundledGame } from '../../lib/engine/testing/index.js';
import { randomPlayer } from '../random-play.js';
import { GAMES } from './games.js';
import { servePage } from './page.js';

/** Records 10,000 ticks of random play in each game in Node, and gives a row for each with the hash that it ends on in a browser. */
export async function* replayedIn(browser, open) {
  const replays = {};
  for (const [name, options] of Object.entries(GAMES)) {
    const game = (await loadBundledGame(name))({ ...options, state: 'play' });
    const act = randomPlayer(game, 2);
    for (let tick = 0; tick < 10_000; tick++) void (act(), game.step());
    replays[name] = game.replay();
  }
  const page = new EventEmitter();
  const server = await servePage('tests/soak/replays', async (request, response) => {
    if (request.method === 'POST') page.emit('hashes', await json(request));
    response.end(JSON.stringify(replays));
  });
  try {
    const [[hashes]] = await Promise.all([
      once(page, 'hashes', { signal: AbortSignal.timeout(300_000) }),
      open(server.resolvedUrls.local[0]),
    ]);
    for (const [name, replay] of Object.entries(replays)) {
      const { hash } = JSON.parse(replay);
      yield { game: name, Node: hash, [browser]: hashes[name], holds: hash === hashes[name] };
    }
  } finally {
    await server.close();
  }
}
