import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { about, BACKENDS, call, frames, open } from './page.js';

const [A, RT, START] = [0, 7, 9];
const viewport = { width: 800, height: 490 };
const QUIET = 'paused&seed=1&set=calmTime=0&set=bots.castRate=0';

const withPads = (page) =>
  page.addInitScript(() => {
    window.newPad = (id) => ({
      id,
      mapping: 'standard',
      axes: [0, 0, 0, 0],
      buttons: Array.from({ length: 17 }, () => ({ pressed: false })),
    });
    window.pads = ['one', 'two', 'three', 'four'].map(window.newPad);
    navigator.getGamepads = () => window.pads;
  });
const arena = (query = 'backend=webgl2') => open(`game=arena&${QUIET}&${query}`, { viewport, before: withPads });

async function press(page, pad, button) {
  for (const pressed of [true, false]) {
    await page.evaluate(
      ([pad, button, pressed]) => (window.pads[pad].buttons[button].pressed = pressed),
      [pad, button, pressed],
    );
    await frames(page);
  }
}
const tilt = (page, pad, x) => page.evaluate(([pad, x]) => (window.pads[pad].axes[0] = x), [pad, x]);

/** After some ticks, each player's fighter, by seat. */
async function humans(page, ticks = 2) {
  await frames(page);
  await call(page, 'step', ticks);
  return (await call(page, 'entities', 'fighter')).filter(({ human }) => human).sort((a, b) => a.seat - b.seat);
}
const ways = async (page) => (await humans(page)).map(({ vx }) => Math.sign(Math.round(vx)) + 0);
const roster = (page) =>
  page
    .locator('[data-screen=lobby] li')
    .evaluateAll((lines) => lines.map((line) => line.querySelector('small').textContent));

test('each gamepad joins with a button and moves its own fighter, and gets its seat back when it is plugged in again', async () => {
  const page = await arena();
  await page.keyboard.press('Space');
  await humans(page);
  for (const pad of [1, 0, 2, 3]) await press(page, pad, A);
  await tilt(page, 1, -1);
  await tilt(page, 0, 1);
  await tilt(page, 3, 1);
  expect(await ways(page)).toEqual([0, -1, 1, 0]);
  expect([await call(page, 'stats'), await call(page, 'entities', 'fireball')]).toMatchObject([
    { players: 4, player: 0 },
    [],
  ]);

  await page.evaluate(() => (window.pads = [null, null, window.pads[2]]));
  await humans(page, 30);
  expect(await ways(page)).toEqual([0, 0, 0, 0]);
  await page.evaluate(() => (window.pads[0] = window.newPad('two')));
  await tilt(page, 0, 1);
  expect(await ways(page)).toEqual([0, 1, 0, 0]);
  await press(page, 2, START);
  await humans(page);
  await page.getByRole('button', { name: 'Lobby' }).click();
  await expect.poll(() => roster(page)).toEqual(['Keyboard', 'Gamepad 1', 'Gamepad 1, unplugged', 'Gamepad 3']);

  await page.getByRole('button', { name: 'Remove' }).nth(1).click();
  await call(page, 'restart');
  expect((await humans(page)).map(({ seat }) => seat)).toEqual([0, 1, 3]);
});

test('a lone gamepad is the first player, and the keyboard then joins as the second, with the pointer', async () => {
  const page = await arena();
  await page.mouse.click(20, 300);
  await press(page, 0, A);
  expect([(await humans(page)).length, (await call(page, 'stats')).state]).toEqual([1, 'play']);
  await page.keyboard.press('KeyQ');
  await page.mouse.click(20, 300, { button: 'right' });
  expect(await ways(page)).toEqual([0, -1]);
});

test('two share the keyboard, and each player has bindings of their own, which outlast a reload', async () => {
  const page = await arena();
  const seat = async () => {
    await page.getByRole('button', { name: 'Lobby' }).click();
    await page.getByRole('button', { name: 'Share the keyboard' }).click();
    await press(page, 0, A);
    await humans(page);
  };
  await seat();
  await page.getByRole('button', { name: 'Controls', exact: true }).nth(1).click();
  await page.getByRole('button', { name: 'Change left on the keyboard' }).click();
  await page.keyboard.press('KeyJ');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Controls', exact: true }).nth(2).click();
  await page.getByRole('button', { name: 'Change shoot on the gamepad' }).click();
  await press(page, 0, 2);
  await page.reload();
  await seat();
  await page.getByRole('button', { name: 'No bots' }).click();
  await page.getByRole('button', { name: 'Back' }).click();
  await page.getByRole('button', { name: 'Play' }).click();
  await humans(page);
  await page.keyboard.down('KeyJ');
  expect([await ways(page), (await call(page, 'stats')).kinds.fighter]).toEqual([[0, -1, 0], 3]);
  const owners = async () =>
    ((await humans(page)) && (await call(page, 'entities', 'fireball'))).map(({ owner }) => owner);
  await press(page, 0, RT);
  expect(await owners()).toEqual([]);
  await press(page, 0, 2);
  expect(await owners()).toEqual([(await humans(page))[2].id]);
  expect(await page.evaluate(() => emberfield.controls.of('shoot'))).toContain('PadRT');
});

