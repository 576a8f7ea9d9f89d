import { defineKind, f32, formUp, lineUp, move, u8 } from 'emberfield/sim';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sandboxWithArt } from './sandbox.js';

const Unit = defineKind('unit', {
  radius: 4,
  body: { shape: 'circle' },
  fields: { order: u8, postX: f32, postY: f32 },
});
const POST = { order: 'order', post: ['postX', 'postY'] };

/** 240 soldiers in the west of a map of 40 × 30 cells, with a wall down column 20 but for these rows. */
async function parade(gap, every = 1) {
  const march = ({ steering }) => steering.obey(Unit, { ...POST, speed: 90, every });
  const jostle = ({ collisions }) => (collisions.separate(Unit), collisions.stopAtWalls(Unit));
  const rows = Array.from({ length: 30 }, (_, row) => (!gap || gap.includes(row) ? '' : '.*20 1'));
  const game = await sandboxWithArt(
    {
      ...{ kinds: [Unit], systems: [march, move, jostle] },
      commands: {
        form: (tick, line) =>
          formUp(tick, Unit, { ...POST, loose: 0, lines: [{ order: 0, spacing: 12, width: 240, angle: 0, ...line }] }),
      },
      assets: { images: { a: 'a.png' }, tiles: { wall: { sprite: 'a', solid: true } } },
    },
    {
      scene: {
        world: { width: 1280, height: 960 },
        tiles: { size: 32, columns: 40, rows: 30, palette: ['wall'], layers: { main: rows } },
      },
    },
  );
  for (let unit = 0; unit < 240; unit++)
    game.pool(Unit).add({ x: 150 + (unit % 12) * 12, y: 360 + Math.floor(unit / 12) * 12 });
  return game;
}
const astray = (game) =>
  game.entities('unit').filter(({ x, y, postX, postY }) => Math.hypot(x - postX, y - postY) > 10).length;
const spanOf = (game, field) => {
  const values = game.entities('unit').map((unit) => unit[field]);
  return Math.max(...values) - Math.min(...values);
};

test.each([1, 3])('on open ground a group keeps its shape all the way, steered every %d ticks', async (every) => {
  const game = await parade(undefined, every);
  game.send('form', { x: 1000, y: 474 }).step(300);
  expect(spanOf(game, 'y')).toBeCloseTo(228, -1.5);
  expect(game.entities('unit').every(({ x }) => x > 400)).toBe(true);
  expect(astray(game.step(600))).toBe(0);
});

test('a group turns about with nobody walking, since the foremost take the first rank', async () => {
  const game = await parade();
  game.send('form', { x: 216, y: 474, angle: Math.PI }).step();
  expect(astray(game)).toBe(0);
});

test.each([1, 3])(
  'a group flows through a gap a quarter of its width, and forms its line beyond, steered every %d ticks',
  async (every) => {
    const game = await parade([4, 5], every);
    game.send('form', { x: 1000, y: 600, angle: Math.PI / 2, width: 360 }).step(2400);
    expect(astray(game)).toBeLessThan(5);
    expect([spanOf(game, 'postX'), spanOf(game, 'postY')]).toEqual([expect.closeTo(348), expect.closeTo(84)]);
    game.checkRestore(20);
  },
);

test('a wall that is built across a straight march is walked around', async () => {
  const game = await parade();
  game.send('form', { x: 1000, y: 474 }).step(60);
  for (let row = 6; row < 24; row++) game.context.world.tiles.set('main', 20, row, 'wall');
  expect(astray(game.step(2400))).toBeLessThan(5);
});

test("wherever a line is drawn, each post is on open ground, in the world and on the line's side of the wall", async () => {
  const game = await parade([0]);
  const line = fc.record({
    x: fc.integer({ min: 500, max: 1400 }),
    y: fc.integer({ min: 300, max: 1100 }),
    angle: fc.nat(6),
    width: fc.nat(500),
  });
  fc.assert(
    fc.property(line, (given) => {
      const { steering } = game.send('form', given).step().context;
      const side = Math.sign(steering.goalOf(0)[0].x - 656);
      expect(
        game.entities('unit').filter(({ postX, postY }) => (postX - 656) * side < 16 || postX > 1280 || postY > 960),
      ).toEqual([]);
    }),
    { seed: 18, numRuns: 60 },
  );
});

/** A river down columns 20 to 23, with a bridge in rows 13 to 16. */
async function riverside() {
  const game = await parade();
  for (let cell = 0; cell < 120; cell++)
    if (Math.abs((cell >> 2) - 14.5) > 2) game.context.world.tiles.set('main', 20 + (cell % 4), cell >> 2, 'wall');
  return game;
}

test('a line before a bridge has no post on it or beyond, unless it is sent onto the bridge', async () => {
  const game = await riverside();
  const postsFor = (line) =>
    game
      .send('form', line)
      .step()
      .entities('unit')
      .map(({ postX }) => postX);
  expect(Math.max(...postsFor({ x: 600, y: 480, width: 100 }))).toBeLessThan(640);
  expect(Math.min(...postsFor({ x: 800, y: 480, angle: Math.PI / 2, width: 600 }))).toBeGreaterThan(768);
  expect(postsFor({ x: 700, y: 480, width: 100 }).filter((x) => x > 640 && x < 768).length).toBeGreaterThan(80);
});

test('with the map, the rear lines of a host that would stand on a bridge or across the water take free places on the near side', async () => {
  const { steering } = (await riverside()).context;
  const groups = Array.from({ length: 20 }, (_, at) => ({ x: 1200 + at, y: 480 }));
  const options = { from: { x: 480, y: 480 }, area: 120 * 80, width: 120 };
  const [blind, lines] = [lineUp(groups, options), lineUp(groups, { ...options, steering })];
  expect(blind.filter(({ x }) => x > 640).length).toBeGreaterThan(5);
  expect(lines.filter(({ x }) => x > 620)).toEqual([]);
  expect(lines.filter((line, at) => blind[at].x < 590 && line.x !== blind[at].x)).toEqual([]);
  const overlap = (a, b) => a !== b && Math.abs(a.x - b.x) < 79 && Math.abs(a.y - b.y) < 119;
  expect(lines.filter((line) => lines.some((other) => overlap(line, other)))).toEqual([]);
});

test('a drag lines groups up side by side in their order, facing its left, with a second row where it is short', () => {
  const groups = [300, 100, 200].map((y) => ({ x: y / 100, y }));
  const along = (length) =>
    lineUp(groups, { from: { x: 500, y: 0 }, to: { x: 500, y: length }, area: 4000, width: 100, gap: 0 });
  expect(along(600)).toEqual([500, 100, 300].map((y) => ({ x: 490, y, angle: 0, width: 200 })));
  expect(along(160).map(({ x, y }) => [x, y])).toEqual([
    [475, 120],
    [425, 80],
    [475, 40],
  ]);
  expect(lineUp([{ x: 0, y: 0 }], { from: { x: 0, y: 90 }, area: 1, width: 7 })).toEqual([
    { x: 0, y: 90, angle: Math.PI / 2, width: 7 },
  ]);
});

test('wrong posts, and steering in turns without them, are refused by name', async () => {
  const { context } = await parade();
  expect(() => formUp(context, Unit, { order: 'order', post: ['postX', 'order'], lines: [] })).toThrow(
    'two f32 fields of unit',
  );
  expect(() => context.steering.obey(Unit, { order: 'order', speed: 1, every: 2 })).toThrow(
    'more than 1 only with "post"',
  );
});
