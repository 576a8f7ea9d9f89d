// A grid is state, costs what has changed, and sends the page what that lacks.
import { defineGrid } from 'emberfield/grids';
import { f32, integer, u8 } from 'emberfield/sim';
import { loadBundledGame } from 'emberfield/testing';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { plot } from './plot.js';

const start = await loadBundledGame('tests/fixtures/grids');
const set = { heat: 300, life: 270, pile: 330, awake: 150, ants: 12_000 };

test('any number of threads give the one hash that is pinned here', () => {
  const outcomes = [1, 2, 3].map((threads) => {
    const game = start({ seed: 1, set, threads, isChecked: false });
    const outcome = [game.step(40).load(game.save()).step(5).hash(), game.snapshot().threads.running];
    game.dispose();
    return outcome;
  });
  expect(outcomes).toEqual([1, 2, 3].map((threads) => ['dbacd1953b4c9e30', threads]));
});

test('no run depends on when it was looked at, hashed, rewound, saved or loaded', () => {
  const options = { seed: 2, set: { heat: 70, life: 70, pile: 200, awake: 70, ants: 50 }, isChecked: false };
  const plain = start(options);
  const hashes = Array.from({ length: 121 }, () => [plain.hash(), plain.step()][0]);
  const DEEDS = {
    look: (game) => game.snapshot(),
    hash: (game) => game.hash(),
    load: (game) => game.load(game.save()),
    back: (game) => game.restore([game.checkpoint(), game.step(9)][0]),
  };
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.nat(15), fc.constantFrom(...Object.keys(DEEDS))), { minLength: 4, maxLength: 8 }),
      (deeds) => {
        const game = start(options);
        for (const [ticks, deed] of deeds) DEEDS[deed](game.step(ticks));
        expect(game.hash()).toBe(hashes[deeds.reduce((sum, [ticks]) => sum + ticks, 0)]);
      },
    ),
    { seed: 1, numRuns: 12 },
  );
  expect(plain.seek(47).hash()).toBe(hashes[47]);
});

test('checkpoints share the chunks that have not changed, and an even chunk is one number', async () => {
  const Soil = defineGrid('soil', { type: f32, columns: 1000, rows: 1000, cell: 1 });
  const { game, use } = await plot([Soil]);
  const chunks = () => game.checkpoint().world['features.soil'].immutable.chunks;
  use(Soil).fill(1, { x: 500, y: 500, radius: 200 });
  const [before, hash] = [chunks(), game.hash()];
  use(Soil).values[1000 * 999] = NaN;
  const after = chunks();
  expect([before[0], before[7 * 16 + 7], [...after.keys()].filter((at) => after[at] !== before[at])]).toEqual([
    0,
    1,
    [240],
  ]);
  expect([game.hash() === hash, use(Soil).set(0, 999, 0) ?? game.hash() === hash]).toEqual([false, true]);
});

test('a saved game keeps its size when the config says another, and a scene that starts takes that', async () => {
  const Soil = defineGrid('soil', { type: u8, columns: 'side', rows: 'side', cell: 1 });
  const parts = {
    config: { side: integer(300, { min: 1, max: 999 }) },
    commands: { again: ({ states }) => states.restart() },
  };
  const { game, use } = await plot([Soil], parts);
  use(Soil).set(299, 299, 5);
  const saved = game.set('side', 20).save();
  expect(game.send('again').step() && use(Soil).values.length).toBe(400);
  expect([game.load(saved) && use(Soil).columns, use(Soil).get(299, 299), use(Soil).sum()]).toEqual([300, 5, 5]);
});

test('the page gets the chunks in sight, once, and again when they change', async () => {
  const Soil = defineGrid('soil', {
    type: f32,
    columns: 640,
    rows: 640,
    cell: 10,
    draw: { ramp: [null, '#ff0000'], to: 2 },
  });
  const scene = { world: { width: 6400, height: 6400 }, grids: { soil: [{ value: 1, radius: 0, line: [[5, 15]] }] } };
  const { game, use } = await plot([Soil], {}, { scene });
  const seenAt = (x) => game.snapshot({ sight: { x, y: 300, width: 500, height: 500 } }).cells[0];
  const { stretches, levels, colors } = seenAt(600);
  expect([stretches, levels[128], colors]).toEqual([[0, 0, 2], 0x8000, [0, 0, 0, 0, 1, 0, 0, 1]]);
  for (const column of [70, 400]) use(Soil).set(column, 0, 9);
  expect([seenAt(600).stretches, seenAt(600).stretches, seenAt(4160).levels[16]]).toEqual([[1, 0, 1], [], 0xffff]);
});
