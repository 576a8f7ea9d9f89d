interface Task {
  sort: string;
  isCancelled: boolean;
}

/** Long work, such as a step or a seek. Tasks take turns, and each lets the worker answer between its ticks. */
export class Tasks {
  private readonly open = new Set<Task>();
  private last: Promise<unknown> = Promise.resolve();

  /** A long task lets other calls in after each `sliceMs`. */
  constructor(
    private readonly now: () => number,
    private readonly sliceMs = 30,
  ) {}

  get isBusy(): boolean {
    return this.open.size > 0;
  }

  /** A task that is cancelled ends at its next yield, with no result. */
  run<Result>(sort: string, work: () => Generator<void, Result>): Promise<Result | undefined> {
    const task = { sort, isCancelled: false };
    this.open.add(task);
    const done = this.last.then(() => this.drive(task, work())).finally(() => this.open.delete(task));
    this.last = done.catch(() => {});
    return done;
  }

  /** Cancels the tasks of these sorts, or with none, all. */
  cancel(...sorts: string[]): void {
    for (const task of this.open) task.isCancelled ||= sorts.length === 0 || sorts.includes(task.sort);
  }

  /** Runs `work` when the open tasks have ended, or at once if there are none. */
  whenIdle<Result>(work: () => Result): Result | Promise<Result> {
    return this.isBusy ? this.last.then(() => this.whenIdle(work)) : work();
  }

  private async drive<Result>(task: Task, steps: Generator<void, Result>): Promise<Result | undefined> {
    for (let sliceEnd = this.now() + this.sliceMs; !task.isCancelled;) {
      const step = steps.next();
      if (step.done) return step.value;
      if (this.now() < sliceEnd) continue;
      await new Promise((resolve) => setTimeout(resolve));
      sliceEnd = this.now() + this.sliceMs;
    }
    return undefined;
  }
}
