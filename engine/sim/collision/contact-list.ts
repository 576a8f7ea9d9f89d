import { f32, i32 } from '../basics/number-types.ts';
import type { Pool } from '../entities/pool.ts';
import type { Heap } from '../memory/heap.ts';
import { listPairs } from './pairs.ts';

/** The overlapping pairs of two kinds, ordered by `a` and, for one `a`, earliest first. They are good for this tick. */
export interface Contacts {
  readonly count: number;
  /** Rows of the first kind. */
  readonly a: Int32Array;
  /** Rows of the second kind. */
  readonly b: Int32Array;
  /** The share of this tick's movement after which they first overlapped. 0 unless a body is fast. */
  readonly time: Float32Array;
}

/** The most pairs in a list, which take 120 MB. */
const MAX_CONTACTS = 10_000_000;

/** The contacts of one declared pair. They lie outside the heap, which can't grow during a tick. */
export class ContactList implements Contacts {
  /** Whether the game was given its arrays in this tick, and may still be reading them. */
  isLent = false;
  count = 0;
  a = new Int32Array(0);
  b = new Int32Array(0);
  time = new Float32Array(0);
  private density = 0;

  constructor(
    readonly first: Pool,
    readonly second: Pool,
  ) {}

  /** Only the first call of a tick uses the arrays again. */
  begin(): void {
    if (this.isLent && this.count > 0) this.allocate(this.count);
    [this.count, this.isLent] = [0, true];
  }

  found(): Contacts {
    const { count, a, b, time } = this;
    return { count, a, b, time };
  }

  /** Fills the list for the two sides in the heap's request. */
  find(heap: Heap, grid: number, allies: boolean): void {
    const { count: rows } = this.first;
    listPairs(
      heap,
      { rows, grid, allies, isBothWays: false, kept: 0, density: this.density },
      (address, length, room) => {
        if (this.count + length > this.a.length) this.grow(this.count + length);
        this.a.set(heap.view({ type: i32, address, length }), this.count);
        this.b.set(heap.view({ type: i32, address: address + room * 4, length }), this.count);
        this.time.set(heap.view({ type: f32, address: address + room * 8, length }), this.count);
        this.count += length;
      },
    );
    this.density = this.count / rows;
  }

  private grow(needed: number): void {
    const { first, second, a, b, time } = this;
    if (needed > MAX_CONTACTS)
      throw new RangeError(
        `${first.kind.name} and ${second.kind.name} have over ${MAX_CONTACTS / 1e6} million contacts at once, which is the most. ` +
          'Keep them from piling up with separate, or use splash or countNear, which list no pairs.',
      );
    this.allocate(Math.min(Math.max(needed * 2, 256), MAX_CONTACTS));
    this.a.set(a);
    this.b.set(b);
    this.time.set(time);
  }

  private allocate(length: number): void {
    [this.a, this.b, this.time] = [new Int32Array(length), new Int32Array(length), new Float32Array(length)];
  }
}
