import { wrap } from 'comlink';
import type { GameService } from '../protocol/service.ts';

type Method = keyof GameService;

/** Calls a worker's service. comlink's own calls would hang for ever once the worker is gone; these reject. */
export class WorkerClient {
  private readonly remote;
  /** Each property read on a comlink proxy makes another proxy, so they are read once. */
  private readonly methods = new Map<Method, (...values: unknown[]) => Promise<unknown>>();
  private readonly pending = new Set<(error: Error) => void>();
  private ended?: Error;

  constructor(private readonly worker: Worker) {
    this.remote = wrap<Record<Method, (...values: unknown[]) => unknown>>(worker);
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      const message = event.message?.replace(/^Uncaught (InputError: )?/, '');
      this.end(new Error(message ?? "The game's worker could not be loaded. The browser's console may say why."));
    });
  }

  call<Name extends Method>(
    name: Name,
    ...values: Parameters<GameService[Name]>
  ): Promise<Awaited<ReturnType<GameService[Name]>>> {
    if (this.ended) return Promise.reject(this.ended);
    const method = this.methods.get(name) ?? this.remote[name];
    this.methods.set(name, method);
    return new Promise((resolve, reject) => {
      this.pending.add(reject);
      method(...values)
        .then(resolve as (result: unknown) => void, reject)
        .finally(() => this.pending.delete(reject));
    });
  }

  end(reason: Error): void {
    this.ended ??= reason;
    this.worker.terminate();
    for (const reject of this.pending) reject(this.ended);
    this.pending.clear();
  }
}
