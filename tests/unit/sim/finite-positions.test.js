import { defineKind, move, onSpawn } from 'emberfield/sim';
import { expect, test } from 'vitest';
import { sandbox } from './sandbox.js';

const Ball = defineKind('ball', { capacity: 30_000, radius: 4, body: { shape: 'circle', fast: true } });
const Rock = defineKind('rock', { size: 20, body: { shape: 'box' } });
const BAD = [NaN, Infinity, -Infinity];
const start = (systems, count, more) =>
  sandbox(
    {
      kinds: [Ball, Rock],
      contacts: [
        [Ball, Ball],
        [Rock, Ball],
      ],
      flowFields: ['way'],
      systems,
      ...more,
      assets: { tiles: { wall: { sprite: 'disc', solid: true } } },
    },
    {
      scene: {
        tiles: { size: 40, columns: 20, rows: 15, palette: ['wall'], layers: { main: ['1*20', '. 1 . 1'] } },
        spawners: [
          { id: 'balls', kind: 'ball', count },
          { id: 'rocks', kind: 'rock', count: 9 },
        ],
      },
    },
  );

test.each(
  BAD.flatMap((value) => [
    ['y', value, 30_000],
    ['x', value, 203],
    ['vx', value, 203],
  ]),
)('%s = %d among %d names the entity and the system', async (field, value, count) => {
  const spoil = ({ world, tick }) => tick === 2 && (world.pool(Ball).columns[field][count - 1] = value);
  const game = (await start([move, spoil, move], count)).step(2);
  const handle = game.pool(Ball).handle(count - 1);
  expect(() => game.step()).toThrow(`spoil failed in tick 2: ball ${handle} (row ${count - 1}) has the position`);
});

test('a NaN from a spawn hook is named, and one that is destroyed or merely far away is none', async () => {
  const hooks = [onSpawn(Ball, ({ world }, row) => (world.pool(Ball).columns.x[row] = NaN))];
  await expect(start([], 5, { hooks })).rejects.toThrow('ball 268435456 (row 0)');
  function exile({ world }) {
    const balls = world.pool(Ball);
    balls.columns.x.fill(3e38).fill(NaN, 0, 1);
    balls.destroy(0);
  }
  expect((await start([exile], 20)).step().entities('ball')).toHaveLength(19);
});

test.each([...BAD, 3e38])(
  'no query hangs or loses its neighbours over %d in a column or an argument',
  async (value) => {
    const place = { x: value, y: value };
    function probe({ world, collisions, steering }) {
      const balls = world.pool(Ball);
      const { x, y, radius } = balls.columns;
      x[0] = y[1] = radius[2] = value;
      const near = [
        ...collisions.within(Ball, x[9], y[9], 0).rows.subarray(0, collisions.within(Ball, x[9], y[9], 0).count),
      ];
      expect(near).toContain(9);
      collisions.contacts(Ball, Ball);
      collisions.contacts(Rock, Ball);
      for (const [x, reach] of [
        [value, 50],
        [50, value],
        [value, Infinity],
      ]) {
        collisions.within(Ball, x, x, reach);
        collisions.nearest(Ball, x, x, reach);
      }
      collisions.ray(Ball, place, { x: 5, y: 5 });
      collisions.ray(Ball, { x: 5, y: 50 }, place);
      world.tiles.ray({ x: 5, y: 300 }, place);
      collisions.separate(Ball);
      collisions.pushOut(Ball, Rock);
      collisions.stopAtWalls(Ball);
      const seek = () => steering.seek(Ball, place, { speed: 5, flow: 'way' });
      if (Number.isFinite(value)) seek();
      else expect(seek).toThrow('a finite x and y');
      steering.seek(Ball, { x: 5, y: 5 }, { speed: 5, flow: 'way' });
      steering.flock(Ball, { speed: 5, radius: 20 });
      for (let row = 0; row < balls.count; row++) balls.destroy(row);
    }
    expect((await start([probe], 500)).step().entities('ball')).toEqual([]);
  },
);
