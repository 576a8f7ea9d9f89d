import type { Digests } from '../../formats/digests.ts';
import { scramble } from '../../formats/hash.ts';

/** Seeded random numbers (the sfc32 generator). Their state is part of every checkpoint. */
export class Random {
  /** The generator's four words, and then the seed that it began with. */
  private readonly state: Int32Array;

  constructor(seed: number) {
    this.state = Int32Array.of(scramble(seed + 1), scramble(seed ^ 0x5bd1e995), scramble(~seed), 1, seed);
    for (let warmUp = 0; warmUp < 12; warmUp++) this.next();
  }

  /** A number from 0 up to, but never, 1. */
  next(): number {
    const { state } = this;
    const b = state[1];
    const c = state[2];
    const result = (state[0] + b + state[3]++) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + result;
    return (result >>> 0) / 0x100000000;
  }

  /** A number from `min` up to, but never, `max`. */
  between(min: number, max: number): number {
    return min + this.next() * (max - min);
  }

  /** A whole number from 0 to `count` − 1. */
  below(count: number): number {
    return Math.floor(this.next() * count);
  }

  /** True with this probability. For a rate a second, pass `rate * dt`. */
  chance(probability: number): boolean {
    return this.next() < probability;
  }

  /** One of the items. */
  pick<Item>(items: ArrayLike<Item>): Item {
    return items[this.below(items.length)];
  }

  /** @internal */
  get seed(): number {
    return this.state[4] >>> 0;
  }

  /** @internal Begins one of many streams from a seed, none of which follows from another. */
  startStream(seed: number, stream: number): void {
    const { state } = this;
    state[0] = seed;
    state[1] = scramble(stream + 1);
    state[2] = scramble(seed ^ stream);
    state[3] = 1;
    for (let warmUp = 0; warmUp < 12; warmUp++) this.next();
  }

  /** @internal */
  checkpoint(): Int32Array {
    return this.state.slice();
  }

  /** @internal */
  restore(saved: Int32Array): void {
    this.state.set(saved);
  }

  /** @internal */
  digest(digests: Digests): void {
    digests.addValue('random', this.state.slice(0, 4));
  }
}
