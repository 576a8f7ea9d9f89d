import { atan2, attachment, cos, defineKind, exp, followParents, log, pow, sin } from 'emberfield/sim';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../../../engine/sim/basics/random.ts';
import { sandbox } from './sandbox.js';

const between = (min, max) => fc.double({ min, max, noNaN: true });
const spread = (min, max) => fc.nat(1e9).map((step) => min + (step / 1e9) * (max - min));
const either = (min, max) => fc.oneof(between(min, max), spread(min, max));

test.each([
  ['sin', sin, Math.sin, [either(-1e5, 1e5)]],
  ['cos', cos, Math.cos, [either(-1e5, 1e5)]],
  ['atan2', atan2, Math.atan2, [spread(-100, 101), spread(-100, 101)]],
  ['exp', exp, Math.exp, [either(-700, 700)]],
  ['log', log, Math.log, [fc.oneof(between(5e-324, 1e308), spread(0.01, 10))]],
  ['pow', pow, Math.pow, [spread(0.01, 10), either(-8, 8)]],
])('%s agrees with the built-in one to 14 digits', (_, ours, builtIn, inputs) => {
  const agrees = (...values) =>
    Math.abs(ours(...values) - builtIn(...values)) <= 1e-14 * Math.max(1, Math.abs(builtIn(...values)));
  fc.assert(fc.property(...inputs, agrees), { seed: 1, numRuns: 5000 });
});

test('the values that people rely on are exact', () => {
  expect([sin(0), cos(0), exp(0), log(1), atan2(0, 0), atan2(0, -1)]).toEqual([0, 1, 1, 0, 0, Math.PI]);
  expect([pow(10, 2), pow(-2, 3), pow(0.9, 1), pow(0, 0), pow(0, 0.5), pow(2, -2)]).toEqual([100, -8, 0.9, 1, 0, 0.25]);
  expect([exp(1000), exp(-1000), log(0), log(-1)]).toEqual([Infinity, 0, -Infinity, NaN]);
});

test('random numbers repeat for a seed, differ between seeds, and are even', () => {
  const draw = (seed, count) => Array.from({ length: count }, Random.prototype.next.bind(new Random(seed)));
  expect(draw(7, 5)).toEqual(draw(7, 5));
  expect(draw(7, 5)).not.toEqual(draw(8, 5));
  const tenths = new Array(10).fill(0);
  for (const value of draw(0, 100_000)) tenths[Math.floor(value * 10)]++;
  expect(tenths).toHaveLength(10);
  for (const count of tenths) expect(Math.abs(count - 10_000)).toBeLessThan(350);
});

test('the kernels have the same sine and cosine', async () => {
  const Moon = defineKind('moon', { fields: { ...attachment } });
  const game = await sandbox({ kinds: [Moon], systems: [followParents] });
  const orbits = Array.from({ length: 500 }, (_, index) => Math.fround((index - 250) * 1.7 * (index % 9 ? 1 : 1e6)));
  for (const orbit of orbits) game.pool(Moon).add({ offsetX: 1, orbit });
  expect(
    game
      .step()
      .entities('moon')
      .map(({ offsetX, offsetY }) => [offsetX, offsetY]),
  ).toEqual(orbits.map((orbit) => [cos, sin].map((wave) => Math.fround(wave(orbit * (1 / 60))))));
});
