/** The quickest of this many turns stands for the network with no jitter, and this many say how much jitter there is. */
const [RECENT, REMEMBERED] = [30, 480];
/** In milliseconds: the least and the most that a turn is held back. */
const [LEAST_BUFFER, MOST_BUFFER] = [2, 250];
/** How far the buffer reaches beyond the median, in gaps from that to the ninth decile. Of normal jitter, that covers 99.9%. */
const REACH = 2.4;

/** A jitter buffer: it says when to run each tick, just late enough that its turn is nearly always there. */
export class Playout {
  /** The milliseconds by which it holds back the quickest turns. */
  buffer = LEAST_BUFFER;
  /** For each recent turn: when it came, less the time of its tick. */
  private readonly offsets: number[] = [];
  /** By how much each remembered turn was slower than the quickest before it. */
  private readonly lags: number[] = [];
  private quickest = 0;

  constructor(private readonly period: number) {}

  /** The turn that begins with a tick has come. */
  note(tick: number, now: number): void {
    const { offsets, lags } = this;
    if (offsets.push(now - tick * this.period) > RECENT) offsets.shift();
    this.quickest = Math.min(...offsets);
    if (lags.push(offsets.at(-1)! - this.quickest) > REMEMBERED) lags.shift();
    // A stall makes a few turns very late. Quantiles leave those out, where the greatest would lengthen every press for long.
    const sorted = Float64Array.from(lags).sort();
    const [median, decile, greatest] = [0.5, 0.9, 1].map((share) => sorted[Math.ceil((sorted.length - 1) * share)]);
    this.buffer = Math.min(Math.min(median + (decile - median) * REACH, greatest) + LEAST_BUFFER, MOST_BUFFER);
  }

  dueAt(tick: number): number {
    return this.quickest + this.buffer + tick * this.period;
  }
}
