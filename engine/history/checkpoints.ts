import { isKeptData, type KeptData } from '../formats/kept-data.ts';
import type { Checkpoint } from '../sim/simulation.ts';
import type { Position } from './timeline.ts';

/** A checkpoint, with its place in the run. */
export interface RunCheckpoint extends Checkpoint, Position {}

/** Ticks between two checkpoints. A seek among them re-simulates fewer than this. */
export const CHECKPOINT_PERIOD = 30;
/** Within this many ticks of the present, or of where the simulation stands, they are thinned last. */
const RECENT_TICKS = 600;
const MOST_CHECKPOINTS = 500;
/** About the bytes that the plain objects of a checkpoint take, and that each of its arrays takes beside its values. */
const [OVERHEAD, ARRAY_OVERHEAD] = [8192, 256];

/** The typed arrays and the game's own data in some of a checkpoint. */
function contentsOf(value: unknown): (ArrayBufferView | KeptData)[] {
  if (ArrayBuffer.isView(value) || isKeptData(value)) return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(contentsOf) : [];
}

interface Entry {
  checkpoint: RunCheckpoint;
  /** What it takes beside its arrays, and what it added to the whole when it was taken. */
  ownBytes: number;
  added: number;
  arrays: ArrayBufferView[];
}

/** A run's checkpoints, under a budget. The older they are, the further apart they are kept. */
export class Checkpoints {
  /** The most bytes that history may take. At 0, no checkpoint is kept. */
  budget = 0;
  bytes = 0;
  private kept: Entry[] = [];
  /** How many checkpoints hold each array. One that several share counts once. */
  private readonly holders = new Map<ArrayBufferView, number>();

  has({ ticks, applied }: Position): boolean {
    return this.kept.some(({ checkpoint }) => checkpoint.ticks === ticks && checkpoint.applied === applied);
  }

  /** The ticks that have one, the earliest first. */
  get ticks(): number[] {
    return this.kept.map(({ checkpoint }) => checkpoint.ticks);
  }

  /** The latest checkpoint that passes a test. */
  latest(isUsable: (checkpoint: RunCheckpoint) => boolean): RunCheckpoint | undefined {
    return this.kept.findLast(({ checkpoint }) => isUsable(checkpoint))?.checkpoint;
  }

  /** Keeps the checkpoint at `ticks` that `take` makes, which is told of the arrays that are still kept. `reserved` bytes of the budget are the log's. */
  add(ticks: number, take: (kept: () => ArrayBufferView[]) => RunCheckpoint, end: number, reserved: number): void {
    const { kept } = this;
    const place = kept.findLastIndex((other) => other.checkpoint.ticks <= ticks) + 1;
    // Room is made first, for one as large as its neighbour, so that the new one can take the memory of those that go.
    const expected = kept[Math.max(place - 1, 0)]?.added ?? 0;
    const entry = { checkpoint: { ticks } as RunCheckpoint, ownBytes: expected, added: expected, arrays: [] };
    kept.splice(place, 0, entry);
    this.bytes += expected;
    this.thinOut(ticks, end, reserved, entry);
    kept.splice(kept.indexOf(entry), 1);
    this.bytes -= expected;
    const checkpoint = take(() => [...this.holders.keys()]);
    const contents = contentsOf([checkpoint.run, checkpoint.world]); // it shares its scene
    const arrays = contents.filter((part) => ArrayBuffer.isView(part));
    const ownBytes = contents
      .filter(isKeptData)
      .reduce((sum, { bytes }) => sum + bytes + ARRAY_OVERHEAD, OVERHEAD + arrays.length * 16);
    const taken = { checkpoint, ownBytes, added: 0, arrays };
    taken.added = this.count(taken, 1);
    kept.splice(kept.findLastIndex((other) => other.checkpoint.ticks <= ticks) + 1, 0, taken);
    this.thinOut(ticks, end, reserved);
  }

  drop(isStale: (checkpoint: RunCheckpoint) => boolean): void {
    const stale = this.kept.filter(({ checkpoint }) => isStale(checkpoint));
    for (const entry of stale) this.count(entry, -1);
    this.kept = this.kept.filter((entry) => !stale.includes(entry));
  }

  /** Counts an entry in or out, and returns the bytes that this changes. */
  private count({ ownBytes, arrays }: Entry, by: 1 | -1): number {
    let bytes = ownBytes;
    for (const array of arrays) {
      const before = this.holders.get(array) ?? 0;
      if (before + by > 0) this.holders.set(array, before + by);
      else this.holders.delete(array);
      if (before === 0 || before + by === 0) bytes += array.byteLength + ARRAY_OVERHEAD;
    }
    this.bytes += bytes * by;
    return bytes;
  }

  /** It stops at one that is `spared`. */
  private thinOut(now: number, end: number, reserved: number, spared?: object): void {
    const { kept } = this;
    while (kept.length > MOST_CHECKPOINTS || (kept.length > 0 && this.bytes + reserved > this.budget)) {
      const index = this.leastMissed(now, end);
      if (kept[index] === spared) return;
      this.count(kept.splice(index, 1)[0], -1);
    }
  }

  /** The index of the checkpoint whose loss leaves the smallest gap for its age. */
  private leastMissed(now: number, end: number): number {
    const { ticks } = this;
    const losses = ticks.map((tick, index) => {
      const gap = (ticks[index + 1] ?? Infinity) - (ticks[index - 1] ?? 0);
      const age = Math.min(end - tick, Math.abs(now - tick) * 4) + 1;
      return (gap / age) * (age <= RECENT_TICKS + CHECKPOINT_PERIOD ? 100 : 1);
    });
    return losses.indexOf(Math.min(...losses));
  }
}
