// Isometric, staggered and hexagonal maps. How they are drawn is compared with Tiled by `npm run judge`.
import { readFileSync } from 'node:fs';
import { defineFog, defineKind, f32, isometric, move, resizeWorld, u8, wayStatus } from 'emberfield/sim';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bricksIn, cellAtPoint, cellsBeside, cornerOfCell } from '../../../engine/formats/tiling.ts';
import { pictureCornerOf, polygonOfCell, staggeredBy } from '../../../engine/formats/tiling.ts';
import { WallMask } from '../../../engine/render/wall-mask.ts';
import { png } from '../../fixtures/art.js';
import { sandboxWithArt } from './sandbox.js';

const tilings = fc
  .record({
    width: fc.constantFrom(16, 60, 64),
    height: fc.constantFrom(16, 32, 52),
    side: fc.constantFrom(0, 4, 8),
    shiftsColumns: fc.boolean(),
    isEven: fc.boolean(),
  })
  .map((tiling) => staggeredBy(tiling));
const whole = fc.integer({ min: -9, max: 9 });
const cornersOf = (map, { column, row }) => {
  const { x, y } = cornerOfCell(map, column, row);
  return polygonOfCell(map).map(([across, down]) => [x + across, y + down]);
};
const nameOf = ({ column, row }) => `${column} ${row}`;

