// What more than two cores give.
import assert from 'node:assert/strict';
import { availableParallelism } from 'node:os';
import { heap, populate, sceneOf } from '../../fixtures/physics/layouts.js';
import { ticksOf } from '../ticks.js';

const COUNTS = [4, 8, 16].filter((threads) => threads <= availableParallelism());

/** Each number of threads takes turns with one thread, and is then put away, so that its helpers leave the cores to the next. */
function manyThreads(id, work, start, { ticks, warmUp }) {
  return {
    id: `cores-${id}`,
    async measure(lab) {
      if (lab.tiny || COUNTS.length === 0) return { work, label: 'one', skipped: 'it takes a full run on four cores' };
      const results = [];
      for (const threads of COUNTS) {
        const games = [];
        for (const count of [threads, 1]) games.push(await start(lab, { threads: count, bundle: `${id} ${count}` }));
        for (const game of games) game.step(warmUp).snapshot();
        const [ours, theirs] = await lab.interleave(5, ...games.map((game) => ticksOf(game, ticks)));
        assert.equal(games[0].hash(), games[1].hash());
        results.push({ work: `${work}, ${threads} threads`, ours, label: 'one', theirs, goal: { faster: 1 } });
        await lab.tidy();
      }
      return results;
    },
  };
}

const scene = (game, name, set) => (lab, options) => lab.start(game, { scene: name, set, ...options });

async function startHeap(lab, options) {
  const layout = heap(50_000);
  const game = await lab.start('tests/fixtures/physics', { scene: sceneOf(layout), set: { gravity: 160 }, ...options });
  populate(game, layout);
  return game;
}

export default [
  manyThreads('crowd', '`crowd` 1,000,000', scene('stress', 'crowd', { count: 1_000_000 }), { ticks: 20, warmUp: 60 }),
  manyThreads('million', '`million`', scene('horde', 'million'), { ticks: 12, warmUp: 30 }),
  manyThreads('battle', '`battle`', scene('legions', 'battle'), { ticks: 60, warmUp: 480 }),
  manyThreads('heap', 'A heap of 50,000 circles', startHeap, { ticks: 20, warmUp: 250 }),
];
