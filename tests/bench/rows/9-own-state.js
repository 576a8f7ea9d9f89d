import assert from 'node:assert/strict';
import { bundle } from '../service-bundle.js';
import { ticksOf, timeCalls } from '../ticks.js';

const start = (lab, state, count) => lab.start('tests/fixtures/plain', { state, set: { count: lab.size(count) } });

/** The milliseconds that one system takes in a tick. */
const systemTime = (game, pattern) =>
  [...game.step().snapshot().timings[0].parts].find(([name]) => pattern.test(name))[1];

export default [
  {
    id: 'own-data',
    async measure(lab) {
      const games = [await start(lab, 'jobs', 100_000), await start(lab, 'jobs', 10_000)];
      const [ours, theirs] = await lab.interleave(
        10,
        ...games.map((game) => () => timeCalls(3, () => game.checkpoint())),
      );
      for (const game of games) assert.equal(game.hash(), game.restore(game.checkpoint()).hash());
      return {
        work: 'A checkpoint with 100,000 small objects in a variable',
        ours,
        label: 'with 10,000',
        theirs,
        goal: { most: 15 },
      };
    },
  },
  {
    id: 'plain-objects',
    async measure(lab) {
      const games = [await start(lab, 'objects', 100_000), await start(lab, 'columns', 100_000)];
      const loopOf = (game) => () => Array.from({ length: lab.times(20) }, () => systemTime(game, /^drift/));
      const [ours, theirs] = await lab.interleave(10, ...games.map(loopOf));
      assert.deepEqual(...games.map((game) => game.context.world.entities.named('dot').columns.x));
      return {
        work: '`for (const dot of pool)` over 100,000, reading and writing four fields',
        ours,
        label: 'a column loop',
        theirs,
        goal: { most: 3 },
      };
    },
  },
  {
    id: 'saving-while-playing',
    async measure(lab) {
      const { legions, createService, readGameFiles, diskFolder } = await import(await bundle(lab));
      const { files } = await readGameFiles(diskFolder('games/legions'), legions);
      let timer;
      const scheduler = {
        now: () => performance.timeOrigin + performance.now(),
        wake(callback, ms) {
          clearTimeout(timer);
          timer = callback && setTimeout(callback, ms);
        },
      };
      const service = createService(legions, scheduler);
      await service.init(files, { scene: lab.tiny ? 'skirmish' : 'battle', state: 'play', seed: 1 });
      await service.step(lab.times(200));
      await service.setPaused(false);
      let buffer = new ArrayBuffer(0);
      /** The longest time from the start of one tick to that of the next, less a tick, until some ticks after `work` is done. */
      async function latenessOf(work) {
        const starts = [];
        let isDone = false;
        for (let turn = 0, after = 0; after < 5; turn++, after += Number(isDone)) {
          if (turn === 3) void work().then(() => (isDone = true));
          const snapshot = await service.nextSnapshot(buffer, { zoom: 1 });
          buffer = snapshot.buffer;
          starts.push(...snapshot.timings.map(({ at }) => at));
        }
        return Math.max(...starts.slice(3).map((at, index) => at - starts[index + 2])) / (1000 / 60) - 1;
      }
      const save = async () => assert.match(await service.save(), /emberfield-save/);
      const stop = async () => {
        await service.setPaused(true);
        clearTimeout(timer);
      };
      const [ours] = await lab.interleave(6, () => latenessOf(save)).finally(stop);
      return {
        work: 'How late the latest tick is while `battle` is saved, in Node',
        unit: 'ticks',
        ours,
        goal: { most: 2 },
      };
    },
  },
  {
    id: 'tweens-stopped',
    async measure(lab) {
      const games = [await start(lab, 'stopAndTween', 20_000), await start(lab, 'tween', 20_000)];
      const [ours, theirs] = await lab.interleave(10, ...games.map((game) => ticksOf(game, lab.times(5))));
      for (const game of games) assert.ok(game.context.variables.made > 0);
      return {
        work: 'For each of 20,000, `tweens.stopAll` and then `to`',
        ours,
        label: '`to` alone',
        theirs,
        goal: { most: 2 },
      };
    },
  },
];
