import { createHash } from 'node:crypto';
import { loadBundledGame } from 'emberfield/testing';
import { describe, expect, onTestFinished, test } from 'vitest';
import { BoardWord } from '../../engine/sim/threads/job-board.ts';
import { LARGE_SCENES } from '../large-scenes.js';

const starters = new Map();
async function start(name, options) {
  if (!starters.has(name)) starters.set(name, await loadBundledGame(name));
  const game = starters.get(name)({ state: 'play', isChecked: false, ...options });
  onTestFinished(() => game.dispose());
  return game;
}
const FIXTURE = 'tests/fixtures/threads';

/** All that a viewer would get, and the counters of the ticks since the last one. */
function outcome(game) {
  const { buffer, shared, records, events, sounds, hud, layers, emitters, timings } = game.snapshot();
  const words = (shared ?? new Uint32Array(buffer)).slice(0, records * 8);
  const picture = createHash('sha1').update(words).digest('hex');
  return {
    hash: game.hash(),
    picture,
    events,
    sounds,
    hud,
    layers,
    emitters,
    counts: timings.map(({ counts }) => counts),
  };
}

const helpedIn = (game) =>
  new Set(
    game
      .snapshot()
      .timings.flatMap(({ shared = [] }) =>
        [...shared].flatMap(([part, { busy }]) => (busy.slice(1).some(Boolean) ? part : [])),
      ),
  );

describe.each(LARGE_SCENES)('$game/$scene', ({ game: name, scene, set }) => {
  test('is the same on 1, 2, 3 and 8 threads, through a seek, a save and a replay made on another number', async () => {
    const plain = await start(name, { scene, set });
    const early = outcome(plain.step(12));
    const saved = plain.save();
    const late = outcome(plain.step(12));
    for (const threads of [1, 2, 3, 8]) {
      const game = await start(name, { scene, set, threads });
      expect(outcome(game.step(12))).toEqual(early);
      expect(outcome(game.step(12))).toEqual(late);
      expect(game.snapshot().threads.running).toBe(threads);
      if (threads === 2) expect(game.seek(12).hash()).toBe(early.hash);
      if (threads === 3) expect(game.load(saved).step(12).hash()).toBe(late.hash);
      if (threads === 8) expect(game.openReplay(plain.replay()).step(24).hash()).toBe(late.hash);
      game.dispose();
    }
  });
});

test.each([1, 2])('all that a range may do gives the same on any number of threads, with the seed %d', async (seed) => {
  async function play(threads) {
    const game = await start(FIXTURE, { threads, seed, set: { count: 20_000 }, isChecked: threads === 3 });
    const outcomes = [outcome(game.step(8)), outcome(game.hold('Space').set('pull', 4).step(8))];
    const checkpoint = game.checkpoint();
    // These are more spawns than a thread has rows or a pipe for.
    outcomes.push(outcome(game.set('brood', 20).step(2).set('brood', 70).step(2).set('brood', 1).step(6)));
    return [...outcomes, game.restore(checkpoint).release('Space').step(6).hash()];
  }
  const expected = await play();
  expect(expected[0].events[0]).toEqual({
    name: 'fell',
    payload: { row: expect.any(Number), where: [expect.any(Number), NaN] },
  });
  for (const threads of [2, 3, 8]) expect(await play(threads)).toEqual(expected);
});

test("helpers take part in a game's own loop and in the engine's", async () => {
  const game = await start(FIXTURE, { threads: 2, set: { count: 40_000 } });
  const parts = [
    'think',
    'crowd › contacts',
    'crowd › steering',
    'settle › grid',
    'settle › separation',
    'settle › walls',
  ];
  const seen = new Set();
  game.stepUntil(() => (helpedIn(game).forEach((part) => seen.add(part)), parts.every((part) => seen.has(part))), 2000);
  expect([...seen]).toEqual(expect.arrayContaining(parts));
});

test('a small game starts no helper and shares no memory, until it has grown', async () => {
  const game = await start(FIXTURE, { threads: 4, set: { count: 5000 } });
  const { threads, shared } = game.step(10).snapshot();
  expect([threads, shared, game.runner.simulation.threadPool.board]).toEqual([
    { running: 1, limit: 'small' },
    undefined,
    undefined,
  ]);
  expect(game.set('brood', 100).step(5).snapshot().threads).toEqual({ running: 4 });
});

