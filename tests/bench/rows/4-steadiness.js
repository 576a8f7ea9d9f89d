import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { slowTicks } from '../report.js';
import { startCrowd, ticksOf } from '../ticks.js';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

const steadiness = {
  id: 'steadiness',
  async measure(lab) {
    const games = {
      '`crowd` 100,000': await startCrowd(lab, 100_000),
      '`brawl`': await lab.start('arena', { scene: 'brawl', set: { 'bots.count': lab.size(20_000) } }),
    };
    const samples = await lab.interleave(6, ...Object.values(games).map((game) => ticksOf(game, lab.times(600))));
    return Object.keys(games).map((name, index) => slowTicks(`${name}, 99th percentile tick`, samples[index], 2));
  },
};

const worst = {
  id: 'steadiness-million',
  async measure(lab) {
    const [ticks] = await lab.interleave(3, ticksOf(await startCrowd(lab, 1_000_000), lab.times(100)));
    const work = '`crowd` 1,000,000, worst of 300 ticks';
    return { work, ours: [Math.max(...ticks)], label: 'its median', theirs: ticks, goal: { most: 1.3 } };
  },
};

const memory = {
  id: 'memory',
  async measure(lab) {
    await startCrowd(lab, 1000); // so that the code is loaded beforehand
    const heapInUse = () => (collectGarbage(), process.memoryUsage().heapUsed);
    const before = heapInUse();
    const game = await startCrowd(lab, 1_000_000, { order: 'spawn' });
    const { buffer, shared, sprites } = game.step(70).snapshot();
    const pools = game.pool({ name: 'dot' }).columns.x.buffer;
    // The snapshot counts once more for its copy on the GPU. In a shared heap, it is a part of that.
    const bytes = heapInUse() - before + pools.byteLength + (shared?.byteLength ?? 2 * buffer.byteLength);
    return {
      work: '`crowd` 1,000,000, memory for each body',
      unit: 'bytes',
      ours: [bytes / sprites],
      goal: { most: 250 },
    };
  },
};

/** What each tick adds to the JavaScript heap. A tick in which the collector ran is left out. */
const garbageOf = (game) => () =>
  Array.from({ length: 40 }, () => {
    const before = process.memoryUsage().heapUsed;
    game.step().snapshot();
    return (process.memoryUsage().heapUsed - before) / 1000;
  }).filter((kilobytes) => kilobytes >= 0);

const garbage = {
  id: 'garbage',
  async measure(lab) {
    const results = [];
    for (const scene of ['crowd', 'churn']) {
      const games = [
        await lab.start('stress', { scene, set: { count: lab.size(1_000_000) } }),
        await lab.start('stress', { scene, set: { count: lab.size(10_000) } }),
      ];
      const [ours, theirs] = await lab.interleave(3, ...games.map(garbageOf));
      results.push({
        work: `\`${scene}\` 1,000,000, garbage in a tick`,
        unit: 'kB',
        ours,
        label: 'at 10,000',
        theirs,
        goal: { most: 1.25 },
      });
    }
    return results;
  },
};

export default [steadiness, worst, memory, garbage];
