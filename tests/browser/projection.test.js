import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { click, drag, field, named, press, save, sceneFile, SCREEN, selected, settled } from './editing.js';
import { about, BACKENDS, call, open, started } from './page.js';

const [GREY, RED, GREEN, BLUE, YELLOW, CYAN, MAGENTA, WHITE, BLACK] = [
  '404040 ff0000 00ff00 0000ff ffff00 00ffff ff00ff ffffff 000000',
]
  .flatMap((all) => all.split(' '))
  .map((hex) => about([...Buffer.from(hex, 'hex')], 6));

/** Gives the colour at a point of the ground, or at some pixels of the picture from there. */
async function picture(page) {
  const { data, width } = PNG.sync.read(await page.screenshot());
  const [origin, unit] = [await call(page, 'toClient', 0, 0), await call(page, 'toClient', 1, 0)];
  const scale = unit.x - origin.x;
  return (x, y, right = 0, down = 0) => {
    const [across, below] = [origin.x + (x - y + right) * scale, origin.y + ((x + y) / 2 + down) * scale];
    const at = (Math.floor(below) * width + Math.floor(across)) * 4;
    return [...data.subarray(at, at + 3)];
  };
}

describe.each(BACKENDS)('on %s', (backend) => {
  test('ground is slanted, and things stand on it, hide each other, are lifted, outlined, lit and fogged', async () => {
    const page = await open(`game=corner&paused&backend=${backend}`, { viewport: { width: 800, height: 640 } });
    const show = async (scene) => (
      await page.goto(`${page.url().split('&scene')[0]}&scene=${scene}`),
      await started(page),
      picture(page)
    );
    let at = await picture(page);
    expect([at(283, 283), at(317, 283), at(317, 317), at(325, 300)]).toEqual([GREEN, GREEN, GREEN, GREY]);
    expect([at(420, 325), at(440, 300)]).toEqual([RED, GREY]);
    expect([at(335, 420), at(300, 455), at(300, 420), at(345, 420)]).toEqual([WHITE, WHITE, GREY, GREY]);
    expect([at(150, 150, 0, -20), at(205, 205, 0, -20)]).toEqual([BLUE, RED]);
    // The wall's centre is nearer than the first post, which is before it, and further than the second, which is behind it.
    expect([at(75, 440, 0, -20), at(225, 400, 0, -20)]).toEqual([RED, YELLOW]);
    const high = (right, down) => at(420, 180, right, down);
    expect([high(0, 0), high(0, -60), high(0, -120), high(12, -120), high(0, -142), high(16, -120)]).toEqual([
      BLACK,
      GREY,
      RED,
      CYAN,
      CYAN,
      GREY,
    ]);
    expect([at(480, 480, 9, -20), at(480, 480, 9, 20), at(480, 480, 70, 0)]).toEqual([MAGENTA, MAGENTA, GREY]);
    const client = await call(page, 'toClient', 123, 456);
    expect(await call(page, 'toWorld', client.x, client.y)).toEqual({ x: expect.closeTo(123), y: expect.closeTo(456) });

    at = await show('night');
    const [facing, turnedAway] = [at(300, 300, -8, 0)[0], at(300, 300, 8, 0)[0]];
    expect([facing > 140, turnedAway < 30]).toEqual([true, true]);
    // Many orange lights on one another turn the grey roof white, and keep their hue where it is turned away.
    expect(at(480, 120, -4, 0)).toEqual(WHITE);
    const [red, green, blue] = at(480, 120, 4, 0);
    expect([red > green, green > blue, blue > 0]).toEqual([true, true, true]);
    expect(at(160, 340)).toEqual(about(at(260, 240)));

    await show('fog');
    await call(page, 'step', 30);
    at = await picture(page);
    expect([at(370, 300), at(300, 230), at(430, 300), at(300, 170)]).toEqual([GREY, GREY, BLACK, BLACK]);
  });
});

test('the editor picks by the picture, moves along the ground, and paints diamonds and hexagons', async () => {
  const file = sceneFile('corner', 'classic');
  const page = await open('game=corner&editor=edit', SCREEN);
  await settled(page);
  await click(page, 420 - 120, 180 - 120);
  expect(await selected(page)).toContain('high');
  await drag(page, [300, 60], [340, 70]);
  expect(
    await Promise.all(
      ['x', 'y'].map(async (key) => Math.round((await field(page, key).locator('input[type=text]').inputValue()) / 10)),
    ),
  ).toEqual([46, 19]);

  await press(page, 'Escape', 'KeyT');
  await drag(page, [420, 420], [500, 420]);
  await named(page, 'Scene', 'tab').click();
  await save(page);
  expect(file.json().tiles.layers.ground[10]).toBe('.*10 1*3');

  await page.locator('.lil-gui').getByText('tiles', { exact: true }).click();
  await field(page, 'tiles.layout').locator('select').selectOption('pointy');
  await settled(page);
  await click(page, 5 * 40 + 40, 1 * 34.64 + 23);
  await save(page);
  expect(file.json().tiles).toMatchObject({ layout: 'pointy', layers: { ground: { 1: '.*5 1' } } });
});
