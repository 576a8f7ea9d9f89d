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

/** The buffers of the typed arrays that a checkpoint has to itself. It shares its scene. */
export function buffersOf({ run, world }: Checkpoint): ArrayBuffer[] {
  return buffersIn([run, world]);
}

function buffersIn(value: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(value)) return [value.buffer as ArrayBuffer];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(buffersIn) : [];
}

/** A run's checkpoints, under a budget. The older they are, the further apart they are kept. */
export class Checkpoints {
  /** The most bytes that history may take. At 0, no checkpoint is kept. */
  budget = 0;
  bytes = 0;
  private kept: { checkpoint: RunCheckpoint; bytes: number }[] = [];

  has({ ticks, applied }: Position): boolean {
    return this.kept.some(({ checkpoint }) => checkpoint.ticks === ticks && checkpoint.applied === applied);
  }

  /** The latest checkpoint that passes a test. */
  latest(isUsable: (checkpoint: RunCheckpoint) => boolean): RunCheckpoint | undefined {
    return this.kept.findLast(({ checkpoint }) => isUsable(checkpoint))?.checkpoint;
  }

  /** `reserved` bytes of the budget are taken by the log. */
  add(checkpoint: RunCheckpoint, end: number, reserved: number): void {
    const { kept } = this;
    const bytes = buffersOf(checkpoint).reduce((sum, { byteLength }) => sum + byteLength + ARRAY_OVERHEAD, OVERHEAD);
    kept.splice(kept.findLastIndex((other) => other.checkpoint.ticks <= checkpoint.ticks) + 1, 0, {
      checkpoint,
      bytes,
    });
    this.bytes += bytes;
    while (kept.length > MOST_CHECKPOINTS || (kept.length > 0 && this.bytes + reserved > this.budget))
      this.bytes -= kept.splice(this.leastMissed(checkpoint.ticks, end), 1)[0].bytes;
  }

  drop(isStale: (checkpoint: RunCheckpoint) => boolean): void {
    this.kept = this.kept.filter(({ checkpoint }) => !isStale(checkpoint));
    this.bytes = this.kept.reduce((sum, { bytes }) => sum + bytes, 0);
  }

  /** The index of the checkpoint whose loss leaves the smallest gap for its age. */
  private leastMissed(now: number, end: number): number {
    const ticks = this.kept.map(({ checkpoint }) => checkpoint.ticks);
    const losses = ticks.map((tick, index) => {
      const gap = (ticks[index + 1] ?? Infinity) - (ticks[index - 1] ?? 0);
      const age = Math.min(end - tick, Math.abs(now - tick) * 4) + 1;
      return (gap / age) * (age <= RECENT_TICKS + CHECKPOINT_PERIOD ? 100 : 1);
    });
    return losses.indexOf(Math.min(...losses));
  }
}
