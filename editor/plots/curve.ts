import type { Samples } from '../../engine/protocol/probes.ts';

/** A value for each tick of a run. A tick that was never read is unknown, and one in which there was no value is NaN. */
export class Curve {
  private values = new Float64Array(0);
  private isKnown = new Uint8Array(0);

  /** `first` is the earliest tick that it can hold. */
  constructor(readonly first: number) {}

  at(tick: number): number | undefined {
    return this.isKnown[tick - this.first] ? this.values[tick - this.first] : undefined;
  }

  set(tick: number, value: number): void {
    const place = tick - this.first;
    if (place >= this.values.length) this.resize(place * 2 + 1024);
    this.values[place] = value;
    this.isKnown[place] = 1;
  }

  forgetAfter(tick: number): void {
    this.isKnown.fill(0, Math.max(tick + 1 - this.first, 0));
  }

  /** The latest tick up to `last` that is unknown, if any is. */
  latestGap(last: number): number | undefined {
    const place = last - this.first;
    const gap = place >= this.isKnown.length ? place : place < 0 ? -1 : this.isKnown.lastIndexOf(0, place);
    return gap < 0 ? undefined : gap + this.first;
  }

  copy(): Curve {
    return Object.assign(new Curve(this.first), { values: this.values.slice(), isKnown: this.isKnown.slice() });
  }

  private resize(length: number): void {
    const { values, isKnown } = this;
    (this.values = new Float64Array(length)).set(values);
    (this.isKnown = new Uint8Array(length)).set(isKnown);
  }
}

/** Writes samples into one curve for each of their probes. Those after `lastTick` are left out. */
export function writeSamples(samples: Samples, curves: readonly (Curve | undefined)[], lastTick = Infinity): void {
  for (let at = 0; at < samples.length; at += curves.length + 1)
    if (samples[at] <= lastTick) curves.forEach((curve, index) => curve?.set(samples[at], samples[at + 1 + index]));
}
