/* global drawMarks, gestures, ownCamera, pane -- in the page */
import { describe, expect, test } from 'vitest';
import { about, BACKENDS, call, fingers, frames, open, picture, pointAt } from './page.js';

const [GREY, BLACK, WHITE, RED, GREEN, BLUE, YELLOW] = [
  [128, 128, 128],
  [0, 0, 0],
  [255, 255, 255],
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 0],
].map((color) => about(color, 4));
const viewport = { width: 800, height: 640 };
const lookout = (query = 'backend=webgl2', options = {}) =>
  open(`game=lookout&paused&${query}`, { viewport, ...options });

async function after(page, name, ...payloads) {
  for (const payload of payloads) await call(page, 'send', name, payload);
  await call(page, 'step');
  return picture(page);
}
/** The colours at some points of the main view, once the worker has answered for a view that changed. */
const seen = (page, ...points) => expect.poll(() => picture(page).then((at) => points.map((point) => at(...point))));
const sightOf = (page) => page.evaluate(() => window.camera.sight);
const near = ({ x, y }, digits = 0) => ({ x: expect.closeTo(x, digits), y: expect.closeTo(y, digits) });

describe.each(BACKENDS)('on %s', (backend) => {
  test("a kind has its team's colour in place of magenta, a bar, a ring and a shadow", async () => {
    const page = await lookout(`backend=${backend}`);
    const at = await after(page, 'put', [
      { kind: 'scout', x: 200, y: 200, life: 0.5, picked: 1 },
      { kind: 'scout', x: 500, y: 400, team: 1 },
    ]);
    expect([at(180, 200), at(220, 200), at(480, 400), at(520, 400)]).toEqual([BLUE, GREEN, RED, GREEN]);
    expect([at(170, 140), at(230, 140), at(470, 340)]).toEqual([YELLOW, about([45, 45, 45]), GREY]);
    expect([at(200, 279)[0] > 220, at(200, 270), at(500, 479), at(620, 400)]).toEqual([true, GREY, GREY, BLACK]);
  });

  test('fog is black where unseen, half where seen, clear in sight and soft between, and a wall blocks sight', async () => {
    const page = await lookout(`backend=${backend}&set=fog=true`);
    await after(page, 'put', [{ kind: 'scout', x: 100, y: 100, vy: 24_000 }]);
    await call(page, 'send', 'put', [
      { kind: 'scout', x: 620, y: 140 },
      { kind: 'scout', x: 420, y: 540, team: 1 },
    ]);
    const at = await after(page, 'tile', ...[0, 1, 2, 3, 4, 5, 6].map((row) => [17, row, 'wall']));
    expect([at(620, 240), at(100, 500), at(420, 540), at(790, 140)]).toEqual([GREY, about([64, 64, 64]), BLACK, BLACK]);
    const edge = Array.from({ length: 20 }, (_, step) => at(370 + step * 5, 140)[0]);
    expect(edge).toEqual(edge.toSorted((a, b) => a - b));
    expect(new Set(edge).size).toBeGreaterThan(10);
    expect(await call(page, 'stats')).toMatchObject({ entities: 3, sprites: 2 });
  });

  test('a light casts shadows from walls and not from glass, which follow the tiles, a seek and their strength', async () => {
    const page = await lookout(`backend=${backend}&set=ambient=%23000000&set=shadows=1`);
    const open = await after(page, 'put', [{ kind: 'lamp', x: 420, y: 300 }]);
    const [right, left] = [
      [580, 300],
      [260, 300],
    ];
    expect(open(...right)[0]).toBeGreaterThan(60);
    const at = await after(page, 'tile', [12, 7, 'wall'], [8, 7, 'glass']);
    expect([at(...right), at(...left), at(420, 140)]).toEqual([BLACK, about(open(...left)), about(open(420, 140))]);
    await call(page, 'set', 'shadows', 0.5);
    expect((await picture(page))(...right)).toEqual(about(open(...right).map((level) => level / 2)));
    await call(page, 'seek', 1);
    expect((await picture(page))(...right)).toEqual(about(open(...right)));
  });

  test('no light leaves a diamond of walls that touch only at their corners, until one is taken away', async () => {
    const page = await lookout(`backend=${backend}&set=ambient=%23000000&set=shadows=1`);
    await call(page, 'send', 'put', [{ kind: 'lamp', x: 420, y: 300 }]);
    const rim = [
      [8, 7],
      [9, 6],
      [10, 5],
      [11, 6],
      [12, 7],
      [11, 8],
      [10, 9],
      [9, 8],
    ];
    const around = Array.from({ length: 720 }, (_, at) => [
      420 + 150 * Math.cos(at / 114.6),
      300 + 150 * Math.sin(at / 114.6),
    ]);
    const brightest = (at) => Math.max(...around.map((point) => at(...point)[0]));
    const closed = await after(page, 'tile', ...rim.map((cell) => [...cell, 'wall']));
    expect([closed(450, 300)[0] > 100, brightest(closed) <= 4]).toEqual([true, true]);
    expect(brightest(await after(page, 'tile', [11, 6]))).toBeGreaterThan(60);
  });

  test.each([0, 0.5])('further views have their own cameras, layers and fog, over a bloom of %d', async (bloom) => {
    const page = await lookout(`backend=${backend}&set=bloom=${bloom}`);
    await after(page, 'put', [
      { x: 2400, y: 600, tint: 0xff0000, size: 400 },
      { kind: 'scout', x: 800, y: 1800, size: 400, vx: 6000 },
    ]);
    await page.evaluate(async () => {
      const [{ id }] = await emberfield.entities('scout');
      window.map = pane('left: 0; top: 0; width: 200px; height: 150px');
      pane('left: 200px; top: 0; width: 200px; height: 150px', { layers: ['things'] });
      pane('left: 400px; top: 0; width: 200px; height: 150px', { team: 1 });
      pane('left: 0; top: 300px; width: 200px; height: 200px', { camera: { follow: id, zoom: 0.25 } });
    });
    await seen(page, [150, 37], [350, 37], [50, 112], [250, 112], [450, 112]).toEqual([RED, GREY, BLUE, BLUE, BLACK]);
    await call(page, 'step', 10);
    await seen(page, [75, 400], [125, 400], [112, 112], [50, 112]).toEqual([BLUE, GREEN, BLUE, GREY]);
    await page.evaluate(() => window.map.remove());
    await seen(page, [150, 37], [312, 112]).toEqual([GREY, BLUE]);
  });

  test("the view's marks follow the pointer while the game stands still", async () => {
    const page = await lookout(`backend=${backend}`);
    await page.evaluate(() => {
      const pointing = gestures(emberfield, () => {});
      window.stop = drawMarks(emberfield, (marks) => {
        if (pointing.pointer)
          marks.sprite('things', 'parts/1', pointing.pointer.x, pointing.pointer.y, 40, { tint: 0xff0000 });
        marks.rect('top', 700, 500, 40, 40);
      });
    });
    const revision = () => page.evaluate(() => emberfield.port.run.snapshot.revision);
    const before = await revision();
    await pointAt(page, 100, 100);
    await seen(page, [90, 100], [700, 500]).toEqual([RED, WHITE]);
    await pointAt(page, 300, 200);
    await seen(page, [90, 100], [290, 200], [310, 200]).toEqual([GREY, RED, GREEN]);
    expect(await revision()).toBe(before);
    await page.evaluate(() => window.stop());
    await seen(page, [290, 200], [700, 500]).toEqual([GREY, GREY]);
  });
});

