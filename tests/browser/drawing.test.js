import { describe, expect, test } from 'vitest';
import { about, BACKENDS, call, frames, open, picture } from './page.js';

const [GROUND, RED, GREEN, BLUE, WHITE] = [
  [16, 32, 48],
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 255],
];

describe.each(BACKENDS)('on %s', (backend) => {
  /** The easel at one page pixel for each world pixel, with these things on it. */
  async function easel(things, { query = '', ...options } = {}) {
    const page = await open(`game=easel&paused&backend=${backend}${query}`, {
      viewport: { width: 800, height: 640 },
      ...options,
    });
    await call(page, 'send', 'put', things);
    await call(page, 'step');
    expect((await call(page, 'stats')).backend).toBe(backend);
    return page;
  }

  test('sprites have their place, size, colour, flip and turn', async () => {
    const looks = [{}, { flipX: 1 }, { flipY: 1 }, { angle: Math.PI }, { tint: 0x804020 }, { alpha: 0.5 }];
    const page = await easel([
      ...looks.map((look, index) => ({ sprite: 'quarters', x: 100 + index * 100, y: 100, ...look })),
      { sprite: 'quarters', x: 100, y: 300, angle: Math.PI / 2 },
      { sprite: 'quarters', x: 300, y: 300, stretch: 3 },
    ]);
    const at = await picture(page);
    const corners = (x, y, across = 39.5, down = 19.5) => [
      at(x - across, y - down),
      at(x + across, y - down),
      at(x - across, y + down),
      at(x + across, y + down),
    ];
    expect(corners(100, 100)).toEqual([RED, GREEN, BLUE, WHITE]);
    expect(corners(100, 100, 40.5, 20.5)).toEqual(Array(4).fill(GROUND));
    expect(corners(200, 100)).toEqual([GREEN, RED, WHITE, BLUE]);
    expect(corners(300, 100)).toEqual([BLUE, WHITE, RED, GREEN]);
    expect(corners(400, 100)).toEqual([WHITE, BLUE, GREEN, RED]);
    expect(corners(500, 100)).toEqual([
      [128, 0, 0],
      [0, 64, 0],
      [0, 0, 32],
      [128, 64, 32],
    ]);
    expect(corners(600, 100)[3]).toEqual(about([136, 144, 152], 1));
    expect(corners(100, 300, 19.5, 39.5)).toEqual([BLUE, RED, WHITE, GREEN]);
    expect(corners(300, 300, 39.5, 59.5)).toEqual([RED, GREEN, BLUE, WHITE]);
  });

  test('layers, spawn order, y order and additive blending decide what is on top', async () => {
    const page = await easel([
      { x: 100, y: 110, tint: 0xff0000 },
      { x: 100, y: 90, tint: 0x00ff00 },
      { kind: 'sorted', x: 300, y: 110, tint: 0xff0000 },
      { kind: 'sorted', x: 300, y: 90, tint: 0x00ff00 },
      { kind: 'sorted', x: 500, y: 100, tint: 0x0000ff },
      { x: 500, y: 100, tint: 0xff0000 },
      { kind: 'glow', x: 700, y: 100, tint: 0x400000 },
      { kind: 'glow', x: 700, y: 100, tint: 0x404000 },
    ]);
    const at = await picture(page);
    expect([100, 300, 500, 700].map((x) => at(x, 100))).toEqual([GREEN, RED, BLUE, [144, 96, 48]]);
    expect(await call(page, 'stats')).toMatchObject({ sprites: 8, drawCalls: 3 });
  });

  test('the last of 40,000 sprites is drawn, in the same one call, and nothing past it', async () => {
    const page = await easel([{ x: 100, y: 100, tint: 0xff0000 }]);
    await call(page, 'send', 'put', [
      ...Array(39_998).fill({ x: 400, y: 300, size: 1 }),
      { x: 700, y: 500, tint: 0x0000ff, alpha: 0.5 },
    ]);
    await call(page, 'step');
    const at = await picture(page);
    expect([at(100, 100), at(700, 500)]).toEqual([RED, about([8, 16, 152], 1)]);
    expect(await call(page, 'stats')).toMatchObject({ sprites: 40_000, drawCalls: 1 });
  });

  test('a disc has an edge one pixel wide at 100 times the zoom, a million pixels from the origin', async () => {
    const page = await easel([{ x: 1e6, y: 1e6, size: 4 }], { query: '&scene=vast' });
    await call(page, 'send', 'camera', { zoom: 100 });
    await call(page, 'step');
    const at = await picture(page);
    expect([at(1e6 + 1.985, 1e6), at(1e6 + 2.015, 1e6), at(1e6 + 1.4, 1e6 + 1.4), at(1e6 + 1.43, 1e6 + 1.43)]).toEqual([
      WHITE,
      GROUND,
      WHITE,
      GROUND,
    ]);
  });

  test('particles fly, stop, hold still with the clock, and end', async () => {
    const page = await easel([]);
    await call(page, 'send', 'burst', [400, 300, 0xff0000]);
    const ringAfter = async (ticks) => {
      await call(page, 'step', ticks);
      await frames(page, 5);
      const at = await picture(page);
      const ways = [
        [1, 0],
        [0, 1],
        [-0.6, -0.8],
      ];
      return [0, 50, 80, 110].filter((reach) =>
        ways.every(([x, y]) => at(400 + x * reach, 300 + y * reach)[0] === 255),
      );
    };
    expect([await ringAfter(31), await ringAfter(60)]).toEqual([[50], [80]]);
    expect((await call(page, 'stats')).particles).toBe(4000);
    expect([await ringAfter(31), (await call(page, 'stats')).particles]).toEqual([[], 0]);
  });

  test('a trail loses 20% for each tick since the disc left', async () => {
    const page = await easel([{ kind: 'comets', x: 0, y: 300, vx: 600, size: 40, tint: 0xff0000 }]);
    await call(page, 'step', 69);
    const at = await picture(page);
    const strengths = [1, 3, 6].map((ticks) => (at(680 - ticks * 10, 300)[0] - 16) / 239);
    expect(strengths).toEqual([0.8, 0.8 ** 3, 0.8 ** 6].map((share) => expect.closeTo(share, 1.3)));
    expect([at(700, 300), at(725, 300), at(660, 322), at(400, 300)]).toEqual([RED, GROUND, GROUND, GROUND]);
  });

  test('an animation steps in world time, and no frame bleeds into the next at any size', async () => {
    const page = await easel(
      [400, 3].map((size, index) => ({ sprite: 'signal', x: 300.5 + index * 300, y: 300.5, size })),
    );
    for (const color of [RED, GREEN, BLUE, RED]) {
      const at = await picture(page);
      expect([at(101.5, 300), at(499.5, 300), at(599.5, 300.5), at(601.5, 300.5)]).toEqual(Array(4).fill(color));
      await call(page, 'step', 6);
    }
  });

  test('a soft edge has no dark fringe', async () => {
    const page = await easel([
      { x: 400, y: 300, size: 500 },
      { sprite: 'stripes', x: 400, y: 300, size: 200 },
    ]);
    const at = await picture(page);
    expect(Array.from({ length: 200 }, (_, x) => at(300 + x, 300))).toEqual(Array(200).fill(about(WHITE, 1)));
  });

  test('pixel art is crisp, and its stripes keep their weight wherever the camera stands', async () => {
    const page = await easel([{ sprite: 'stripes', x: 1e6, y: 1e6, size: 60 }], { query: '&scene=vast&pixelArt' });
    for (const shift of [0, 0.25, 0.5, 0.8]) {
      await call(page, 'send', 'camera', { x: 1e6 + shift });
      await call(page, 'step');
      const at = await picture(page);
      const stripe = Array.from({ length: 14 }, (_, x) => (at(1e6 - 18 + x, 1e6)[0] - 16) / 239); // 7.5 px wide
      expect(stripe.filter((share) => share > 0.01 && share < 0.99).length).toBeLessThanOrEqual(2);
      expect(stripe.reduce((sum, share) => sum + share)).toBeCloseTo(7.5, 1);
    }
  });

  test('backdrops repeat, scroll and follow the camera by their parallax, however far it goes', async () => {
    const page = await easel([], { query: '&scene=tiled' });
    await call(page, 'send', 'camera', { x: 1_000_600 }); // the far layer is then half a repeat on
    await call(page, 'step', 49); // and the low one a quarter
    const at = await picture(page);
    const across = (y) => [25, 75, 125, 175, 225].map((x) => at(1_000_200 + x, y));
    expect(across(120)).toEqual([GREEN, GREEN, RED, RED, GREEN]);
    expect(across(420)).toEqual([[0, 0, 0], RED, RED, [0, 0, 0], [0, 0, 0]]);
    expect(across(300)).toEqual(Array(5).fill(GROUND));
  });

  test.each([
    ['no-preference', 255, true],
    ['reduce', 51, false],
  ])('with motion %s, a flash reaches %d and shaking is %s', async (reducedMotion, level, shakes) => {
    const page = await easel(
      [
        { sprite: 'lights/0', x: 200, y: 300 },
        { x: 400, y: 300, tint: 0xff0000 },
      ],
      { reducedMotion },
    );
    const still = await call(page, 'toClient', 0, 0);
    await call(page, 'send', 'flash');
    await call(page, 'send', 'shake');
    await call(page, 'step');
    const at = await picture(page);
    expect([at(200, 300), at(400, 300)]).toEqual(Array(2).fill(about([255, level, level], 1)));
    expect((await call(page, 'toClient', 0, 0)).x !== still.x).toBe(shakes);
  });

  test('between two ticks a sprite is drawn between its two places', async () => {
    const page = await easel([{ x: 0, y: 300, vx: 3000, size: 20 }]);
    await call(page, 'setTimeScale', 0.01);
    const seen = await page.evaluate(
      () =>
        new Promise((resolve) => {
          const stop = emberfield.onFrame(({ snapshot, behind }) => {
            if (snapshot.tick < 2 || behind > 0.7 || behind < 0.1) return;
            const copy = new OffscreenCanvas(800, 600).getContext('2d');
            copy.drawImage(document.querySelector('canvas'), 0, 0);
            const row = copy.getImageData(0, 300, 800, 1).data.filter((_, index) => index % 4 === 0);
            stop();
            resolve({ tick: snapshot.tick, behind, left: row.indexOf(255) });
          });
          void emberfield.resume();
        }),
    );
    expect(Math.abs(seen.left + 10 - 50 * (seen.tick - seen.behind))).toBeLessThan(2);
  });

  test("an atlas's turned and trimmed frames, flipped too, and pivots; a Tiled map's tiles, image and objects", async () => {
    const things = [
      { sprite: 'packed/corner', x: 200, y: 300 },
      { sprite: 'packed/corner', x: 400, y: 300, flipX: 1, flipY: 1 },
      { sprite: 'packed/hinged', x: 600, y: 300 },
    ];
    const at = await picture(await easel(things, { query: '&scene=imported' }));
    const quarters = (x, y, across, down) =>
      [-down, down].flatMap((dy) => [-across, across].map((dx) => at(x + dx, y + dy)));
    expect([...quarters(220, 290, 10, 5), at(180, 290), at(220, 310)]).toEqual([
      RED,
      GREEN,
      BLUE,
      WHITE,
      GROUND,
      GROUND,
    ]);
    expect([...quarters(380, 310, 10, 5), at(420, 290)]).toEqual([WHITE, BLUE, GREEN, RED, GROUND]);
    expect([...quarters(640, 280, 20, 10), at(590, 290)]).toEqual([RED, GREEN, BLUE, WHITE, GROUND]);
    const [BLACK, YELLOW] = [
      [0, 0, 0],
      [255, 255, 0],
    ];
    expect([quarters(108, 16, 4, 8), quarters(124, 16, 4, 8)]).toEqual([
      [BLACK, RED, YELLOW, GREEN],
      [RED, BLACK, GREEN, YELLOW],
    ]);
    expect(quarters(488, 116, 4, 8)).toEqual([BLUE, RED, WHITE, GREEN]);
    expect(quarters(216, 48, 8, 16)).toEqual([WHITE, GREEN, BLUE, RED]);
  });

  test('after ten days and a million pixels out, a burst is drawn as it is at the start', async () => {
    const shots = [];
    for (const [ticks, x] of [
      [0, 400],
      [5e7, 1_000_400],
    ]) {
      const page = await easel([], { query: '&scene=vast' });
      await call(page, 'send', 'age', ticks);
      await call(page, 'send', 'camera', { x, y: 300 });
      await call(page, 'step');
      await call(page, 'send', 'burst', [x, 300, 0xff0000]);
      await call(page, 'step', 20);
      const at = await picture(page);
      shots.push(Array.from({ length: 60 }, (_, step) => at(x + step + 0.5, 300.5)));
    }
    expect(shots[0]).toContainEqual(RED);
    expect(shots[1]).toEqual(shots[0].map((color) => about(color, 8)));
  });

  test('the picture keeps its aspect and its sharpness in any container', async () => {
    const page = await easel([{ sprite: 'quarters', x: 760, y: 580 }], { deviceScaleFactor: 2 });
    for (const [width, height, expected] of [
      [1000, 340, [800, 600]],
      [300, 900, [600, 450]],
    ]) {
      await page.setViewportSize({ width, height });
      await expect.poll(() => page.$eval('canvas', (canvas) => [canvas.width, canvas.height])).toEqual(expected);
      const at = await picture(page);
      expect([at(730, 565), at(798, 598), at(1, 1)]).toEqual([RED, WHITE, GROUND]);
    }
  });
});
