// A ring in shared memory through which helper threads get the changes of state that is large, such as the tiles. A place in it is
// the count of all values that were ever written, so a reader knows how far behind it is.
import { LaneValue, type JobBoard } from '../threads/job-board.ts';
import { CommandBuffer } from './command-buffer.ts';

const RING_VALUES = 1 << 18;

/** The tick's thread's side. */
export class ChangeLog {
  readonly ring = new Float64Array(new SharedArrayBuffer(RING_VALUES * 8));
  end = 0;
  /** No helper needs what lies before this, because all was sent whole then. */
  start = 0;
  private readonly entry = new CommandBuffer();

  /** Returns false if it would overwrite what a helper has yet to read. */
  append({ lanes }: JobBoard, key: string, changes: unknown[]): boolean {
    const { entry, ring } = this;
    entry.clear();
    entry.write([key, changes]);
    const slowest = Math.min(...lanes.slice(1).map(({ values }) => values[LaneValue.logRead]));
    if (this.end + entry.length - Math.max(slowest, this.start) > RING_VALUES) return false;
    for (let at = 0; at < entry.length; at++) ring[this.end++ % RING_VALUES] = entry.values[at];
    return true;
  }
}

/** Visits the entries between two places, each with its own. */
export function readLog(
  ring: Float64Array,
  first: number,
  end: number,
  visit: (key: string, changes: never[], place: number) => void,
): void {
  const entries = new CommandBuffer();
  for (let at = first; at < end; at++) entries.writeNumber(ring[at % RING_VALUES]);
  while (entries.at < entries.length) {
    const place = first + entries.at;
    visit(...(entries.read() as [string, never[]]), place);
  }
}
