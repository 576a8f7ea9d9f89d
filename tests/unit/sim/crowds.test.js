import { attachment, defineKind, followParents, move } from 'emberfield/sim';
import { loadBundledGame } from 'emberfield/testing';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readRow, writeRow } from '../../../engine/formats/scene-tiles.ts';
import { assets, onMap as onMapWith } from './drawn-maps.js';
import { sandbox } from './sandbox.js';

const Ball = defineKind('ball', { radius: 4, body: { shape: 'circle' } });
const onMap = (drawing, parts) => onMapWith(drawing, { kinds: [Ball], ...parts });
const stop = ({ collisions }) => collisions.stopAtWalls(Ball);

test('a row of tiles reads back as it was written', () => {
  const cell = fc.constantFrom(0, 1, 2, 0x8001, 0xe002);
  fc.assert(
    fc.property(fc.array(cell), (cells) => {
      const read = new Uint16Array(cells.length);
      readRow(writeRow(Uint16Array.from(cells)), read, 2);
      expect([...read]).toEqual(cells);
    }),
    { seed: 1 },
  );
  expect(writeRow(Uint16Array.of(2, 2, 2, 0, 0xc001, 0))).toBe('2*3 . 1xy');
});

test.each([
  ['4', 'the palette has 3 tiles, and no tile 4.'],
  ['1*9999999999', "this row is longer than the map's 1 columns."],
  ['rock', 'expected a run such as'],
])('the row %s is refused', async (row, message) => {
  const tiles = { size: 8, columns: 1, rows: 1, palette: ['rock', 'grass', 'slab'], layers: { main: [row] } };
  await expect(sandbox({ assets }, { scene: { tiles } })).rejects.toThrow(message);
});

test('solid tiles stop a body at any speed, let it slide, and put out one that began inside', async () => {
  const game = await onMap('..1. 2.1. .31.', { systems: [move, stop] });
  const starts = [
    { x: 20, y: 20, vx: 1e6, vy: 600 },
    { x: 60, y: 20, vy: 1e5 },
    { x: 117, y: 60 },
  ];
  for (const values of starts) game.pool(Ball).add(values);
  const near = (value) => expect.closeTo(value, 1);
  expect(game.step().entities('ball')).toMatchObject([
    { x: near(76), y: near(30), vx: 0, vy: 600 },
    { x: 60, y: near(96), vy: 0 },
    { x: expect.toSatisfy((x) => x >= 124 && x < 131), y: 60 },
  ]);
});

test('solid tiles stop rays, and a changed tile is state', async () => {
  const game = await onMap('..1. 2.1. .31.', {});
  const { tiles } = game.context.world;
  game.pool(Ball).add({ x: 140, y: 20 });
  const [from, to] = [
    { x: -50, y: 20 },
    { x: 150, y: 20 },
  ];
  expect([
    tiles.ray(from, to),
    game.context.collisions.ray(Ball, from, to),
    tiles.ray({ x: 60, y: 0 }, { x: 60, y: 200 }).y,
  ]).toEqual([
    { column: 2, row: 0, x: expect.closeTo(80), y: 20, distance: expect.closeTo(130), normalX: -1, normalY: 0 },
    undefined,
    100,
  ]);
  const [before, hash] = [game.checkpoint(), game.hash()];
  game.snapshot();
  tiles.set('main', 2, 0, 'grass');
  expect([tiles.at('main', 2, 0), game.context.collisions.ray(Ball, from, to).row, game.hash() === hash]).toEqual([
    'grass',
    0,
    false,
  ]);
  expect(game.snapshot().tiles).toEqual({ changes: [0, 2, 2] });
  game.checkRestore();
  expect([game.restore(before).hash(), game.context.world.tiles.isSolid(100, 20)]).toEqual([hash, true]);
});

test('a flow field leads around walls, and follows a target that moves', async () => {
  const target = { x: 220, y: 20 };
  const chase = ({ steering }) => steering.seek(Ball, target, { speed: 200, flow: 'goal' });
  const game = await onMap('.1..... .1.1.1. .1.1... ...1111', { flowFields: ['goal'], systems: [chase, move, stop] });
  game.pool(Ball).add({ x: 20, y: 20 });
  const arrival = () => game.step(300).entities('ball')[0];
  expect(arrival()).toMatchObject({ x: expect.closeTo(220, 0), y: expect.closeTo(20, 0) });
  Object.assign(target, { x: 20, y: 60 });
  expect(arrival()).toMatchObject({ x: expect.closeTo(20, 0), y: expect.closeTo(60, 0) });
});

