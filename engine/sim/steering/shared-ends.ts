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
    const whole: number[] = [];
    for (let at = 0; at < end; at += Leg.length)
      if (words[at + Leg.flags] & LegFlag.isWhole && ticks - words[at + Leg.seenAt] < RECENT_TICKS) whole.push(at);
    this.table = new Int32Array(4 << (32 - Math.clz32(whole.length)));
    for (const at of whole) this.table[this.placeOf(at)]++;
  }

  othersAt(leg: number): number {
    return Math.max(this.table[this.placeOf(leg)] - 1, 0);
  }

  /** Where the count of a leg's end lies. */
  private placeOf(leg: number): number {
    const [{ table }, { floats }] = [this, this.store];
    const perPixel = 1 / (floats[leg + Leg.radius] * 2);
    const column = Math.floor(floats[leg + Leg.corners] * perPixel);
    const key = (column + Math.imul(Math.floor(floats[leg + Leg.corners + 1] * perPixel), 0x7feb352d)) | 0;
    let entry = Math.imul(key, 0x9e3779b1) >>> 8;
    while (table[(entry &= table.length - 2) + 1] > 0 && table[entry] !== key) entry += 2;
    table[entry] = key;
    return entry + 1;
  }
}
