import type { Override } from '../config/overrides.ts';
import type { Run } from './run.ts';

/** Changes to the past of a run. */
export class Retune {
  /** The tick at which the last change was made. */
  tick = 0;
  /** A newer request cancels an older one's work, but not its value. */
  private readonly wanted = new Map<string, Override>();

  constructor(private readonly run: Run) {}

  want(tick: number, path: string, value: Override): void {
    this.tick = tick;
    this.wanted.set(path, value);
  }

  /** Makes the changes that are wanted, and re-simulates to the present. */
  *apply(): Generator<void> {
    const { run, tick } = this;
    yield* run.seek(Math.min(tick, run.timeline.end));
    for (const [path, value] of this.wanted) run.patch(path, value);
    this.wanted.clear();
    yield* run.seek(run.timeline.end);
  }
}
