import { createRandom, defineKind, defineRandom, f32, fillTiles, integer, resizeWorld, u8 } from 'emberfield/sim';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Terrain } from '../../../engine/formats/terrain.ts';
import { FLIPS } from '../../../engine/layouts/cells.ts';
import { Random } from '../../../engine/sim/basics/random.ts';
import { sandbox } from './sandbox.js';

const tile = (more) => ({ sprite: 'disc', layer: 'main', ...more });
const assets = {
  layers: { main: {} },
  tiles: { grass: tile(), rock: tile({ solid: true }), tip: tile(), side: tile(), bay: tile() },
  terrains: { hill: { tiles: ['rock'], edges: { tip: 'nw', side: 'nw ne', bay: 'nw ne sw' } } },
};
const config = { side: integer(300, { min: 1, max: 5000 }) };
const tiles = { size: 10, columns: 1, rows: 1 };
const Tree = defineKind('tree', { fields: { age: u8 } });

function start({ world, config, random, variables }) {
  variables.starts++;
  resizeWorld(world, { columns: config.side, rows: 200 });
  const values = Array.from({ length: config.side * 200 }, () => Number(random.chance(0.1)));
  fillTiles(world, 'main', { values, tiles: ['grass', 'rock'] });
  for (const at of [0, 189])
    fillTiles(world, 'main', { tile: 'grass', area: { column: (at * 1.5) | 0, row: at, columns: 9, rows: 9 } });
  for (let made = 0; made < 20_000; made++) world.pool(Tree).spawn(made, world.height);
}
const island = {
  assets,
  config,
  kinds: [Tree],
  variables: { starts: 0 },
  start,
  commands: { again: ({ states }) => states.restart() },
};

test('start sizes and fills a map, which rewinds and is saved, and which checkpoints do not copy', async () => {
  const game = await sandbox(island, { scene: { tiles }, seed: 5 });
  const mapOf = ({ context: { world } }) => [
    world.width,
    world.height,
    world.tiles.columns,
    Array.from({ length: 99 }, (_, at) => world.tiles.isSolid(at * 10 + 5, 55)).join(),
  ];
  const [first, hash] = [mapOf(game), game.hash()];
  expect([
    first.slice(0, 3),
    first[3].includes('true'),
    game.context.variables.starts,
    game.checkpoint().world.tiles.layers,
  ]).toEqual([[3000, 2000, 300], true, 1, {}]);
  expect(game.context.steering.route({ x: 5, y: 5 }, { x: 2900, y: 1900 }).length).toBeGreaterThan(3400);
  const saved = game.step(40).save();
  game.set('side', 120).send('again').step(40);
  expect(mapOf(game).slice(0, 3)).toEqual([1200, 2000, 120]);
  expect([mapOf(game.seek(35)), game.seek(0).hash(), mapOf(game.seek(80))[2]]).toEqual([first, hash, 120]);
  const other = (await sandbox(island, { scene: { tiles }, seed: 6 })).load(saved);
  expect([mapOf(other), other.context.world.seed]).toEqual([first, 5]);
});

test('a map may follow the config in its scene', async () => {
  const scene = {
    tiles: {
      size: { path: 'side', times: 0.1 },
      columns: 'side',
      rows: 2,
      palette: ['rock'],
      layers: { main: ['.*3 1*9'] },
    },
  };
  for (const [side, last] of [
    [300, 'rock'],
    [10, undefined],
  ]) {
    const map = (await sandbox({ assets, config }, { scene, set: { side } })).context.world.tiles;
    expect([map.columns, map.cellWidth, map.at('main', 3, 0), map.at('main', 11, 0)]).toEqual([
      side,
      side / 10,
      'rock',
      last,
    ]);
  }
  await expect(sandbox({ assets, config }, { scene, set: { side: 5000 } })).rejects.toThrow('from 1 to 4096 columns');
});

