import assert from 'node:assert/strict';
import { nearestByFlatbush } from '../peers/flatbush.js';
import { slowTicks } from '../report.js';
import { startCrowd, ticksOf, timeCalls } from '../ticks.js';

const SHAPES = { apart: '2,000 px apart', front: 'at a front', squads: 'in squads', mixed: 'evenly mixed' };

async function muster(lab, shape, soldiers) {
  const set = { 'armies.soldiers': lab.size(soldiers), 'armies.shape': shape };
  const game = await lab.start('stress', { scene: 'armies', set });
  const pool = game.pool({ name: 'soldier' });
  const search = (reach) =>
    game.context.collisions.nearestEach(pool.kind, pool.kind, { into: 'target', team: 'team', reach });
  const { collisions } = game.context;
  let step = 1;
  /** As a game's own loop would do it. The first soldier moves a little, so that the index is made anew. */
  function searchOneByOne(reach) {
    const { x, y, team, target } = pool.columns;
    const filters = [0, 1].map((not) => ({ team: 'team', not }));
    x[0] += step = -step;
    pool.moved();
    for (let row = 0; row < pool.count; row++)
      target[row] = pool.handle(collisions.nearest(pool.kind, x[row], y[row], reach, filters[team[row]]));
  }
  return { game, pool, search, searchOneByOne };
}

/** The two may break a tie differently, so it is their distances that must be equal. */
function compare(pool, theirs) {
  const { x, y, target } = pool.columns;
  const distance = (row, other) => (other < 0 ? -1 : Math.hypot(x[other] - x[row], y[other] - y[row]));
  theirs.forEach((other, row) => assert.equal(distance(row, pool.rowOf(target[row])), distance(row, other)));
}

const searches = Object.entries(SHAPES).map(([shape, words]) => ({
  id: `armies-${shape}`,
  async measure(lab) {
    const [{ pool, search, searchOneByOne }, large] = [
      await muster(lab, shape, 20_000),
      await muster(lab, shape, 200_000),
    ];
    const [results, singles] = [[], []];
    for (const reach of [120, 400, Infinity]) {
      const sides = [search, searchOneByOne, (reach) => nearestByFlatbush(pool, reach)];
      const [ours, single, theirs] = await lab.interleave(
        5,
        ...sides.map((side) => () => timeCalls(4, () => side(reach))),
      );
      for (const side of [search, searchOneByOne]) {
        pool.columns.target.fill(1);
        side(reach);
        compare(pool, nearestByFlatbush(pool, reach));
      }
      const work = `10,000 a side, ${words}, ${reach < Infinity ? `reach ${reach}` : 'any reach'}`;
      results.push({ work: `\`nearestEach\` ${work}`, ours, label: 'Flatbush', theirs, goal: { faster: 3 } });
      singles.push({ work: `\`nearest\` ${work}`, ours: single, label: 'Flatbush', theirs, goal: { faster: 1 } });
    }
    const [ours, theirs] = await lab.interleave(
      5,
      () => timeCalls(2, () => large.search(Infinity)),
      () => timeCalls(4, () => search(Infinity)),
    );
    return [
      ...results,
      {
        work: `${results.at(-1).work}, with ten times the soldiers`,
        ours,
        label: 'as it is',
        theirs,
        goal: { most: 13 },
      },
      ...singles,
    ];
  },
}));

/** Both stand at one soldier to 144 square pixels. Each is put back before every call, which would else have less to do. */
const separation = {
  id: 'armies-separation',
  async measure(lab) {
    const crowds = [await muster(lab, 'squads', 100_000), await muster(lab, 'mixed', 100_000)];
    const sides = crowds.map(({ game, pool }) => {
      const [xs, ys] = [pool.columns.x.slice(), pool.columns.y.slice()];
      const bySlot = new Map(Array.from({ length: pool.count }, (_, row) => [pool.handle(row), row]));
      game.step(); // which sorts the rows
      const rows = Array.from({ length: pool.count }, (_, row) => bySlot.get(pool.handle(row)));
      const [x, y] = [xs, ys].map((column) => Float32Array.from(rows, (row) => column[row]));
      const putBack = () => (pool.columns.x.set(x), pool.columns.y.set(y));
      return () => {
        const times = timeCalls(10, () => game.context.collisions.separate(pool.kind), putBack);
        assert.ok(
          x.some((place, row) => place !== pool.columns.x[row]),
          'nobody was pushed',
        );
        return times;
      };
    });
    const [ours, theirs] = await lab.interleave(8, ...sides);
    return { work: '`separate` 100,000 in squads', ours, label: 'evenly spread', theirs, goal: { most: 1.5 } };
  },
};

const flock = {
  id: 'armies-flock',
  async measure(lab) {
    const game = await lab.start('stress', { scene: 'sprites', set: { count: lab.size(50_000), size: 4 } });
    const { kind, columns } = game.pool({ name: 'dot' });
    const turn = () => game.context.steering.flock(kind, { speed: 60, radius: 20 });
    const crowd = await startCrowd(lab, 50_000);
    const [ours, theirs] = await lab.interleave(8, () => timeCalls(20, turn, () => game.step()), ticksOf(crowd, 20));
    assert.ok(lab.tiny || Math.abs(Math.hypot(columns.vx[0], columns.vy[0]) - 60) < 20, 'they did not flock');
    return { work: '`flock` 50,000 on one screen', ours, label: '`crowd` 50,000', theirs, goal: { most: 3 } };
  },
};

const orders = {
  id: 'armies-orders',
  async measure(lab) {
    const game = await lab.start('stress', { scene: 'squads', set: { 'armies.soldiers': lab.size(100_000) } });
    const { kind } = game.pool({ name: 'soldier' });
    const { steering } = game.context;
    const obey = () => steering.obey(kind, { order: 'order', speed: 90 });
    const seek = () => steering.seek(kind, { x: 4600, y: 4600 }, { speed: 90, lag: 1e9, flow: 'one' });
    for (let tick = 0; tick < lab.times(600); tick++) {
      seek();
      game.step();
    }
    const [ours, theirs, ticks] = await lab.interleave(
      8,
      () => timeCalls(10, obey),
      () => timeCalls(10, seek),
      ticksOf(game, lab.times(40)),
    );
    return [
      { work: '`obey` 100,000 with 64 orders on 256 × 256', ours, label: 'one `seek`', theirs, goal: { most: 1.5 } },
      slowTicks('`squads` 100,000, 99th percentile tick, with three new orders a second', ticks, 1.5),
    ];
  },
};

const queue = {
  id: 'armies-queue',
  async measure(lab) {
    const game = await lab.start('stress', { scene: 'queue', set: { 'armies.soldiers': lab.size(20_000) } });
    game.step(lab.times(1200));
    const [ours, theirs] = await lab.interleave(8, ticksOf(game, 60), ticksOf(await startCrowd(lab, 20_000), 60));
    return { work: '`queue` 20,000, jammed at its gates', ours, label: '`crowd` 20,000', theirs, goal: { most: 3 } };
  },
};

export default [...searches, separation, flock, orders, queue];
