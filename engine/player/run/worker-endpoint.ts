import type { Endpoint } from 'comlink';
import { postOnceReady } from '../../protocol/ready.ts';

/**
 * A worker for comlink, whose listener goes with a signal. comlink holds an endpoint for as long as its proxies live, so a
 * listener that leads back to them would keep the whole player for ever. Closures could too, once a minifier inlines them.
 */
export class WorkerEndpoint implements Endpoint {
  readonly postMessage: Endpoint['postMessage'];

  constructor(
    private readonly worker: Worker,
    private readonly signal: AbortSignal,
  ) {
    this.postMessage = postOnceReady(worker, signal);
  }

  addEventListener(type: string, listener: EventListenerOrEventListenerObject): void {
    this.worker.addEventListener(type, listener, { signal: this.signal });
  }

  removeEventListener(type: string, listener: EventListenerOrEventListenerObject): void {
    this.worker.removeEventListener(type, listener);
  }
}