test('a split screen draws nothing beneath it, each half pans by itself, and the pointer goes through the half that it is over', async () => {
  const page = await lookout();
  await after(page, 'put', [
    { x: 400, y: 300 },
    { x: 2000, y: 2000, tint: 0xff0000 },
  ]);
  await page.evaluate(() => {
    pane('left: 0; width: 50%; height: 100%', { camera: { x: 2000, y: 2000 } });
    const view = pane('right: 0; width: 50%; height: 100%');
    (window.camera = ownCamera(emberfield, { view })).moveTo({ x: 400, y: 300 });
  });
  await seen(page, [200, 300], [600, 300], [400, 300]).toEqual([RED, WHITE, GREY]);
  expect((await call(page, 'stats')).sprites).toBe(0);
  await pointAt(page, 250, 300);
  await page.mouse.wheel(0, -300);
  await call(page, 'step');
  expect((await page.evaluate(() => window.hud)).pointer).toEqual(near({ x: 2050, y: 2000 }));
  expect(await sightOf(page)).toMatchObject({ x: 400, width: 400 });
  await pointAt(page, 600, 300);
  await page.mouse.wheel(0, -300);
  await expect.poll(async () => (await sightOf(page)).width).toBeLessThan(200);
});

test('a slow view is sent with one snapshot in so many, and a hidden one with none', async () => {
  const page = await lookout();
  const sent = await page.evaluate(async () => {
    pane('width: 100px; height: 100px', { every: 5 });
    pane('display: none');
    const sent = [];
    await emberfield.resume();
    await new Promise((resolve) =>
      emberfield.onFrame(({ snapshot, isNew }) => isNew && sent.push(snapshot.others.length) === 30 && resolve()),
    );
    return sent.slice(10, 30);
  });
  expect(sent.reduce((sum, count) => sum + count)).toBe(4);
});

