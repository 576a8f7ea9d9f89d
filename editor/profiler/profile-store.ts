import type { FrameReport, Player } from '../../engine/player/index.ts';
import type { TickTiming } from '../../engine/profile/timings.ts';

const KEPT_SECONDS = 300;
const KEPT_FRAMES = 3600;

/** Ticks from the first to the last, both included. */
export type Range = readonly [number, number];

/** The cost of every recent tick and frame of the run. */
export class ProfileStore {
  timings: TickTiming[] = [];
  frames: Player['loop']['cost'][] = [];
  /** Rises with each change to the timings. */
  version = 0;
  /** Ticks that ran, and were never on screen because the next had come. */
  skipped = 0;
  /** Milliseconds from when the shown snapshot's tick was due until its first frame. */
  age = 0;
  private run = -1;

  constructor(private readonly player: Player) {}

  follow({ snapshot, isNew }: FrameReport): void {
    const { history, timings, journal, running, dueAt } = snapshot;
    if (running && this.frames.push(this.player.loop.cost) > KEPT_FRAMES * 1.2)
      this.frames = this.frames.slice(-KEPT_FRAMES);
    if (!isNew) return;
    if (history.run !== this.run) [this.run, this.timings, this.frames, this.skipped] = [history.run, [], [], 0];
    const valid = Math.min(journal.keptUntil, (timings[0]?.tick ?? Infinity) - 1);
    while (this.timings.length > 0 && this.timings[this.timings.length - 1].tick > valid) this.timings.pop();
    for (const timing of timings) this.timings.push(timing);
    const most = KEPT_SECONDS * this.player.game.tickRate;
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

  /** The changes of config. Each acts from the tick after its own. */
  patches([first, last]: Range = [0, Infinity]): { tick: number; label: string }[] {
    const { log } = this.player.loop.journal;
    const patches = [];
    for (let index = log.indexOf(first - 1); index < log.length; index++) {
      const entry = log.isChange(index) ? log.at(index) : undefined;
      if (entry?.type === 'patch' && entry.tick <= last)
        patches.push({ tick: entry.tick, label: `${entry.path} = ${entry.value}` });
    }
    return patches;
  }
}
