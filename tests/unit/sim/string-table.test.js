import { expect, test, vi } from 'vitest';
import { StringTable } from '../../../engine/sim/entities/string-table.ts';

test('a large state is searched for texts only when enough new ones have come, also after a restore', () => {
  const numbers = new Float64Array(16_000);
  const holders = vi.fn(() => [numbers]);
  const table = new StringTable();
  numbers[0] = table.learn('held');
  for (let tick = 0; tick < 1064; tick++) {
    if (tick === 500) table.restore(table.checkpoint());
    table.learn(`tick ${tick}`);
    table.sweep(holders);
  }
  expect(holders).toHaveBeenCalledTimes(2);
  expect(table.checkpoint().words).toEqual([[numbers[0], 'held']]);
});
