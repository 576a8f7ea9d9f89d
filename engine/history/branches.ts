import type { Overrides } from '../config/overrides.ts';
import type { HistoryStatus } from '../protocol/history.ts';
import { EventLog } from './recording/event-log.ts';
import type { Recording } from './recording/recording.ts';
import type { Run } from './run.ts';
import type { Timeline } from './timeline.ts';

/** A course that a run once took, and the tick at which to stand in it. */
interface Branch extends Recording {
  tick: number;
  tuned: Overrides;
  replay: Timeline['replay'];
}

/** Each holds a copy of the log, so the oldest are let go. */
const [MOST_BRANCHES, MOST_BYTES] = [500, 64e6];

/** The courses that a run has left, by a retune, a live edit or a dropped future, so that the editor can undo those. */
export class Branches {
  /** The last time that the person's input dropped a future. */
  takeover: HistoryStatus['takeover'];
  private readonly kept = new Map<string, Branch>();
  private takeovers = 0;

  constructor(private readonly run: Run) {
    run.onTakeover = () => {
      this.takeover = { branch: `takeover ${++this.takeovers}`, tick: run.simulation.ticks };
      this.keep(this.takeover.branch);
    };
  }

  has(name: string): boolean {
    return this.kept.has(name);
  }

  /** Keeps the run as it is under a name. */
  keep(name: string): void {
    const { run, kept } = this;
    kept.delete(name);
    kept.set(name, { ...run.recording(), tick: run.simulation.ticks, tuned: run.tuned, replay: run.timeline.replay });
    const most = Math.min(Math.max(MOST_BYTES / run.timeline.bytes, 2), MOST_BRANCHES);
    for (const oldest of kept.keys()) if (kept.size > most) kept.delete(oldest);
  }

  /** Makes a branch the run, and keeps the run under its name, so that a second swap undoes the first. */
  *swap(name: string): Generator<void> {
    const { run } = this;
    const { timeline } = run;
    const branch = this.kept.get(name)!;
    const log = new EventLog(branch.log);
    const fork = timeline.forkWith(log, branch.end);
    this.keep(name);
    // Only a tick that is in the past can be reached before its patches and edits.
    timeline.extendTo(fork + 1);
    yield* run.seek(fork);
    run.replaceFuture(log.pack(log.indexOf(fork)), branch.end, branch.hashes.noted);
    [run.tuned, timeline.replay] = [branch.tuned, branch.replay];
    yield* run.seek(branch.tick);
  }
}
