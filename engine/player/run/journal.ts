import type { Manifest } from '../../assets/manifest.ts';
import { EventLog } from '../../history/recording/event-log.ts';
import { HashLog } from '../../history/recording/hash-log.ts';
import type { Handover, JournalUpdate } from '../../protocol/history.ts';
import type { TimedSnapshot } from '../../protocol/snapshot.ts';

/** The main thread's copy of the run, up to the last snapshot. It is all that a new worker needs. */
export class Journal {
  log = new EventLog();
  run!: NonNullable<JournalUpdate['run']>;
  private hashes = new HashLog();
  private checkpoint?: JournalUpdate['checkpoint'];
  private last!: TimedSnapshot;

  follow(snapshot: TimedSnapshot): void {
    const { run, keptEntries, entries, keptUntil, hashes, checkpoint, scenes } = snapshot.journal;
    if (run) [this.run, this.log, this.hashes, this.checkpoint] = [run, new EventLog(), new HashLog(), undefined];
    if (scenes) this.run = { ...this.run, sources: { ...this.run.sources, scenes } };
    this.log.length = keptEntries;
    if (entries) this.log.append(entries);
    if (keptUntil < Infinity) this.hashes.dropAfter(keptUntil);
    if (hashes) this.hashes.append(hashes);
    this.checkpoint =
      checkpoint ?? (this.checkpoint && this.checkpoint.ticks <= keptUntil ? this.checkpoint : undefined);
    this.last = snapshot;
  }

  handover(manifest: Manifest): Handover {
    const { log, hashes, checkpoint, run, last } = this;
    return {
      settings: { ...last.settings, revision: last.revision },
      files: { ...run.sources, manifest },
      recording: {
        start: run.start,
        origin: run.origin,
        kindIds: run.kindIds,
        log: log.pack(),
        hashes: hashes.pack(),
        end: last.history.end,
      },
      tuned: last.history.tuned,
      tick: last.tick,
      player: last.player,
      checkpoint: checkpoint && checkpoint.ticks <= last.tick ? checkpoint : undefined,
    };
  }
}