test('only those in reach flee, and a flock comes to one heading', async () => {
  const fleeing = await sandbox({
    kinds: [Ball],
    systems: [({ steering }) => steering.flee(Ball, { x: 0, y: 0 }, { speed: 50, reach: 100, lag: 0 })],
  });
  for (const x of [60, 160]) fleeing.pool(Ball).add({ x });
  expect(
    fleeing
      .step()
      .entities('ball')
      .map(({ vx }) => Math.round(vx)),
  ).toEqual([50, 0]);

  const flock = await sandbox({
    kinds: [Ball],
    systems: [({ steering }) => steering.flock(Ball, { speed: 40, radius: 80 }), move],
  });
  for (let bird = 0; bird < 60; bird++)
    flock.pool(Ball).add({ x: (bird % 8) * 12, y: bird * 1.5, vx: 40 * Math.cos(bird), vy: 40 * Math.sin(bird) });
  const agreement = (birds) =>
    Math.hypot(...['vx', 'vy'].map((axis) => birds.reduce((sum, bird) => sum + bird[axis], 0))) / 60 / 40;
  expect([agreement(flock.entities('ball')) < 0.1, agreement(flock.step(600).entities('ball')) > 0.95]).toEqual([
    true,
    true,
  ]);
});

test.each([6, 12])('by mass, a ball of radius %d gives way to one of 4 by their areas', async (radius) => {
  const game = await sandbox({
    kinds: [Ball],
    systems: [({ collisions }) => collisions.separate(Ball, { byMass: true })],
  });
  for (const values of [{ x: 100, radius }, { x: 102 + radius }]) game.pool(Ball).add(values);
  const [large, small] = game.step().entities('ball');
  const share = 16 / (16 + radius * radius);
  expect([100 - large.x, small.x - 102 - radius]).toEqual([
    expect.closeTo(2 * share, 3),
    expect.closeTo(2 - 2 * share, 3),
  ]);
});

test('a crowd that presses on one target for 3,600 ticks settles, overlaps little and stays out of walls', async () => {
  const set = { 'spawn.keep': 8000, 'hero.armed': false, 'bolts.damage': 0, 'boss.count': 0, 'enemies.speed': 100 };
  const game = (await loadBundledGame('horde'))({ scene: 'siege', set });
  const { world, collisions } = game.context;
  const { kind, columns, count } = game.pool({ name: 'enemy' });
  const { x, y, radius } = columns;
  function meanOverlap() {
    let sum = 0;
    for (let row = 0; row < count; row++) {
      const { rows, count: found } = collisions.within(kind, x[row], y[row], radius[row]);
      for (const other of rows.subarray(0, found))
        if (other !== row) sum += radius[row] + radius[other] - Math.hypot(x[row] - x[other], y[row] - y[other]);
    }
    return sum / count;
  }
  const overlaps = Array.from({ length: 6 }, () => (game.step(600), meanOverlap()));
  expect(Math.max(...overlaps), `${overlaps}`).toBeLessThan(1.5);
  const [before, after] = [game.entities('enemy'), game.step().entities('enemy')];
  const steps = after.map((enemy, index) => Math.hypot(enemy.x - before[index].x, enemy.y - before[index].y));
  expect(steps.reduce((a, b) => a + b) / count).toBeLessThan(0.25); // walking is 2 px a tick
  expect(
    after.filter((enemy) => world.tiles.isSolid(enemy.x, enemy.y) || Math.hypot(enemy.x - 4000, enemy.y - 4000) > 1200),
  ).toEqual([]);
});

test('an attached entity follows through a chain, orbits, does not streak, and goes with its parent', async () => {
  const Moon = defineKind('moon', { fields: { ...attachment } });
  const entities = [
    { id: 'flag', kind: 'moon', x: 130, y: 105, attachTo: 'moon' },
    { id: 'moon', kind: 'moon', x: 130, y: 100, attachTo: 'planet', orbit: Math.PI / 2 },
    { id: 'planet', kind: 'ball', x: 100, y: 100, vx: 60 },
  ];
  const game = await sandbox({ kinds: [Moon, Ball], systems: [move, followParents] }, { scene: { entities } });
  expect(
    game
      .step(60)
      .entities('moon')
      .map(({ x, y }) => [x, y].map(Math.round)),
  ).toEqual([
    [160, 135],
    [160, 130],
  ]);
  game.pool(Ball).first().teleport(600, 400);
  const { x, previousX } = game.step().pool(Moon).storage.columns;
  expect(Math.abs(x[1] - previousX[1])).toBeLessThan(2);
  game.pool(Ball).first().destroy();
  expect(game.step().entities('moon')).toEqual([]);
});
