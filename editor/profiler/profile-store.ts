import { valueIn } from '../../engine/config/overrides.ts';
import type { GamePort } from '../../engine/player/game-port.ts';
import type { FrameCost, FrameReport } from '../../engine/player/reports.ts';
import type { TickTiming } from '../../engine/profile/timings.ts';

const KEPT_SECONDS = 300;
const KEPT_FRAMES = 3600;

/** Ticks from the first to the last, both included. */
export type Range = readonly [number, number];

/** The cost of every recent tick and frame of the run. */
export class ProfileStore {
  timings: TickTiming[] = [];
  frames: FrameCost[] = [];
  /** Rises with each change to the timings. */
  version = 0;
  /** Ticks that ran, and were never on screen because the next had come. */
  skipped = 0;
  /** Milliseconds from when the shown snapshot's tick was due until its first frame. */
  age = 0;
  /** The names of the counters and levels that the game has used. */
  readonly counters = new Set<string>();
  private run = -1;

  constructor(private readonly port: GamePort) {}

  follow({ snapshot, isNew }: FrameReport): void {
    const { history, timings, journal, running, dueAt } = snapshot;
    if (running && this.frames.push(this.port.screen.cost) > KEPT_FRAMES * 1.2)
      this.frames = this.frames.slice(-KEPT_FRAMES);
    if (!isNew) return;
    if (history.run !== this.run) [this.run, this.timings, this.frames, this.skipped] = [history.run, [], [], 0];
    const valid = Math.min(journal.keptUntil, (timings[0]?.tick ?? Infinity) - 1);
    while (this.timings.length > 0 && this.timings[this.timings.length - 1].tick > valid) this.timings.pop();
    for (const timing of timings) {
      this.timings.push(timing);
      for (const name of [...timing.counts.keys(), ...timing.levels.keys()]) this.counters.add(name);
    }
    const most = KEPT_SECONDS * this.port.run.game.tickRate;
    if (this.timings.length > most * 1.2) this.timings = this.timings.slice(-most);
    if (running)
      [this.skipped, this.age] = [
        this.skipped + Math.max(timings.length - 1, 0),
        performance.timeOrigin + performance.now() - dueAt,
      ];
    this.version++;
  }

  within([first, last]: Range): TickTiming[] {
    return this.timings.filter(({ tick }) => tick >= first && tick <= last);
  }

  framesDuring(timings: readonly TickTiming[]): FrameCost[] {
    const [{ at: from }, last] = [timings[0], timings[timings.length - 1]];
    return this.frames.filter(({ at }) => at >= from && at <= last.at + last.ms);
  }

  /** The changes of config. Each acts from the tick after its own. */
  patches([first, last]: Range = [0, Infinity]): { tick: number; label: string }[] {
    const { run } = this.port;
    return run
      .changes(first - 1, Math.min(last, Number.MAX_SAFE_INTEGER))
      .flatMap((change) =>
        change.type === 'patch'
          ? [{ tick: change.tick, label: `${change.path} = ${valueIn(change.value, run.config.scene)}` }]
          : [],
      );
  }
}
