import { expect, test } from 'vitest';
import { Leg, LegStore } from '../../../engine/sim/steering/leg-store.ts';

test('legs follow their rows within eight ticks of a re-sorting, and keep what they hold', () => {
  const count = 500;
  const rows = Array.from({ length: count }, (_, row) => row);
  const pool = { count, storage: { slot: Int32Array.from(rows), generation: new Int32Array(count) } };
  const store = new LegStore();
  for (const row of rows) {
    const at = store.add(pool, row);
    store.floats[at + Leg.goalX] = row;
  }
  pool.storage.slot.set(rows.map((row) => (row * 173) % count));
  store.borrow().fill(-1);
  for (let tick = 1; tick <= 8; tick++) store.endTick(pool, tick);
  expect(rows.map((row) => store.find(pool, row))).toEqual(rows.map((row) => row * Leg.length));
  expect(rows.map((row) => store.floats[row * Leg.length + Leg.goalX])).toEqual([...pool.storage.slot]);
});
