// The tweens' records in the heap, in the order of their ids. One that is over stays until enough are, and then the rest close up.
import { f64, i32, u8 } from '../basics/number-types.ts';
import type { Heap } from '../memory/heap.ts';
import { MAX_TRACKS, TrackWord, TweenByte, TweenState, TweenWord } from './layout.ts';

export interface RecordsCheckpoint {
  words: Int32Array;
  ids: Float64Array;
}

/** The numbers from which a record is made. Those from `slot` to `end` are in the order of its words. */
export enum Fresh {
  id,
  after,
  to,
  slot,
  generation,
  start,
  ticks,
  end,
  track,
  curve,
  flags,
  length,
}

/** The first of some entries, each of `stride` numbers, whose first number is at least `wanted`. They are in order. */
export function firstAtLeast(values: ArrayLike<number>, stride: number, count: number, wanted: number): number {
  let low = 0;
  for (let high = count; low < high;) {
    const middle = (low + high) >> 1;
    if (values[middle * stride] < wanted) low = middle + 1;
    else high = middle;
  }
  return low;
}

const FLOATS = TweenWord.length / 2;

export class TweenRecords {
  count = 0;
  words!: Int32Array;
  /** For each record, its tween's id and that of the one which it comes after. */
  private ids!: Float64Array;
  private floats!: Float64Array;
  private bytes!: Uint8Array;
  private room = 0;

  constructor(private readonly heap: Heap) {}

  word(record: number, word: TweenWord): number {
    return this.words[record * TweenWord.length + word];
  }

  byte(record: number, byte: TweenByte): number {
    return this.bytes[(record * TweenWord.length + TweenWord.bytes) * 4 + byte];
  }

  setState(record: number, state: TweenState): void {
    this.bytes[(record * TweenWord.length + TweenWord.bytes) * 4 + TweenByte.state] = state;
  }

  /** It is over, and never reached its end. */
  cancel(record: number): void {
    this.setState(record, TweenState.over);
    this.words[record * TweenWord.length + TweenWord.end] = -1;
  }

  from(record: number): number {
    return this.floats[record * FLOATS];
  }

  to(record: number): number {
    return this.floats[record * FLOATS + 1];
  }

  setEnds(record: number, from: number, to: number): void {
    this.floats[record * FLOATS] = from;
    this.floats[record * FLOATS + 1] = to;
  }

  id(record: number): number {
    return this.ids[record * 2];
  }

  after(record: number): number {
    return this.ids[record * 2 + 1];
  }

  /** The first record of a tween, if `isOf` says that it is. */
  find(id: number): number {
    return firstAtLeast(this.ids, 2, this.count, id);
  }

  isOf(record: number, id: number): boolean {
    return record < this.count && this.id(record) === id;
  }

  /** It may lay the heap out again, so no code of the game's may be running. */
  add(values: ArrayLike<number>): void {
    this.makeRoom(this.count + values.length / Fresh.length);
    for (let at = 0; at < values.length; at += Fresh.length, this.count++) {
      const first = this.count * TweenWord.length;
      this.ids[this.count * 2] = values[at];
      this.ids[this.count * 2 + 1] = values[at + Fresh.after];
      this.setEnds(this.count, 0, values[at + Fresh.to]);
      for (let word = 0; word <= Fresh.end - Fresh.slot; word++)
        this.words[first + TweenWord.slot + word] = values[at + Fresh.slot + word];
      this.words[first + TweenWord.bytes] =
        values[at + Fresh.track] | (values[at + Fresh.curve] << 8) | (values[at + Fresh.flags] << 16);
    }
  }

  closeUp(): void {
    let kept = 0;
    for (let record = 0, first = 0; record <= this.count; record++) {
      if (record < this.count && this.byte(record, TweenByte.state) !== TweenState.over) continue;
      this.words.copyWithin(kept * TweenWord.length, first * TweenWord.length, record * TweenWord.length);
      this.ids.copyWithin(kept * 2, first * 2, record * 2);
      kept += record - first;
      first = record + 1;
    }
    this.count = kept;
  }

  reserve(heap: Heap): () => void {
    const [words, ids] = [
      heap.reserve(i32, () => this.room * TweenWord.length),
      heap.reserve(f64, () => this.room * 2),
    ];
    heap.reserveScratch(MAX_TRACKS * TrackWord.length * 4);
    return () => {
      [this.words, this.ids] = [heap.view(words), heap.view(ids)];
      this.floats = heap.view({ ...words, type: f64, length: words.length / 2 });
      this.bytes = heap.view({ ...words, type: u8, length: words.length * 4 });
    };
  }

  checkpoint(): RecordsCheckpoint {
    const { heap, count } = this;
    return { words: heap.copyOf(this.words, count * TweenWord.length), ids: heap.copyOf(this.ids, count * 2) };
  }

  restore({ words, ids }: RecordsCheckpoint): void {
    this.makeRoom((this.count = ids.length / 2));
    this.words.set(words);
    this.ids.set(ids);
  }

  private makeRoom(records: number): void {
    if (records <= this.room) return;
    this.room = Math.ceil(records * 1.5) + 1024;
    this.heap.layOut();
  }
}
