import { loadBundledGame } from 'emberfield/testing';
import { describe, expect, test } from 'vitest';
import { about, BACKENDS, call, frames, open, picture, pointAt } from './page.js';

const playerOf = async (page) => (await call(page, 'entities', 'fighter')).find(({ human }) => human);
const stateAfter = async (page, ticks) => {
  await call(page, 'step', ticks);
  return (await call(page, 'stats')).state;
};

describe.each(BACKENDS)('on %s', (backend) => {
  test('the arena is played with keys and mouse from the menu to game over and a restart', async () => {
    const page = await open(`game=arena&seed=1&paused&backend=${backend}&set=bots.castRate=0`);
    await page.getByRole('heading', { name: 'Fireball Arena' }).waitFor();
    await page.keyboard.press('Space');
    expect(await stateAfter(page, 1)).toBe('play');

    await page.evaluate(() => addEventListener('contextmenu', (event) => (window.menuShown = !event.defaultPrevented)));
    await pointAt(page, 400, 200);
    await page.mouse.down({ button: 'right' });
    await page.mouse.up({ button: 'right' });
    await call(page, 'step', 300);
    expect([await playerOf(page), await page.evaluate(() => window.menuShown)]).toMatchObject([
      { x: 400, y: 200 },
      false,
    ]);

    await pointAt(page, 400, 0);
    await page.keyboard.press('KeyQ');
    await call(page, 'step', 15);
    expect(await call(page, 'entities', 'fireball')).toMatchObject([{ x: 400, y: 110 }]);
    const at = await picture(page);
    expect([at(400, 200), at(400, 110)]).toEqual([about([255, 255, 255], 1), [255, 165, 0]]);
    // The fireball's glow, its light on the floor, and the floor far from it.
    const [glow, lit, dark] = [at(415, 110), at(480, 110), at(1200, 600)].map(([red]) => red);
    expect([glow > lit + 50, lit > dark + 30, dark > 10]).toEqual([true, true, true]);

    await page.keyboard.down('KeyP');
    await page.keyboard.down('KeyP'); // the key repeats
    expect(await stateAfter(page, 20)).toBe('paused');
    await page.keyboard.up('KeyP');
    await page.getByRole('button', { name: /^Resume/ }).click();
    await call(page, 'set', 'bots.castRate', 2);
    expect(await stateAfter(page, 6000)).toBe('over');
    await page.getByRole('heading', { name: 'Burnt out' }).waitFor();
    await page.keyboard.press('Space');
    expect([await stateAfter(page, 1), await playerOf(page)]).toMatchObject(['play', { x: 640, y: 360, radius: 36 }]);
  });

  test('dragging the fireball speed in the panel changes a fireball in flight, and the keys still work', async () => {
    const page = await open(
      `game=arena&seed=1&paused&editor&state=play&backend=${backend}&set=calmTime=0&set=bots.castRate=0`,
    );
    await call(page, 'step', 200);
    await pointAt(page, 0, 0);
    await page.keyboard.press('KeyQ');
    await call(page, 'step');
    const measure = async () => {
      const [before] = await call(page, 'entities', 'fireball');
      await call(page, 'step', 2);
      const [after] = await call(page, 'entities', 'fireball');
      return Math.hypot(after.x - before.x, after.y - before.y) * 30;
    };
    expect(await measure()).toBeCloseTo(360, 1);

    const { x, y, width, height } = await page.locator('[data-path="fireball.speed"] .lil-slider').boundingBox();
    await page.mouse.move(x + width * 0.1, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width * 0.5, y + height / 2, { steps: 4 });
    const shown = Number(await page.locator('[data-path="fireball.speed"] input').inputValue());
    expect(Math.abs(shown - 1800)).toBeLessThan(60);
    expect(await measure()).toBeCloseTo(shown, 1); // before the mouse is let go
    await page.mouse.up();

    await page.keyboard.press('KeyP');
    expect(await stateAfter(page, 1)).toBe('paused');
  });

  test('brawl runs by itself in a few draw calls, and the wheel zooms out to all 20,000 without changing the run', async () => {
    const page = await open(`game=arena&scene=brawl&seed=5&backend=${backend}&set=calmTime=0&set=particles.most=20`);
    await expect.poll(async () => (await call(page, 'stats')).tick).toBeGreaterThan(20);
    await call(page, 'pause');
    const [near, hash] = [await call(page, 'stats'), await call(page, 'hash')];
    expect(near.sprites).toBeLessThan(300);
    await page.mouse.move(600, 400);
    await page.mouse.wheel(0, 5000);
    await expect.poll(async () => Math.round((await call(page, 'toClient', 32_000, 18_000)).x)).toBe(1280);
    await frames(page);
    const far = await call(page, 'stats');
    expect(far.sprites).toBeGreaterThan(20_000);
    expect(far.drawCalls).toBeLessThanOrEqual(16);
    expect(await call(page, 'hash')).toBe(hash);
  });
});

test.each([
  ['arena', { scene: 'classic', state: 'play' }, 900],
  ['arena', { scene: 'brawl' }, 400],
  ['stress', { scene: 'crowd' }, 130],
])('%s %j has one hash in Chromium and in Node, also across a checkpoint and restore', async (name, options, ticks) => {
  const page = await open(`game=${name}&seed=7&paused&${new URLSearchParams(options)}`, { site: 'built' });
  await call(page, 'step', ticks);
  const start = await loadBundledGame(name);
  const checkpoint = start({ ...options, seed: 7 })
    .step(ticks / 2)
    .checkpoint();
  const restored = start({ ...options, seed: 99 })
    .restore(checkpoint)
    .step(ticks / 2);
  const hash = await call(page, 'hash');
  expect([
    start({ ...options, seed: 7 })
      .step(ticks)
      .hash(),
    restored.hash(),
  ]).toEqual([hash, hash]);
});

test('a checkpoint made in Node and restored in Chromium goes on to the same hash', async () => {
  const game = (await loadBundledGame('arena'))({ state: 'play', seed: 3 }).step(400);
  const page = await open('', { site: 'dev' });
  const { files } = game.runner;
  const hash = await page.evaluate(
    async ([checkpoint, manifest, scenes]) => {
      const load = new Function('path', 'return import(path)'); // the test runner would rewrite a plain import()
      const [{ Runner }, arena] = await Promise.all([load('/engine/runner/runner.ts'), load('/games/arena/game.ts')]);
      const { useKernels } = await load('/engine/sim/memory/kernel-module.ts');
      useKernels(new Uint8Array(await (await fetch('/engine/sim/memory/compiled.wasm')).arrayBuffer()));
      const runner = Runner.start(arena.default, { manifest, scenes: new Map(scenes) }, { seed: 0 });
      runner.restore(checkpoint);
      for (let tick = 0; tick < 300; tick++) runner.tick();
      return runner.simulation.hash();
    },
    [game.checkpoint(), files.manifest, [...files.scenes]],
  );
  expect(hash).toBe(game.step(300).hash());
});
