import type { Kind } from '../entities/kind.ts';

/** A grid is built ahead for a system that has queried it within this many ticks. */
const REMEMBERED_TICKS = 60;

/**
 * Which kinds each `eachRange` of a tick has queried lately. Their grids are then built on all threads before it begins, and not on
 * one while the others wait. Building a grid has a say in when rows are re-sorted, so this is state.
 */
export class RangeQueries {
  /** The world's tick of the last query, by the call's place in its tick, the kind that it runs over, and the kind queried. */
  private asked: Record<string, number> = {};
  private calls = 0;

  constructor(private readonly bodies: readonly Kind[]) {}

  /** The kinds that the next call is expected to query, and the function that notes each that it did. */
  begin({ name }: Pick<Kind, 'name'>, tick: number): { expected: Kind[]; note(kind: Kind): void } {
    const call = `${this.calls++} ${name} `;
    return {
      expected: this.bodies.filter((kind) => tick - this.asked[call + kind.name] < REMEMBERED_TICKS),
      note: (kind) => void (this.asked[call + kind.name] = tick),
    };
  }

  beginCounting(): void {
    this.calls = 0;
  }

  checkpoint(): Record<string, number> {
    return { ...this.asked };
  }

  restore(saved: Record<string, number>): void {
    [this.asked, this.calls] = [{ ...saved }, 0];
  }
}
