import type { LogEntry } from '../../formats/events.ts';

/** Entries of a log as plain data, to cross between threads. */
export interface PackedLog {
  ticks: Uint32Array;
  players: Uint8Array;
  /** Two numbers for each entry: a pointer's x and y, or else `INPUT` or `CHANGE` and the number of its text. */
  pairs: Float64Array;
  /** Every entry that is no pointer move, as JSON, without its tick and its player. Equal entries share one text. */
  texts: string[];
}

/** A pointer's x is finite, so these can stand in its place: for a tick's other input, and for a patch or an edit. */
const [INPUT, CHANGE] = [Infinity, -Infinity];
/** An entry takes 21 bytes, so with this much room to grow it stays under 24. */
const GROWTH = 1.14;
const LEAST_ROOM = 256;
/** About what a text takes beside its characters. */
const TEXT_OVERHEAD = 64;

/** A run's entries, in order. Reading one makes a new object, so nothing that a game does to it can change the log. */
export class EventLog {
  length = 0;
  private ticks = new Uint32Array(0);
  private players = new Uint8Array(0);
  private pairs = new Float64Array(0);
  private readonly texts: string[] = [];
  private readonly numbers = new Map<string, number>();
  private textBytes = 0;

  constructor(packed?: PackedLog) {
    if (packed) this.append(packed);
  }

  get bytes(): number {
    return this.ticks.byteLength + this.players.length + this.pairs.byteLength + this.textBytes;
  }

  tickAt(index: number): number | undefined {
    return index >= 0 && index < this.length ? this.ticks[index] : undefined;
  }

  /** Whether an entry is a patch or an edit, which act between two ticks. */
  isChange(index: number): boolean {
    return this.pairs[index * 2] === CHANGE;
  }

  at(index: number): LogEntry {
    const [tick, x, y] = [this.ticks[index], this.pairs[index * 2], this.pairs[index * 2 + 1]];
    const entry = Number.isFinite(x) ? { tick, type: 'pointer', x, y } : { tick, ...JSON.parse(this.texts[y]) };
    return this.players[index] ? { ...entry, player: this.players[index] } : entry;
  }

  *entries(from = 0): Generator<LogEntry> {
    for (let index = from; index < this.length; index++) yield this.at(index);
  }

  /** The index of the first entry at this tick or later. */
  indexOf(tick: number): number {
    let [low, high] = [0, this.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.ticks[middle] < tick) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Puts an entry at an index, and moves those from there on one further. */
  insert(index: number, entry: LogEntry): void {
    this.makeRoom(1);
    this.ticks.copyWithin(index + 1, index, this.length);
    this.players.copyWithin(index + 1, index, this.length);
    this.pairs.copyWithin(index * 2 + 2, index * 2, this.length * 2);
    this.length++;
    this.replace(index, entry);
  }

  replace(index: number, { tick, player = 0, ...event }: LogEntry): void {
    const marker = event.type === 'patch' || event.type === 'edit' ? CHANGE : INPUT;
    this.ticks[index] = tick;
    this.players[index] = player;
    // A file can't hold −0, so the log has none.
    if (event.type === 'pointer') this.pairs.set([event.x + 0, event.y + 0], index * 2);
    else this.pairs.set([marker, this.numberOf(JSON.stringify(event))], index * 2);
  }

  push(entry: LogEntry): void {
    this.insert(this.length, entry);
  }

  append({ ticks, players, pairs, texts }: PackedLog): void {
    this.makeRoom(ticks.length);
    const numbers = texts.map((text) => this.numberOf(text));
    const first = this.length * 2;
    this.ticks.set(ticks, this.length);
    this.players.set(players, this.length);
    this.pairs.set(pairs, first);
    this.length += ticks.length;
    for (let at = 0; at < pairs.length; at += 2)
      if (!Number.isFinite(pairs[at])) this.pairs[first + at + 1] = numbers[pairs[at + 1]];
  }

  /** A copy of the entries from an index on. */
  pack(from = 0): PackedLog {
    const pairs = this.pairs.slice(from * 2, this.length * 2);
    const numbers = new Map<number, number>();
    for (let at = 0; at < pairs.length; at += 2) {
      if (Number.isFinite(pairs[at])) continue;
      if (!numbers.has(pairs[at + 1])) numbers.set(pairs[at + 1], numbers.size);
      pairs[at + 1] = numbers.get(pairs[at + 1])!;
    }
    return {
      ticks: this.ticks.slice(from, this.length),
      players: this.players.slice(from, this.length),
      pairs,
      texts: [...numbers.keys()].map((at) => this.texts[at]),
    };
  }

  /** A copy of the entries from an index on that pass a test. */
  filter(keeps: (entry: LogEntry) => boolean, from = 0): PackedLog {
    const kept = new EventLog();
    for (const entry of this.entries(from)) if (keeps(entry)) kept.push(entry);
    return kept.pack();
  }

  private numberOf(text: string): number {
    if (!this.numbers.has(text)) {
      this.numbers.set(text, this.texts.push(text) - 1);
      this.textBytes += text.length + TEXT_OVERHEAD;
    }
    return this.numbers.get(text)!;
  }

  private makeRoom(more: number): void {
    if (this.length + more <= this.ticks.length) return;
    const room = Math.max(Math.floor((this.length + more) * GROWTH), LEAST_ROOM);
    const [ticks, players, pairs] = [new Uint32Array(room), new Uint8Array(room), new Float64Array(room * 2)];
    ticks.set(this.ticks);
    players.set(this.players);
    pairs.set(this.pairs);
    [this.ticks, this.players, this.pairs] = [ticks, players, pairs];
  }
}

export const emptyLog = (): PackedLog => new EventLog().pack();
