import { color, defineKind, f32, lookOf, move, u8 } from 'emberfield/sim';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ShapeField, SpriteField } from '../../../engine/layouts/record-layout.ts';
import { Records } from '../../../engine/layouts/records.ts';
import { sandboxWithArt, spritesOf } from './sandbox.js';

const fields = { team: u8, life: f32, most: f32, picked: u8 };
const Unit = defineKind('unit', { sprite: 'a', size: 20, foot: 0.5, fields, defaults: { life: 10, most: 10 } });
const LOOK = {
  team: { field: 'team', tints: ['blue', '#ff0000'] },
  bar: { field: 'life', full: 'most' },
  ring: { field: 'picked' },
  shadow: {},
  far: { sprite: 'disc', below: 4, least: 2 },
};
const dressed = (look = LOOK, order = 'spawn') =>
  sandboxWithArt(
    {
      ...{ kinds: [Unit], looks: look ? [lookOf(Unit, look)] : [], systems: [move] },
      config: { blue: color('#0000ff', { help: 'Team 0.' }) },
      assets: { images: { a: 'a.png' }, layers: { main: { order } } },
    },
    { scene: { world: { width: 40_000, height: 40_000 }, camera: { x: 0, y: 0 } } },
  );

function shapesOf({ buffer }, [{ first, count, originX, originY }]) {
  const records = new Records(buffer);
  return Array.from({ length: count }, (_, index) => {
    const [x, y, fill] = [SpriteField.x, SpriteField.y, ShapeField.fill].map((field) =>
      records.float(first + index, field),
    );
    return [x + originX, y + originY, fill];
  });
}
const from = (width) => ({ sight: { x: 0, y: 0, width, height: width } });

test("each has its team's colour times its own, a shadow, a bar once hurt and a ring once picked, and no state changes", async () => {
  const game = await dressed();
  for (const values of [
    { x: 100, life: 2.5 },
    { x: 200, team: 1, picked: 1, tint: 0x808080 },
    { x: 300, team: 9 },
    { x: 9000, life: 1 },
  ])
    game.pool(Unit).add({ y: 100, ...values });
  const hash = game.step().hash();
  const snapshot = game.snapshot();
  expect(spritesOf(snapshot).map(({ tint }) => tint)).toEqual([0x0000ff, 0x800000, 0xffffff]);
  expect(shapesOf(snapshot, snapshot.shapes)).toEqual([[100, 87, 0.25]]);
  expect(shapesOf(snapshot, snapshot.ovals)).toEqual([
    [100, 110, 0],
    [200, 110, 0],
    [300, 110, 0],
    [200, 110, 1.25],
  ]);
  expect(game.hash()).toBe(hash);
  expect(spritesOf(game.set('blue', '#00ffff').snapshot())[0].tint).toBe(0x00ffff);
});

test('in a crowd of which few are hurt or picked, just those have a bar or a ring', async () => {
  const few = (usual, ...others) => fc.constantFrom(...Array(9).fill(usual), ...others);
  const units = fc.array(fc.record({ life: few(10, 0, 9.5, 11), picked: few(0, 1, 128) }), {
    maxLength: 40,
    size: 'max',
  });
  await fc.assert(
    fc.asyncProperty(units, async (all) => {
      const game = await dressed({ bar: { field: 'life', full: 10 }, ring: { field: 'picked' } });
      for (const [x, values] of all.entries()) game.pool(Unit).add({ x, y: 100, ...values });
      const snapshot = game.step().snapshot();
      const placesOf = (batches) => (batches.length > 0 ? shapesOf(snapshot, batches).map(([x]) => x) : []);
      const placesWith = (has) => all.flatMap((unit, x) => (has(unit) ? x : []));
      expect(placesOf(snapshot.shapes)).toEqual(placesWith(({ life }) => life < 10));
      expect(placesOf(snapshot.ovals)).toEqual(placesWith(({ picked }) => picked !== 0));
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('further out the ornaments go, then all become the far sprite with the picked lighter, and a heap of them is one', async () => {
  const game = await dressed();
  for (let unit = 0; unit < 50; unit++)
    game.pool(Unit).add({ x: 100 + unit / 10, y: 100, life: 1, picked: Number(unit === 0) });
  const counts = ({ sprites, shapes, ovals }) => [sprites, shapes[0].count, ovals[0].count];
  expect([800, 2400, 4800, 80_000].map((width) => counts(game.snapshot(from(width))))).toEqual([
    [50, 50, 51],
    [50, 0, 1],
    [50, 0, 0],
    [1, 0, 0],
  ]);
  expect(spritesOf(game.snapshot(from(4800))).slice(0, 2)).toMatchObject([
    { frame: 0, tint: 0x7f7ffe, size: 20 },
    { frame: 0, tint: 0xff },
  ]);
  expect(spritesOf(game.snapshot(from(80_000)))[0].size).toBe(200);
});

test.each(['any', 'spawn', 'y'])(
  'in the order %s, a dressed kind is culled and ordered as a plain one, and as each row would be alone',
  async (order) => {
    const games = await Promise.all([{ shadow: {} }, null].map((look) => dressed(look, order)));
    const starts = games.map((game) => game.checkpoint());
    const row = fc.record({
      dx: fc.nat(60),
      size: fc.constantFrom(4, 4, 4, 900),
      vx: fc.constantFrom(0, 0, 0, 0, 60_000),
      alpha: fc.constantFrom(1, 1, 0),
    });
    const group = fc.record({
      x: fc.nat(2000),
      y: fc.nat(1500),
      isPlain: fc.boolean(),
      rows: fc.array(row, { maxLength: 90, size: 'max' }),
    });
    fc.assert(
      fc.property(fc.array(group, { maxLength: 5 }), (groups) => {
        const all = groups.flatMap(({ x, y, isPlain, rows }) =>
          rows.map(({ dx, ...rest }) => ({ x: x + dx, y: y + dx, ...(!isPlain && rest) })),
        );
        const sent = (index, some) => {
          const game = games[index].restore(starts[index]);
          for (const values of some) game.pool(Unit).add(values);
          return spritesOf(game.step().snapshot());
        };
        expect(sent(0, all)).toEqual(sent(1, all));
        let alone = 0;
        for (let first = 0; first < all.length; first += 20) alone += sent(1, all.slice(first, first + 20)).length;
        expect(sent(1, all)).toHaveLength(alone);
      }),
      { seed: 18, numRuns: 40 },
    );
  },
);

test.each([
  [{ bar: { field: 'lfie' } }, 'Did you mean "life"?'],
  [{ team: { field: 'life', tints: [] } }, '"team" takes a field of a whole number'],
  [{ far: { sprite: 'dsic' } }, 'Did you mean "disc"?'],
])('the look %j is refused at the first snapshot, at any zoom', async (look, message) => {
  const game = await dressed(look);
  expect(() => game.snapshot(from(80_000))).toThrow(message);
});
