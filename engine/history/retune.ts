import type { ConfigValue } from '../config/values.ts';
import { EventLog } from './recording/event-log.ts';
import type { Recording } from './recording/recording.ts';
import type { Run } from './run.ts';

/** Changes to the past of a run, which can still be taken back. */
export class Retune {
  /** The tick at which the last change was made. */
  tick = 0;
  readonly earlier: Recording;
  private earliest = Infinity;
  /** A newer request cancels an older one's work, but not its value. */
  private readonly wanted = new Map<string, ConfigValue>();

  constructor(private readonly run: Run) {
    this.earlier = run.recording();
  }

  want(tick: number, path: string, value: ConfigValue): void {
    this.tick = tick;
    this.wanted.set(path, value);
  }

  /** Makes the changes that are wanted, and re-simulates to the present. */
  *apply(): Generator<void> {
    const { run, tick } = this;
    yield* run.seek(tick);
    this.earliest = Math.min(this.earliest, tick);
    for (const [path, value] of this.wanted) run.patch(path, value);
    this.wanted.clear();
    yield* run.seek(this.earlier.end);
  }

  /** Brings back the run as it was. */
  *discard(): Generator<void> {
    const { run, earliest, earlier } = this;
    if (earliest > earlier.end) return;
    yield* run.seek(earliest);
    const log = new EventLog(earlier.log);
    run.replaceFuture(log.pack(log.indexOf(earliest) + run.timeline.position.applied), earlier.end);
    yield* run.seek(earlier.end);
  }
}
