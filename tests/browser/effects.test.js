import { describe, expect, test } from 'vitest';
import { about, BACKENDS, call, frames, open, picture } from './page.js';

const [BLACK, WHITE, RED, GREEN, BLUE, CYAN] = [
  [0, 0, 0],
  [255, 255, 255],
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [0, 255, 255],
];

/** The background of the scene `classic`. */
const GROUND = [16, 32, 48];

describe.each(BACKENDS)('on %s', (backend) => {
  const easel = (scene, site) =>
    open(`game=easel&scene=${scene}&paused&backend=${backend}`, { site, viewport: { width: 800, height: 640 } });
  async function after(page, commands, ticks = 1) {
    for (const [name, payload] of commands) await call(page, 'send', name, payload);
    await call(page, 'step', ticks);
    return picture(page);
  }

  test('tile layers are flipped, animated and changed, in one call each and with no seam at any zoom', async () => {
    const page = await easel('mapped');
    let at = await after(page, []);
    const corners = (left) => [at(left + 20, 20), at(left + 80, 20), at(left + 20, 80), at(left + 80, 80)];
    const [a, b, c, d] = corners(0);
    expect(new Set([a, b, c, d].map(String)).size).toBe(4);
    expect([100, 200, 300].map(corners)).toEqual([
      [b, a, d, c],
      [c, d, a, b],
      [a, c, b, d],
    ]);
    expect([at(450, 50), (await call(page, 'stats')).drawCalls]).toEqual([RED, 2]);
    at = await after(
      page,
      [
        ['tile', ['low', 1, 1]],
        ['tile', ['low', 399, 399, 'signal']],
      ],
      7,
    );
    expect([at(450, 50), at(150, 150)]).toEqual([GREEN, [255, 0, 255]]);
    for (const zoom of [1.37, 0.213, 0.0205]) {
      at = await after(page, [['camera', { x: 20_500.3, y: 20_000.7, zoom }]]);
      const seen = Array.from({ length: 560 }, (_, step) =>
        String(at(20_500 + (step - 280) / zoom, 20_000 + (step - 280) / zoom)),
      );
      expect([...new Set(seen)]).toEqual([String(RED)]);
    }
    at = await after(page, [['camera', { x: 4e4, y: 4e4, zoom: 1 }]], 1);
    expect(at(39_950, 39_950)).toEqual(BLUE);
  });

  test('lights add up over the ambient colour, and light only the layers below', async () => {
    const things = [
      { kind: 'lamps', x: 200, y: 150, size: 300, tint: 0xff0000 },
      { kind: 'top', x: 600, y: 150 },
      { x: 600, y: 450 },
    ];
    const at = await after(await easel('lit'), [['put', things]]);
    expect([at(200, 150), at(275, 150), at(200, 450), at(600, 150), at(600, 450)]).toEqual([
      about([160, 32, 64]),
      about([104, 32, 64], 5),
      about([32, 32, 64]),
      WHITE,
      about([64, 64, 128]),
    ]);
  });

  test('bright things bloom and dim ones do not; a vignette darkens the corners', async () => {
    const at = await after(await easel('glowing'), [
      [
        'put',
        [
          { x: 200, y: 150, tint: 0x00ff00 },
          { x: 600, y: 150, tint: 0x008000 },
        ],
      ],
    ]);
    expect([at(246, 150)[1] > 60, at(246, 150)[0], at(200, 450), at(646, 150), at(600, 150)]).toEqual([
      true,
      0,
      BLACK,
      BLACK,
      [0, 128, 0],
    ]);
    const shaded = await after(await easel('shaded'), []);
    expect([shaded(400, 300), shaded(3, 3)]).toEqual([[200, 200, 200], about(BLACK, 6)]);
  });

  test('lines, rings, bars and labels are drawn where they are asked for, and a text rises and goes', async () => {
    const page = await easel('classic');
    const marks = [
      ['line', 'low', 50, 50, 250, 150, { width: 10, tint: 0xff0000 }],
      ['ring', 'low', 400, 100, 60, { width: 20, fill: 0.25, tint: 0x00ff00 }],
      ['sprite', 'far', 'disc', 690, 100, 60],
      ['bar', 'low', 650, 100, 200, 0.25, { height: 20, tint: 0x0000ff }],
      ['text', 'big', 200, 450, '| |', { tint: 0x00ffff }],
    ];
    let at = await after(
      page,
      [
        ['sketch', marks],
        ['effect', ['text', 'big', 600, 500, '|']],
      ],
      30,
    );
    expect([
      at(150, 100),
      at(150, 110),
      at(435, 65),
      at(365, 65),
      at(435, 135),
      at(415, 85),
      at(590, 100),
      at(690, 100),
    ]).toEqual([RED, GROUND, GREEN, GROUND, GROUND, GROUND, BLUE, about([89, 89, 89])]);
    expect([at(100, 450), at(200, 450), at(300, 450), at(600, 350), at(600, 500)]).toEqual([
      about(CYAN),
      GROUND,
      about(CYAN),
      about(WHITE),
      GROUND,
    ]);
    at = await after(page, [], 32);
    expect(at(600, 300)).toEqual(GROUND);
  });

  test('a line that begins in Hebrew runs from the right', async () => {
    const at = await after(await easel('classic'), [['sketch', [['text', 'big', 400, 300, 'אב___']]]]);
    const isUnderlined = (x) => Array.from({ length: 45 }, (_, down) => at(x, 355 + down)).some(([red]) => red > 128);
    expect([isUnderlined(250), isUnderlined(550)]).toEqual([true, false]);
  });

  test('particles start on a ring within a cone, fall, grow and change colour; textured ones stream and spin', async () => {
    const page = await easel('classic');
    let at = await after(page, [
      ['effect', ['burst', 'jet', 200, 300, { angle: Math.PI }]],
      ['effect', ['stream', 'wheel', 600, 300]],
    ]);
    const corners = () => [at(560, 280), at(640, 280), at(560, 320), at(640, 320)];
    const before = corners();
    expect([at(100, 300), at(90, 300), at(300, 300), at(200, 200), (await call(page, 'stats')).particles]).toEqual([
      RED,
      GROUND,
      GROUND,
      GROUND,
      2001,
    ]);
    at = await after(page, [], 60);
    expect([at(100, 300), at(91, 400), corners()]).toEqual([GROUND, about([128, 0, 128]), before.toReversed()]);
  });

  test("a layer's material reads each sprite's value and the live config, and a game's own object lies between layers", async () => {
    const page = await easel('classic', 'dev');
    await page.addScriptTag({ type: 'module', url: '/games/easel/plane.ts' });
    await page.evaluate(() => {
      const plane = window.plane(200);
      plane.position.set(600, 150, 0);
      window.remove = emberfield.addObject(plane, 'low');
    });
    await call(page, 'set', 'gain', 0.2);
    const things = [
      { kind: 'heated', x: 200, y: 300, heat: 0.6 },
      { x: 550, y: 150, tint: 0xff0000 },
      { kind: 'sorted', x: 650, y: 150, tint: 0x00ff00 },
    ];
    const at = await after(page, [['put', things]]);
    expect([at(180, 300), at(220, 300), at(550, 150), at(650, 150), at(600, 260)]).toEqual([
      about([153, 51, 0]),
      about([153, 51, 255]),
      CYAN,
      GREEN,
      GROUND,
    ]);
    await page.evaluate(() => window.remove());
    await frames(page, 3);
    expect((await picture(page))(550, 150)).toEqual(RED);
  });
});
