import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { summarize } from '../../../lib/engine/profile/timings.js';
import { ticksOf } from '../ticks.js';

/** The same run on one thread and on two, which must end alike. */
function twoThreads(id, work, game, options, { ticks, warmUp = 0, goal, serial }) {
  return {
    id: `threads-${id}`,
    async measure(lab) {
      const set = Object.fromEntries(Object.entries(options.set).map(([path, count]) => [path, lab.size(count)]));
      const games = [
        await lab.start(game, { ...options, set, threads: 2, bundle: `${id} 2` }),
        await lab.start(game, { ...options, set, threads: 1, bundle: `${id} 1` }),
      ];
      for (const each of games) each.step(lab.times(warmUp)).snapshot();
      const [ours, theirs] = await lab.interleave(8, ...games.map((each) => ticksOf(each, lab.times(ticks))));
      assert.equal(games[0].hash(), games[1].hash());
      const results = [{ work: `${work}, two threads`, ours, label: 'one', theirs, goal }];
      if (!serial) return results;
      const timings = Array.from({ length: lab.times(100) }, () => games[0].step().snapshot().timings[0]);
      const share = summarize(timings).serialShare * 100;
      return [
        ...results,
        { work: `${work}, the share of a tick on one thread alone`, unit: '%', ours: [share], goal: { most: serial } },
      ];
    },
  };
}

const crowd = (count) => ({ scene: 'crowd', set: { count } });

export default [
  twoThreads('crowd', '`crowd` 100,000', 'stress', crowd(100_000), { ticks: 60, goal: { faster: 1.7 } }),
  twoThreads('million', '`crowd` 1,000,000', 'stress', crowd(1_000_000), {
    ticks: 20,
    goal: { faster: 1.7 },
    serial: 5,
  }),
  twoThreads(
    'siege',
    '`siege`',
    'horde',
    { scene: 'siege', set: { 'spawn.keep': 100_000 } },
    { ticks: 60, warmUp: 300, goal: { faster: 1.6 } },
  ),
  twoThreads(
    'horde',
    '`million`',
    'horde',
    { scene: 'million', set: { 'spawn.keep': 1_000_000 } },
    { ticks: 12, goal: { faster: 1.6 }, serial: 5 },
  ),
  twoThreads(
    'brawl',
    '`brawl`',
    'arena',
    { scene: 'brawl', set: { 'bots.count': 20_000 } },
    { ticks: 120, warmUp: 600, goal: { faster: 1.4 } },
  ),
  twoThreads(
    'own',
    "`currents`, a game's own loop over 100,000",
    'stress',
    { scene: 'currents', set: { count: 100_000 } },
    { ticks: 20, goal: { faster: 1.8 } },
  ),
  ...['tiles', 'texts'].map((state) =>
    twoThreads(
      `${state}-changed`,
      `One of 100,000 changed ${state} changing in each tick`,
      'tests/fixtures/plain',
      { state, set: { count: 100_000 } },
      { ticks: 60, warmUp: 30, goal: { faster: 1 } },
    ),
  ),
  {
    id: 'threads-one-core',
    async measure(lab) {
      const [work, label] = ['`crowd` 100,000 with `--threads 4`, where only one core is free', 'one thread alone'];
      if (spawnSync('taskset', ['-V']).error) return { work, label, skipped: 'this machine has no taskset' };
      const command = `-c 0 ${process.execPath} engine/cli/emberfield.js run stress --scene crowd --json`.split(' ');
      const hashes = new Set();
      const runWith = (threads) => () => {
        const options = ['--threads', threads, '--ticks', lab.times(900), '--set', `count=${lab.size(100_000)}`];
        const { hash, systems, entities } = JSON.parse(execFileSync('taskset', [...command, ...options.map(String)]));
        hashes.add(hash);
        const [{ nsPerEntity, share }] = systems; // the first runs in every tick, so this is the mean of all ticks
        return (nsPerEntity * entities) / share / 1e6;
      };
      const [ours, theirs] = lab.tiny
        ? [[runWith(4)()], [runWith(1)()]]
        : await lab.interleave(3, runWith(4), runWith(1));
      assert.equal(hashes.size, 1);
      return { work, ours, label, theirs, goal: { most: 1.1 } };
    },
  },
  twoThreads('small', '`crowd` 1,000', 'stress', crowd(1000), { ticks: 2000, warmUp: 2000, goal: { most: 1.05 } }),
];
