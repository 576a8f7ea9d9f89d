import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadGame } from 'emberfield/testing';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { PROTOCOL } from '../../engine/wire/limits.ts';
import arena from '../../games/arena/game.ts';
import { call, frames, open, pointAt, project, started } from './page.js';

const viewport = { width: 640, height: 400 };
const stats = (page) => expect.poll(() => call(page, 'stats'));
const follow = (link, options) => open(link.split('?')[1], { site: link.split('?')[0], viewport, ...options });

/** Stops both, brings them to one tick, and gives their hashes there. */
async function hashes(...pages) {
  for (const page of pages) await call(page, 'pause');
  const ticks = await Promise.all(pages.map(async (page) => (await call(page, 'stats')).tick));
  await Promise.all(pages.map((page, index) => call(page, 'step', Math.max(...ticks) + 5 - ticks[index])));
  return Promise.all(pages.map((page) => call(page, 'hash')));
}

/** Starts `emberfield relay`. Gives its process, and what makes a built page name it. */
async function startRelay(...options) {
  const relay = spawn(process.execPath, ['engine/cli/emberfield.js', 'relay', '--port', '0', ...options]);
  onTestFinished(() => relay.kill());
  const [content] = /ws:\/\/127\.0\.0\.1:\d+/.exec(await once(relay.stdout, 'data'));
  const name = (content) =>
    addEventListener('DOMContentLoaded', () =>
      document.head.append(Object.assign(document.createElement('meta'), { name: 'emberfield-relay', content })),
    );
  return { relay, address: content, before: (page) => page.addInitScript(name, content) };
}

test("Invite gives a link by which a second page plays, through the dev server's relay, and the game outlives its host", async () => {
  const host = await open('game=arena&backend=webgl2&set=player.respawns=true&editor', {
    site: 'dev',
    viewport: { width: 1100, height: 720 },
  });
  await host.getByRole('button', { name: 'Invite' }).click();
  await host.getByLabel('Your name').fill('<img src=x>');
  await host.keyboard.press('Enter');
  const link = await host.getByLabel('The link that joins').inputValue();
  expect([link.includes('editor'), await call(host, 'host')]).toEqual([false, link]);
  const guest = await follow(link);
  await stats(guest).toMatchObject({ players: 2, player: 1 });
  await expect
    .poll(() => guest.locator('[data-screen=menu] li').allTextContents())
    .toEqual(['<img src=x>host', 'Player 2you']);

  await guest.keyboard.press('Space');
  await stats(host).toMatchObject({ players: 2, player: 0, state: 'play' });
  await stats(guest).toMatchObject({ state: 'play' });
  await pointAt(guest, 1100, 500);
  await guest.mouse.down({ button: 'right' });
  await expect
    .poll(() => call(host, 'entities', 'fighter'))
    .toContainEqual(expect.objectContaining({ seat: 1, goalX: expect.closeTo(1100, -1) }));
  await call(host, 'set', 'fireball.speed', 123);
  await expect.poll(() => call(guest, 'get', 'fireball.speed')).toBe(123);
  await expect(call(guest, 'set', 'fireball.speed', 1)).rejects.toThrow('only the host');
  await host.getByText('In a room, rewinding and editing are off.').waitFor();
  await host.getByRole('button', { name: 'Stop and edit' }).click();
  await host.getByText('Editing is off in a room').waitFor();
  expect(await host.getByRole('button', { name: 'Stop and edit' }).isVisible()).toBe(true);

  await guest.reload();
  await started(guest);
  await stats(guest).toMatchObject({ players: 2, player: 1, state: 'play' });
  const [hash, other] = await hashes(host, guest);
  const again = (await loadGame(arena, 'games/arena'))().openReplay(await call(guest, 'replay'));
  expect([other, again.step(again.end).hash()]).toEqual([hash, hash]);

  await host.evaluate(async () => (await emberfield.roomControls()).leave());
  await host.goto('about:blank');
  await call(guest, 'resume');
  await guest.waitForFunction((tick) => emberfield.room.host === 1 && emberfield.stats().tick > tick + 60, again.end);
  await call(guest, 'set', 'fireball.speed', 1);
});

