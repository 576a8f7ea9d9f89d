import { defineFog, defineKind, eachRange, f32, move, u8 } from 'emberfield/sim';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sandboxWithArt, spritesOf } from './sandbox.js';

const Scout = defineKind('scout', {
  layer: 'low',
  size: 4,
  fields: { team: u8, sight: f32, knows: u8 },
  defaults: { sight: 50 },
});
const Tower = defineKind('tower', { layer: 'low', size: 6 });
const Cloud = defineKind('cloud', { layer: 'high', size: 8 });
const CELL = 10;
const tiles = {
  wall: { solid: true },
  glass: { solid: true, opaque: false },
  'pane that reaches into the next cell': {
    solid: [
      {
        polygon: [
          [0, 0],
          [2, 0],
          [2, 1],
          [0, 1],
        ],
      },
    ],
    opaque: false,
  },
  hedge: { opaque: true },
};

function field({ fog, scene, ...parts } = {}) {
  const eyes = [
    { kind: Scout, team: 'team', range: 'sight' },
    { kind: Tower, range: 50, overWalls: true },
  ];
  return sandboxWithArt(
    {
      kinds: [Scout, Tower, Cloud],
      assets: {
        images: { a: 'a.png' },
        layers: { low: {}, high: {} },
        tiles: Object.fromEntries(Object.entries(tiles).map(([name, tile]) => [name, { sprite: 'a', ...tile }])),
        emitters: { puff: { layer: 'low' } },
        texts: { cry: {} },
        sounds: { thud: { voices: [] } },
      },
      fog: fog === null ? undefined : defineFog({ layer: 'low', eyes, landmarks: [Tower], every: 1, ...fog }),
      systems: [move],
      ...parts,
    },
    { scene: { tiles: { size: CELL, columns: 80, rows: 60, layers: { low: [] } }, ...scene } },
  );
}
const middle = (column, row) => ({ x: (column + 0.5) * CELL, y: (row + 0.5) * CELL });

test('a place is unseen, then in sight, and then seen before, for each team by itself', async () => {
  const game = await field();
  const known = () => [0, 1].map((team) => game.context.world.fog.at(team, 105, 105));
  expect(known()).toEqual(['unseen', 'unseen']);
  const scout = game.pool(Scout).add({ x: 105, y: 145, team: 1 });
  game.step();
  expect(known()).toEqual(['unseen', 'inSight']);
  scout.y = 165;
  game.step();
  expect(known()).toEqual(['unseen', 'seen']);
  game.context.world.fog.explore(0);
  expect(known()).toEqual(['seen', 'seen']);
  expect(() => game.context.world.fog.sees(2, 0, 0)).toThrow('the teams 0 to 1, and no team 2');
});

test.each([
  ['wall', 'scout', false],
  ['hedge', 'scout', false],
  ['glass', 'scout', true],
  ['pane that reaches into the next cell', 'scout', true],
  ['wall', 'tower', true],
])('behind a %s, a %s sees: %s', async (tile, name, isSeen) => {
  const game = await field();
  const { world } = game.context;
  game.pool({ name }).add(middle(10, 10));
  game.step();
  world.tiles.set('low', 12, 10, tile);
  game.step();
  expect([12, 14].map((column) => world.fog.sees(0, column * CELL + 5, 105))).toEqual([true, isSeen]);
  world.tiles.set('low', 12, 10);
  expect(game.step().context.world.fog.sees(0, 145, 105)).toBe(true);
});

