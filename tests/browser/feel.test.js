import { describe, expect, test } from 'vitest';
import { about, BACKENDS, call, open, picture } from './page.js';

const [GREY, RED, BLUE] = [
  [128, 128, 128],
  [255, 0, 0],
  [0, 0, 255],
].map((color) => about(color));
const viewport = { width: 800, height: 640 };

describe.each(BACKENDS)('on %s', (backend) => {
  test("screen effects, a pass, decals and a map's blend modes show, and rewind", async () => {
    const page = await open(`game=cells&paused&backend=${backend}`, { viewport });
    const after = async (command, payload, ticks = 1) => (
      await call(page, 'send', command, payload),
      await call(page, 'step', ticks),
      picture(page)
    );
    await call(page, 'send', 'put', { grid: 'sort', value: 1, left: 0, top: 200, right: 700, bottom: 400 });

    const points = Array.from({ length: 21 }, (_, at) => ({ x: 50 + at * 30, y: 500 }));
    await call(page, 'send', 'beam', [
      { x: 100, y: 100 },
      { x: 400, y: 100 },
    ]);
    let at = await after('stain', points, 31);
    expect([at(50, 500), at(80, 500), at(110, 500), at(650, 500), at(200, 100)]).toEqual([
      GREY,
      about([191, 64, 64]),
      RED,
      RED,
      about([64, 64, 64], 4),
    ]);

    at = await after('screen', { saturation: 0, brightness: 2, inverted: 1 });
    expect(at(300, 300)).toEqual(about([218, 218, 218]));
    at = await after('screen', { wash: 0.5, washTint: '#ff0000', pixelate: 120 });
    expect([at(710, 300), at(730, 300)]).toEqual([about([128, 0, 128]), about([191, 64, 64])]);
    at = await after('screen', { blur: 20 });
    expect([at(300, 300), at(700, 300)]).toEqual([BLUE, about([64, 64, 191], 12)]);
    at = await after('screen', { split: 20 });
    expect([at(707, 300), at(693, 300)]).toEqual([about([0, 128, 128]), about([0, 0, 128])]);
    await call(page, 'send', 'screen', {});
    at = await after('wave', { x: 560, y: 300 }, 30);
    expect([at(707, 300), at(200, 100)]).toEqual([BLUE, GREY]);

    await call(page, 'seek', 0);
    at = await picture(page);
    expect([at(110, 500), at(707, 300)]).toEqual([GREY, GREY]);

    await page.goto(`${page.url()}&scene=blends`);
    await page.waitForFunction(() => window.emberfield);
    at = await picture(page);
    expect([8, 24, 40, 56].map((x) => at(x, 8))).toEqual([
      GREY,
      about([128, 0, 255]),
      about([192, 128, 255]),
      about([64, 0, 128]),
    ]);
  });
});
