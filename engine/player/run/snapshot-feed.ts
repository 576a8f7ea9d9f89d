import { Listeners } from '../../page/listeners.ts';
import type { RunConfig, TimedSnapshot } from '../../protocol/snapshot.ts';
import { Journal } from './journal.ts';

interface Waiter {
  revision: number;
  resolve(): void;
  reject(error: unknown): void;
}

/** The worker's snapshots as they arrive and are shown, and those who wait for one. */
export class SnapshotFeed {
  readonly journal = new Journal();
  /** Hears of each snapshot as it becomes the one that is shown. */
  readonly onShown = new Listeners<[TimedSnapshot]>();
  /** The one that is shown, and the config at its tick. */
  snapshot: TimedSnapshot;
  config: RunConfig;
  /** Runs when somebody waits for a snapshot that has arrived. */
  onWanted = () => {};
  private arrived?: TimedSnapshot;
  private waiters: Waiter[] = [];
  private stopped?: { reason: unknown };

  constructor(first: TimedSnapshot) {
    [this.snapshot, this.config] = [first, first.tuning!];
    this.receive(first);
  }

  get isStopped(): boolean {
    return this.stopped !== undefined;
  }

  receive(snapshot: TimedSnapshot): void {
    this.arrived = snapshot;
    this.journal.follow(snapshot);
    if (this.waiters.length > 0) this.onWanted();
  }

  /** Makes the snapshot that has arrived the one that is shown, and returns it. Those who wait go on once the caller is done. */
  show(): TimedSnapshot | undefined {
    const { arrived, waiters } = this;
    if (!arrived) return undefined;
    [this.snapshot, this.config, this.arrived] = [arrived, arrived.tuning ?? this.config, undefined];
    this.waiters = waiters.filter(({ revision }) => revision > arrived.revision);
    for (const { revision, resolve } of waiters) if (revision <= arrived.revision) resolve();
    this.onShown.tell(arrived);
    return arrived;
  }

  /** Resolves once this revision of the game is shown, or a later one. */
  shown(revision: number): Promise<void> {
    if (this.stopped) return Promise.reject(this.stopped.reason);
    return new Promise((resolve, reject) => {
      if (this.snapshot.revision >= revision) return resolve();
      this.waiters.push({ revision, resolve, reject });
      if (this.arrived) this.onWanted();
    });
  }

  /** Rejects those who wait. */
  abandon(reason: unknown): void {
    for (const { reject } of this.waiters.splice(0)) reject(reason);
  }

  stop(reason: unknown): void {
    this.stopped ??= { reason };
    this.abandon(reason);
  }
}
