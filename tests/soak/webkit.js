// Safari's engine, as Debian builds it: the packages webkit2gtk-driver and xvfb. It plays the built starter, and then the replays.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as wait } from 'node:timers/promises';
import { loadBundledGame } from '../../lib/engine/testing/index.js';
import { servePage } from './page.js';
import { replayedIn } from './replayed.js';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Gives the function that sends a command of the WebDriver protocol to a new session, and the one that ends it all. */
async function startWebKit() {
  const screen = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1024x768x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const env = { ...process.env, DISPLAY: `:${parseInt(await once(screen.stdout, 'data'))}` };
  const port = await freePort();
  const driver = spawn('WebKitWebDriver', [`--port=${port}`, '--host=127.0.0.1'], { env, stdio: 'ignore' });
  async function ask(path, body, method = 'POST') {
    const { value } = await (
      await fetch(`http://127.0.0.1:${port}/${path}`, { method, body: body && JSON.stringify(body) })
    ).json();
    if (value?.error) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  }
  while (!(await ask('status', undefined, 'GET').catch(() => false))) await wait(100);
  const { sessionId } = await ask('session', { capabilities: { alwaysMatch: { timeouts: { script: 120_000 } } } });
  return {
    command: (path, body) => ask(`session/${sessionId}/${path}`, body),
    end: () =>
      ask(`session/${sessionId}`, undefined, 'DELETE').finally(() => [driver, screen].forEach((each) => each.kill())),
  };
}

/** Space starts the game, an arrow moves the jar, and it is saved, loaded and stepped on. */
async function playStarter(command) {
  const server = await servePage('games/starter');
  const run = (script) => command('execute/sync', { script: `return (async () => { ${script} })()`, args: [] });
  const keys = (...actions) => command('actions', { actions: [{ type: 'key', id: 'keys', actions }] });
  const [SPACE, RIGHT] = [' ', '\uE014'];
  try {
    await command('url', { url: `${server.resolvedUrls.local[0]}?paused&seed=1` });
    const failure = await run(`
      const alert = () => document.querySelector('[role=alert]')?.textContent;
      while (!window.emberfield && !alert()) await new Promise((resolve) => setTimeout(resolve, 50));
      return alert();`);
    if (failure) return failure;
    await keys({ type: 'keyDown', value: SPACE }, { type: 'keyUp', value: SPACE });
    await run('await emberfield.step()');
    await keys({ type: 'keyDown', value: RIGHT });
    await run('await emberfield.step(60)');
    await keys({ type: 'keyUp', value: RIGHT });
    return await run(
      'await emberfield.load(await emberfield.save()); await emberfield.step(30); return emberfield.hash();',
    );
  } finally {
    await server.close();
  }
}

export default async function* webkit() {
  if (['WebKitWebDriver', 'Xvfb'].some((name) => spawnSync(name, ['--help']).error))
    return console.log('webkit2gtk-driver or xvfb is not installed, so WebKit was not tried.\n');
  const { command, end } = await startWebKit();
  try {
    const game = (await loadBundledGame('games/starter'))().press('Space').step().hold('ArrowRight').step(60);
    const [hash, own] = [game.load(game.save()).step(30).hash(), await playStarter(command)];
    yield { game: 'the built starter', Node: hash, WebKit: own, holds: own === hash };
    yield* replayedIn('WebKit', (url) => command('url', { url }));
  } finally {
    await end();
  }
}
