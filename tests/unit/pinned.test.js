// These values change only when the engine's arithmetic or its packing does. They are the same on every machine.
// If a hash changes on purpose, raise `ARITHMETIC`, and say in the changelog which games come out otherwise.
import { createHash } from 'node:crypto';
import { loadBundledGame } from 'emberfield/testing';
import { afterAll, expect, test, vi } from 'vitest';
import { inspect } from '../../engine/runner/inspect.ts';

const [kernels, called] = [new Set(), new Set()];
const { Instance } = WebAssembly;
vi.spyOn(WebAssembly, 'Instance').mockImplementation(function (...values) {
  const watched = Object.entries(new Instance(...values).exports).map(([name, kernel]) => {
    kernels.add(name);
    return [name, (...given) => (called.add(name), kernel(...given))];
  });
  return { exports: Object.fromEntries(watched) };
});
afterAll(() => vi.restoreAllMocks());

const start = await loadBundledGame('tests/fixtures/pinned');
// Helpers may take every chunk of a job, and their calls are not seen from here.
const Heap = Object.getPrototypeOf(start({ state: 'orbits', threads: 1 }).runner.simulation.heap);
const { inChunks } = Heap;
vi.spyOn(Heap, 'inChunks').mockImplementation(function (name, ...values) {
  called.add(name);
  return inChunks.call(this, name, ...values);
});
const FAR = { sight: { x: 600, y: 400, width: 12_000, height: 8000 }, across: 1200 };

function pictureOf(game) {
  const picture = createHash('sha1');
  for (const view of [{ across: 1200 }, FAR]) {
    const { buffer, shared, records } = game.snapshot(view);
    picture.update((shared ?? new Uint32Array(buffer)).slice(0, records * 8));
  }
  const { shapes, grid } = inspect(game.runner.simulation, { overlays: ['shapes', 'grid'] }, FAR.sight);
  picture.update(JSON.stringify([shapes, grid]));
  return picture.digest('hex').slice(0, 8);
}

/** The scene, its ticks, its tally, its hash, and a digest of what is drawn from near, from far and in the editor's overlays. */
const PINS = [
  ['crowd', 70, 18833, '10941f954b934899', 'f26d741f'],
  ['battle', 90, 1265, 'a4e64b499c1de187', 'efac72eb'],
  ['queries', 30, 2620771, '2efeab2ce7dff81b', 'c27ca274'],
  ['march', 240, 100, 'bdf550f0212aa5eb', '6563f8c9'],
  ['level', 180, 91, '9e442cf4c337603d', '276b5f14'],
  ['orbits', 120, 919, '774e49d5d6ccadad', '3334a5a7'],
  ['watch', 60, 219, 'd7407abbcc9cefdc', 'a90b28a4'],
  ['nudges', 20, 67082, 'c8a8ea3862fa38e3', '40e95e53'],
  ['errands', 400, 6, '8d80627951826430', 'ca29d8ab'],
];

test.each(PINS)('%s, after %d ticks, has the tally %d and the hash %s', (state, ticks, ...pinned) => {
  for (const threads of [1, 2]) {
    const game = start({ state, threads }).step(ticks / 2);
    game.restore(game.checkpoint()).step(ticks / 2);
    expect([game.context.variables.tally, game.hash(), pictureOf(game)]).toEqual(pinned);
    game.dispose();
  }
});

test('between them, the pinned scenes have run every kernel', () => {
  expect(kernels.size).toBeGreaterThan(90);
  expect([...kernels].filter((name) => !called.has(name))).toEqual([]);
});