test('the own camera pans by keys, the edge and a drag, and zooms at the pointer, all while paused and outside the hash', async () => {
  const page = await lookout();
  await after(page, 'put', [{ x: 3000, y: 2200, size: 400 }]);
  const hash = await call(page, 'hash');
  await page.evaluate(() => void (window.camera = ownCamera(emberfield)));
  const moves = (axis, least) => expect.poll(async () => (await sightOf(page))[axis]).toBeGreaterThan(least);
  await page.keyboard.down('KeyD');
  await moves('x', 900);
  await page.keyboard.up('KeyD');
  await page.mouse.move(400, 636);
  await moves('y', 800);
  await page.mouse.move(400, 300);
  await page.evaluate(() => window.camera.moveTo({ x: 1600, y: 1200 }));
  await frames(page);

  const grabbed = await call(page, 'toWorld', 400, 300);
  await page.mouse.down({ button: 'middle' });
  await page.mouse.move(250, 200, { steps: 3 });
  await page.mouse.up({ button: 'middle' });
  await frames(page, 1);
  expect(await call(page, 'toWorld', 250, 200)).toEqual(near(grabbed));
  await page.mouse.wheel(0, -5000);
  await expect.poll(async () => (await sightOf(page)).width).toBe(100);
  expect(await call(page, 'toWorld', 250, 200)).toEqual(near(grabbed));
  await page.mouse.wheel(0, 5000);
  await expect.poll(() => sightOf(page)).toEqual({ x: 1600, y: 1200, width: 3200, height: 2400 });
  await seen(page, [3000, 2200]).toEqual([WHITE]);
  expect(await call(page, 'hash')).toBe(hash);

  await call(page, 'seek', 0);
  expect((await sightOf(page)).width).toBe(3200);
  await page.evaluate(() => window.camera.remove());
  await frames(page);
  expect(await call(page, 'toWorld', 400, 340)).toEqual(near({ x: 400, y: 300 }));

  await page.setViewportSize({ width: 400, height: 640 });
  const heights = await page.evaluate(() => {
    const height = () => emberfield.port.screen.bounds().height;
    return [{}, { fills: false }].flatMap((options) => {
      const [camera, withIt] = [ownCamera(emberfield, options), height()];
      camera.remove();
      return [withIt, height()];
    });
  });
  expect(heights).toEqual([600, 300, 300, 300]);
});

