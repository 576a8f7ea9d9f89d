import { afterEach, expect, test, vi } from 'vitest';
import { createScheduler } from '../../workers/scheduler.ts';

afterEach(() => vi.useRealTimers().unstubAllGlobals());

/** A scheduler whose messages wait in `tasks`, as those of a thread's one queue do. */
function newScheduler() {
  const tasks = [];
  vi.useFakeTimers().stubGlobal(
    'MessageChannel',
    class {
      port1 = {};
      port2 = { postMessage: () => tasks.push(this.port1.onmessage) };
    },
  );
  return { tasks, scheduler: createScheduler() };
}

test('however often an overdue thread is woken, what arrives next waits for one tick only', () => {
  const { tasks, scheduler } = newScheduler();
  const order = [];
  const tick = () => {
    order.push('tick');
    scheduler.wake(tick, 0);
  };
  for (let message = 0; message < 50; message++) scheduler.wake(tick, 0);
  tasks.push(() => order.push('heard'));
  for (let task = 0; task < 3; task++) tasks.shift()();
  expect(order).toEqual(['tick', 'heard', 'tick']);
});

test('a later wake cancels one that was already due', () => {
  const { tasks, scheduler } = newScheduler();
  const [first, second] = [vi.fn(), vi.fn()];
  scheduler.wake(first, 0);
  scheduler.wake(second, 10);
  tasks.shift()();
  expect(second).not.toHaveBeenCalled();
  vi.advanceTimersByTime(10);
  expect([first.mock.calls.length, second.mock.calls.length]).toEqual([0, 1]);
});
