// What is kept of each entity that goes by a way of its own.
import type { Pool } from '../entities/pool.ts';
import { GENERATION_BITS } from './layout.ts';

/** The 32-bit words of a leg, which is the next stretch of a way. */
export const enum Leg {
  // These are whole numbers.
  slot,
  generation,
  /** The world's ticks at which it was last steered, last looked at, and last planned. */
  seenAt,
  checkedAt,
  plannedAt,
  /** The bits of `LegFlag`, and how many corners are left. */
  flags,
  left,
  // These are floats.
  /** Whom it was planned for, from where and to where, and what that cost. */
  radius,
  team,
  fromX,
  fromY,
  goalX,
  goalY,
  cost,
  /** The pixels from its next corner to its end. */
  beyond,
  /** The pixels that were left when it was last looked at, and those within which it rests because others are in its way. */
  walk,
  rest,
  /** Its corners, as x and y by turns, with the next one last. */
  corners,
  length = corners + 12,
}
export const LEG_CORNERS = (Leg.length - Leg.corners) / 2;

export const enum LegFlag {
  /** Its last corner is where it ends, and that is the goal itself. */
  isWhole = 1,
  endsAtGoal = 2,
  isCutOff = 4,
  /** It needs a new plan, and goes by what it has until then. */
  isLost = 8,
}

/** A leg that was not steered for so many ticks is dropped. */
const KEPT_TICKS = 64;
/** Once in so many ticks, so many rows are asked whether the next row's leg follows their own. */
const [SAMPLE_TICKS, SAMPLES] = [8, 64];

/** The legs of one kind, side by side. Each is found by its entity's slot. */
export class LegStore {
  words: Int32Array;
  floats: Float32Array;
  /** The words that are in use. */
  end: number;
  /** For each slot, 1 more than where its leg begins, or 0. */
  private starts = new Int32Array(0);
  private spare: Int32Array = new Int32Array(0);

  constructor(saved: Int32Array = new Int32Array(0)) {
    this.words = saved.slice();
    this.floats = new Float32Array(this.words.buffer);
    this.end = saved.length;
    for (let at = 0; at < this.end; at += Leg.length) this.place(this.words[at + Leg.slot], at);
  }

  /** Where the leg of a row begins, or −1. */
  find({ storage }: Pool, row: number): number {
    return this.findSlot(storage.slot[row], storage.generation[storage.slot[row]] & GENERATION_BITS, this.end);
  }

  /** The same by a slot and its generation. It is quickest if the leg begins at `guess`. */
  findSlot(slot: number, generation: number, guess: number): number {
    const { words, starts } = this;
    const at =
      guess < this.end && words[guess + Leg.slot] === slot ? guess : slot < starts.length ? starts[slot] - 1 : -1;
    return at >= 0 && words[at + Leg.generation] === generation ? at : -1;
  }

  /** Gives a row a leg with no corners, and returns where it begins. It may replace the arrays. */
  add({ storage }: Pool, row: number): number {
    const slot = storage.slot[row];
    const at = this.starts[slot] > 0 ? this.starts[slot] - 1 : (this.end += Leg.length) - Leg.length;
    if (this.end > this.words.length) {
      this.words = grown(this.words, this.end);
      this.floats = new Float32Array(this.words.buffer);
    }
    this.words.fill(0, at, at + Leg.length);
    this.words[at + Leg.slot] = slot;
    this.words[at + Leg.generation] = storage.generation[slot] & GENERATION_BITS;
    this.words[at + Leg.flags] = LegFlag.isLost;
    this.place(slot, at);
    return at;
  }

  distanceToCorner(at: number, x: number, y: number): number {
    const corner = at + Leg.corners + this.words[at + Leg.left] * 2 - 2;
    const dx = this.floats[corner] - x;
    const dy = this.floats[corner + 1] - y;
    return Math.sqrt(dx * dx + dy * dy);
  }

  /** Now and then, and soon after the pool was re-sorted, drops the legs that are out of use, and puts the rest in the order of their rows, which keeps a pass over them in the cache. */
  endTick(pool: Pool, ticks: number): void {
    if (ticks % SAMPLE_TICKS !== 0 || this.end === 0 || (ticks % KEPT_TICKS !== 0 && !this.isScattered(pool))) return;
    const { words, starts } = this;
    const sorted = this.borrow();
    const before = this.end;
    this.end = 0;
    for (let row = 0; row < pool.count; row++) {
      const at = this.find(pool, row);
      if (at < 0 || ticks - words[at + Leg.seenAt] >= KEPT_TICKS) continue;
      for (let word = 0; word < Leg.length; word++) sorted[this.end++] = words[at + word];
    }
    for (let at = 0; at < before; at += Leg.length) starts[words[at + Leg.slot]] = 0;
    for (let at = 0; at < this.end; at += Leg.length) starts[sorted[at + Leg.slot]] = at + 1;
    [this.words, this.floats, this.spare] = [sorted, new Float32Array(sorted.buffer), words];
  }

  /** As many words as `words` has, with anything in them, until the tick ends. */
  borrow(): Int32Array {
    return this.spare.length === this.words.length ? this.spare : (this.spare = new Int32Array(this.words.length));
  }

  checkpoint(): Int32Array {
    return this.words.slice(0, this.end);
  }

  /** Whether a quarter of the legs lie apart from their next row's, as after the pool was re-sorted. */
  private isScattered(pool: Pool): boolean {
    let apart = 0;
    for (let row = 1; row < pool.count; row += Math.ceil(pool.count / SAMPLES)) {
      const [before, at] = [this.find(pool, row - 1), this.find(pool, row)];
      apart += Number(before >= 0 && at >= 0 && at !== before + Leg.length);
    }
    return apart * 4 > SAMPLES;
  }

  private place(slot: number, at: number): void {
    if (slot >= this.starts.length) this.starts = grown(this.starts, slot + 1);
    this.starts[slot] = at + 1;
  }
}

function grown(words: Int32Array, least: number): Int32Array<ArrayBuffer> {
  const larger = new Int32Array(least * 2);
  larger.set(words);
  return larger;
}