test('a terrain covers the marked cells whole, and all its tiles agree on the corners that they share', () =>
  fc.assert(
    fc.asyncProperty(fc.nat(), fc.constantFrom(0.03, 0.15), async (seed, share) => {
      const { world } = (await sandbox({ assets }, { scene: { tiles: { size: 10, columns: 24, rows: 20 } } })).context;
      const random = new Random(seed);
      const [early, values] = [0, 1].map(() => Array.from({ length: 400 }, () => Number(random.chance(share))));
      for (const own of [early, values])
        fillTiles(world, 'main', { terrain: 'hill', values: own, area: { column: 6, row: -1, columns: 20, rows: 20 } });
      const terrain = new Terrain(
        { tiles: new Map(Object.entries(assets.tiles)), terrains: new Map(Object.entries(assets.terrains)) },
        'hill',
      );
      function cornersAt(column, row) {
        const own = world.tiles.at('main', column, row, { flips: true });
        return terrain.cornersOf(
          own && { tile: own.tile, flips: own.flipX * FLIPS.x + own.flipY * FLIPS.y + own.flipDiagonal * FLIPS.d },
        );
      }
      for (let row = 0; row < 19; row++)
        for (let column = 0; column < 23; column++) {
          const [own, right, below] = [cornersAt(column, row), cornersAt(column + 1, row), cornersAt(column, row + 1)];
          const at = (row + 1) * 20 + column - 6;
          expect([(own >> 1) & 5, own >> 2, column >= 6 && early[at] + values[at] > 0 ? 15 : own]).toEqual([
            right & 5,
            below & 3,
            own,
          ]);
        }
    }),
    { seed: 1, numRuns: 12 },
  ));

test('quarter turns add to flips, and at gives what set takes', async () => {
  const map = (await sandbox({ assets }, { scene: { tiles } })).context.world.tiles;
  const after = (options) => (map.set('main', 0, 0, 'tip', options), map.at('main', 0, 0, { flips: true }));
  expect([1, 2, -1].map((turns) => Object.values(after({ turns })))).toEqual([
    ['tip', true, false, true],
    ['tip', true, true, false],
    ['tip', false, true, true],
  ]);
  expect(after({ ...after({ flipX: true, turns: 3 }), turns: 1 })).toEqual(after({ flipX: true }));
});

test.each([
  [({ world }) => resizeWorld(world, { columns: 9 }), {}, 'needs a scene with tiles of its own'],
  [({ world }) => resizeWorld(world, { columns: 9 }), { tiles, baked: true }, 'Leave that out where `world.isBaked`'],
  [({ world }) => resizeWorld(world, { width: world.width + 1 }), {}, 'start gave the world two sizes'],
  [
    ({ world }) => fillTiles(world, 'main', { values: [1, 2], tile: 'rock' }),
    { tiles },
    '"values" has 2 numbers, and the area has 1 × 1 cells',
  ],
  [
    ({ world }) => fillTiles(world, 'main', { values: [0.5], tiles: ['rock'] }),
    { tiles },
    'none for the value 0.5, in column 0 of row 0',
  ],
])('a mistake in making a world is named: %#', (start, scene, message) =>
  expect(sandbox({ assets, start }, { scene })).rejects.toThrow(message),
);

test("a game's own generators follow from the seed, leave the run's alone, and rewind", async () => {
  const Loot = defineRandom('loot');
  const systems = [({ world, variables }) => (variables.drawn = world.use(Loot).next())];
  const [game, twin] = await Promise.all(
    [{ features: [Loot], systems }, {}].map((parts) => sandbox({ variables: { drawn: 0 }, ...parts }, { seed: 9 })),
  );
  const own = createRandom(9, 'loot');
  const wanted = Array.from({ length: 50 }, () => own.next());
  expect([game.step(50).seek(35).context.variables.drawn, game.context.random.next()]).toEqual([
    wanted[34],
    twin.context.random.next(),
  ]);
});

test('sumNear gives the sum or the mean of a field over those whom a plain loop finds', () =>
  fc.assert(
    fc.asyncProperty(
      fc.nat(),
      fc.constantFrom(3, 700),
      fc.boolean(),
      fc.constantFrom({}, { team: 'side' }, { team: 'side', allies: true }),
      async (seed, count, mean, teams) => {
        const Bird = defineKind('bird', { body: { shape: 'circle' }, fields: { side: u8, mood: f32, felt: f32 } });
        const [game, random] = [await sandbox({ kinds: [Bird] }), new Random(seed)];
        for (let made = 0; made < count; made++)
          game.pool(Bird).add({
            x: random.below(40) * 10,
            y: random.below(40) * 10,
            side: random.below(2),
            mood: random.below(99) - 20,
            felt: 7,
          });
        game.context.collisions.sumNear(Bird, Bird, { of: 'mood', into: 'felt', reach: 50, mean, ...teams });
        const birds = game.entities('bird');
        const wanted = birds.map((bird) => {
          const counts = (other) =>
            other !== bird && (!teams.team || (other.side === bird.side) === Boolean(teams.allies));
          const near = birds.filter((other) => counts(other) && Math.hypot(other.x - bird.x, other.y - bird.y) <= 50);
          return Math.fround(near.reduce((sum, { mood }) => sum + mood, 0) / (mean ? near.length || 1 : 1));
        });
        expect(birds.map(({ felt }) => felt)).toEqual(wanted);
      },
    ),
    { seed: 1, numRuns: 14 },
  ));
