import { defineGame, number } from 'emberfield/sim';
import { expect, test } from 'vitest';
import { createService } from '../../workers/service.ts';
import { sandbox } from './sim/sandbox.js';

const { files } = (await sandbox({})).runner;
const view = { zoom: 1 };

/** A service at 50 ticks a second on a clock that the test moves. Each tick takes `time.cost` of it. */
function start(system = () => {}) {
  const time = { now: 0, cost: 0, wakes: 0 };
  let alarm;
  const scheduler = { now: () => time.now, wake: (callback, ms) => (alarm = { callback, at: time.now + ms }) };
  const systems = [() => (time.now += time.cost), system];
  const config = { speed: number(1, { min: 0, max: 9, help: '' }) };
  const game = defineGame({
    name: 'clock',
    view: { width: 8, height: 6 },
    tickRate: 50,
    config,
    kinds: [],
    states: { play: { systems } },
  });
  const service = createService(game, scheduler);
  service.init(files, { scene: 'inline', seed: 1 });
  service.setPaused(false);
  function pass(ms) {
    const end = time.now + ms;
    while (alarm && alarm.at <= end && time.now <= end) {
      const { callback, at } = alarm;
      alarm = undefined;
      time.now = Math.max(time.now, at);
      time.wakes++;
      callback();
    }
    time.now = Math.max(time.now, end);
  }
  const look = () => {
    service.setView(view);
    return service.nextSnapshot(new ArrayBuffer(0), view);
  };
  return { service, time, pass, look };
}

test('the clock keeps the tick rate, times the time scale', async () => {
  const { service, pass, look } = start();
  pass(1000);
  expect(await look()).toMatchObject({ tick: 50, dueAt: 1000, period: 20, pace: 1 });
  service.setTimeScale(0.25);
  pass(800);
  expect((await look()).tick).toBe(60);
});

test('after a stall it catches up four ticks and no more', async () => {
  const { time, pass, look } = start();
  time.now += 10_000;
  pass(0);
  expect((await look()).tick).toBe(5);
});

test('ticks over budget slow the game, say so, and still yield after each one', async () => {
  const { time, pass, look } = start();
  time.cost = 40;
  pass(4000);
  const { tick, pace } = await look();
  expect([tick, time.wakes]).toEqual([100, 100]);
  expect(pace).toBeCloseTo(0.5, 2);
});

test('a hidden page stops the clock, and that time is not caught up', async () => {
  const { service, pass, look } = start();
  service.setHidden(true);
  pass(60_000);
  service.setHidden(false);
  pass(40);
  expect((await look()).tick).toBe(2);
});

test('a snapshot waits for the next tick, or for a change while paused, and comes back in the same buffer', async () => {
  const { service, pass, look } = start();
  const { buffer } = await look();
  const next = service.nextSnapshot(buffer, view);
  expect(await Promise.race([next, 'waiting'])).toBe('waiting');
  pass(100);
  expect((await next).tick).toBe(1);
  expect((await next).buffer).toBe(buffer);

  service.setPaused(true);
  await look();
  const patched = service.nextSnapshot(buffer, view);
  const revision = service.patch('speed', 3);
  expect(await patched).toMatchObject({
    tick: 5,
    revision,
    running: false,
    tuning: { values: { speed: 3 } },
  });
});

test('two steps at once add up', async () => {
  const { service, time, look } = start();
  time.cost = 30;
  await Promise.all([service.step(5), service.step(7)]);
  expect(await look()).toMatchObject({ tick: 12, running: false });
});

test('an exception stops the game with its message, system and tick, until a restart that keeps the tuning', async () => {
  const { service, pass, look } = start(function overheat({ tick, config }) {
    if (tick === 3 && config.speed < 5) throw new Error('too hot');
  });
  pass(1000);
  const message = 'overheat failed in tick 3: too hot';
  expect(await look()).toMatchObject({ tick: 3, running: false, fault: { message } });
  await expect(service.step(1)).rejects.toThrow(message);
  service.patch('speed', 5);
  service.restart();
  await service.step(10);
  expect(await look()).toMatchObject({ tick: 10, fault: undefined });
});
