/** What keeps the time. The simulation itself has no clock. */
export interface Timekeeper {
  enter(name: string): void;
  leave(): void;
  count(name: string, amount: number): void;
  level(name: string, value: number): void;
}

/** A game's own spans and counters, for the profiler, `run` and `sweep`. They are no part of the state. */
export class Profile {
  /** @internal It is set only during a tick that is timed. */
  keeper?: Timekeeper;

  /** Runs `work`, and shows its time as a part of its own inside the running system. */
  span<Result>(name: string, work: () => Result): Result {
    this.keeper?.enter(name);
    try {
      return work();
    } finally {
      this.keeper?.leave();
    }
  }

  /** Adds to a counter, such as of hits. Reports give its sum. */
  count(name: string, amount = 1): void {
    this.keeper?.count(name, amount);
  }

  /** Notes where something stands, such as a score. Reports give its last value. */
  level(name: string, value: number): void {
    this.keeper?.level(name, value);
  }
}
