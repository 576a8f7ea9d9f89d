import assert from 'node:assert/strict';
import { startBitecs } from '../peers/bitecs.js';
import { ticksOf, timeCalls } from '../ticks.js';

const startChurn = (lab) => lab.start('stress', { scene: 'churn', set: { count: lab.size(100_000) } });

function checkChurn(game, count) {
  const before = new Set(game.entities('dot').map(({ id }) => id));
  const after = game.step().entities('dot');
  assert.deepEqual([after.length, after.filter(({ id }) => !before.has(id)).length], [count, count / 10]);
}

const bitecs = {
  id: 'churn-bitecs',
  async measure(lab) {
    const count = lab.size(100_000);
    const [game, peer] = [await startChurn(lab), startBitecs(count)];
    const [ours, theirs] = await lab.interleave(10, ticksOf(game, 60), () => timeCalls(60, peer.tick));
    checkChurn(game, count);
    const { alive, spawnedInTick, lastX } = peer.result();
    assert.deepEqual([alive, spawnedInTick, lastX > 0], [count, count / 10, true]);
    return { work: '`churn` 100,000', ours, label: 'bitECS', theirs, goal: { most: 1 } };
  },
};

const aged = {
  id: 'churn-aged',
  async measure(lab) {
    const [old, fresh] = [await startChurn(lab), await startChurn(lab)];
    for (let part = 1; part <= 10; part++) {
      old.step(lab.times(10_000));
      if (!lab.tiny) console.error(`  ${part * 10_000} of 100000 ticks`);
    }
    const [ours, theirs] = await lab.interleave(20, ticksOf(old, 30), ticksOf(fresh, 30));
    checkChurn(old, lab.size(100_000));
    // Two equal sides never time exactly alike, so "no slower" allows 5%.
    return { work: '`churn` after 100,000 ticks', ours, label: 'fresh', theirs, goal: { most: 1.05 } };
  },
};

export default [bitecs, aged];
