import assert from 'node:assert/strict';
import { quantile } from '../report.js';
import { timeCalls } from '../ticks.js';

const start = (lab, count, call, write = 'none') =>
  lab.start('tests/fixtures/calls', { set: { count: lab.size(count), capacity: lab.size(count) * 2, call, write } });
const stepsOf = (game, ticks) => () => timeCalls(ticks, () => game.step());

function beside(id, work, own, label, other) {
  return {
    id: `plain-${id}`,
    async measure(lab) {
      const games = [await start(lab, 20_000, ...own), await start(lab, 20_000, ...other)];
      const [ours, theirs] = await lab.interleave(8, ...games.map((game) => stepsOf(game, lab.times(4))));
      assert.equal(games[0].context.variables.calls, games[1].context.variables.calls);
      return { work: `For each of 20,000, ${work}`, ours, label, theirs, goal: { most: 3 } };
    },
  };
}

const WITHIN = 'collisions.within';

export default [
  beside('step', '`within` and then `x += 1`', [WITHIN, 'step'], '`vx += 1`', [WITHIN, 'velocity']),
  beside('teleport', '`within` and then a far `teleport`', [WITHIN, 'teleport'], '`vx += 1`', [WITHIN, 'velocity']),
  beside(
    'two-fields',
    '`nearest` by one field and then by another, with few matches',
    ['collisions.nearest, by two fields'],
    'one field',
    ['collisions.nearest, of a few'],
  ),
  {
    id: 'plain-every-call',
    async measure(lab) {
      const { settings } = (await start(lab, 0, WITHIN)).runner.simulation.config;
      const [calls, writes] = ['call', 'write'].map((path) => settings.get(path).options);
      const results = [];
      for (const call of calls)
        for (const write of lab.tiny ? writes.slice(-1) : writes) {
          const [large, small] = [await start(lab, 20_000, call, write), await start(lab, 2000, call, write)];
          // A few ticks of a quick call are over while V8's other threads still hold the cores.
          const isQuick = !lab.tiny && Math.min(...stepsOf(large, 2)()) < 15;
          const sides = [stepsOf(large, isQuick ? 12 : 2), stepsOf(small, lab.times(isQuick ? 24 : 6))];
          const [ours, theirs] = await lab.interleave(3, ...sides);
          assert.ok(small.context.variables.calls > 0);
          const growth = quantile(ours, 0.5) / quantile(theirs, 0.5);
          console.error(`  ${call}, write ${write}: ${quantile(ours, 0.5).toFixed(1)} ms, ${growth.toFixed(1)} times`);
          results.push({ call, write, ours, theirs, growth });
          await lab.tidy();
        }
      const { call, write, ours, theirs } = results.reduce((worst, each) =>
        each.growth > worst.growth ? each : worst,
      );
      return {
        work: `A call for each of 20,000, the worst of ${results.length} pairs of a call and a write: \`${call}\` with \`${write}\``,
        ours,
        label: '2,000',
        theirs,
        goal: { most: 20 },
      };
    },
  },
];
