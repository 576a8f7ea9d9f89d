import type { TimedSnapshot } from '../../protocol/snapshot.ts';

/**
 * Puts a worker's times on the page's clock. The two differ where a worker starts after the machine has slept. A snapshot is sent
 * between the page's asking and its receiving, so each one bounds the difference, which is moved no further than that demands.
 */
export class WorkerTime {
  private skew = 0;

  adjust(snapshot: Pick<TimedSnapshot, 'sentAt' | 'dueAt' | 'timings'>, askedAt: number, receivedAt: number): void {
    this.skew = Math.min(Math.max(this.skew, askedAt - snapshot.sentAt), receivedAt - snapshot.sentAt);
    snapshot.dueAt += this.skew;
    for (const timing of snapshot.timings) timing.at += this.skew;
  }
}
