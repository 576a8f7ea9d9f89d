import assert from 'node:assert/strict';
import { runnerImport } from 'vite';
import { ticksOf } from '../ticks.js';

const meanOf = (kind, name) => ({ of: 'mean', kind, name });
/** Half of them are means, which read a whole column and so cost the most. */
const PROBES = [
  ...[meanOf('fighter', 'x'), meanOf('fighter', 'vx'), meanOf('fighter', 'slowLeft'), meanOf('fireball', 'rangeLeft')],
  ...['fighter', 'fireball'].map((kind) => ({ of: 'count', kind })),
  { of: 'variable', name: 'hits', index: 0 },
  { of: 'counter', name: 'hits' },
];

export default [
  {
    id: 'plots',
    async measure(lab) {
      const { Watcher } = (await runnerImport('./engine/runner/watcher.ts', { logLevel: 'error' })).module;
      const start = () => lab.start('arena', { scene: 'brawl', set: { 'bots.count': lab.size(20_000) } });
      const [plotted, bare] = [await start(), await start()];
      const watcher = new Watcher(
        plotted.runner,
        PROBES.map((probe, id) => ({ id, probe })),
      );
      const turn = lab.times(30);
      const [ours, theirs] = await lab.interleave(60, ticksOf(plotted, turn), ticksOf(bare, turn));
      assert.equal(plotted.hash(), bare.hash());
      assert.equal(watcher.take().samples.length, plotted.runner.simulation.ticks * (PROBES.length + 1));
      return { work: '`brawl`, a tick with eight plots', ours, label: 'with none', theirs, goal: { most: 1.05 } };
    },
  },
  {
    id: 'who-changed',
    async measure(lab) {
      const page = await lab.open(
        `?game=arena&scene=brawl&editor&paused&backend=webgl2&set=bots.count=${lab.size(20_000)}`,
      );
      await page.getByRole('button', { name: 'Stop and edit' }).waitFor();
      const ask = async (spacing) => {
        const { run } = emberfield.port;
        await run.step(spacing);
        // Nothing in the rules writes a bot's `seat`, so each has its last change where this puts it.
        const changes = [];
        for (const { id: handle } of (await run.entities('fighter')).slice(-10)) {
          await run.edit({ type: 'edit', action: 'set', handle, values: { seat: 3 } });
          changes.push({ handle, at: run.snapshot.tick });
          await run.step(spacing);
        }
        const [{ end }, found] = [run.snapshot.history, []];
        for (const { handle, at } of changes) {
          await run.seek(end);
          const start = performance.now();
          const { tick } = await run.findChange({ of: 'field', handle, name: 'seat' }, end);
          found.push({ ms: performance.now() - start, late: tick - at });
        }
        return found;
      };
      const answers = await lab.timed(() => page.evaluate(ask, lab.times(59)), 1);
      assert.deepEqual(new Set(answers.map(({ late }) => late)), new Set([1]));
      const slowest = Math.max(...answers.map(({ ms }) => ms));
      return { work: '`brawl`, slowest of 10 answers to "who changed this"', ours: [slowest], goal: { most: 1000 } };
    },
  },
];