test.each([
  ['throw', /^slip failed in tick 12: no luck from row 7168$/],
  ['nan', /^slip failed in tick 12: ant \d+ \(row 9000\) has the position \(NaN/],
])('a %s on a helper is reported with its system, as on one thread', async (mishap, message) => {
  for (const threads of [1, 2]) {
    const game = (await start(FIXTURE, { threads })).step(11).set('mishap', mishap).step();
    expect(() => game.step()).toThrow(message);
  }
});

test('a helper that dies in the middle of a range stops the run, which a seek then takes up on one thread', async () => {
  const play = async (threads) => (await start(FIXTURE, { threads })).step(11).set('mishap', 'death').step();
  const [alone, bereft] = [await play(1), await play(2)];
  expect(() => bereft.step()).toThrow('slip failed in tick 12: A helper thread stopped in the middle of its work.');
  expect(() => bereft.save()).toThrow('there is no state to save');
  expect([bereft.seek(12).step(2).hash(), bereft.snapshot().threads]).toEqual([
    alone.step(2).hash(),
    { running: 1, limit: 'lost' },
  ]);
});

test("a range that is handed another config than the run's reads that one, on any number of threads", async () => {
  const play = async (threads, mishap) =>
    (await start(FIXTURE, { threads })).step(6).set('mishap', mishap).step(3).hash();
  const expected = await play(1, 'config');
  expect([await play(3, 'config'), expected === (await play(1, 'none'))]).toEqual([expected, false]);
});

test('a helper that never loads is sent one message, and holds nothing up', async () => {
  const [alone, game] = [await start(FIXTURE), await start(FIXTURE, { threads: 2 })];
  const mails = [];
  const launch = () => ({ post: (message) => mails.push(message), stop() {} });
  Object.assign(game.runner.simulation.threadPool.platform, { isPatient: false, launch });
  expect([game.step(15).hash(), mails.length]).toEqual([alone.step(15).hash(), 1]);
  expect(game.snapshot().threads).toEqual({ running: 1, limit: 'loading' });
});

test('between ticks, every helper goes to sleep', async () => {
  const game = (await start('stress', { scene: 'crowd', threads: 4 })).step(5);
  const { words } = game.runner.simulation.threadPool.board;
  await expect.poll(() => Atomics.load(words, BoardWord.sleepers), { timeout: 60_000 }).toBe(3);
});

test('a restart and a seek use the shared memory again', async () => {
  const game = await start('stress', { scene: 'crowd', threads: 2 });
  const memoryOf = () => game.pool({ name: 'dot' }).columns.x.buffer;
  const first = memoryOf();
  expect([first instanceof SharedArrayBuffer, game.step(3).seek(1) && memoryOf()]).toEqual([true, first]);
  expect(game.load(game.save()) && memoryOf()).toBe(first);
});

test('history keeps its checkpoints in shared memory, within its budget, and each restores what it should', async () => {
  const game = await start('stress', { scene: 'churn', set: { count: 20_000 }, threads: 3 });
  const { checkpoints } = game.runner;
  checkpoints.budget = 9e6;
  const hashes = Array.from({ length: 12 }, () => game.step(25).hash());
  const { columns } = checkpoints.latest(() => true).world.entities.pools.dot;
  expect([
    columns.x.buffer instanceof SharedArrayBuffer,
    columns.x.buffer.byteLength,
    checkpoints.bytes <= 9e6,
  ]).toEqual([true, 9e6, true]);
  for (const index of [10, 3, 7, 11, 0, 8]) expect(game.seek(25 * (index + 1)).hash()).toBe(hashes[index]);
});

test.each(['tiles', 'texts'])(
  'helpers follow %s that change in every tick, and get no message for that',
  async (state) => {
    const [alone, shared] = await Promise.all(
      [1, 3].map((threads) => start('tests/fixtures/plain', { state, set: { count: 20_000 }, threads })),
    );
    const { threadPool } = shared.step(5).runner.simulation;
    const messages = threadPool.message;
    expect([shared.step(40).hash(), threadPool.message]).toEqual([alone.step(45).hash(), messages]);
    expect(shared.seek(20).step(10).hash()).toBe(alone.seek(30).hash());
  },
);

test('ranges that search by two fields share a tree for each', async () => {
  const games = await Promise.all(
    [1, 3].map((threads) => start('tests/fixtures/plain', { state: 'twoFields', set: { count: 12_000 }, threads })),
  );
  const [alone, shared] = games.map((game) =>
    game
      .step(3)
      .entities('dot')
      .map(({ vx, vy }) => [vx, vy]),
  );
  expect(shared).toEqual(alone);
  expect(new Set(shared.map(([vx]) => vx)).size).toBeGreaterThan(1);
});
