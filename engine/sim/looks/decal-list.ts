// One list of decals, as records in chunks. A full chunk never changes, so checkpoints share it.
import { TICK_BASE } from '../../formats/decals.ts';
import { RECORD_WORDS, SpriteField } from '../../layouts/record-layout.ts';
import { Records, toHalf } from '../../layouts/records.ts';

const CHUNK = 1024;

export interface SavedDecals {
  /** How many were ever added. The chunks hold the last of them. */
  end: number;
  chunks: Uint32Array[];
}

export class DecalList {
  end = 0;
  /** Where the record that `add` has returned lies. */
  records = new Records(new Uint32Array(0));
  private chunks: Uint32Array[] = [];
  /** The page has those before this. */
  sent = 0;

  /** `life` is in ticks, and 0 is for ever. */
  constructor(
    readonly most: number,
    readonly life: number,
  ) {}

  /** Its `movement` holds the tick in which it was added. */
  add(tick: number): number {
    const record = this.end++ % CHUNK;
    if (record === 0) {
      this.records = new Records(new Uint32Array(CHUNK * RECORD_WORDS));
      this.chunks = [...this.chunks.slice(-Math.ceil(this.most / CHUNK)), this.records.words];
    }
    this.records.setBits(record, SpriteField.movement, tick);
    return record;
  }

  /** The oldest that still shows. */
  firstAt(tick: number): number {
    let [low, high] = [Math.max(this.end - this.most, this.oldest), this.end];
    while (this.life > 0 && low < high) {
      const middle = Math.floor((low + high) / 2);
      if (new Records(this.chunkOf(middle)).bits(middle % CHUNK, SpriteField.movement) + this.life <= tick)
        low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** The records from one on, as the page takes them. `frames` has the frame for each number that a sprite's record holds. */
  wordsFrom(first: number, frames?: readonly number[]): Uint32Array {
    const out = new Records(new Uint32Array((this.end - first) * RECORD_WORDS));
    for (let at = first; at < this.end; at += CHUNK - (at % CHUNK))
      out.copyFrom(
        this.chunkOf(at).subarray((at % CHUNK) * RECORD_WORDS),
        Math.min(CHUNK - (at % CHUNK), this.end - at),
        at - first,
      );
    for (let record = 0; record < this.end - first; record++) {
      const tick = out.bits(record, SpriteField.movement);
      out.setBits(
        record,
        SpriteField.movement,
        toHalf(tick % TICK_BASE) | (toHalf(Math.floor(tick / TICK_BASE) % TICK_BASE) << 16),
      );
      if (frames) out.setBits(record, SpriteField.frame, frames[out.bits(record, SpriteField.frame)]);
    }
    return out.words;
  }

  save(): SavedDecals {
    return { end: this.end, chunks: withOwnLast(this.chunks) };
  }

  restore({ end = 0, chunks = [] }: Partial<SavedDecals> = {}): void {
    [this.end, this.chunks, this.sent] = [end, withOwnLast(chunks), 0];
    if (end > 0) this.records = new Records(this.chunks.at(-1)!);
  }

  private get oldest(): number {
    return (Math.ceil(this.end / CHUNK) - this.chunks.length) * CHUNK;
  }

  private chunkOf(decal: number): Uint32Array {
    return this.chunks[Math.floor((decal - this.oldest) / CHUNK)];
  }
}

const withOwnLast = (chunks: Uint32Array[]) =>
  chunks.map((chunk, at) => (at === chunks.length - 1 ? chunk.slice() : chunk));
