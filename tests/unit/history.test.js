import { existsSync, readdirSync } from 'node:fs';
import { array, defineKind, move, number, u8 } from 'emberfield/sim';
import { loadBundledGame } from 'emberfield/testing';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { EventLog } from '../../engine/history/recording/event-log.ts';
import { createService } from '../../workers/service.ts';
import { randomPlayer } from '../random-play.js';
import { sandbox } from './sim/sandbox.js';

const GAMES = readdirSync('games').filter((name) => existsSync(`games/${name}/game.ts`));
const SMALLER = { stress: { count: 300 }, homestead: { 'valley.trees': 300 } };

test.each(GAMES)(
  'in %s, a seek to any tick gives the hash that the run had there, with input, patches and edits',
  async (name) => {
    const game = (await loadBundledGame(name))({ state: 'play', set: SMALLER[name] });
    game.runner.checkpoints.budget = 256e6;
    const act = randomPlayer(game, 3);
    const hashes = [game.hash()];
    while (hashes.length <= 400) hashes.push((act(), game.step().hash()));
    expect(new Set(game.runner.timeline.entries().map(({ type }) => type))).toContain('edit');
    const order = hashes.map((_, index) => (index * 173) % hashes.length);
    expect(order.map((tick) => game.seek(tick).hash())).toEqual(order.map((tick) => hashes[tick]));
    expect(game.seek(7).step(393).hash()).toBe(hashes[400]);
  },
);

const Dot = defineKind('dot', { capacity: 20_000 });
const walker = {
  kinds: [Dot],
  config: { speed: number(60, { min: 0, max: 600, help: '' }) },
  actions: { go: ['KeyG'] },
  assets: { sounds: { step: { voices: [] } }, emitters: { dust: { life: 0.5 } } },
  states: {
    play: {
      enter: ({ world }) => world.pool(Dot).add({}),
      systems: [
        function walk({ world, input, config, effects }) {
          world.pool(Dot).first().vx = input.value('go') * config.speed;
          if (input.pressed('go')) effects.burst('dust', 0, 0);
          effects.sound('step');
        },
        move,
      ],
    },
  },
};
const xOf = (game) => Math.round(game.entities('dot')[0].x);

test('particles follow a seek, and old sounds do not play again', async () => {
  const game = (await sandbox(walker)).step(50).press('KeyG').step(100);
  expect([60, 40, 150].map((tick) => game.seek(tick).snapshot())).toMatchObject(
    [12, 0, 0].map((particles) => ({ particles, sounds: [] })),
  );
});

test('a press in the past takes over and drops the future, and a key that was held back then is let go', async () => {
  const game = (await sandbox({ ...walker, actions: { go: ['KeyG'], other: ['KeyO'] } }))
    .hold('KeyG')
    .step(60)
    .release('KeyG')
    .step(60);
  expect(xOf(game.seek(30).point(5, 5).step(10))).toBe(40);
  expect([xOf(game.press('KeyO').step(10)), game.runner.timeline.end]).toEqual([40, 50]);
  expect(() => game.seek(51)).toThrow('seek takes a tick from 0 to 50, not 51.');
});

test('history stays under its budget however long the run, and keeps the last ten seconds dense', async () => {
  const game = await sandbox(walker, { scene: { spawners: [{ id: 'all', kind: 'dot', count: 3000 }] } });
  game.runner.checkpoints.budget = 8e6;
  let most = 0;
  for (let round = 0; round < 300; round++) most = Math.max(most, game.step(100).runner.historyBytes);
  const ticksTo = (tick) => [...game.runner.seek(tick)].length;
  expect(most).toBeLessThanOrEqual(8e6);
  expect(Math.max(...[29_990, 29_700, 29_555, 29_410].map(ticksTo))).toBeLessThan(30);
  expect(ticksTo(15_000)).toBeLessThan(15_000);
});

async function serve(parts) {
  const { game, files } = (await sandbox(parts)).runner;
  const service = createService(game, { now: () => performance.now(), wake() {} });
  service.init(files, { scene: 'inline', seed: 1 });
  await service.prepareEditing();
  service.keepHistory(1e8);
  const look = () => (service.setView({ zoom: 1 }), service.nextSnapshot(new ArrayBuffer(0), { zoom: 1 }));
  return { service, look, x: async () => Math.round((await service.entities('dot'))[0].x) };
}

test('retuning re-simulates the same input with ghosts of the earlier outcome; the newest request wins; Discard undoes it', async () => {
  const { service, look, x } = await serve(walker);
  service.queue([{ type: 'action', actions: ['go'], value: 1 }]);
  await service.step(90);
  service.patch('speed', 0);
  await service.step(30);
  const hash = service.hash();
  await Promise.all([100, 200, 120].map((speed) => service.retune('before', 60, 'speed', speed)));
  const { tick, ghosts, buffer, history } = await look();
  expect([tick, await x(), history.retunedAt]).toEqual([120, 60 + 120, 60]);
  expect(new Float32Array(buffer)[ghosts[0].first * 8] + ghosts[0].originX).toBeCloseTo(90, 2);
  await service.swap('before');
  expect([service.hash(), (await look()).ghosts]).toEqual([hash, undefined]);
});