test('every point, also one on a side or a corner, is in the cell that is given for it', () => {
  const coordinate = fc.oneof(
    whole.map((at) => at * 4),
    fc.double({ min: -200, max: 200, noNaN: true }),
  );
  fc.assert(
    fc.property(tilings, coordinate, coordinate, (map, x, y) => {
      const corners = cornersOf(map, cellAtPoint(map, { x, y }));
      return corners.every(([toX, toY], at) => {
        const [fromX, fromY] = corners.at(at - 1);
        return (toX - fromX) * (y - fromY) - (toY - fromY) * (x - fromX) > -1e-9;
      });
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test("a cell's neighbours are those that share two of its corners, and with `corners` one", () => {
  fc.assert(
    fc.property(fc.oneof(tilings, fc.constant({ cellWidth: 8, cellHeight: 4 })), whole, whole, (map, column, row) => {
      const own = cornersOf(map, { column, row }).map(String);
      const around = Array.from({ length: 25 }, (_, at) => ({
        column: column + (at % 5) - 2,
        row: row + Math.floor(at / 5) - 2,
      }));
      const sharing = (least) =>
        around.filter(
          (cell, at) =>
            at !== 12 && cornersOf(map, cell).filter((corner) => own.includes(String(corner))).length >= least,
        );
      for (const corners of [false, true])
        expect(cellsBeside(map, column, row, corners).map(nameOf).sort()).toEqual(
          sharing(corners ? 1 : 2)
            .map(nameOf)
            .sort(),
        );
    }),
    { seed: 2 },
  );
});

test('the bricks of a rectangle are all the cells that touch it, once each, from the top', () => {
  const diamonds = fc.constant({ isIsometric: true, width: 64, height: 32, side: 0 });
  const place = fc.integer({ min: -300, max: 400 });
  fc.assert(
    fc.property(
      fc.oneof(
        diamonds,
        tilings.map(({ tiling }) => tiling),
      ),
      place,
      place,
      (tiling, left, top) => {
        const area = { left, top, right: left + 150, bottom: top + 90 };
        const { first, corner, across, pairs, along, down, second, stepX, stepY, shift } = bricksIn(
          { tiling, columns: 7, rows: 9 },
          area,
        );
        const seen = new Set();
        for (let line = 0; line < pairs * 2; line++)
          for (let at = 0; at < across; at++) {
            const [column, row] = first.map(
              (from, axis) => from + along[axis] * at + down[axis] * (line >> 1) + second[axis] * (line & 1),
            );
            const { x, y } = pictureCornerOf(tiling, column, row);
            expect(
              [x - corner.x - at * stepX - (line & 1) * shift, y - corner.y - (line * stepY) / 2].map(Math.abs),
            ).toEqual([0, 0]);
            seen.add(nameOf({ column, row }));
          }
        expect(seen.size).toBe(across * pairs * 2);
        for (let place = 0; place < 63; place++) {
          const cell = { column: place % 7, row: Math.floor(place / 7) };
          const { x, y } = pictureCornerOf(tiling, cell.column, cell.row);
          if (x < area.right && y < area.bottom && x + tiling.width > left && y + tiling.height > top)
            expect(seen).toContain(nameOf(cell));
        }
      },
    ),
    { seed: 3 },
  );
});

const Walker = defineKind('walker', {
  radius: 2,
  body: { shape: 'circle' },
  fields: { toX: f32, toY: f32, status: wayStatus, team: u8 },
});
const walk = ({ steering }) => steering.travel(Walker, { to: ['toX', 'toY'], status: 'status', speed: 240 });
const TILES = {
  rock: { sprite: 'a', solid: true, layer: 'main' },
  water: { sprite: 'a', solid: true, opaque: false },
  mud: { sprite: 'a', cost: 4 },
};
const onTiles = (layout, parts) =>
  sandboxWithArt(
    {
      kinds: [Walker],
      assets: { images: { a: 'a.png' }, tiles: TILES },
      systems: [walk, move, ({ collisions }) => collisions.stopAtWalls(Walker)],
      start: ({ world }) => resizeWorld(world, { columns: 8, rows: 8 }),
      ...parts,
    },
    { scene: { tiles: { size: 48, columns: 1, rows: 1, layout } } },
  );
const CELLS = Array.from({ length: 64 }, (_, at) => ({ column: at % 8, row: at >> 3 }));

test.each(['staggered', 'pointy', 'flat'])(
  'on %s tiles, solids have their cells’ shape, and a walker gets wherever open cells join',
  async (layout) => {
    const game = await onTiles(layout);
    const { world, steering } = game.context;
    const { tiles } = world;
    const isInner = ({ column, row }) =>
      tiles.neighboursOf({ column, row }, { corners: true }).length === (layout === 'staggered' ? 8 : 6);
    const inner = CELLS.filter(isInner);
    const rocks = fc.array(fc.constantFrom(true, false, false), { minLength: 64, maxLength: 64 });
    fc.assert(
      fc.property(fc.noBias(rocks), fc.constantFrom(...inner), fc.constantFrom(...inner), (drawn, from, to) => {
        const isRock = (cell) =>
          !isInner(cell) || (drawn[cell.row * 8 + cell.column] && ![from, to].map(nameOf).includes(nameOf(cell)));
        for (const cell of CELLS) tiles.set('main', cell.column, cell.row, isRock(cell) ? 'rock' : undefined);
        const mask = new WallMask(tiles.data);
        for (let at = 0; at < mask.texels.length; at += 3) {
          const x = (((at % mask.width) + 0.501) * tiles.cellWidth) / mask.detail;
          const y = ((Math.floor(at / mask.width) + 0.5) * tiles.cellHeight) / mask.detail;
          const cell = tiles.cellAt({ x, y });
          if (tiles.isSolid(x, y) !== Boolean(cell && isRock(cell))) throw new Error(`${x}, ${y} is wrong`);
        }
        for (const cell of CELLS) {
          const { x, y } = tiles.centreOf(cell);
          const texel =
            Math.floor((y / tiles.cellHeight) * mask.detail) * mask.width +
            Math.floor((x / tiles.cellWidth) * mask.detail);
          expect(mask.texels[texel] > 0).toBe(isRock(cell));
        }
        const joined = new Map([[nameOf(from), from]]);
        for (const cell of joined.values())
          for (const next of tiles.neighboursOf(cell)) if (!isRock(next)) joined.set(nameOf(next), next);
        const [start, end] = [from, to].map((cell) => tiles.centreOf(cell));
        expect(steering.canReach(start, end)).toBe(joined.has(nameOf(to)));
        if (!joined.has(nameOf(to))) return;
        const walker = world.pool(Walker).add({ ...start, toX: end.x, toY: end.y });
        const { handle } = walker;
        game.step(300);
        expect(tiles.cellAt(world.pool(Walker).get(handle))).toEqual(to);
        world.pool(Walker).get(handle).destroy();
        game.step();
      }),
      { seed: 4, numRuns: 25 },
    );
  },
);

test('costs, rays and sight go by hexagons, also after a save', async () => {
  const fog = defineFog({ layer: 'main', eyes: [{ kind: Walker, team: 'team', range: 400 }] });
  const game = await onTiles('pointy', { fog, systems: [] });
  const centre = (column, row) => game.context.world.tiles.centreOf({ column, row });
  for (let row = 0; row < 8; row++)
    for (const [column, tile] of [
      [1, 'mud'],
      [3, 'water'],
      [5, 'rock'],
    ])
      game.context.world.tiles.set('main', column, row, tile);
  game.context.world.pool(Walker).add(centre(0, 3));
  game.step(30).load(game.save()).step(30);
  const { world } = game.context;
  const beside = (cell, right) => [centre(...cell).x + right, centre(...cell).y];
  expect([-25, -23, 23, 25].map((right) => world.tiles.costAt(...beside([1, 3], right)))).toEqual([1, 4, 4, 1]);
  expect(world.tiles.ray(centre(0, 3), centre(7, 3))).toMatchObject({
    column: 3,
    row: 3,
    distance: expect.closeTo(120),
  });
  expect([4, 7].map((column) => world.fog.sees(0, ...beside([column, 3], 0)))).toEqual([true, false]);
});

test('a staggered map that is too large for ways is refused at once', async () => {
  await expect(
    onTiles('staggered', { start: ({ world }) => resizeWorld(world, { columns: 600, rows: 9 }) }),
  ).rejects.toThrow('a map of such cells has at most 511 × 2047, and not 600 × 9.');
});

test("Tiled's staggered map loads, with a world that holds its shifted row", async () => {
  const files = Object.fromEntries(
    ['staggered.tmj', 'two.png'].map((name) => [name, readFileSync(`tests/fixtures/faults/${name}`)]),
  );
  const { world } = (await sandboxWithArt({ assets: { maps: { m: 'staggered.tmj' } } }, { scene: { map: 'm' }, files }))
    .context;
  expect([world.width, world.height, world.tiles.at('l', 1, 0), world.tiles.cellAt({ x: 24, y: 8 })]).toEqual([
    40,
    16,
    't 1',
    { column: 1, row: 0 },
  ]);
});

const Tree = defineKind('tree', { foot: 0.5 });
function onDiamonds(grid, shape, projection = isometric()) {
  const tileset = {
    firstgid: 1,
    name: 't',
    image: 't.png',
    tilewidth: 64,
    tileheight: 64,
    grid,
    tiles: [{ id: 0, objectgroup: { objects: [shape] } }],
  };
  const objects = [
    { id: 1, gid: 1, class: 'tree', x: 70, y: 10 },
    { id: 2, class: 'solid', x: 0, y: 70, width: 10, height: 20 },
  ];
  const layers = [
    { type: 'tilelayer', name: 'l', width: 3, height: 3, data: [0, 0, 0, 0, 1, 0, 0, 0, 1 + 2 ** 31] },
    { type: 'objectgroup', objects },
  ];
  const map = {
    orientation: 'isometric',
    width: 3,
    height: 3,
    tilewidth: 64,
    tileheight: 32,
    tilesets: [tileset],
    layers,
  };
  return sandboxWithArt(
    { projection, kinds: [Tree], assets: { maps: { m: 'm.tmj' } } },
    { scene: { map: 'm' }, files: { 'm.tmj': JSON.stringify(map), 't.png': png(64, 64) } },
  );
}

test.each([
  [
    'the picture',
    undefined,
    {
      x: 32,
      y: 32,
      polygon: [
        [0, 0],
        [32, 16],
        [16, 24],
        [-16, 8],
      ].map(([x, y]) => ({ x, y })),
    },
  ],
  ['an isometric grid', { orientation: 'isometric', width: 64, height: 32 }, { x: 0, y: 0, width: 32, height: 16 }],
])(
  "an isometric map's objects and solids lie on the flat ground, with a tile's shape drawn on %s",
  async (_, grid, shape) => {
    const { world } = (await onDiamonds(grid, shape)).context;
    const solid = (...points) => points.map(([x, y]) => world.tiles.isSolid(x, y));
    expect([world.width, world.height, world.pool(Tree).first().x, world.pool(Tree).first().y]).toEqual([
      96, 96, 70, 10,
    ]);
    expect(solid([62, 46], [62, 50], [34, 34], [8, 88], [12, 88])).toEqual([true, false, true, true, false]);
    // A picture that is mirrored has the ground's two axes change places.
    expect(solid([78, 94], [82, 94])).toEqual([true, false]);
  },
);

test('an isometric map in a game of another projection says what to give it', async () => {
  await expect(onDiamonds(undefined, {}, isometric({ aspect: 1.5 }))).rejects.toThrow(
    'm.tmj is isometric. Give the game `projection: isometric({ aspect: 64 / 32 })`.',
  );
});
