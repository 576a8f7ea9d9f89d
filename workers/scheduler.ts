import type { Scheduler } from './clock.ts';

/** Real time. Browsers stretch a nested `setTimeout(0)` to 4 ms, so a wait that is already over goes by a message. */
export function createScheduler(): Scheduler {
  const { port1, port2 } = new MessageChannel();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let waiting: (() => void) | undefined;
  const fire = () => {
    const callback = waiting;
    waiting = undefined;
    callback?.();
  };
  port1.onmessage = fire;
  return {
    now: () => performance.timeOrigin + performance.now(),
    wake(callback, ms) {
      clearTimeout(timer);
      waiting = callback;
      if (ms > 0) timer = setTimeout(fire, Math.ceil(ms));
      else port2.postMessage(undefined);
    },
  };
}