test('a tick is measured again many times, and keeps its hash; a seek leads out of a fault', async () => {
  const fragile = ({ tick, config }) => {
    if (tick === 40 && config.speed === 60) throw new Error('snap');
  };
  const { service, look } = await serve({ ...walker, states: { play: { ...walker.states.play, systems: [fragile] } } });
  await service.step(20);
  const hash = service.hash();
  await expect(service.step(100)).rejects.toThrow('fragile failed in tick 40: snap');
  const { timings } = await service.measure(20);
  expect([timings.length, timings[0].tick, service.hash(), (await look()).fault]).toEqual([40, 20, hash, undefined]);
  service.patch('speed', 1);
  await service.step(100);
  expect((await look()).tick).toBe(120);
});

test('a replay holds its scene and config, and opens when the game has lost an action and a value', async () => {
  const game = (await sandbox(walker, { scene: { entities: [{ id: 'a', kind: 'dot', x: 7 }] } }))
    .point(-0, 3)
    .hold('KeyG')
    .step(70)
    .set('speed', 5)
    .step(5)
    .set('speed', 6);
  const text = game.replay();
  const same = (await sandbox(walker)).openReplay(text).step(75);
  expect([same.hash(), same.difference, same.notes, JSON.parse(text).hash]).toEqual([
    game.hash(),
    undefined,
    [],
    game.hash(),
  ]);
  const poorer = (await sandbox({ kinds: [Dot] })).openReplay(text).step(75);
  expect([poorer.difference, poorer.notes.length]).toEqual([expect.stringMatching(/^tick 60: dot\.handle, dot\.x/), 3]);
  const other = await sandbox({ name: 'other' });
  expect(() => other.openReplay(text)).toThrow('a replay of the game "sandbox", not "other"');
});

test('a saved game resumes to the same hash, odd numbers included, and goes on alike', async () => {
  const start = () => sandbox({ ...walker, variables: { far: Infinity, zero: -0, marks: array(u8, 5) } });
  const game = (await start()).hold('KeyG').step(30).release('KeyG').step();
  const resumed = (await start()).load(game.save());
  expect([resumed.hash(), resumed.press('KeyG').step(50).hash()]).toEqual([
    game.hash(),
    game.press('KeyG').step(50).hash(),
  ]);
  expect((await start()).openReplay(resumed.replay()).step(50).hash()).toBe(game.hash());
  expect(() => resumed.load(game.save().replace(/(?<="state":".{40})..../, 'AAAA'))).toThrow('damaged');
});

test('a pointer move takes at most 24 bytes of the log, and comes back exactly', () => {
  const log = new EventLog();
  const moveAt = (tick) => ({ tick, type: 'pointer', x: tick / 3, y: 1e9 / (tick + 1) });
  let most = 0;
  for (let tick = 0; tick < 200_000; tick++) {
    log.push(moveAt(tick));
    if (tick > 300) most = Math.max(most, log.bytes / log.length);
  }
  expect(most).toBeLessThanOrEqual(24);
  expect([0, 77_777, 199_999].map((index) => log.at(index))).toEqual([0, 77_777, 199_999].map(moveAt));
});

test('the log behaves like a list of its entries, through inserting, cutting and packing', () => {
  const event = fc.oneof(
    fc.record({ type: fc.constant('pointer'), x: fc.integer(), y: fc.integer() }),
    fc.record({ type: fc.constant('action'), actions: fc.constantFrom(['a'], ['a', 'b']), value: fc.nat(1) }),
    fc.record({ type: fc.constant('patch'), path: fc.string(), value: fc.nat(3) }),
  );
  const property = fc.property(
    fc.array(fc.tuple(event, fc.nat(), fc.nat(9)), { maxLength: 600, size: 'max' }),
    (steps) => {
      const [log, model] = [new EventLog(), []];
      for (const [each, place, sort] of steps) {
        const [index, entry] = [place % (model.length + 1), { tick: sort, ...each }];
        if (sort > 0) void (log.insert(index, entry), model.splice(index, 0, entry));
        else {
          const tail = structuredClone(log.pack(index));
          log.length = index;
          log.append(tail);
        }
      }
      expect([...new EventLog(log.pack()).entries()]).toEqual(model);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test('a snapshot that is dropped, or packed twice, loses nothing and changes nothing', async () => {
  const game = await sandbox(
    { ...walker, assets: { ...walker.assets, tiles: { wall: { sprite: 'disc' } } } },
    { scene: { tiles: { size: 8, columns: 4, rows: 4, layers: { main: [] } } } },
  );
  game.snapshot();
  game.press('KeyG').set('speed', 9).step(3).context.effects.emit('ring');
  game.context.world.tiles.set('main', 1, 1, 'wall');
  const before = game.checkpoint();
  const pack = () => {
    const { timings, buffer, ...rest } = game.runner.pack(new ArrayBuffer(0), { zoom: 1 });
    return {
      ...rest,
      ticks: timings.map(({ tick }) => tick),
      words: [...new Uint32Array(buffer, 0, rest.records * 8)],
    };
  };
  const first = pack();
  expect(first).toMatchObject({
    sounds: [{ count: 3 }],
    events: [{ name: 'ring' }],
    tiles: { changes: [0, 5, 1] },
    ticks: [1, 2, 3],
  });
  expect([pack(), game.checkpoint()]).toEqual([first, before]);
  expect(game.snapshot().tuning.values.speed).toBe(9);
  expect(pack()).toMatchObject({ sounds: [], events: [], tiles: undefined, tuning: undefined, ticks: [] });
});
