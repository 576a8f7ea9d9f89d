import assert from 'node:assert/strict';
import { nearestByFlatbush } from '../peers/flatbush.js';
import { timeCalls } from '../ticks.js';

const SHAPES = { apart: '2,000 px apart', front: 'at a front', squads: 'in squads', mixed: 'evenly mixed' };

async function muster(lab, shape, soldiers) {
  const set = { 'armies.soldiers': lab.size(soldiers), 'armies.shape': shape };
  const game = await lab.start('stress', { scene: 'armies', set });
  const pool = game.pool({ name: 'soldier' });
  const search = (reach) =>
    game.context.collisions.nearestEach(pool.kind, pool.kind, { into: 'target', team: 'team', reach });
  return { pool, search };
}

/** The two may break a tie differently, so it is their distances that must be equal. */
function compare(pool, theirs) {
  const { x, y, target } = pool.columns;
  const distance = (row, other) => (other < 0 ? -1 : Math.hypot(x[other] - x[row], y[other] - y[row]));
  theirs.forEach((other, row) => assert.equal(distance(row, pool.rowOf(target[row])), distance(row, other)));
}

export default Object.entries(SHAPES).map(([shape, words]) => ({
  id: `armies-${shape}`,
  async measure(lab) {
    const [{ pool, search }, large] = [await muster(lab, shape, 20_000), await muster(lab, shape, 200_000)];
    const results = [];
    for (const reach of [120, 400, Infinity]) {
      const [ours, theirs] = await lab.interleave(
        5,
        () => timeCalls(4, () => search(reach)),
        () => timeCalls(4, () => nearestByFlatbush(pool, reach)),
      );
      compare(pool, nearestByFlatbush(pool, reach));
      const work = `\`nearestEach\` 10,000 a side, ${words}, ${reach < Infinity ? `reach ${reach}` : 'any reach'}`;
      results.push({ work, ours, label: 'Flatbush', theirs, goal: { faster: 3 } });
    }
    const [ours, theirs] = await lab.interleave(
      5,
      () => timeCalls(2, () => large.search(Infinity)),
      () => timeCalls(4, () => search(Infinity)),
    );
    return [
      ...results,
      { work: `The same with ten times the soldiers`, ours, label: 'as it is', theirs, goal: { most: 13 } },
    ];
  },
}));
