import { INSIDE, type SharedTime, type TickTiming } from './timings.ts';

/** Taken once, because the checks on a game's rules replace `performance.now` during a tick. */
const readClock = performance.now.bind(performance);

/** Times the nested spans of one tick. */
export class Stopwatch {
  readonly timing: TickTiming;
  private readonly open: string[] = [];
  private last = readClock();

  /** `meter` sums up what threads do. Each reading goes to the open span, and clears it. */
  constructor(
    tick: number,
    private readonly meter?: SharedTime,
  ) {
    const at = performance.timeOrigin + this.last;
    this.timing = { tick, at, ms: 0, parts: new Map(), entities: 0, counts: new Map(), levels: new Map() };
  }

  enter(name: string): void {
    const outer = this.charge();
    const path = outer === undefined ? name : outer + INSIDE + name;
    if (!this.timing.parts.has(path)) this.timing.parts.set(path, 0);
    this.open.push(path);
  }

  leave(): void {
    this.charge();
    this.open.pop();
  }

  count(name: string, amount: number): void {
    this.timing.counts.set(name, (this.timing.counts.get(name) ?? 0) + amount);
  }

  level(name: string, value: number): void {
    this.timing.levels.set(name, value);
  }

  /** Gives the time since the last call to the innermost open span, and returns that. */
  private charge(): string | undefined {
    const { timing, open } = this;
    const now = readClock();
    const path = open.at(-1);
    if (path !== undefined) {
      timing.parts.set(path, timing.parts.get(path)! + now - this.last);
      timing.ms += now - this.last;
    }
    if (this.meter?.parallel) this.readMeter(this.meter, path);
    this.last = now;
    return path;
  }

  private readMeter(meter: SharedTime, path?: string): void {
    if (path !== undefined) {
      const shared = (this.timing.shared ??= new Map());
      const earlier: SharedTime | undefined = shared.get(path);
      shared.set(path, {
        parallel: meter.parallel + (earlier?.parallel ?? 0),
        waiting: meter.waiting + (earlier?.waiting ?? 0),
        busy: meter.busy.map((ms, thread) => ms + (earlier?.busy[thread] ?? 0)),
      });
    }
    meter.parallel = meter.waiting = 0;
    meter.busy.fill(0);
  }
}
