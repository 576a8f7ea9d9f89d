import type { TrialWorker, RunPort } from '../../engine/player/game-port.ts';
import type { Excerpt, TrialPlan, TrialProgress } from '../../engine/protocol/trials.ts';

/** A trial was called off. */
export class Cancelled extends Error {}

/** Runs trials in workers of their own. The game and the page keep a core each, and a worker ends once no trial waits. */
export class Trials {
  private readonly waiting: ((worker: TrialWorker) => Promise<void>)[] = [];
  private workers = 0;

  constructor(
    private readonly run: RunPort,
    private readonly most: number,
  ) {}

  /** Resolves with its outcome. It rejects with `Cancelled` if the signal aborts. */
  play(
    excerpt: Excerpt,
    plan: TrialPlan,
    onProgress: (progress: TrialProgress) => void,
    signal: AbortSignal,
  ): Promise<Outcome> {
    async function work({ call }: TrialWorker): Promise<Outcome> {
      if (!signal.aborted) await call('prepareEditing').then(() => call('beginTrial', excerpt, plan));
      while (!signal.aborted) {
        const progress = await call('continueTrial');
        if (signal.aborted) break;
        onProgress(progress);
        if (progress.outcome) return progress.outcome;
      }
      throw new Cancelled();
    }
    return new Promise((resolve, reject) => {
      this.waiting.push((worker) =>
        work(worker).then(resolve, (error) => {
          reject(error);
          throw error;
        }),
      );
      if (this.workers < this.most) void this.serve();
    });
  }

  /** A worker whose trial failed may be stuck, and one whose trial was called off may have older code, so neither gets another. */
  private async serve(): Promise<void> {
    const worker = this.run.launchWorker();
    this.workers++;
    try {
      for (let next; (next = this.waiting.shift());) await next(worker);
    } catch {
      // Its trial has been rejected.
    }
    worker.end(new Cancelled());
    this.workers--;
    if (this.waiting.length > 0) void this.serve();
  }
}

type Outcome = NonNullable<TrialProgress['outcome']>;

/** For a `catch`: a trial that was called off is no fault. */
export function unlessCancelled(error: unknown): undefined {
  if (!(error instanceof Cancelled)) throw error;
}
