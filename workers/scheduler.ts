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
  // Only one message is ever on its way. A queue of them would each run a tick before anything else is heard.
  let isPosted = false;
  port1.onmessage = () => {
    isPosted = false;
    if (timer === undefined) fire();
  };
  return {
    now: () => performance.timeOrigin + performance.now(),
    wake(callback, ms) {
      clearTimeout(timer);
      waiting = callback;
      timer = ms > 0 ? setTimeout(fire, Math.ceil(ms)) : undefined;
      if (ms > 0 || isPosted) return;
      isPosted = true;
      port2.postMessage(undefined);
    },
  };
}