test('a finger pans the own camera, two pinch it, and taps, holds and drags are told apart', async () => {
  const page = await lookout('backend=webgl2', { hasTouch: true });
  await page.evaluate(() => {
    (window.camera = ownCamera(emberfield)).moveTo({ x: 1600, y: 1200 });
    window.told = [];
    gestures(emberfield, ({ button, isDrag, clicks }) => window.told.push([button, isDrag, clicks]));
  });
  const touch = await fingers(page);
  const at = (x, y = 340) => ({ x, y });
  for (const points of [[at(400)], [at(350)], [at(300)], []]) await touch(points);
  expect((await sightOf(page)).x).toBeCloseTo(1700);
  for (const points of [[at(350)], [at(350), at(450)], [at(300), at(500)], []]) await touch(points);
  expect(await sightOf(page)).toMatchObject({ x: expect.closeTo(1700), width: expect.closeTo(400) });
  for (const points of [[at(100)], [], [at(102)], [], [at(600)]]) await touch(points);
  await touch([at(500)], { after: 0.5 });
  await touch();
  expect((await sightOf(page)).x).toBeCloseTo(1700);
  expect(await page.evaluate(() => window.told)).toEqual([
    ['touch', true, 1],
    ['touch', false, 1],
    ['touch', false, 2],
    ['hold', true, 1],
  ]);

  // The protocol's `touchEnd` lists the fingers that lift.
  const session = await page.context().newCDPSession(page);
  const send = (type, ...xs) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints: xs.map(([x, id]) => ({ ...at(x), id })) });
  await send('touchStart', [300, 0], [500, 1]);
  await send('touchEnd', [500, 1]);
  await send('touchMove', [200, 0]);
  await send('touchEnd');
  await expect.poll(async () => (await sightOf(page)).x).toBeCloseTo(1750);
});

test('a pinch zooms a scene with playerZoom', async () => {
  const page = await open('game=arena&scene=giants&state=play&paused&backend=webgl2', { hasTouch: true, viewport });
  const touch = await fingers(page);
  const width = () => page.evaluate(() => emberfield.port.screen.sight.width);
  const before = await width();
  const pinch = async () => {
    for (const xs of [[380], [380, 420], [340, 460], []]) await touch(xs.map((x) => ({ x, y: 300 })));
    return width();
  };
  await expect.poll(pinch).toBeLessThan(before / 2);
});

test("the wheel is a control, and a trackpad's small turns add up to presses", async () => {
  const page = await lookout();
  await pointAt(page, 400, 300);
  for (const pixels of [-120, -120, -120, 120, -20, -20, -20]) {
    await page.mouse.wheel(0, pixels);
    await frames(page);
  }
  await call(page, 'step');
  expect((await page.evaluate(() => window.hud)).turns).toBe(3);
});

test("a further view, fog and the view's marks come back after the GPU was lost", async () => {
  const page = await lookout('backend=webgl2&set=fog=true');
  await call(page, 'send', 'tile', [10, 12, 'wall']);
  await after(page, 'put', [{ kind: 'scout', x: 400, y: 400 }]);
  await page.evaluate(() => {
    pane('width: 200px; height: 300px', { camera: { x: 400, y: 400 }, every: 9 });
    drawMarks(emberfield, (marks) => marks.rect('top', 700, 100, 40, 40));
  });
  const FOGGED_WALL = about([234, 234, 234], 8);
  const isWhole = () =>
    seen(page, [80, 150], [120, 250], [700, 100], [700, 300]).toEqual([BLUE, FOGGED_WALL, WHITE, BLACK]);
  await isWhole();
  const canvas = await page.evaluateHandle(() => emberfield.port.screen.pixels);
  await canvas.evaluate((lost) => lost.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext());
  await page.waitForFunction((lost) => !lost.isConnected, canvas);
  await isWhole();
});
