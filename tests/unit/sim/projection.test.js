import { defineKind, f32, face, facing, isometric, lookOf, move } from 'emberfield/sim';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { IS_STRIP, SpriteField } from '../../../engine/layouts/record-layout.ts';
import { Records } from '../../../engine/layouts/records.ts';
import { sightOf, spotOf, worldPointAt } from '../../../engine/protocol/view.ts';
import { wrapped } from '../../../engine/render/line-breaks.ts';
import { pick } from '../../../engine/runner/pick.ts';
import { sandbox, sandboxWithArt, spritesOf } from './sandbox.js';

const projection = isometric();
const layers = { ground: { flat: true }, things: { order: 'y' } };
const Bird = defineKind('bird', { size: 10, foot: 0.5, layer: 'things', fields: { z: f32 } });
const Puddle = defineKind('puddle', { size: 10, fields: { z: f32 } });
const looks = [lookOf(Bird, { height: 'z', shadow: {} }), lookOf(Puddle, { height: 'z' })];
const climb = ({ world }) => world.pool(Bird).columns.z.forEach((z, row, all) => (all[row] = z + 2));
const flock = (parts) =>
  sandbox({ assets: { layers }, kinds: [Bird, Puddle], looks, systems: [move, climb], ...parts });
const places = (snapshot) => spritesOf(snapshot).map(({ x, y }) => [x, y]);

test.each([
  [
    'an isometric game',
    projection,
    [
      [270, 270],
      [100, 223],
      [100, 265],
    ],
    [1, -1.5],
    [100, 350],
  ],
  [
    'a game from above',
    undefined,
    [
      [300, 270],
      [400, 178],
      [320, 220],
    ],
    [1, -2],
    [400, 305],
  ],
])(
  'in %s, a height lifts the picture smoothly, and leaves the order and the shadow on the ground',
  async (_, own, seen, movement, shadow) => {
    const game = await flock({ projection: own });
    const { world } = game.context;
    world.pool(Puddle).add({ x: 300, y: 300, z: 30 });
    world.pool(Bird).add({ x: 398, y: 300, vx: 60, z: 118, tint: 1 });
    world.pool(Bird).add({ x: 320, y: 220, z: -4, tint: 2 });
    const snapshot = game.step(2).snapshot();
    const [, first, second] = spritesOf(snapshot);
    expect([first.tint, second.tint, second.movement]).toEqual([2, 1, movement]);
    expect(places(snapshot).sort()).toEqual(seen.sort());
    expect(places({ ...snapshot, layers: snapshot.ovals })).toContainEqual(shadow);

    const { simulation } = game.runner;
    const under = own ? own.above({ x: 400, y: 300 }, 127) : { x: 400, y: 178 };
    const hits = (point) => pick(simulation, { ...point, slack: 0, sight: simulation.world.viewpoint.sight }).length;
    expect([hits(under), hits({ x: 400, y: 300 })]).toEqual([1, 0]);
    game.restore(game.checkpoint());
    expect(spritesOf(game.snapshot())).toEqual(spritesOf(snapshot));
  },
);

test('a projection changes no hash, and the camera holds all that is shown', async () => {
  const [flat, slanted] = [await flock(), await flock({ projection })];
  for (const game of [flat, slanted]) {
    game.context.world.pool(Bird).add({ x: 9, vx: 5 });
    game.step(9).snapshot();
  }
  expect(slanted.hash()).toBe(flat.hash());

  const { world } = slanted.context;
  const side = fc.integer({ min: 100, max: 5000 });
  fc.assert(
    fc.property(side, side, side, side, fc.constantFrom(0.2, 1, 3), (width, height, x, y, zoom) => {
      Object.assign(world, { width, height });
      Object.assign(world.camera, { x: x - 500, y, zoom });
      const sight = sightOf(slanted.runner.game.view, world.camera, { zoom: 1 }, world);
      for (const spot of [-0.5, 0.5].flatMap((x) => [
        { x, y: -0.5 },
        { x, y: 0.5 },
      ])) {
        const point = worldPointAt(sight, spot);
        const { left, top, right, bottom } = world.camera;
        expect(Math.min(point.x - left, right - point.x, point.y - top, bottom - point.y)).toBeCloseTo(0);
        expect(spotOf(sight, point)).toEqual({ x: expect.closeTo(spot.x), y: expect.closeTo(spot.y) });
      }
    }),
    { seed: 1 },
  );
});

test.each([false, true])('all that reaches into an isometric view is packed, with still: %s', async (still) => {
  const Tree = defineKind('tree', { size: 40, foot: 1, layer: 'things', still });
  const game = await sandbox({
    projection,
    assets: { layers },
    kinds: [Tree],
    scene: { world: { width: 9000, height: 9000 }, capacity: { tree: 30_000 } },
  });
  const { world, random } = game.context;
  const trees = Array.from({ length: 30_000 }, (_, tint) => ({
    x: random.between(0, 9000),
    y: random.between(0, 9000),
    tint,
  }));
  for (const tree of trees) world.pool(Tree).add(tree);
  game.step();
  for (const centre of [
    { x: 4000, y: 5000 },
    { x: 300, y: 8000 },
  ]) {
    const packed = spritesOf(game.snapshot({ sight: { ...centre, width: 800, height: 600 } }));
    const middle = projection.toPicture(centre);
    const shown = trees.filter((tree) => {
      const { x, y } = projection.toPicture(tree);
      return Math.abs(x - middle.x) < 420 && Math.abs(y - 40 - middle.y) < 320;
    });
    expect(packed.map(({ tint }) => tint)).toEqual(expect.arrayContaining(shown.map(({ tint }) => tint)));
    expect(packed.length / shown.length).toBeLessThan(1.5);
    expect(packed.every(({ y }, at) => at === 0 || y >= packed[at - 1].y - 0.01)).toBe(true);
  }
});

