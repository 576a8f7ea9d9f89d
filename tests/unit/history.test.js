import { existsSync, readdirSync } from 'node:fs';
import { array, defineGame, defineKind, f32, move, number, u8 } from 'emberfield/sim';
import { loadBundledGame } from 'emberfield/testing';
import { expect, test } from 'vitest';
import { openReplay, openSavedGame, replayOf, savedGameOf } from '../../engine/runner/recordings.ts';
import { TestGame } from '../../engine/testing/test-game.ts';
import { createService } from '../../workers/service.ts';
import { randomPlayer } from '../random-play.js';
import { sandbox } from './sim/sandbox.js';

const GAMES = readdirSync('games').filter((name) => existsSync(`games/${name}/game.ts`));

test.each(GAMES)(
  'in %s, a seek to any tick gives the hash that the run had there, with input, patches and edits',
  async (name) => {
    const game = (await loadBundledGame(name))({ state: 'play', set: name === 'stress' ? { count: 300 } : {} });
    game.runner.checkpoints.budget = 256e6;
    const act = randomPlayer(game, 3);
    const hashes = [game.hash()];
    while (hashes.length <= 400) hashes.push((act(), game.step().hash()));
    expect(new Set(game.runner.timeline.log.map(({ type }) => type))).toContain('edit');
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
  await Promise.all([100, 200, 120].map((speed) => service.retune(60, 'speed', speed)));
  const { tick, ghosts, buffer, history } = await look();
  expect([tick, await x(), history.retunedAt]).toEqual([120, 60 + 120, 60]);
  expect(new Float32Array(buffer)[ghosts[0].first * 8] + ghosts[0].originX).toBeCloseTo(90, 2);
  await service.endRetune(false);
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
  const file = { path: 'a.json', text: replayOf(game.runner) };
  const { game: rules, files } = (await sandbox(walker)).runner;
  expect(new TestGame(openReplay(rules, files, file).runner).step(75).hash()).toBe(game.hash());
  const { runner, problems } = openReplay((await sandbox({ kinds: [Dot] })).runner.game, files, file);
  expect([new TestGame(runner).step(75).runner.timeline.differsAt, problems.length]).toEqual([60, 3]);
  expect(() => openReplay({ ...rules, name: 'other' }, files, file)).toThrow(
    'a replay of the game "sandbox", not "other"',
  );
});

test('a saved game resumes to the same hash, odd numbers included, and goes on alike', async () => {
  const game = await sandbox({ ...walker, variables: { far: Infinity, zero: -0, marks: array(u8, 5) } });
  game.hold('KeyG').step(30).release('KeyG').step();
  const resumed = new TestGame(
    openSavedGame(game.runner.game, game.runner.files, { path: 's', text: savedGameOf(game.runner) }, 9),
  );
  expect([resumed.hash(), resumed.press('KeyG').step(50).hash()]).toEqual([
    game.hash(),
    game.press('KeyG').step(50).hash(),
  ]);
  const replayed = openReplay(game.runner.game, game.runner.files, {
    path: 'r',
    text: replayOf(resumed.runner),
  }).runner;
  expect(new TestGame(replayed).step(50).hash()).toBe(game.hash());
});

test('after an update, a saved game gives added fields, kinds and variables their defaults, and names what it cannot take', async () => {
  const game = (await sandbox({ ...walker, variables: { score: 3, gone: 1 } })).hold('KeyG').step(30);
  const file = { path: 'slot 1', text: savedGameOf(game.runner) };
  const Grown = defineKind('dot', { fields: { life: f32 }, defaults: { life: 7 } });
  const resume = (parts, source = file) => {
    const updated = defineGame({
      name: 'sandbox',
      view: { width: 800, height: 600 },
      states: { play: {} },
      kinds: [Grown],
      ...parts,
    });
    return new TestGame(openSavedGame(updated, game.runner.files, source, 1));
  };
  const resumed = resume({ kinds: [Grown, defineKind('extra')], variables: { score: 0, added: 'new' } }).step();
  expect([resumed.entities('dot'), resumed.context.variables, resumed.snapshot().sprites]).toMatchObject([
    [{ x: 30, life: 7 }],
    { score: 3, added: 'new' },
    1,
  ]);
  expect(() => resume({ kinds: [defineKind('extra'), Grown] })).toThrow(
    'slot 1 can\'t be resumed: the kind "dot" is gone or has another place',
  );
  expect(() => resume({ states: { run: {} } })).toThrow('the state "play", which is gone');
  expect(() => resume({}, { ...file, text: file.text.replace(/(?<="state":".{40})..../, 'AAAA') })).toThrow('damaged');
});
