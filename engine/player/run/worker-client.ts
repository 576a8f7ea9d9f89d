import type { Call, WorkerLink } from './worker-link.ts';

/** Why a call to a worker that another has replaced is rejected. */
export class WorkerReplacedError extends Error {}

/** The player's worker, whichever that is by now. */
export class WorkerClient {
  /** While a worker is being replaced, calls wait for the new one. */
  private change?: Promise<unknown>;
  private next?: WorkerLink;
  private ended?: Error;

  constructor(public link: WorkerLink) {}

  readonly call: Call = (name, ...values) =>
    this.change ? this.change.then(() => this.call(name, ...values)) : this.link.call(name, ...values);

  /** Puts `next` in the worker's place once `prepare` has made it ready. If that fails, the old one stays. */
  async replace<Result>(next: WorkerLink, prepare: (old: WorkerLink) => Promise<Result>): Promise<Result> {
    while (this.change) await this.change;
    if (this.ended) next.end(this.ended);
    const old = this.link;
    next.onProgress = old.onProgress;
    this.next = next;
    const work = prepare(old).then((result) => {
      next.onFailure = old.onFailure;
      this.link = next;
      old.end(new WorkerReplacedError('The worker was replaced.'));
      return result;
    });
    this.change = work.catch((error: Error) => next.end(error)).finally(() => (this.change = this.next = undefined));
    return work;
  }

  end(reason: Error): void {
    this.ended = reason;
    this.link.end(reason);
    this.next?.end(reason);
  }
}
