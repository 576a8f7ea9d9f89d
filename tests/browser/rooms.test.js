import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadGame } from 'emberfield/testing';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import arena from '../../games/arena/game.ts';
import { call, open, pointAt, project, started } from './page.js';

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
async function startRelay() {
  const relay = spawn(process.execPath, ['engine/cli/emberfield.js', 'relay', '--port', '0']);
  onTestFinished(() => relay.kill());
  const [content] = /ws:\/\/127\.0\.0\.1:\d+/.exec(await once(relay.stdout, 'data'));
  const name = (content) =>
    addEventListener('DOMContentLoaded', () =>
      document.head.append(Object.assign(document.createElement('meta'), { name: 'emberfield-relay', content })),
    );
  return { relay, before: (page) => page.addInitScript(name, content) };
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
  await guest.getByText('the link is old or wrong').waitFor();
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

test("the dev server's relay is for its own pages, and takes no frame past the limit", async () => {
  const address = `${project.dev.replace('http', 'ws')}@emberfield/relay`;
  await expect(once(new WebSocket(address, { origin: 'https://other.example' }), 'open')).rejects.toThrow(
    'socket hang up',
  );
  const socket = new WebSocket(address);
  await once(socket, 'open');
  socket.send(new Uint8Array(70_000));
  expect((await once(socket, 'close'))[0]).toBe(1009);
});
