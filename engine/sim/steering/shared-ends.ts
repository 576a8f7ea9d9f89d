import { Leg, LegFlag, type LegStore } from './leg-store.ts';

/** A leg counts if it was steered within so many ticks. */
const RECENT_TICKS = 8;

/** How many legs have each end, to within a body. It is a hash table of keys and counts. */
export class SharedEnds {
  private readonly table: Int32Array;

  constructor(
    private readonly store: LegStore,
    ticks: number,
  ) {
    const { words, end } = store;
    this.table = store
      .borrow()
      .subarray(0, 4 << (32 - Math.clz32(end / Leg.length)))
      .fill(0);
    for (let at = 0; at < end; at += Leg.length) {
      if (!(words[at + Leg.flags] & LegFlag.isWhole) || ticks - words[at + Leg.seenAt] >= RECENT_TICKS) continue;
      const key = this.keyOf(at, 0, 0);
      const entry = this.entryOf(key);
      this.table[entry] = key;
      this.table[entry + 1]++;
    }
  }

  othersAt(leg: number): number {
    return Math.max(this.table[this.entryOf(this.keyOf(leg, 0, 0)) + 1] - 1, 0);
  }

  /** The same to within three bodies. */
  othersAround(leg: number): number {
    let count = -1;
    for (let at = 0; at < 9; at++)
      count += this.table[this.entryOf(this.keyOf(leg, (at % 3) - 1, Math.floor(at / 3) - 1)) + 1];
    return Math.max(count, 0);
  }

  /** The key of the place so many bodies from a leg's end. */
  private keyOf(leg: number, across: number, down: number): number {
    const { floats } = this.store;
    const perPixel = 1 / (floats[leg + Leg.radius] * 2);
    const column = Math.floor(floats[leg + Leg.corners] * perPixel) + across;
    return (column + Math.imul(Math.floor(floats[leg + Leg.corners + 1] * perPixel) + down, 0x7feb352d)) | 0;
  }

  /** Where a key lies, or belongs. */
  private entryOf(key: number): number {
    const { table } = this;
    let entry = Math.imul(key, 0x9e3779b1) >>> 8;
    while (table[(entry &= table.length - 2) + 1] > 0 && table[entry] !== key) entry += 2;
    return entry;
  }
}
