import type { Manifest } from '../assets/manifest.ts';
import type { LogEntry, Recording } from '../formats/events.ts';
import type { Handover, JournalUpdate } from '../protocol/history.ts';
import type { TimedSnapshot } from '../protocol/snapshot.ts';

/** The main thread's copy of the run, up to the last snapshot. It is all that a new worker needs. */
export class Journal {
  readonly log: LogEntry[] = [];
  private run!: NonNullable<JournalUpdate['run']>;
  private hashes: Recording['hashes'] = [];
  private checkpoint?: JournalUpdate['checkpoint'];
  private last!: TimedSnapshot;

  follow(snapshot: TimedSnapshot): void {
    const { run, keptEntries, entries, keptUntil, hashes, checkpoint } = snapshot.journal;
    if (run) [this.run, this.hashes, this.checkpoint] = [run, [], undefined];
    this.log.length = keptEntries;
    for (const entry of entries) this.log.push(entry);
    if (keptUntil < Infinity) this.hashes = this.hashes.filter(([tick]) => tick <= keptUntil);
    for (const hash of hashes) this.hashes.push(hash);
    this.checkpoint =
      checkpoint ?? (this.checkpoint && this.checkpoint.ticks <= keptUntil ? this.checkpoint : undefined);
    this.last = snapshot;
  }

  handover(manifest: Manifest): Handover {
    const { log, hashes, checkpoint, run, last } = this;
    return {
      settings: { ...last.settings, revision: last.revision },
      files: { ...run.sources, manifest },
      recording: { start: run.start, origin: run.origin, log, hashes, end: last.history.end },
      tick: last.tick,
      checkpoint: checkpoint && checkpoint.ticks <= last.tick ? checkpoint : undefined,
    };
  }
}
