import type { LogEntry, Recording, TickEvent } from '../formats/events.ts';

/** What came into a run and how far it got. The simulation stands at `cursor`, which is in the past after a seek. */
export class Timeline {
  readonly log: LogEntry[];
  /** The first entry that is yet to be applied. */
  cursor = 0;
  /** The present: the furthest tick that was reached. */
  end: number;
  readonly hashes: Map<number, string>;
  /** The first tick that came out with another hash than it had before. */
  differsAt?: number;
  /** The earliest entry that was added or replaced, and the earliest tick whose future was, since the last `takeChanges`. */
  private changed = { entry: 0, tick: Infinity, hashes: [] as [number, string][] };

  constructor({ log, end, hashes }: Pick<Recording, 'log' | 'end' | 'hashes'>) {
    this.log = [...log];
    this.end = end;
    this.hashes = new Map(hashes);
    this.changed.hashes = [...hashes];
  }

  /** Of the first entry at this tick or later. */
  indexOf(tick: number): number {
    let [low, high] = [0, this.log.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.log[middle].tick < tick) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Passes the next entry if it is at this tick, and returns it. */
  next(tick: number, isWanted: (entry: LogEntry) => boolean = () => true): LogEntry | undefined {
    const entry = this.log[this.cursor];
    return entry?.tick === tick && isWanted(entry) ? this.log[this.cursor++] : undefined;
  }

  /** Notes what was just applied between two ticks. Of patches to one path in a row, the last is enough. */
  insert(entry: LogEntry): void {
    const last = this.log[this.cursor - 1];
    const replaces =
      last?.type === 'patch' && entry.type === 'patch' && last.tick === entry.tick && last.path === entry.path;
    if (replaces) this.cursor--;
    this.log.splice(this.cursor, Number(replaces), entry);
    this.changed.entry = Math.min(this.changed.entry, this.cursor++);
  }

  append(tick: number, events: readonly TickEvent[]): void {
    for (const event of events) this.log.push({ tick, ...event });
  }

  /** Replaces all that lies ahead of the simulation, which stands at `tick`. */
  rewrite(tick: number, future: readonly LogEntry[], end: number): void {
    this.log.length = this.cursor;
    for (const entry of future) this.log.push(entry);
    this.end = end;
    for (const at of this.hashes.keys()) if (at > tick) this.hashes.delete(at);
    if (this.differsAt !== undefined && this.differsAt > tick) this.differsAt = undefined;
    const { changed } = this;
    this.changed = {
      entry: Math.min(changed.entry, this.cursor),
      tick: Math.min(changed.tick, tick),
      hashes: changed.hashes.filter(([at]) => at <= tick),
    };
  }

  /** Notes a tick's hash, or compares it with the one that is noted. */
  check(tick: number, hash: string): void {
    if (!this.hashes.has(tick)) {
      this.hashes.set(tick, hash);
      this.changed.hashes.push([tick, hash]);
    } else if (this.hashes.get(tick) !== hash) this.differsAt = Math.min(this.differsAt ?? tick, tick);
  }

  /** What a copy needs to catch up. */
  takeChanges() {
    const { entry, tick, hashes } = this.changed;
    this.changed = { entry: this.log.length, tick: Infinity, hashes: [] };
    return { keptEntries: entry, entries: this.log.slice(entry), keptUntil: tick, hashes };
  }
}
