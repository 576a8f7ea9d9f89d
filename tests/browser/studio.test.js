import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { LDTK } from '../fixtures/art.js';
import { about, BACKENDS, call, open, picture, project } from './page.js';
import { fontOf, MANY, spriteOf } from './studio.js';

const [BLACK, WHITE, RED, GREEN, BLUE] = [
  [0, 0, 0],
  [255, 255, 255],
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];
/** The background of the scene `classic`. */
const GROUND = [16, 32, 48];
const viewport = { width: 800, height: 640 };

async function after(page, name, payload) {
  await call(page, 'send', name, payload);
  await call(page, 'step');
  return picture(page);
}

/** Where a colour begins and ends along a row. */
function spans(at, y, color) {
  const is = (x) => at(x + 0.5, y).every((level, channel) => Math.abs(level - color[channel]) < 100);
  return Array.from({ length: 798 }, (_, x) => x + 1).filter((x) => is(x) !== is(x - 1));
}

describe.each(BACKENDS)('a build on %s', (backend) => {
  const studio = (scene) => open(`game=studio&scene=${scene}&paused&pixelArt&backend=${backend}`, { viewport });

  test("draws a Tiled map in Tiled's order, with turned tiles, blending, parallax and text", async () => {
    const at = await picture(await studio('map'));
    expect({
      fromTheRight: [at(40, 16), at(56, 16)],
      turned: [at(216, 88), at(240, 116)],
      topDown: at(316, 24),
      covered: [at(408, 16), at(424, 16)],
      added: at(516, 16),
      parallax: spans(at, 316, RED),
      words: [500, 540].map((y) => spans(at, y, GREEN)),
    }).toEqual({
      fromTheRight: [GREEN, BLUE],
      turned: [GREEN, BLACK],
      topDown: RED,
      covered: [BLUE, RED],
      added: [255, 0, 255],
      parallax: [150, 182],
      words: [
        [350, 430],
        [350, 430],
      ],
    });
  });

  test("draws LDtk's stacked tiles, and Aseprite's, libGDX's and XML frames, with a 9-patch's borders kept", async () => {
    const page = await studio('level');
    const things = [
      { sprite: 'gdx/panel', x: 200, y: 200, size: 200, stretch: 0.5 },
      ...['gdx/turned', 'xml/turned', 'ase/0', 'gdx/faint'].map((sprite, index) => ({
        sprite,
        x: 100 + index * 100,
        y: 400,
      })),
    ];
    const at = await after(page, 'put', things);
    expect([at(4, 12), at(12, 12), at(20, 4)]).toEqual([about([128, 0, 128]), GREEN, GROUND]);
    expect([spans(at, 200, WHITE), at(200, 156), at(200, 161)]).toEqual([about([108, 292], 1), RED, about(WHITE, 9)]);
    expect([80, 120, 180, 220, 300, 400].map((x) => at(x, 400))).toEqual([
      BLUE,
      GREEN,
      GREEN,
      BLUE,
      GREEN,
      about([72, 16, 24]),
    ]);
  });

  test("lays text out by grapheme in the game's font, with each glyph's width, alignment, lines and an outline", async () => {
    const page = await studio('classic');
    let at = await after(page, 'sketch', [
      ['text', 'plain', 100, 100, 'iW\ne\u0301'],
      ['text', 'plain', 700, 100, 'ié', { align: 'right' }],
      ['text', 'edged', 400, 300, 'WW'],
    ]);
    expect([55, 105, 155, 305].map((y) => spans(at, y, WHITE))).toEqual(
      [
        [100, 200],
        [640, 700],
        [100, 140],
        [320, 480],
      ].map((span) => about(span, 1)),
    );
    expect([at(314, 305), at(400, 330), at(305, 305)]).toEqual([RED, RED, GROUND]);
    // More glyphs than a page holds, and then others in their place.
    for (const letters of [MANY.slice(0, 300), MANY]) {
      const rest = letters.map((letter) => ['text', 'plain', 100, 100, letter, { scale: 0.3 }]);
      at = await after(page, 'sketch', [...rest, ['text', 'plain', 100, 300, letters.at(-1)]]);
      expect(spans(at, 305, WHITE)).toEqual(about([100, letters === MANY ? 260 : 180], 1));
    }
  });
});

test('saving an Aseprite file, a font or an LDtk project updates the running game', async () => {
  const page = await open('game=studio-saved&scene=level&paused&backend=webgl2', { site: 'dev', viewport });
  const save = (file, contents) => writeFileSync(join(project.root, 'games/studio-saved/art', file), contents);
  const seen = (look) => expect.poll(async () => look(await picture(page)));
  await after(page, 'put', [{ sprite: 'ase/0', x: 400, y: 400 }]);
  await after(page, 'sketch', [['text', 'plain', 100, 100, 'W']]);
  save('a.ase', spriteOf('b'));
  await seen((at) => at(400, 400)).toEqual(BLUE);
  save('blocks.otf', fontOf({ W: 2 }));
  await seen((at) => spans(at, 105, WHITE)).toEqual(about([100, 260], 1));
  save('w.ldtk', JSON.stringify(LDTK).replace('"src":[8,0]', '"src":[24,0]'));
  await seen((at) => at(12, 12)).toEqual(WHITE);
});

test('a joined emoji, a flag, a letter with its accent and a line of Hebrew are each one glyph', async () => {
  const page = await open('', { site: 'dev' });
  const pieces = ['👨‍👩‍👧', '🇯🇵', '👍🏽', 'é', '漢', 'x'];
  const hebrew = 'שלום 12 עולם';
  const laidOut = await page.evaluate(
    async (text) => {
      const load = new Function('path', 'return import(path)'); // the test runner rewrites a plain import
      const { Glyphs } = await load('/engine/render/glyphs.ts');
      return new Glyphs({ family: 'monospace' }).layOut(text).map(({ text }) => text.normalize());
    },
    `${pieces.join('')}\n${hebrew}`.normalize('NFD'),
  );
  expect(laidOut).toEqual([...pieces, expect.stringContaining(hebrew)]);
});
