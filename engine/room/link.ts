import { REPORT_MS, RETURN_MS, SILENT_MS } from '../wire/limits.ts';
import { readToPeer, type Hello, type ToPeer, type ToRelay } from '../wire/messages.ts';

/** A socket to the relay. */
export interface Line {
  send(data: string | Uint8Array<ArrayBuffer>): void;
  close(): void;
}

export interface LineEvents {
  open(): void;
  message(data: string | Uint8Array): void;
  close(): void;
}

export type Dial = (events: LineEvents) => Line;

/** What a link tells its peer. */
export interface LinkListener {
  hello(): Hello;
  message(message: ToPeer): void;
  frame(frame: Uint8Array): void;
  /** With `isFinal`, it will not try again. */
  lost(isFinal: boolean): void;
}

/** The relay answers a ping each second, so a line that is quiet for half of the relay's own patience is dead. */
const [PING_BEATS, SILENT_BEATS] = [1000 / REPORT_MS, SILENT_MS / 2 / REPORT_MS];
const [FIRST_RETRY_BEATS, LONGEST_RETRY_BEATS] = [2, 30];
/** The round trip is the longest of so many pings. */
const PINGS = 4;

/** A peer's connection to the relay, which it measures, and makes again when it is lost. Time is counted in beats, so that a long tick blames nobody. */
export class Link {
  /** Whether a lost line is tried again. It is once the peer has had a seat. */
  persists = false;
  private line?: Line;
  private isOpen = false;
  private trips: number[] = [];
  private beats = 0;
  private heardAt = 0;
  private retry?: { since: number; at: number; wait: number };

  constructor(
    private readonly dial: Dial,
    private readonly now: () => number,
    private readonly listener: LinkListener,
  ) {}

  /** In milliseconds: the longest and the mean of the latest round trips. */
  get roundTrip(): { longest: number; mean: number } {
    const { trips } = this;
    return { longest: Math.max(0, ...trips), mean: trips.reduce((sum, trip) => sum + trip / trips.length, 0) };
  }

  connect(): void {
    this.heardAt = this.beats;
    const own =
      <Values extends unknown[]>(work: (...values: Values) => void) =>
      (...values: Values) =>
        this.line === line && work(...values);
    const line: Line = (this.line = this.dial({
      open: own(() => {
        this.isOpen = true;
        this.send(this.listener.hello());
      }),
      message: own((data) => this.receive(data)),
      close: own(() => this.lose()),
    }));
  }

  send(message: ToRelay | Uint8Array<ArrayBuffer>): void {
    if (this.isOpen) this.line!.send(message instanceof Uint8Array ? message : JSON.stringify(message));
  }

  /** Call it every `REPORT_MS`. */
  beat(): void {
    const beats = ++this.beats;
    if (!this.line) return this.retry && beats >= this.retry.at ? this.connect() : undefined;
    if (beats - this.heardAt > SILENT_BEATS) this.lose();
    else if (beats % PING_BEATS === 0) this.send({ type: 'ping', at: this.now() });
  }

  /** Gives up this line, and tries another if it may. */
  lose(): void {
    const { beats, retry: { since, wait } = { since: beats, wait: FIRST_RETRY_BEATS } } = this;
    this.close();
    const isFinal = !this.persists || (beats - since) * REPORT_MS > RETURN_MS;
    if (!isFinal) this.retry = { since, at: beats + wait, wait: Math.min(wait * 2, LONGEST_RETRY_BEATS) };
    this.listener.lost(isFinal);
  }

  close(): void {
    const { line } = this;
    [this.line, this.isOpen, this.retry] = [undefined, false, undefined];
    line?.close();
  }

  private receive(data: string | Uint8Array): void {
    this.heardAt = this.beats;
    if (typeof data !== 'string') return this.listener.frame(data);
    const message = readToPeer(data);
    if (message.type === 'welcome') {
      [this.retry, this.persists] = [undefined, true];
      this.send({ type: 'ping', at: this.now() });
    }
    if (message.type === 'pong') this.trips = [...this.trips, this.now() - message.at].slice(-PINGS);
    else this.listener.message(message);
  }
}