test('two built pages play Legions through `emberfield relay`, each with its own side, and play on alone when it is gone', async () => {
  const { relay, before } = await startRelay();
  const host = await open('game=legions&state=play&backend=webgl2', { viewport, before });
  const link = await call(host, 'host');
  const guest = await follow(link, { before });
  await stats(guest).toMatchObject({ players: 2, player: 1 });
  await host.keyboard.press('Digit2');
  await guest.keyboard.press('Digit3');
  const chosen = async () => [
    ...new Set(
      (await call(host, 'entities', 'company')).flatMap(({ selected, team, breed }) =>
        selected ? `${selected} ${team} ${breed}` : [],
      ),
    ),
  ];
  await expect.poll(chosen).toEqual(['1 0 archers', '2 1 riders']);
  const sightOf = (page) => page.evaluate(() => emberfield.port.screen.sight.x);
  expect([(await sightOf(host)) < 2000, (await sightOf(guest)) > 3400]).toEqual([true, true]);
  await guest.getByText('360 in 3 companies').waitFor();

  await guest.keyboard.press('Backquote');
  await guest.getByRole('button', { name: 'shapes' }).click();
  await guest.getByText('Under fog, so are overlays and picking.').waitFor();
  const lookInto = ({ x, y }) =>
    emberfield.port.run.call('pick', { x, y, slack: 50, sight: emberfield.port.screen.sight });
  const [foe] = (await call(guest, 'entities', 'company')).filter(({ team }) => team === 0);
  const inspection = () => guest.evaluate(() => emberfield.port.run.snapshot.inspection);
  await frames(guest, 5);
  expect([await inspection(), await guest.evaluate(lookInto, foe)]).toEqual([undefined, []]);

  const [hash, other] = await hashes(host, guest);
  expect(other).toBe(hash);

  const third = await follow(link, { before });
  expect(await third.getByRole('alert').textContent()).toBe(
    'The room is full: this game takes 2 players.\nYou are playing alone.',
  );
  await third.goto('about:blank');

  const [saved, ownSave] = [await call(host, 'save'), await call(guest, 'save')];
  await call(guest, 'resume');
  relay.kill();
  await guest.getByText('The connection was lost. Trying again…').waitFor();
  await guest.getByRole('button', { name: 'Play alone' }).click();
  await stats(guest).toMatchObject({ players: 1, player: 1 });
  expect(guest.url()).not.toContain('room');
  await expect.poll(inspection).toHaveProperty('shapes');
  expect(await guest.evaluate(lookInto, foe)).not.toEqual([]);
  await call(guest, 'load', saved);
  await stats(guest).toMatchObject({ players: 1, player: 0 });
  await call(guest, 'load', ownSave);
  await stats(guest).toMatchObject({ players: 1, player: 1 });
  for (const page of [host, guest]) {
    await page.goto('about:blank');
    page.errors = page.errors.filter((error) => !error.includes('WebSocket connection'));
  }
});

test('Remove gives the room a new link, which the host keeps through a reload', async () => {
  const { before } = await startRelay();
  const host = await open('game=arena&backend=webgl2', { viewport, before });
  const link = await call(host, 'host');
  const guest = await follow(link, { before });
  await host.getByRole('button', { name: 'Lobby' }).click();
  await host.getByRole('button', { name: 'Remove' }).click();
  await guest.getByText('The host removed you').waitFor();
  await expect.poll(() => host.url()).not.toBe(link);
  await expect.poll(() => host.getByLabel('The link that joins').inputValue()).toBe(host.url());
  await guest.reload();
  await guest.getByText('the code is old or wrong').waitFor();
  await guest.goto(host.url());
  await stats(guest).toMatchObject({ players: 2, player: 1 });
  await expect.poll(() => guest.getByRole('alert').count()).toBe(0);
  await host.setViewportSize({ width: 667, height: 331 });
  const { y, height } = await host.getByRole('button', { name: 'Back' }).boundingBox();
  expect(y + height).toBeLessThanOrEqual(331);
  await host.reload();
  await started(host);
  await stats(host).toMatchObject({ players: 2, player: 0 });
  for (const page of [host, guest]) await page.goto('about:blank');
});

test('a change of the code reloads both pages, and the room goes on', async () => {
  const host = await open('game=shared&backend=webgl2&state=play&set=player.respawns=true', { site: 'dev', viewport });
  const guest = await follow(await call(host, 'host'));
  await stats(host).toMatchObject({ players: 2 });
  const runOf = () => emberfield.port.run.snapshot.history.run;
  const runs = [await host.evaluate(runOf), await guest.evaluate(runOf)];
  appendFileSync(join(project.root, 'games/shared/hud.ts'), '// Changed.\n');
  for (const [index, page] of [host, guest].entries())
    await page.waitForFunction(
      (run) =>
        emberfield.port.run.snapshot.history.run > run &&
        emberfield.room?.members.filter(({ status }) => status === 'here').length === 2,
      runs[index],
    );
  await stats(guest).toMatchObject({ players: 2, player: 1 });
  const [hash, other] = await hashes(host, guest);
  expect(other).toBe(hash);
});

test('a tab that is closed and opened again gets its seat and its name back, and so does a host that reloads', async () => {
  const { before } = await startRelay();
  const host = await open('game=legions&backend=webgl2&paused', { viewport, before });
  const link = await call(host, 'host');
  const rename = (page, name) => page.evaluate(async (name) => ((await emberfield.roomControls()).name = name), name);
  // On a busy machine, one who is here may also lag.
  const membersOf = (page) =>
    page.evaluate(() =>
      emberfield.room.members.map(({ name, status }) => `${name} ${status.replace('lagging', 'here')}`),
    );
  const roster = (page) => expect.poll(() => membersOf(page));
  await rename(host, 'Ann');
  const tab = await follow(link, { before, beside: host });
  await rename(tab, 'Bo');
  await roster(host).toEqual(['Ann here', 'Bo here']);
  await tab.close({ runBeforeUnload: true });
  await roster(host).toEqual(['Ann here', 'Bo away']);
  const again = await follow(link, { before, beside: host });
  expect(await again.evaluate(() => emberfield.room.phase)).toBe('playing');
  await host.reload();
  await started(host);
  await roster(again).toEqual(['Ann here', 'Bo here']);
  expect(await again.evaluate(() => emberfield.room.host)).toBe(0);
  for (const page of [host, again]) await page.goto('about:blank');
});