test('among random walls, a crowd sees all that is plainly in view, nothing that is plainly hidden, and what its members would alone', async () => {
  const cell = fc.tuple(fc.nat(19), fc.nat(19));
  const eye = fc.tuple(fc.nat(7), fc.nat(7), fc.constantFrom(30, 60, 60, 60));
  const scene = { tiles: { size: CELL, columns: 20, rows: 20, layers: { low: [] } } };
  const game = await field({ scene });
  const start = game.checkpoint();
  const cells = Array.from({ length: 400 }, (_, at) => middle(at % 20, Math.floor(at / 20)));
  await fc.assert(
    fc.property(
      fc.array(cell, { maxLength: 14 }),
      fc.array(eye, { minLength: 1, maxLength: 30, size: 'max' }),
      (walls, given) => {
        const { world } = game.restore(start).context;
        for (const wall of walls) world.tiles.set('low', ...wall, 'wall');
        const eyes = given
          .map(([column, row, sight]) => ({ ...middle(column + 3, row + 3), sight }))
          .filter(({ x, y }) => !world.tiles.isSolid(x, y));
        const seenBy = (some) => {
          for (const scout of game.pool(Scout)) scout.destroy();
          for (const each of some) game.pool(Scout).add(each);
          game.step();
          return cells.map(({ x, y }) => world.fog.sees(0, x, y));
        };
        const [together, alone] = [seenBy(eyes), eyes.map((each) => seenBy([each]))];
        expect(together).toEqual(cells.map((_, at) => alone.some((own) => own[at])));

        // Whether a line comes within so many cells of a wall's middle, across and down together.
        const passes = (from, to, half) =>
          walls.some(([column, row]) =>
            Array.from({ length: 101 }, (_, step) => step / 100).some((share) => {
              const [x, y] = [from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share];
              return Math.abs(x / CELL - column - 0.5) + Math.abs(y / CELL - row - 0.5) < half;
            }),
          );
        // Whether it goes through the very corner at which two walls touch.
        const isPinched = (from, to) =>
          walls.some(([column, row]) =>
            walls.some((other) => {
              const [x, y] = [((column + other[0] + 1) * CELL) / 2, ((row + other[1] + 1) * CELL) / 2];
              const isOnWay = (x - from.x) * (to.y - y) === (y - from.y) * (to.x - x) && (x - from.x) * (to.x - x) > 0;
              return Math.abs((column - other[0]) * (row - other[1])) === 1 && isOnWay;
            }),
          );
        eyes.slice(0, 2).forEach((from, index) =>
          cells.forEach((to, at) => {
            const isInRange = Math.hypot(to.x - from.x, to.y - from.y) <= from.sight + CELL / 2;
            if (!isInRange) expect(alone[index][at]).toBe(false);
            else if (!passes(from, to, 1) && !isPinched(from, to)) expect(alone[index][at]).toBe(true);
            else if (passes(from, to, 0.3) && !world.tiles.isSolid(to.x, to.y)) expect(alone[index][at]).toBe(false);
          }),
        );
      },
    ),
    { seed: 18, numRuns: 60 },
  );
});

test('no eye sees a floor that it could not walk to, as one outside a closed diamond, and each sees all of that diamond', async () => {
  const game = await field({ scene: { tiles: { size: CELL, columns: 21, rows: 21, layers: { low: [] } } } });
  const start = game.checkpoint();
  const cells = Array.from({ length: 441 }, (_, at) => [at % 21, Math.floor(at / 21)]);
  function look(isWall, eye) {
    const { world } = game.restore(start).context;
    for (const cell of cells.filter(isWall)) world.tiles.set('low', ...cell, 'wall');
    game.pool(Scout).add({ ...middle(...eye), sight: 400 });
    game.step();
    return cells.filter((cell) => world.fog.sees(0, ...Object.values(middle(...cell))));
  }
  const distance = ([column, row]) => Math.abs(column - 10) + Math.abs(row - 10);
  const isRim = (cell) => distance(cell) === 5;
  expect(look(isRim, [10, 10])).toEqual(cells.filter((cell) => distance(cell) <= 5));
  for (const eye of cells.filter((cell) => distance(cell) < 5))
    expect(look(isRim, eye).filter((cell) => distance(cell) > 5)).toEqual([]);

  const walls = fc.array(fc.nat(2), { minLength: 441, maxLength: 441 });
  fc.assert(
    fc.property(walls, (dice) => {
      const isWall = ([column, row]) => dice[row * 21 + column] === 0 && distance([column, row]) > 0;
      const reached = new Map([['10,10', [10, 10]]]);
      for (const [column, row] of reached.values())
        for (const next of [
          [column - 1, row],
          [column + 1, row],
          [column, row - 1],
          [column, row + 1],
        ])
          if (next.every((line) => line >= 0 && line < 21) && !isWall(next)) reached.set(`${next}`, next);
      expect(look(isWall, [10, 10]).filter((cell) => !isWall(cell) && !reached.has(`${cell}`))).toEqual([]);
    }),
    { seed: 26, numRuns: 200 },
  );
});

