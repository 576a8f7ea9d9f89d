// Where no further core is free, helpers only take turns with the tick's thread, and waking them makes a tick twice as long. It
// shows in who does the chunks: nearly all of each job then falls to whichever thread happens to run. So they rest, and are tried again.

/** They are judged after this many milliseconds of jobs. */
const TRIAL_MS = 60;
/** With a core each, two threads leave nearly half of a job to the one that does less. On one core it is a twentieth. */
const LEAST_SHARE = 0.1;
/** Each rest in a row is twice as long as the last. */
const [FIRST_REST_MS, LONGEST_REST_MS] = [500, 4000];

export class Rest {
  isResting = false;
  private jobMs = 0;
  /** The part of those that fell to others than each job's busiest thread. */
  private sharedMs = 0;
  private restMs = FIRST_REST_MS;
  private until = 0;

  noteJob(ms: number, busiestShare: number): void {
    this.jobMs += ms;
    this.sharedMs += ms * (1 - busiestShare);
  }

  review(now: number): void {
    if (this.jobMs >= TRIAL_MS) {
      const helped = this.sharedMs >= this.jobMs * LEAST_SHARE;
      if (!helped) this.until = now + this.restMs;
      this.restMs = helped ? FIRST_REST_MS : Math.min(this.restMs * 2, LONGEST_REST_MS);
      this.jobMs = this.sharedMs = 0;
    }
    this.isResting = now < this.until;
  }
}