test('in a frame, the link is the page that the game names, and a friend who types the code can save the game that they had', async () => {
  const { before } = await startRelay();
  const named = async (page) => {
    await before(page);
    await page.addInitScript(() =>
      addEventListener('DOMContentLoaded', () =>
        document.head.append(
          Object.assign(document.createElement('meta'), {
            name: 'emberfield-page',
            content: 'https://games.example/arena',
          }),
        ),
      ),
    );
    const body = `<link rel=icon href=data:,><iframe width=620 height=380 src="${project.built}?game=arena&backend=webgl2">`;
    await page.route('**/outer?*', (route) => route.fulfill({ contentType: 'text/html', body }));
  };
  const outer = await open('framed', { site: `${project.built}outer`, viewport, before: named });
  const host = outer.frames()[1];
  await host.getByRole('button', { name: 'Invite' }).click();
  await host.getByText('A friend opens this link, chooses Join and enters the code.').waitFor();
  const code = await host.locator('.ef-party code:not(:empty)').textContent();
  expect(await host.getByLabel('The link that joins').inputValue()).toBe(`https://games.example/arena#room=${code}`);

  const friend = await open('game=arena&backend=webgl2&state=play', { viewport, before });
  await friend.keyboard.press('KeyP');
  await friend.getByRole('button', { name: 'Join' }).click();
  await friend.keyboard.type(`${code.slice(0, 6)}\n`);
  await friend.getByText("That is not a room's whole code").waitFor();
  await friend.keyboard.type(`${code.slice(6).toLowerCase()}\n`);
  await stats(friend).toMatchObject({ players: 2, player: 1, state: 'menu' });
  const [download] = await Promise.all([
    friend.waitForEvent('download'),
    friend.getByRole('button', { name: 'Save mine to a file' }).click(),
  ]);
  expect((await loadGame(arena, 'games/arena'))().load(readFileSync(await download.path(), 'utf8')).state).toBe(
    'paused',
  );
  await outer.reload();
  await stats(friend).toMatchObject({ players: 2 });
  await expect.poll(() => outer.frames()[1].evaluate(() => window.emberfield?.room?.phase)).toBe('playing');
  expect(await outer.frames()[1].evaluate(() => emberfield.stats().player)).toBe(0);
  for (const page of [outer, friend]) await page.goto('about:blank');
});

const refusalOf = async (socket) => JSON.parse((await once(socket, 'message'))[0]).reason;

test("the dev server's relay is for its own pages, and tells one that sends too much why it is cut off", async () => {
  const address = `${project.dev.replace('http', 'ws')}@emberfield/relay`;
  const rebound = { origin: 'http://other.example', headers: { host: 'other.example' } };
  for (const options of [{ origin: 'https://other.example' }, rebound])
    await expect(once(new WebSocket(address, options), 'open')).rejects.toThrow('socket hang up');
  const socket = new WebSocket(address);
  await once(socket, 'open');
  socket.send(new Uint8Array(70_000));
  const [reason, [code]] = await Promise.all([refusalOf(socket), once(socket, 'close')]);
  expect([reason, code]).toEqual(['This game sent a message of over 4096 bytes.', 1009]);
});

test('`emberfield relay` serves only its `--origin`, and counts rooms by the address that its proxy forwards', async () => {
  const { address } = await startRelay('--origin', 'https://Games.example/arena/', '--rooms-per-address', '1');
  expect(await refusalOf(new WebSocket(address, { origin: 'https://other.example' }))).toBe(
    'The relay does not serve pages of https://other.example.',
  );
  const build = { game: '', engine: '', code: '', scenes: '', art: '' };
  const hello = {
    type: 'hello',
    protocol: PROTOCOL,
    insists: false,
    name: '',
    build,
    seats: 2,
    seat: 0,
    tickRate: 60,
    tick: 0,
  };
  const refusals = [];
  for (const from of ['198.51.100.1', '198.51.100.2', '10.0.0.9, 198.51.100.1']) {
    const socket = new WebSocket(address, { origin: 'https://games.example', headers: { 'x-forwarded-for': from } });
    onTestFinished(() => socket.terminate());
    await once(socket, 'open');
    socket.send(JSON.stringify(hello));
    refusals.push(await refusalOf(socket));
  }
  expect(refusals).toEqual([undefined, undefined, expect.stringContaining('Your network has as many rooms')]);
});
