/** A worker's first message. Its game may await as it loads, and a message that reaches it before then is lost. */
export const READY = 'Emberfield is ready';

/** Returns a `postMessage` that holds messages back until the worker is ready. */
export function postOnceReady(
  worker: Worker,
  signal?: AbortSignal,
): (message: unknown, transfer?: Transferable[]) => void {
  let held: [unknown, Transferable[]][] | undefined = [];
  function listen({ data }: MessageEvent): void {
    if (data !== READY) return;
    worker.removeEventListener('message', listen);
    for (const [message, transfer] of held!) worker.postMessage(message, transfer);
    held = undefined;
  }
  worker.addEventListener('message', listen, { signal });
  return (message, transfer = []) =>
    void (held ? held.push([message, transfer]) : worker.postMessage(message, transfer));
}