test('a walker beside a tall tile, or a building of any sides, is before it exactly where it stands before it', async () => {
  const Walker = defineKind('walker', { size: 8, layer: 'things', defaults: { tint: 1 } });
  const Barn = defineKind('barn', { sprite: 'a', layer: 'things', body: { shape: 'box', width: 0.25, height: 0.25 } });
  const assets = { layers, images: { a: 'a.png' }, tiles: { tower: { sprite: 'a', layer: 'things' } } };
  const game = await sandboxWithArt(
    { projection, assets, kinds: [Walker, Barn] },
    { scene: { tiles: { size: 40, columns: 20, rows: 15 } } },
  );
  const { world } = game.context;
  const [walker, barn] = [Walker, Barn].map((kind) => world.pool(kind).add({}).handle);
  const sides = fc.constantFrom([40, 40, 'tile'], [120, 120], [160, 20], [80, 40], [40, 120], [200, 40], [60, 50]);
  fc.assert(
    fc.property(
      sides,
      fc.integer({ min: -12, max: 12 }),
      fc.boolean(),
      fc.boolean(),
      ([width, height, tile], along, isOnX, isBefore) => {
        world.tiles.set('things', 10, 7, tile && 'tower');
        Object.assign(world.pool(Barn).get(barn), {
          x: 420,
          y: 300,
          size: width * 4,
          stretch: height / width,
          alpha: tile ? 0 : 1,
        });
        const out = (side) => (side / 2 + 4) * (isBefore ? 1 : -1);
        const [x, y] = isOnX ? [out(width), (along * height) / 24] : [(along * width) / 24, out(height)];
        world
          .pool(Walker)
          .get(walker)
          .teleport(420 + x, 300 + y);
        const snapshot = game.step().snapshot();
        const [all, records] = [spritesOf(snapshot), new Records(snapshot.buffer)];
        const own = all.findIndex(({ tint }) => tint === 1);
        const edge = (at, field) => all[at].x + all[at].size * (records.bits(at, field) / 255 - 0.5);
        const covering = [...all.keys()].filter(
          (at) =>
            at !== own &&
            (records.bits(at, SpriteField.turning) !== IS_STRIP ||
              (edge(at, SpriteField.stripFrom) <= all[own].x && all[own].x <= edge(at, SpriteField.stripTo))),
        );
        fc.pre(covering.length > 0);
        expect(new Set(covering.map((at) => at < own))).toEqual(new Set([isBefore]));
      },
    ),
    { seed: 2, numRuns: 400 },
  );
});

test("in an isometric game, a sheet's first row faces the right of the screen", async () => {
  const Walker = defineKind('walker', { sprite: 'a/0', fields: facing });
  const assets = { images: { a: { file: 'a.png', rows: 4 } } };
  const game = await sandboxWithArt({
    projection,
    assets,
    kinds: [Walker],
    systems: [face(Walker, { sheet: 'a', directions: 4 })],
  });
  for (const way of [
    { x: 9, y: 0 },
    { x: 0, y: 9 },
    { x: -9, y: 0 },
    { x: 0, y: -9 },
  ]) {
    const { x: vx, y: vy } = projection.toWorld(way);
    game.context.world.pool(Walker).add({ vx, vy });
  }
  expect([...game.step().context.world.pool(Walker)].map(({ showing }) => showing)).toEqual([
    'a/0',
    'a/1',
    'a/2',
    'a/3',
  ]);
});

test.each([
  [{ projection: 'isometric' }, 'its "projection" must come from isometric().'],
  [
    { looks: [lookOf(Bird, { height: 'tint' })] },
    'the look of bird: its height is the name of one of its f32 fields, and "tint" is none.',
  ],
  [
    { looks: [lookOf(Bird, { outline: {} })], assets: { layers: { things: { trailFade: 0.1 } } } },
    'needs a layer that has no trails and no value.',
  ],
])('%j is refused', async (parts, message) => {
  await expect(flock(parts)).rejects.toThrow(message);
});

test.each([
  ['one two three', ['one two', 'three']],
  ['well-known  words, "quoted"', ['well-', 'known', 'words,', '"quoted"']],
  ['10\u00a0km is far', ['10\u00a0km is', 'far']],
  ['a supercalifragilistic', ['a', 'supercal', 'ifragili', 'stic']],
  ['今日は天気がとても良いです。', ['今日は天気が', 'とても良いです。']],
  ['שלום עולם גדול', ['שלום', 'עולם', 'גדול']],
])('%s wraps between its words', (text, lines) => {
  expect(wrapped(text, 8, ({ length }) => length)).toEqual(lines);
});
