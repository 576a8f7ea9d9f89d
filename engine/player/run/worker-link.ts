import { wrap } from 'comlink';
import type { Progress } from '../../protocol/history.ts';
import { READY } from '../../protocol/ready.ts';
import type { GameService } from '../../protocol/service.ts';
import { WorkerEndpoint } from './worker-endpoint.ts';

type Method = keyof GameService;
type Remote = (...values: unknown[]) => Promise<unknown>;

export type Call = <Name extends Method>(
  name: Name,
  ...values: Parameters<GameService[Name]>
) => Promise<Awaited<ReturnType<GameService[Name]>>>;

/** A worker's silence is counted in beats and not by the clock, so that a page that was asleep blames nobody. */
const BEAT_MS = 500;
const SILENT_SECONDS = 5;
/** Until its first answer, a worker may still be on its way over the network. */
const LOADING_SECONDS = 15;
/** These calls may generate a world, and get so many seconds more for it. */
const STARTING =
  /^(init|restart|newGame|load|openReplay|takeOver|play|preview|bake|checkLoad|useScene|tryPlacement|beginSettling)$/;
const STARTING_SECONDS = 25;

/** The worker has not answered for some seconds. It may yet. */
export class SilentWorkerError extends Error {}

/** The seconds beyond the usual that a worker may need to read these arguments. */
function allowanceFor(value: unknown): number {
  if (typeof value === 'string') return value.length / 1e6;
  if (Array.isArray(value) && value.length > 100) return value.length / 50_000;
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return 0;
  return (value instanceof Map ? [...value.values()] : Object.values(value)).reduce(
    (sum, part) => sum + allowanceFor(part),
    0,
  );
}

/** One worker's service. comlink's own calls would hang for ever once the worker is gone or stuck; these reject. */
export class WorkerLink {
  /** Hears when the worker falls silent or fails, and, with nothing, when it answers again. */
  onFailure?: (error?: Error) => void;
  onProgress: (progress?: Progress) => void = () => {};
  private readonly remote: Record<Method, Remote>;
  /** Each property read on a comlink proxy makes another proxy, so they are read once. */
  private readonly methods = new Map<Method, Remote>();
  private readonly pending = new Set<{ name: Method; allowance: number; reject(error: Error): void }>();
  private readonly heartbeat = setInterval(() => this.beat(), BEAT_MS);
  private readonly lifetime = new AbortController();
  private beats = 0;
  private hasAnswered = false;
  private progressed = false;
  private failure?: Error;
  private ended?: Error;

  constructor(private readonly worker: Worker) {
    const { signal } = this.lifetime;
    this.remote = wrap(new WorkerEndpoint(worker, signal)) as unknown as Record<Method, Remote>;
    worker.addEventListener('message', ({ data }) => data !== READY && this.hear(), { signal });
    worker.addEventListener(
      'error',
      (event) => {
        event.preventDefault();
        const message = event.message?.replace(/^(Uncaught )?((Input)?Error: )?/, '');
        worker.terminate();
        this.report(new Error(message ?? "The game's worker could not be loaded. The browser's console may say why."));
      },
      { signal },
    );
  }

  /** During a silence a call still goes out, so that no release of a key is lost, but it rejects at once. */
  readonly call: Call = (name, ...values) => {
    if (this.ended) return Promise.reject(this.ended);
    const method = this.methods.get(name) ?? this.remote[name];
    this.methods.set(name, method);
    return new Promise((resolve, reject) => {
      const call = { name, reject, allowance: name === 'nextSnapshot' ? 0 : allowanceFor(values) };
      if (STARTING.test(name)) call.allowance += STARTING_SECONDS;
      this.pending.add(call);
      method(...values)
        .then(resolve as (result: unknown) => void, reject)
        .finally(() => {
          this.pending.delete(call);
          if (name === 'nextSnapshot') this.takeProgress(); // only an idle worker answers it
        });
      if (this.failure) this.rejectPending(this.failure);
    });
  };

  /** Gives a silent worker as long again. */
  wait(): void {
    [this.beats, this.failure] = [0, undefined];
  }

  /** Frees the processor that a stuck worker holds. */
  stop(): void {
    clearInterval(this.heartbeat);
    this.lifetime.abort('stopped'); // the default reason is an error, whose stack would hold the player
    this.worker.terminate();
  }

  end(reason: Error): void {
    this.ended ??= reason;
    this.stop();
    for (const { reject } of this.pending) reject(this.ended);
    this.pending.clear();
  }

  private hear(): void {
    [this.beats, this.hasAnswered] = [0, true];
    if (!(this.failure instanceof SilentWorkerError)) return;
    this.failure = undefined;
    this.onFailure?.();
  }

  private beat(): void {
    if (this.failure) return;
    if (++this.beats === 2 || this.progressed) this.call('ping').then(this.takeProgress, () => {});
    const allowed = [...this.pending].reduce(
      (sum, { allowance }) => sum + allowance,
      this.hasAnswered ? SILENT_SECONDS : LOADING_SECONDS,
    );
    if ((this.beats - 1) * BEAT_MS >= Math.floor(allowed) * 1000)
      this.report(new SilentWorkerError(`The game's worker has not answered for ${Math.floor(allowed)} seconds.`));
  }

  private readonly takeProgress = (progress?: Progress): void => {
    if (progress || this.progressed) this.onProgress(progress);
    this.progressed = progress !== undefined;
  };

  private report(error: Error): void {
    this.failure = error;
    this.rejectPending(error);
    this.onFailure?.(error);
  }

  /** The frame loop's call stays: its answer would hold a part of the log that nothing else does. */
  private rejectPending(error: Error): void {
    for (const call of this.pending) {
      if (call.name === 'nextSnapshot' && this.onFailure) continue;
      this.pending.delete(call);
      call.reject(error);
    }
  }
}
