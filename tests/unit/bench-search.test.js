import { expect, test } from 'vitest';
import { findLimit } from '../../games/gallery/bench-search.ts';

/** A machine whose tick and frame each take 16.7 ms at some count. */
const machine = (tickLimit, drawLimit) => async (count) => ({
  count,
  tickMs: (count / tickLimit) * (1000 / 60),
  framesPerSecond: Math.min(60, (57 * drawLimit) / count),
});

test.each([
  [300_000, 900_000, 'tick'],
  [900_000, 41_000, 'drawing'],
])('with ticks good to %d and drawing to %d, the limit is the %s, found to a tenth', async (ticks, drawing, limit) => {
  const verdict = await findLimit(machine(ticks, drawing));
  expect(verdict.limit).toBe(limit);
  expect(verdict.best.count).toBeLessThanOrEqual(Math.min(ticks, drawing));
  expect(verdict.best.count).toBeGreaterThan(Math.min(ticks, drawing) / 1.1);
});

test('a machine that is never too slow, or always, gets an answer too', async () => {
  expect(await findLimit(machine(1e9, 1e9))).toMatchObject({ best: { count: 2_000_000 }, limit: undefined });
  expect(await findLimit(machine(1e9, 10))).toMatchObject({
    best: undefined,
    failed: { count: 1000 },
    limit: 'drawing',
  });
});

test('one hiccup does not end the search', async () => {
  let calls = 0;
  const hiccup = (count) => machine(1e9, ++calls === 2 ? 1 : 1e9)(count);
  expect((await findLimit(hiccup)).best.count).toBe(2_000_000);
});
