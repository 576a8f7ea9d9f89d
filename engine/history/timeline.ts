import type { Difference, Digests } from '../formats/digests.ts';
import type { ChangeEvent, LogEntry, TickEvent } from '../formats/events.ts';
import type { LogUpdate, ReplayVerdict, WaitingInput } from '../protocol/history.ts';
import { ARITHMETIC } from '../sim/simulation.ts';
import { LiveInput } from './live-input.ts';
import { emptyLog, EventLog, type PackedLog } from './recording/event-log.ts';
import { HashLog, isAfter, type NotedHash } from './recording/hash-log.ts';
import type { Recording } from './recording/recording.ts';

/** A place in a run: after `ticks` ticks, and after the first `applied` of the patches and edits that followed them. */
export interface Position {
  ticks: number;
  applied: number;
}

/** What came into a run, and where the run stands in that: which entries are applied, whether it is in its past, and what input waits. */
export class Timeline {
  /** The first place that came out with another hash than was noted for it. */
  difference?: Difference;
  /** The run is a replay as it was recorded. One of format version 1 has no hashes to check. */
  replay?: { isChecked: boolean; arithmetic: number };
  private readonly log: EventLog;
  private readonly hashes: HashLog;
  private readonly input = new LiveInput();
  private tick: number;
  private lastTick: number;
  /** The index of the first entry that is yet to be applied. */
  private cursor = 0;
  /** What the main thread's copy lacks: the entries from this index on, the future of this tick, and these hashes. */
  private unsent: { entry: number; tick: number; hashes: NotedHash[] };

  constructor(
    /** The earliest tick that the run can go back to. */
    readonly first: number,
    recording?: Pick<Recording, 'log' | 'end' | 'hashes'>,
  ) {
    this.log = new EventLog(recording?.log);
    this.hashes = new HashLog(recording?.hashes);
    this.tick = first;
    this.lastTick = recording?.end ?? first;
    this.unsent = { entry: 0, tick: Infinity, hashes: [...(recording?.hashes.noted ?? [])] };
    if (recording) this.input.loseStep();
  }

  /** The present: the furthest tick that was reached. */
  get end(): number {
    return this.lastTick;
  }

  get isInPast(): boolean {
    return this.tick < this.lastTick;
  }

  get position(): Position {
    return { ticks: this.tick, applied: this.cursor - this.log.indexOf(this.tick) };
  }

  get bytes(): number {
    return this.log.bytes + this.hashes.bytes;
  }

  /** Whether the input that waits would take the game over from its log. */
  get isTakenOver(): boolean {
    return this.isInPast && this.input.takesOver;
  }

  /** How a replay came out, once it stands at its end. */
  get verdict(): ReplayVerdict | undefined {
    if (!this.replay || this.isInPast) return undefined;
    return this.difference ? 'differs' : this.replay.isChecked ? 'matches' : 'unchecked';
  }

  /** Whether a press or a command waits. */
  get hasPress(): boolean {
    return this.input.takesOver;
  }

  get waitingInput(): WaitingInput {
    return this.input.waiting;
  }

  set waitingInput(waiting: WaitingInput) {
    this.input.waiting = waiting;
  }

  entries(): LogEntry[] {
    return [...this.log.entries()];
  }

  /** Holds an event for the next tick in the present. */
  queue(event: TickEvent): void {
    this.input.add(event);
  }

  /** In the present, makes the input that waits the next tick's. `held` is what the simulation takes to be held. */
  logWaitingInput(held: () => string[][]): void {
    if (!this.isInPast) this.logInput(this.input.take(held));
  }

  /** Makes these events the next tick's. The run must be in its present. */
  logInput(events: readonly TickEvent[]): void {
    for (const event of events) this.log.push({ ...event, tick: this.tick });
  }

  /** Passes the next patch or edit before the coming tick, and returns it. */
  passChange(): ChangeEvent | undefined {
    const { log, cursor } = this;
    return log.tickAt(cursor) === this.tick && log.isChange(cursor)
      ? (log.at(this.cursor++) as ChangeEvent)
      : undefined;
  }

  /** The input of the coming tick. It is passed only with the tick, so a tick that fails can be tried again. */
  comingInput(): TickEvent[] {
    const events = [];
    for (let index = this.cursor; this.log.tickAt(index) === this.tick; index++)
      events.push(this.log.at(index) as TickEvent);
    return events;
  }

  passTick(): void {
    this.tick++;
    while ((this.log.tickAt(this.cursor) ?? Infinity) < this.tick) this.cursor++;
    this.extendTo(this.tick);
  }

  /** Makes the run last until this tick at least. */
  extendTo(tick: number): void {
    if (tick > this.lastTick) [this.lastTick, this.replay] = [tick, undefined];
  }