test('what the fog hides is not sent or heard, a landmark stays once seen, and a layer above it is never hidden', async () => {
  const noise = ({ effects }) =>
    [100, 700].forEach(
      (x) => (effects.burst('puff', x, 100), effects.text('cry', x, 100, x), effects.sound('thud', { x, y: 100 })),
    );
  const game = await field({ fog: { eyes: [{ kind: Scout, team: 'team', range: 'sight' }] }, commands: { noise } });
  const scout = game.pool(Scout).add({ x: 400, y: 400 });
  for (const kind of [Tower, Cloud]) for (const x of [420, 700]) game.pool(kind).add({ x, y: 400 });
  for (const x of [120, 410]) game.pool(Scout).add({ x, y: x > 400 ? 400 : 100, team: 1, sight: 0 });
  game.step().snapshot();
  Object.assign(scout, { x: 100, y: 100 });
  const snapshot = game.step().send('noise').step().snapshot();
  const sent = (picture) => spritesOf(picture).map(({ x, size }) => `${size} at ${x}`);
  expect(sent(snapshot)).toEqual(['4 at 100', '6 at 420', '4 at 120', '8 at 420', '8 at 700']);
  expect([snapshot.emitters[0].count, snapshot.texts.words, snapshot.sounds[0].count]).toEqual([1, ['100'], 1]);
  expect(sent(game.snapshot({ team: 1 }))).toEqual(['4 at 120', '4 at 410', '8 at 420', '8 at 700']);
});

test('fog is state: it is in the hash, rewinds, and a range can ask it', async () => {
  const ask = eachRange(Scout, ({ world }, first, end) => {
    const { knows } = world.pool(Scout).columns;
    for (let row = first; row < end; row++) knows[row] = Number(world.fog.at(0, 100, 100) === 'seen');
  });
  const game = await field({
    fog: { every: 7 },
    systems: [move, ask],
    scene: { entities: [{ id: 'a', kind: 'scout', x: 100, y: 100, vx: 120 }] },
  });
  expect(game.context.world.fog.sees(0, 100, 100)).toBe(true);
  const [hash] = [game.step(20).hash(), game.step(60)];
  expect(game.entities('scout')[0].knows).toBe(1);
  expect(game.seek(20).hash()).toBe(hash);
  game.step(61).checkRestore(30);
  const before = game.hash();
  game.context.world.fog.explore(1);
  expect(game.hash()).not.toBe(before);
});

test('a saved game keeps what was seen, also into other cells, and one from before the fog opens', async () => {
  const scene = { tiles: undefined, entities: [{ id: 'a', kind: 'scout', x: 100, y: 100, vx: 300 }] };
  const [first, finer, without] = await Promise.all([{}, { cell: 8 }, null].map((fog) => field({ fog, scene })));
  const known = (game) => [100, 400, 700].map((x) => game.context.world.fog.at(0, x, 100));
  const saved = first.step(60).save();
  const hash = first.hash();
  expect(first.step(9).load(saved).hash()).toBe(hash);
  expect(known(finer.load(saved))).toEqual(['seen', 'inSight', 'unseen']);
  expect(known(first.load(without.step(60).save()))).toEqual(['unseen', 'inSight', 'unseen']);
  expect(() => without.context.world.fog).toThrow('the game has no "fog"');
});

test.each([
  [{ every: 0 }, '"every" is a whole number from 1 to 600, not 0'],
  [{ layer: 'lwo' }, 'Did you mean "low"?'],
  [{ eyes: [{ kind: Scout, range: 'sihgt' }] }, 'Did you mean "sight"?'],
  [{ eyes: [{ kind: defineKind('stray'), range: 1 }] }, "stray is not among the game's kinds"],
])('the fog %j is refused', async (fog, message) => {
  await expect(async () => field({ fog })).rejects.toThrow(message);
});