test.each(BACKENDS)(
  'in a large world the screen is split, with each player in the middle of their part, on %s',
  async (backend) => {
    const page = await arena(`scene=brawl&set=bots.count=0&backend=${backend}`);
    await page.keyboard.press('KeyQ');
    await press(page, 0, A);
    await tilt(page, 0, 1);
    await humans(page, 600);
    const middles = async () => {
      const box = await page.locator('.ef-split').boundingBox();
      const { data, width } = PNG.sync.read(await page.screenshot());
      const at = (share) =>
        (Math.round(box.y + box.height / 2 + 6) * width + Math.round(box.x + box.width * share)) * 4;
      return [0.25, 0.5, 0.75].map((share) => [...data.subarray(at(share), at(share) + 3)]);
    };
    const [WHITE, BLUE] = [about([255, 255, 255]), about([0x45, 0xc4, 0xff])];
    await expect
      .poll(async () => (await humans(page), middles()))
      .toEqual([WHITE, expect.not.arrayContaining([255]), BLUE]);
    await page.keyboard.press('KeyP');
    await humans(page);
    await page.getByRole('button', { name: 'Lobby' }).click();
    await page.getByRole('button', { name: 'Remove' }).click();
    await page.getByRole('button', { name: 'Back' }).click();
    await page.getByRole('button', { name: /^Resume/ }).click();
    await expect.poll(async () => (await humans(page), (await middles())[1])).toEqual(WHITE);
  },
);

test('on a split screen, a minimap lies over the parts, a pin stays with its point, and the editor gets one picture', async () => {
  const page = await open(`game=arena&${QUIET}&scene=brawl&set=bots.count=0&backend=webgl2`, {
    site: 'dev',
    viewport,
    before: withPads,
  });
  await page.evaluate(async () => {
    const { addView, element, ownCamera, pin } = await new Function('return import("/engine/player/index.ts")')();
    const hud = document.querySelector('.ef-hud');
    window.map = hud.appendChild(element('div', { style: 'position: absolute; inset: 70% 80% 0 0' }));
    addView(emberfield, window.map);
    window.label = hud.appendChild(element('i', {}, '+'));
    window.pinTo = pin(emberfield, window.label);
    (window.camera = ownCamera(emberfield, { edge: 0 })).moveTo({ x: 0 });
  });
  await page.keyboard.press('KeyQ');
  await press(page, 0, A);
  await tilt(page, 0, 1);
  const [first, second] = await humans(page, 600);
  // With a second player there is a focus, and the person's own camera goes to it.
  await expect.poll(() => page.evaluate(() => window.camera.sight.x)).toBeCloseTo(first.x);
  await page.evaluate((place) => window.pinTo(place), { x: second.x, y: second.y });
  const seen = () =>
    page.evaluate(({ x, y }) => {
      const middleOf = (part) =>
        ((box) => [box.x + box.width / 2, box.y + box.height / 2])(part.getBoundingClientRect());
      const { world } = emberfield.port.run.snapshot;
      const under = emberfield.toWorld(...middleOf(window.map));
      return [middleOf(window.label)[0], emberfield.toClient(x, y).x, (under.x / world.width) * 100].map(Math.round);
    }, second);
  await expect.poll(seen).toEqual([expect.closeTo(600, -1), expect.closeTo(600, -1), 50]);
  const parts = () => page.locator('.ef-split > div').count();
  await page.keyboard.press('Backquote');
  await page.getByRole('button', { name: 'shapes' }).click();
  await expect.poll(parts).toBe(0);
  await page.getByRole('button', { name: 'shapes' }).click();
  await expect.poll(parts).toBe(2);
});

test("two who share the keyboard can't take each other's keys", async () => {
  const page = await arena();
  const rebind = (control) => page.evaluate((control) => emberfield.controls.rebind('cast', control), control);
  const share = () => page.getByRole('button', { name: 'Share the keyboard' }).click();
  await page.getByRole('button', { name: 'Lobby' }).click();
  await rebind('ShiftRight');
  await share();
  await page.getByText('Give "cast" another key first').click();
  await rebind('KeyQ');
  await share();
  await humans(page);
  await expect(rebind('ArrowLeft')).rejects.toThrow('is taken by the other player');
  await page.getByRole('button', { name: 'Controls' }).last().click();
  const cell = page.getByRole('button', { name: 'Change left on the keyboard' });
  for (const [key, refusal] of [
    ['KeyP', 'P is taken by the other player.'],
    ['ArrowRight', ''],
  ]) {
    await cell.click();
    await page.keyboard.press(key);
    expect(await page.locator('[data-screen=settings] [role=status]').textContent()).toBe(refusal);
  }
});

test('a game that stays offline fetches no code for rooms, and with no relay named offers no Invite', async () => {
  const sources = [];
  const before = (page) =>
    page.on('response', (response) => response.url().endsWith('.js') && sources.push(response.url()));
  const page = await open(`game=arena&${QUIET}&backend=webgl2`, { before });
  await page.getByRole('button', { name: 'Lobby' }).waitFor();
  const all = (await Promise.all(sources.map(async (url) => (await fetch(url)).text()))).join();
  expect([all.includes('nextSnapshot'), /WebSocket|enterRoom/.test(all)]).toEqual([true, false]);
  expect(await page.getByRole('button', { name: 'Invite' }).count()).toBe(0);
  await expect(call(page, 'host')).rejects.toThrow('This game names no relay');
});
