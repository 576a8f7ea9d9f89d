import { Digests } from '../../formats/digests.ts';

/** The parts of the hash after one tick, and after the first `edits` of the edits that followed it. */
export interface NotedHash {
  tick: number;
  edits: number;
  /** The digests, in the order of the log's `parts`. Those that were named later are missing from its end. */
  digests: Uint32Array;
}

/** Noted hashes as plain data. */
export interface PackedHashes {
  parts: string[];
  noted: NotedHash[];
}

export const noHashes = (): PackedHashes => ({ parts: [], noted: [] });

/** About what a noted hash takes beside its digests. */
const OVERHEAD = 250;

/** The hashes of some of a run's ticks, at most one for each. The parts' names are kept once. */
export class HashLog {
  private parts: string[] = [];
  private readonly byTick = new Map<number, NotedHash>();

  constructor(packed = noHashes()) {
    this.append(packed);
  }

  get bytes(): number {
    return this.byTick.size * (this.parts.length * 4 + OVERHEAD);
  }

  /** After how many edits a tick's hash was noted, if it was. */
  editsAt(tick: number): number | undefined {
    return this.byTick.get(tick)?.edits;
  }

  digestsAt(tick: number): Digests {
    const digests = new Digests();
    this.byTick.get(tick)?.digests.forEach((digest, index) => digests.addDigest(this.parts[index], digest));
    return digests;
  }

  note(tick: number, edits: number, { parts }: Digests): NotedHash {
    this.parts = [...new Set([...this.parts, ...parts.keys()])];
    const noted = { tick, edits, digests: Uint32Array.from(this.parts, (name) => parts.get(name) ?? 0) };
    this.byTick.set(tick, noted);
    return noted;
  }

  /** Takes in later hashes of the same run. */
  append({ parts, noted }: PackedHashes): void {
    this.parts = parts;
    for (const hash of noted) this.byTick.set(hash.tick, hash);
  }

  /** Forgets all that was noted later than right after this tick. */
  dropAfter(tick: number): void {
    for (const noted of this.byTick.values()) if (isAfter(noted, tick)) this.byTick.delete(noted.tick);
  }

  /** The given hashes as plain data. By default it takes all, in the order of their ticks. */
  pack(noted = [...this.byTick.values()].sort((a, b) => a.tick - b.tick)): PackedHashes {
    return { parts: this.parts, noted };
  }
}

export const isAfter = (noted: NotedHash, tick: number) =>
  noted.tick > tick || (noted.tick === tick && noted.edits > 0);