  /** Logs a change as the last at the present, while the run stands in its past. */
  logChangeAtEnd(change: ChangeEvent): void {
    const { log, lastTick } = this;
    let index = log.indexOf(lastTick);
    while (index < log.length && log.isChange(index)) index++;
    log.insert(index, { tick: lastTick, ...change });
    this.unsent.entry = Math.min(this.unsent.entry, index);
  }

  /** The tick of the first entry that another log of this run does not share, or else the earlier of their ends. */
  forkWith(other: EventLog, end: number): number {
    const { log } = this;
    const isShared = (index: number) => JSON.stringify(log.at(index)) === JSON.stringify(other.at(index));
    let index = 0;
    while (index < log.length && index < other.length && isShared(index)) index++;
    return Math.min(log.tickAt(index) ?? Infinity, other.tickAt(index) ?? Infinity, this.lastTick, end);
  }

  /** Logs a patch or an edit here, as the next to be passed. Of patches to one path in a row, the last is enough. */
  logChange(change: ChangeEvent): void {
    const { log } = this;
    const entry = { tick: this.tick, ...change };
    const last = log.tickAt(this.cursor - 1) === this.tick ? log.at(this.cursor - 1) : undefined;
    if (last?.type === 'patch' && change.type === 'patch' && last.path === change.path)
      log.replace(--this.cursor, entry);
    else log.insert(this.cursor, entry);
    this.unsent.entry = Math.min(this.unsent.entry, this.cursor);
  }

  /** Follows the simulation to a checkpoint. */
  moveTo({ ticks, applied }: Position): void {
    this.tick = ticks;
    this.cursor = Math.min(this.log.indexOf(ticks) + applied, this.log.length);
  }

  /** The simulation is about to go to another tick, for which the input that waits was not meant. */
  leave(): void {
    this.input.loseStep();
  }

  /** The entries that are yet to be applied and that pass a test. */
  future(keeps: (entry: LogEntry) => boolean): PackedLog {
    return this.log.filter(keeps, this.cursor);
  }

  /** Replaces the entries that are yet to be applied, and the tick at which the run ends. By default it ends here. Of `hashes`, it takes those that are to come. */
  replaceFuture(entries = emptyLog(), end = this.tick, hashes: NotedHash[] = []): void {
    const { tick, unsent } = this;
    this.log.length = this.cursor;
    this.log.append(entries);
    this.lastTick = end;
    this.replay = undefined;
    this.hashes.dropAfter(tick);
    const coming = hashes.filter((noted) => isAfter(noted, tick));
    this.hashes.append(this.hashes.pack(coming));
    if (this.difference && this.difference.tick > tick) this.difference = undefined;
    this.unsent = {
      entry: Math.min(unsent.entry, this.cursor),
      tick: Math.min(unsent.tick, tick),
      hashes: [...unsent.hashes.filter((noted) => !isAfter(noted, tick)), ...coming],
    };
  }

  /** Whether a hash is noted for exactly this place. */
  get hasHashHere(): boolean {
    return this.hashes.editsAt(this.tick) === this.editsHere;
  }

  /** Whether this tick's hash was noted only after more edits than have been applied. */
  get hasHashAfterEdits(): boolean {
    return (this.hashes.editsAt(this.tick) ?? 0) > this.editsHere;
  }

  /** Notes the hash of this place. One that was noted before is compared with it, and gives way to it. */
  checkHash(digests: Digests): void {
    const { tick, hashes } = this;
    if (this.hasHashHere) {
      const parts = digests.differences(hashes.digestsAt(tick));
      if (parts.length === 0) return;
      if (tick < (this.difference?.tick ?? Infinity))
        this.difference = { tick, parts, hasEngineChanged: (this.replay?.arithmetic ?? ARITHMETIC) !== ARITHMETIC };
    }
    this.unsent.hashes.push(hashes.note(tick, this.editsHere, digests));
  }

  recording(): Pick<Recording, 'log' | 'end' | 'hashes'> {
    return { log: this.log.pack(), end: this.lastTick, hashes: this.hashes.pack() };
  }

  /** What the main thread's copy needs to catch up. */
  update(): LogUpdate {
    const { entry, tick, hashes } = this.unsent;
    return {
      keptEntries: entry,
      entries: entry < this.log.length ? this.log.pack(entry) : undefined,
      keptUntil: tick,
      hashes: hashes.length > 0 ? this.hashes.pack(hashes) : undefined,
    };
  }

  markDelivered(): void {
    this.unsent = { entry: this.log.length, tick: Infinity, hashes: [] };
  }

  private get editsHere(): number {
    let edits = 0;
    for (let index = this.cursor - 1; this.log.tickAt(index) === this.tick; index--)
      edits += Number(this.log.at(index).type === 'edit');
    return edits;
  }
}
