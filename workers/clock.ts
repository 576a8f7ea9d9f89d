/** Time and waiting, so that tests can supply their own. */
export interface Scheduler {
  /** Milliseconds on this thread's own clock. */
  now(): number;
  /** Calls back after `ms`, in a task of its own. A new call cancels the last. */
  wake(callback: () => void, ms: number): void;
}

/** The most ticks that the clock may owe. Beyond that it forgives the debt, and the game runs slow. */
const MAX_DEBT = 4;

/** A fixed-step clock. It runs one tick a task, so messages are answered between any two. */
export class Clock {
  /** When the last tick was due. */
  dueAt = 0;
  /** The share of the intended rate kept lately. */
  pace = 1;
  running = false;

  constructor(
    /** Milliseconds between ticks. */
    public period: number,
    private readonly scheduler: Scheduler,
    private readonly tick: () => void,
  ) {}

  /** Time spent stopped is never caught up. */
  setRunning(running: boolean): void {
    if (running === this.running) return;
    this.running = running;
    if (!running) return;
    this.dueAt = this.scheduler.now();
    this.sleep();
  }

  setPeriod(period: number): void {
    this.period = period;
    this.dueAt = Math.max(this.dueAt, this.scheduler.now() - period);
    if (this.running) this.sleep();
  }

  private sleep(): void {
    this.scheduler.wake(this.onWake, this.dueAt + this.period - this.scheduler.now());
  }

  private readonly onWake = (): void => {
    if (!this.running) return;
    const now = this.scheduler.now();
    const due = this.dueAt + this.period;
    if (now >= due) {
      const forgiven = Math.max(0, now - due - MAX_DEBT * this.period);
      this.dueAt = due + forgiven;
      this.pace += (this.period / (this.period + forgiven) - this.pace) * 0.1;
      this.tick();
    }
    this.sleep();
  };
}
