import assert from 'node:assert/strict';
import { quantile } from '../report.js';
import { startCrowd, ticksOf, timeCalls } from '../ticks.js';

const SCENES = {
  '`crowd` 100,000': (lab) => startCrowd(lab, 100_000),
  '`brawl`': (lab) => lab.start('arena', { scene: 'brawl', set: { 'bots.count': lab.size(20_000) } }),
};

const mean = (times) => times.reduce((a, b) => a + b) / times.length;

export default [
  {
    id: 'history',
    async measure(lab) {
      const results = [];
      for (const [name, start] of Object.entries(SCENES)) {
        const [kept, bare] = [await start(lab), await start(lab)];
        kept.runner.checkpoints.budget = 256e6;
        const turn = lab.times(120);
        // The simulation alone: no stopwatch, no log, no hashes and no checkpoints.
        const untimed = () => timeCalls(turn, () => (bare.runner.simulation.tick([]), bare.snapshot()));
        const [ours, theirs] = await lab.interleave(20, ticksOf(kept, turn), untimed);
        const hash = kept.hash();
        assert.equal(hash, bare.hash());
        assert.ok(kept.runner.historyBytes <= 256e6);

        const { end } = kept.runner.timeline;
        let count = 0;
        const seek = () => kept.seek(end - ((++count * 271) % Math.min(600, end))).snapshot();
        const seeks = await lab.timed(() => timeCalls(lab.times(100), seek));
        assert.equal(kept.seek(end).hash(), hash);
        results.push(
          {
            work: `${name}, mean tick with timing and history`,
            ours: [mean(ours)],
            label: 'with neither',
            theirs: [mean(theirs)],
            goal: { most: 1.1 },
          },
          {
            work: `${name}, slowest of 100 seeks in the last 10 s`,
            ours: [quantile(seeks, 1)],
            label: 'a tick',
            theirs,
            goal: { most: 60 },
          },
        );
      }
      return results;
    },
  },
];
